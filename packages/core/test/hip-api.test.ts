import {
  API_FUNCTION_NAMES,
  HipError,
  hipError_t,
  hipHostMallocMapped,
  hipHostMallocNonCoherent,
  hipMemcpyKind,
  open,
} from "@hipts/core";
import { describe, expect, test } from "vitest";
import { openRecording, thrownBy } from "./recording-backend.ts";

const nothing = () => {};
const failWith = (name) => () => {
  throw new HipError(name);
};

/** The arguments that the backend gets for a call. */
async function received(name, ...values) {
  const { hip, calls } = await openRecording({ functions: { [name]: nothing } });
  await hip[name](...values);
  return calls.at(-1).slice(1);
}

describe("arguments", () => {
  test.each([Number.NaN, -1, 1.5, Infinity, "4", undefined, null, {}])(
    "a size of %s never reaches the backend",
    async (size) => {
      const { hip, calls } = await openRecording();
      const error = thrownBy(() => hip.hipMalloc(size));
      expect(error).toBeInstanceOf(HipError);
      expect(error).toMatchObject({ name: "hipErrorInvalidValue", code: 1, call: "hipMalloc" });
      expect(calls.map(([name]) => name)).not.toContain("hipMalloc");
    },
  );

  test("defaults are filled in, and null is 0", async () => {
    expect(await received("hipMemcpyToSymbol", 8, null, 0)).toEqual([
      8,
      0,
      0,
      0,
      hipMemcpyKind.hipMemcpyHostToDevice,
    ]);
    expect(await received("hipStreamWaitValue64", null, 8, 5, 0)).toEqual([0, 8, 5n, 0, 2n ** 64n - 1n]);
  });

  test("a bit pattern may have either sign", async () => {
    expect(await received("hipHostMalloc", 4, hipHostMallocNonCoherent | hipHostMallocMapped)).toEqual([
      4, 0x80000002,
    ]);
    expect(await received("hipMemsetD32", 8, 0xffffffff, 1)).toEqual([8, -1, 1]);
  });

  test("a typed array becomes a view of the same bytes, and must be long enough", async () => {
    const values = new Float32Array(8);
    const [bytes] = await received("hipMemcpyDtoH", values.subarray(2), 256, 24);
    expect([bytes.buffer === values.buffer, bytes.byteOffset, bytes.length]).toEqual([true, 8, 24]);
    await expect(received("hipMemcpyDtoH", values, 256, 33)).rejects.toThrow(
      "needs 33 bytes of dst, which has 32",
    );
    await received("hipMemcpy2D", 256, 64, values, 12, 8, 3, 1);
    await expect(received("hipMemcpy2D", 256, 64, values, 12, 9, 3, 1)).rejects.toThrow(
      "needs 33 bytes of src",
    );
  });

  test("a list is cut to its count, and may not fall short of it", async () => {
    expect(await received("hipGraphAddEmptyNode", 1, [5, 6, 7], 2)).toEqual([1, [5, 6], 2]);
    expect(await received("hipGraphAddEmptyNode", 1, null, 0)).toEqual([1, [], 0]);
    await expect(received("hipGraphAddEmptyNode", 1, null, 1)).rejects.toThrow(
      "at least 1, as numDependencies says",
    );
  });

  test("a struct is completed, with a union's aliases, and a misspelt field is refused", async () => {
    expect((await received("hipMemCreate", 4096, { type: 1, requestedHandleTypes: 1 }, 0))[1]).toEqual({
      type: 1,
      requestedHandleType: 1,
      requestedHandleTypes: 1,
      location: { type: 0, id: 0 },
      win32HandleMetaData: 0,
      allocFlags: { compressionType: 0, gpuDirectRDMACapable: 0, usage: 0 },
    });
    await expect(received("hipMemCreate", 4096, { location: { Id: 1 } }, 0)).rejects.toThrow(
      'prop.location has no field "Id"',
    );
  });

  test("a launch's arguments arrive packed, also inside a struct", async () => {
    const int = { kind: "scalar", scalar: "i32", size: 4, spelling: "int" };
    const kernels = [
      { symbol: "k", name: "k", argumentBytes: 4, parameters: [{ name: "n", offset: 0, type: int }] },
    ];
    const { hip, calls } = await openRecording({
      kernels,
      functions: { hipLaunchKernel: nothing, hipGraphKernelNodeSetParams: nothing },
    });
    hip.hipLaunchKernel(200, [2, 3], 64, [258]);
    hip.hipGraphKernelNodeSetParams(1, { func: 200, gridDim: 2, kernelParams: [7] });
    const [launch, node] = calls.slice(-2);
    expect(launch.slice(2)).toEqual([
      { x: 2, y: 3, z: 1 },
      { x: 64, y: 1, z: 1 },
      Uint8Array.of(2, 1, 0, 0),
      0,
      0,
    ]);
    expect(node[2]).toMatchObject({
      kernelParams: Uint8Array.of(7, 0, 0, 0),
      extra: null,
      blockDim: { x: 1, y: 1, z: 1 },
    });
  });

  test("a call written as in C is told that outputs are returned", async () => {
    await expect(received("hipMalloc", {}, 16)).rejects.toThrow(
      "Outputs are returned, so call hipMalloc(size).",
    );
  });

  test("hiprtc refuses bad input with its own code", async () => {
    await expect(received("hiprtcCreateProgram", 5, null, 0, [], [])).rejects.toMatchObject({
      name: "HIPRTC_ERROR_INVALID_INPUT",
      code: 3,
    });
  });
});

