import { hipError_t, hiprtcResult } from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  INVALID_DEVICE,
  INVALID_VALUE,
  launchOne,
  TOO_MANY_BYTES,
  UNDEFINED_VALUE,
} from "./support.ts";

const { hipSuccess, hipErrorOutOfMemory, hipErrorInvalidDevice } = hipError_t;

export const errorCases = defineCases("error", {}, (test) => {
  test("names-and-strings", (t) => {
    const { hip } = t;
    t.equal(
      [0, 1, 700].map((code) => hip.hipGetErrorName(code)),
      ["hipSuccess", INVALID_VALUE, "hipErrorIllegalAddress"],
    );
    t.equal(
      [0, 1, 2].map((code) => hip.hipGetErrorString(code)),
      ["no error", "invalid argument", "out of memory"],
    );
    t.equal(hip.hipGetErrorName(UNDEFINED_VALUE), "hipErrorUnknown");
    t.equal(
      [hip.hipDrvGetErrorName(2), hip.hipDrvGetErrorString(2)],
      ["hipErrorOutOfMemory", "out of memory"],
    );
    t.throws(INVALID_VALUE, () => hip.hipDrvGetErrorName(UNDEFINED_VALUE));
    t.throws(INVALID_VALUE, () => hip.hipDrvGetErrorString(UNDEFINED_VALUE));
    t.equal(hip.hiprtcGetErrorString(hiprtcResult.HIPRTC_ERROR_COMPILATION), "HIPRTC_ERROR_COMPILATION");
  });

  test("fields", (t) => {
    const error = t.throws("hipErrorOutOfMemory", () => t.hip.hipMalloc(TOO_MANY_BYTES));
    t.like(error, { code: 2, call: "hipMalloc" });
    t.match(error.message, /hipMalloc.*hipErrorOutOfMemory/);
  });

  test("last-error-outlasts-success", (t) => {
    const { hip } = t;
    t.equal(hip.hipPeekAtLastError(), hipSuccess);
    t.throws("hipErrorOutOfMemory", () => hip.hipMalloc(TOO_MANY_BYTES));
    hip.hipMalloc(16);
    t.equal([hip.hipPeekAtLastError(), hip.hipGetLastError()], [hipErrorOutOfMemory, hipErrorOutOfMemory]);
    t.equal(hip.hipGetLastError(), hipSuccess);
  });

  test("last-error-is-the-latest", (t) => {
    t.throws("hipErrorOutOfMemory", () => t.hip.hipMalloc(TOO_MANY_BYTES));
    t.throws(INVALID_DEVICE, () => t.hip.hipSetDevice(-1));
    t.equal(t.hip.hipGetLastError(), hipErrorInvalidDevice);
  });

  test("last-error-is-set-at-the-call", async (t) => {
    const refused = t.rejects(INVALID_VALUE, () => t.hip.hipMemset(0, 0, 4));
    t.equal(t.hip.hipGetLastError(), hipError_t.hipErrorInvalidValue);
    await refused;
    t.equal(t.hip.hipGetLastError(), hipSuccess);
  });

  test("last-error-of-a-launch", { kernels: BASIC_KERNELS }, async (t) => {
    const kernel = t.kernel("store").handle;
    t.throws("hipErrorInvalidConfiguration", () => t.hip.hipLaunchKernel(kernel, 1, 4096, [0, 0]));
    await t.hip.hipDeviceSynchronize();
    t.equal(t.hip.hipGetLastError(), hipError_t.hipErrorInvalidConfiguration);
  });

  test("not-ready-is-no-error", (t) => {
    const stream = t.hip.hipStreamCreate();
    t.hold(stream);
    t.throws("hipErrorNotReady", () => t.hip.hipStreamQuery(stream));
    t.equal(t.hip.hipGetLastError(), hipSuccess);
  });

  test("status-of-the-latest-call", (t) => {
    const { hip } = t;
    t.throws(INVALID_DEVICE, () => hip.hipSetDevice(-1));
    t.equal(hip.hipExtGetLastError(), hipErrorInvalidDevice);
    t.throws(INVALID_DEVICE, () => hip.hipSetDevice(-1));
    hip.hipSetDevice(0);
    t.equal(hip.hipExtGetLastError(), hipSuccess);
  });

  test(
    "fault-rejects-the-next-wait",
    {
      params: { wait: ["device", "stream", "event", "copy", "query"] },
      kernels: BASIC_KERNELS,
      isolated: true,
    },
    async (t, { wait }) => {
      const { hip } = t;
      const [stream, event, pointer] = [hip.hipStreamCreate(), hip.hipEventCreate(), hip.hipMalloc(4)];
      const release = t.hold(stream);
      launchOne(t, "store", stream, 0, 1);
      hip.hipEventRecord(event, stream);
      release();
      const waits = {
        device: () => hip.hipDeviceSynchronize(),
        stream: () => hip.hipStreamSynchronize(stream),
        event: () => hip.hipEventSynchronize(event),
        query: () => t.until(() => hip.hipStreamQuery(stream)),
        copy: () => hip.hipMemcpyDtoH(new Int32Array(1), pointer, 4),
      };
      await t.rejects("hipErrorIllegalAddress", waits[wait]);
      t.equal(hip.hipPeekAtLastError(), hipError_t.hipErrorIllegalAddress);
    },
  );
});
