import { hipSharedMemConfig } from "@hipts/core";
import { defineCases } from "../../case.ts";
import { expectNoSuchDevice, INVALID_DEVICE, INVALID_VALUE, newInt, readInt } from "./support.ts";

export const contextCases = defineCases("context", {}, (test) => {
  test("create-and-destroy", async (t) => {
    const { hip } = t;
    const context = hip.hipCtxCreate(0, 0);
    t.equal([hip.hipCtxGetCurrent(), hip.hipCtxGetDevice()], [context, 0]);
    t.equal(hip.hipCtxGetSharedMemConfig(), hipSharedMemConfig.hipSharedMemBankSizeFourByte);
    const pointer = t.upload(Int32Array.of(9));
    hip.hipCtxDestroy(context);
    t.equal(await readInt(t, pointer), 9, "memory outlives the context");
    t.throws("hipErrorInvalidContext", () => hip.hipCtxPopCurrent());
  });

  test("stack", (t) => {
    const { hip } = t;
    const last = t.gpu.deviceCount - 1;
    const [lower, upper] = [0, last].map((device) => hip.hipDevicePrimaryCtxRetain(device));
    hip.hipCtxPushCurrent(lower);
    hip.hipCtxPushCurrent(upper);
    t.equal([hip.hipCtxGetCurrent(), hip.hipGetDevice()], [upper, last]);
    t.equal([hip.hipCtxPopCurrent(), hip.hipCtxPopCurrent()], [upper, lower]);
    for (const device of [0, last]) hip.hipDevicePrimaryCtxRelease(device);
  });

  test("set-current-replaces-the-top", (t) => {
    const { hip } = t;
    const last = t.gpu.deviceCount - 1;
    const [first, second] = [0, last].map((device) => hip.hipDevicePrimaryCtxRetain(device));
    hip.hipCtxPushCurrent(first);
    hip.hipCtxSetCurrent(second);
    t.equal([hip.hipCtxGetDevice(), hip.hipCtxPopCurrent()], [last, second]);
    t.throws("hipErrorInvalidContext", () => hip.hipCtxPopCurrent());
    for (const device of [0, last]) hip.hipDevicePrimaryCtxRelease(device);
  });

  test("refuses", (t) => {
    const { hip } = t;
    expectNoSuchDevice(t, INVALID_VALUE, (device) => hip.hipCtxCreate(0, device));
    t.throws(INVALID_VALUE, () => hip.hipCtxDestroy(0));
    t.throws("hipErrorInvalidContext", () => hip.hipCtxPushCurrent(0));
    t.throws("hipErrorInvalidContext", () => hip.hipCtxSetCurrent(hip.hipEventCreate()));
  });

  test("primary", (t) => {
    const { hip } = t;
    newInt(t);
    t.equal(hip.hipDevicePrimaryCtxGetState(0).active, 1);
    t.equal(hip.hipDevicePrimaryCtxRetain(0), hip.hipCtxGetCurrent());
    hip.hipDevicePrimaryCtxRelease(0);
    t.throws("hipErrorContextAlreadyInUse", () => hip.hipDevicePrimaryCtxSetFlags(0, 0));
    expectNoSuchDevice(
      t,
      INVALID_DEVICE,
      hip.hipDevicePrimaryCtxGetState,
      hip.hipDevicePrimaryCtxRetain,
      hip.hipDevicePrimaryCtxRelease,
      (device) => hip.hipDevicePrimaryCtxSetFlags(device, 0),
    );
  });

  // AMD documents a reset and a refusal here; its runtime does neither. The cases follow the documentation.
  test("primary-reset", { isolated: true }, async (t) => {
    const pointer = newInt(t);
    await t.hip.hipDevicePrimaryCtxReset(0);
    await t.rejects(INVALID_VALUE, () => t.hip.hipMemset(pointer, 0, 4));
    await t.rejects(INVALID_DEVICE, () => t.hip.hipDevicePrimaryCtxReset(t.gpu.deviceCount));
  });

  test("peer-access", { needs: ["peerAccess"] }, (t) => {
    const { hip } = t;
    const peer = hip.hipDevicePrimaryCtxRetain(1);
    t.defer(() => hip.hipDevicePrimaryCtxRelease(1));
    hip.hipCtxEnablePeerAccess(peer, 0);
    t.throws("hipErrorPeerAccessAlreadyEnabled", () => hip.hipCtxEnablePeerAccess(peer, 0));
    hip.hipCtxDisablePeerAccess(peer);
    t.throws("hipErrorPeerAccessNotEnabled", () => hip.hipCtxDisablePeerAccess(peer));
  });
});
