import { hipDeviceP2PAttr } from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  expectHeld,
  expectNoSuchDevice,
  FORMS,
  INVALID_DEVICE,
  INVALID_HANDLE,
  INVALID_VALUE,
  inForm,
  launchOne,
  newInt,
  pattern,
  readInt,
  UNDEFINED_VALUE,
} from "./support.ts";

const { hipDevP2PAttrAccessSupported } = hipDeviceP2PAttr;

export const peerCases = defineCases("peer", { kernels: BASIC_KERNELS }, (test) => {
  test("a-device-is-not-its-own-peer", (t) => {
    const { hip } = t;
    t.equal(hip.hipDeviceCanAccessPeer(0, 0), 0);
    t.throws(INVALID_DEVICE, () => hip.hipDeviceEnablePeerAccess(0, 0));
    t.throws(INVALID_DEVICE, () => hip.hipDeviceGetP2PAttribute(hipDevP2PAttrAccessSupported, 0, 0));
    expectNoSuchDevice(
      t,
      INVALID_DEVICE,
      (device) => hip.hipDeviceCanAccessPeer(0, device),
      (device) => hip.hipDeviceEnablePeerAccess(device, 0),
      hip.hipDeviceDisablePeerAccess,
    );
  });

  test("attributes", { needs: ["twoDevices"] }, (t) => {
    const { hip } = t;
    t.equal(
      hip.hipDeviceGetP2PAttribute(hipDevP2PAttrAccessSupported, 0, 1),
      hip.hipDeviceCanAccessPeer(0, 1),
    );
    t.throws(INVALID_VALUE, () => hip.hipDeviceGetP2PAttribute(UNDEFINED_VALUE, 0, 1));
  });

  test("link", { needs: ["twoDevices"] }, (t) => {
    const link = t.hip.hipExtGetLinkTypeAndHopCount(0, 1);
    t.between(link.hopcount, 1, 16);
    t.equal(t.hip.hipExtGetLinkTypeAndHopCount(1, 0), link);
    t.throws(INVALID_VALUE, () => t.hip.hipExtGetLinkTypeAndHopCount(0, 0));
  });

  test("kernel-reads-a-peer", { needs: ["peerAccess"] }, async (t) => {
    const { hip } = t;
    hip.hipSetDevice(1);
    const remote = t.upload(Int32Array.of(42));
    await hip.hipDeviceSynchronize();
    hip.hipSetDevice(0);
    t.throws(INVALID_VALUE, () => hip.hipDeviceEnablePeerAccess(1, 1));
    hip.hipDeviceEnablePeerAccess(1, 0);
    t.throws("hipErrorPeerAccessAlreadyEnabled", () => hip.hipDeviceEnablePeerAccess(1, 0));
    const local = newInt(t);
    launchOne(t, "transfer", 0, local, remote);
    t.equal(await readInt(t, local), 42);
    hip.hipDeviceDisablePeerAccess(1);
    t.throws("hipErrorPeerAccessNotEnabled", () => hip.hipDeviceDisablePeerAccess(1));
  });

  test("a-reset-ends-access", { needs: ["peerAccess"], isolated: true }, async (t) => {
    t.hip.hipDeviceEnablePeerAccess(1, 0);
    await t.hip.hipDeviceReset();
    t.throws("hipErrorPeerAccessNotEnabled", () => t.hip.hipDeviceDisablePeerAccess(1));
  });

  test("copy", { params: { form: FORMS } }, async (t, { form }) => {
    const last = t.gpu.deviceCount - 1;
    t.hip.hipSetDevice(last);
    const target = t.hip.hipMalloc(300);
    t.hip.hipSetDevice(0);
    const source = t.upload(pattern(300));
    const copy = inForm(t, form, "hipMemcpyPeer");
    await copy(target, last, source, 0, 300);
    t.equal(await t.read(Uint8Array, target, 300), pattern(300));
    await t.rejects(INVALID_DEVICE, () => copy(target, last + 1, source, 0, 300));
    await t.rejects(INVALID_VALUE, () => copy(0, last, source, 0, 300));
  });

  test("copy-3d", { params: { form: FORMS } }, async (t, { form }) => {
    const dstDevice = t.gpu.deviceCount - 1;
    t.hip.hipSetDevice(dstDevice);
    const dstPtr = { ptr: t.hip.hipMalloc(512), pitch: 64, xsize: 64, ysize: 4 };
    t.hip.hipSetDevice(0);
    const srcPtr = { ...dstPtr, ptr: t.upload(pattern(512)) };
    const parameters = { dstPtr, dstDevice, srcPtr, extent: { width: 64, height: 4, depth: 2 } };
    const copy = inForm(t, form, "hipMemcpy3DPeer");
    await copy(parameters);
    t.equal(await t.read(Uint8Array, dstPtr.ptr, 512), pattern(512));
    await t.rejects(INVALID_DEVICE, () => copy({ ...parameters, dstDevice: dstDevice + 1 }));
  });

  test("stream-waits-for-another-device", { needs: ["twoDevices"] }, async (t) => {
    const { hip } = t;
    const event = hip.hipEventCreate();
    const release = t.hold(0);
    hip.hipEventRecord(event, 0);
    hip.hipSetDevice(1);
    const waiting = hip.hipStreamCreate();
    hip.hipStreamWaitEvent(waiting, event, 0);
    await expectHeld(t, hip.hipStreamSynchronize(waiting), release);
  });

  test("handles-stay-with-their-device", { needs: ["twoDevices"] }, (t) => {
    const { hip } = t;
    const target = newInt(t);
    hip.hipSetDevice(1);
    const stream = hip.hipStreamCreate();
    const remoteEvent = hip.hipEventCreate();
    hip.hipEventRecord(remoteEvent, stream);
    hip.hipSetDevice(0);
    const event = hip.hipEventCreate();
    hip.hipEventRecord(event, 0);
    t.equal([hip.hipStreamGetDevice(stream), hip.hipGetStreamDeviceId(stream)], [1, 1]);
    t.throws(INVALID_HANDLE, () => hip.hipEventRecord(event, stream));
    t.throws(INVALID_HANDLE, () => hip.hipEventElapsedTime(event, remoteEvent));
    t.throws(INVALID_HANDLE, () => launchOne(t, "store", stream, target, 1));
  });

  test("launch-on-each-device", { needs: ["twoDevices"] }, async (t) => {
    const { hip } = t;
    const launches = [];
    for (const device of [0, 1]) {
      hip.hipSetDevice(device);
      const func = (await t.load(BASIC_KERNELS)).kernel("store").handle;
      launches.push({
        func,
        gridDim: 1,
        blockDim: 1,
        args: [newInt(t), device + 5],
        stream: hip.hipStreamCreate(),
      });
    }
    const release = t.hold(launches[0].stream);
    hip.hipExtLaunchMultiKernelMultiDevice(launches, 2, 0);
    await expectHeld(t, hip.hipStreamSynchronize(launches[1].stream), release);
    await hip.hipStreamSynchronize(launches[0].stream);
    t.equal([await readInt(t, launches[0].args[0]), await readInt(t, launches[1].args[0])], [5, 6]);
    const twice = [launches[0], launches[0]];
    t.throws(INVALID_DEVICE, () => hip.hipExtLaunchMultiKernelMultiDevice(twice, 2, 0));
  });
});
