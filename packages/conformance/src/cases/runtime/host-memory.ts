import {
  hipHostMallocMapped,
  hipHostMallocPortable,
  hipHostRegisterMapped,
  hipMemoryType,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  INVALID_VALUE,
  launchOne,
  newInt,
  pattern,
  readInt,
  UNDEFINED_FLAG,
} from "./support.ts";

export const hostMemoryCases = defineCases("host-memory", { kernels: BASIC_KERNELS }, (test) => {
  test(
    "kernel-writes-show-after",
    { params: { wait: ["device", "event", "stream", "query"] } },
    async (t, p) => {
      const { hip } = t;
      const { pointer, view } = t.gpu.pinned(Int32Array, 1);
      const event = hip.hipEventCreateWithFlags(0);
      launchOne(t, "store", 0, pointer, 10);
      hip.hipEventRecord(event, 0);
      if (p.wait === "device") await hip.hipDeviceSynchronize();
      if (p.wait === "event") await hip.hipEventSynchronize(event);
      if (p.wait === "stream") await hip.hipStreamSynchronize(0);
      if (p.wait === "query") await t.until(() => hip.hipStreamQuery(0));
      t.equal(view[0], 10);
    },
  );

  test("host-and-kernels-take-turns", async (t) => {
    const { pointer, view } = t.gpu.pinned(Int32Array, 1);
    for (const digit of [1, 3, 5]) {
      launchOne(t, "append", 0, pointer, digit);
      await t.hip.hipDeviceSynchronize();
      view[0] = view[0] * 10 + digit + 1;
    }
    t.equal(view[0], 123456);
  });

  test("host-functions-and-kernels-take-turns", async (t) => {
    const { pointer, view } = t.gpu.pinned(Int32Array, 1);
    const append = (digit: number): void => {
      view[0] = view[0] * 10 + digit;
    };
    for (const digit of [1, 3]) {
      launchOne(t, "append", 0, pointer, digit);
      t.hip.hipLaunchHostFunc(0, append, digit + 1);
    }
    await t.hip.hipDeviceSynchronize();
    t.equal(view[0], 1234);
  });

  test("async-copy-reads-when-it-runs", async (t) => {
    const { pointer, view } = t.gpu.pinned(Int32Array, 1);
    const target = newInt(t);
    const stream = t.hip.hipStreamCreate();
    const release = t.hold(stream);
    t.hip.hipMemcpyHtoDAsync(target, pointer, 4, stream);
    view[0] = 8;
    release();
    t.equal(await readInt(t, target), 8);
  });

  test("any-device-reaches-it", { needs: ["twoDevices"] }, async (t) => {
    const { hip } = t;
    for (const device of [0, 1]) {
      hip.hipSetDevice(device);
      const context = hip.hipCtxCreate(0, device);
      const pointer = hip.hipMemAllocHost(4);
      hip.hipSetDevice(1 - device);
      (await t.load(BASIC_KERNELS)).kernel("store").launch({ grid: 1, block: 1 }, pointer, device + 1);
      await hip.hipDeviceSynchronize();
      t.equal(await readInt(t, pointer), device + 1);
      hip.hipCtxDestroy(context);
    }
  });

  test("flags-and-device-pointer", (t) => {
    const { hip } = t;
    const flags = hipHostMallocMapped | hipHostMallocPortable;
    const pointer = hip.hipHostMalloc(256, flags);
    t.equal(hip.hipHostGetFlags(pointer), flags);
    t.equal(hip.hipHostGetDevicePointer(pointer + 16, 0), hip.hipHostGetDevicePointer(pointer, 0) + 16);
    t.throws(INVALID_VALUE, () => hip.hipHostGetDevicePointer(pointer, 1));
    t.throws(INVALID_VALUE, () => hip.hipHostGetDevicePointer(new Uint8Array(8), 0));
    t.throws(INVALID_VALUE, () => hip.hipHostGetFlags(new Uint8Array(8)));
    t.throws(INVALID_VALUE, () => hip.hipHostGetFlags(hip.hipMalloc(8)));
  });

  test("register", { needs: ["hostRegister"] }, async (t) => {
    const { hip } = t;
    const array = new Int32Array(2048).fill(4);
    hip.hipHostRegister(array, array.byteLength, hipHostRegisterMapped);
    t.equal(hip.hipPointerGetAttributes(array).type, hipMemoryType.hipMemoryTypeHost);
    const pointer = hip.hipHostGetDevicePointer(array, 0);
    for (const expected of [5, 21]) {
      t.kernel("add").launch({ grid: 2, block: 64 }, pointer, array.length, 1);
      await hip.hipDeviceSynchronize();
      t.every(array, expected);
      array.fill(20);
    }
    await hip.hipHostUnregister(array);
    t.equal(hip.hipPointerGetAttributes(array).type, hipMemoryType.hipMemoryTypeUnregistered);
  });

  test("registered-memory-copies", { needs: ["hostRegister"] }, async (t) => {
    const array = new Uint8Array(5000);
    t.hip.hipHostRegister(array, 5000, 0);
    t.defer(() => t.hip.hipHostUnregister(array));
    t.hip.hipMemcpyDtoHAsync(array, t.upload(pattern(5000)), 5000, 0);
    const target = t.hip.hipMalloc(5000);
    t.hip.hipMemcpyHtoDAsync(target, array, 5000, 0);
    t.equal(await t.read(Uint8Array, target, 5000), pattern(5000));
    t.equal(array, pattern(5000));
  });

  test("registered-memory-cannot-be-freed", { needs: ["hostRegister"] }, async (t) => {
    const { hip } = t;
    const array = new Int32Array(1024);
    hip.hipHostRegister(array, array.byteLength, hipHostRegisterMapped);
    const pointer = hip.hipHostGetDevicePointer(array, 0);
    await t.rejects(INVALID_VALUE, () => hip.hipHostFree(pointer));
    launchOne(t, "store", 0, pointer, 3);
    await hip.hipHostUnregister(array);
    t.equal(array[0], 3);
  });

  test("register-refuses", { needs: ["hostRegister"] }, async (t) => {
    const { hip } = t;
    const array = new Uint8Array(4096);
    t.throws(INVALID_VALUE, () => hip.hipHostRegister(null, 64, 0));
    t.throws(INVALID_VALUE, () => hip.hipHostRegister(array, 0, 0));
    t.throws(INVALID_VALUE, () => hip.hipHostRegister(array, 4096, UNDEFINED_FLAG));
    await t.rejects("hipErrorHostMemoryNotRegistered", () => hip.hipHostUnregister(array));
    hip.hipHostRegister(array, 4096, 0);
    t.defer(() => hip.hipHostUnregister(array));
    t.throws("hipErrorHostMemoryAlreadyRegistered", () => hip.hipHostRegister(array, 4096, 0));
  });
});