describe("results and errors", () => {
  test("a struct that the backend returns is completed", async () => {
    const { gpu } = await openRecording({
      functions: { hipGetDeviceProperties: () => ({ name: "x", maxGridSize: [9] }) },
    });
    expect(gpu.properties(0)).toMatchObject({
      name: "x",
      maxGridSize: [9, 0, 0],
      gcnArchName: "",
      arch: { hasDoubles: 0 },
    });
  });

  test("whatever the backend lacks is not supported, and a blocking call rejects instead of throwing", async () => {
    const { hip } = await openRecording();
    expect(thrownBy(() => hip.hipStreamCreate()).message).toBe(
      "hipStreamCreate: the recording backend does not support it (hipErrorNotSupported).",
    );
    await expect(hip.hipDeviceSynchronize()).rejects.toMatchObject({ code: 801 });
  });

  test("every function refuses nonsense with a HipError", async () => {
    const functions = Object.fromEntries(API_FUNCTION_NAMES.map((name) => [name, () => 1]));
    const { hip } = await openRecording({ functions });
    for (const name of API_FUNCTION_NAMES) {
      await expect((async () => hip[name](Symbol("nonsense")))(), name).rejects.toBeInstanceOf(HipError);
    }
  });

  test("the last error follows HIP 7", async () => {
    const { hip } = await openRecording({ functions: { hipEventQuery: failWith("hipErrorNotReady") } });
    hip.hipFree(-1).catch(nothing);
    expect(hip.hipPeekAtLastError()).toBe(hipError_t.hipErrorInvalidValue);
    thrownBy(() => hip.hipEventQuery(1));
    expect(hip.hipExtGetLastError()).toBe(hipError_t.hipErrorNotReady);
    thrownBy(() => hip.hiprtcVersion());
    hip.hipMalloc(1);
    expect([hip.hipExtGetLastError(), hip.hipGetLastError(), hip.hipGetLastError()]).toEqual([0, 1, 0]);
  });

  test("one fault can fail several calls, each under its own name", async () => {
    class Report extends HipError {
      line = 7;
    }
    const fault = new Report("hipErrorIllegalAddress", { detail: "a wild write" });
    const wait = () => Promise.reject(fault);
    const { hip } = await openRecording({
      functions: { hipDeviceSynchronize: wait, hipStreamSynchronize: wait },
    });
    const errors = await Promise.all(
      [hip.hipDeviceSynchronize(), hip.hipStreamSynchronize(0)].map((call) => call.catch((error) => error)),
    );
    expect(errors.map(({ call }) => call)).toEqual(["hipDeviceSynchronize", "hipStreamSynchronize"]);
    expect([errors[0] instanceof Report, errors[0].line, errors[0].detail]).toEqual([
      true,
      7,
      "a wild write",
    ]);
  });

  test("names need no backend", async () => {
    const { hip } = await openRecording();
    expect([2, 400, 12345].map((code) => hip.hipGetErrorName(code))).toEqual([
      "hipErrorOutOfMemory",
      "hipErrorInvalidHandle",
      "hipErrorUnknown",
    ]);
    expect(hip.hipGetErrorString(1)).toBe("invalid argument");
    expect([0, 1, 3, 99999].map((id) => hip.hipApiName(id))).toEqual([
      "unknown",
      "__hipPopCallConfiguration",
      "hipArray3DCreate",
      "unknown",
    ]);
    const { pfn } = hip.hipGetProcAddress("hipGetDevicePropertiesR0600", 700, 0);
    expect([pfn, pfn.name]).toEqual([hip.hipGetDeviceProperties, "hipGetDeviceProperties"]);
    expect(thrownBy(() => hip.hipGetProcAddress("toString", 700, 0)).outputs).toEqual({
      pfn: 0,
      symbolStatus: 1,
    });
  });
});

describe("disposal", () => {
  test("a fault that it meets is reported by the next wait, once", async () => {
    const functions = {
      hipFree: async () => failWith("hipErrorIllegalAddress")(),
      hipDeviceSynchronize: async () => {},
    };
    const { gpu } = await openRecording({ functions });
    gpu.alloc(Uint8Array, 1).dispose();
    await expect(gpu.synchronize()).rejects.toMatchObject({ name: "hipErrorIllegalAddress" });
    await gpu.synchronize();
  });

  test("frees once, and not after a reset has freed the memory", async () => {
    const { gpu, hip, calls } = await openRecording({ functions: { hipDeviceReset: nothing } });
    const [first, second] = [gpu.alloc(Uint8Array, 1), gpu.alloc(Uint8Array, 1)];
    const { pointer } = first;
    first.subarray().dispose();
    first.dispose();
    first[Symbol.dispose]();
    await hip.hipDeviceReset();
    second.dispose();
    expect(calls.filter(([name]) => name === "hipFree")).toEqual([["hipFree", pointer]]);
    expect(() => second.pointer).toThrow("ended when its device was reset");
  });
});

test.each([
  { backend: "sim" },
  { devices: 0 },
  { devices: 1.5 },
  { warpSize: 16 },
  { check: "yes" },
  { print: 1 },
])("open refuses %o", async (options) => {
  const backend = { name: "unused", open: failWith("hipErrorNoDevice") };
  await expect(open({ backend, ...options })).rejects.toThrow(`open: ${Object.keys(options)[0]} must be`);
});
