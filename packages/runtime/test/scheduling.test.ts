import { hipMemcpyKind, hipStreamNonBlocking } from "@hipts/core";
import { describe, expect, test } from "vitest";
import { openManual } from "./manual-device.ts";

const { hipMemcpyDefault } = hipMemcpyKind;
const MIB = 2 ** 20;

async function readByte(hip, pointer, stream = 0) {
  const byte = new Uint8Array(1);
  await hip.hipMemcpyWithStream(byte, pointer, 1, hipMemcpyDefault, stream);
  return byte[0];
}

describe.each([false, true])("with serial = %s", (serial) => {
  test("an event holds another stream back, for the device and for the host", async () => {
    const { hip, device } = await openManual(serial);
    const [first, second] = [0, 1].map(() => hip.hipStreamCreateWithFlags(hipStreamNonBlocking));
    const [source, target, event] = [hip.hipMalloc(1), hip.hipMalloc(1), hip.hipEventCreate()];
    hip.hipMemsetAsync(source, 7, 1, first);
    hip.hipEventRecord(event, first);
    hip.hipStreamWaitEvent(second, event, 0);
    expect(() => hip.hipStreamQuery(second)).toThrow("hipErrorNotReady");
    hip.hipMemcpyDtoDAsync(target, source, 1, second);
    device.flow();
    expect(await readByte(hip, target, second)).toBe(7);
  });

  test("an upload that has to wait keeps the bytes of its call", async () => {
    const { hip, device } = await openManual(serial);
    const pointer = hip.hipMalloc(1);
    const byte = Uint8Array.of(5);
    hip.hipMemsetAsync(pointer, 1, 1, 0);
    hip.hipMemcpyHtoDAsync(pointer, byte, 1, 0);
    byte[0] = 6;
    device.flow();
    expect(await readByte(hip, pointer)).toBe(5);
  });

  test("an upload to new memory does not hold its stream back", async () => {
    const { hip, device } = await openManual(serial);
    const target = hip.hipMalloc(1);
    hip.hipMemsetAsync(target, 1, 1, 0);
    const fresh = hip.hipMalloc(1);
    hip.hipMemcpyHtoDAsync(fresh, Uint8Array.of(9), 1, 0);
    hip.hipMemcpyDtoDAsync(target, fresh, 1, 0);
    device.flow();
    expect(device.bytes[target]).toBe(9);
  });

  test("a loop that allocates, queues and frees needs no wait to stay within memory", async () => {
    const { hip, device } = await openManual(serial);
    const streams = [0, 1].map(() => hip.hipStreamCreateWithFlags(hipStreamNonBlocking));
    const results = hip.hipMalloc(10);
    const { free } = hip.hipMemGetInfo();
    for (let round = 0; round < 10; round++) {
      const stream = streams[round % 2];
      const pointer = hip.hipMalloc(3 * MIB - (round % 3) * 1000);
      if (round % 3 === 0) hip.hipMemsetAsync(pointer, round + 1, 1, stream);
      else hip.hipMemcpyHtoDAsync(pointer, Uint8Array.of(round + 1), 1, stream);
      hip.hipMemcpyDtoDAsync(results + round, pointer, 1, stream);
      void hip.hipFree(pointer);
    }
    device.flow();
    await hip.hipDeviceSynchronize();
    expect([...device.bytes.subarray(results, results + 10)]).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(hip.hipMemGetInfo().free).toBe(free);
    expect(device.regions.size).toBe(1);
  });

  test("freed memory fails at once, but goes only when earlier work has finished", async () => {
    const { hip, device } = await openManual(serial);
    const pointer = hip.hipMalloc(3 * MIB);
    hip.hipMemsetAsync(pointer, 1, 1, 0);
    const freed = hip.hipFree(pointer);
    expect(() => hip.hipMemsetAsync(pointer, 1, 1, 0)).toThrow(/freed 3145728-byte allocation/);
    expect(hip.hipMemGetInfo().free).toBeLessThan(3 * MIB);
    device.flow();
    expect(hip.hipMalloc(3 * MIB)).not.toBe(pointer);
    await freed;
    expect(device.regions.size).toBe(1);
  });

  test("a stream reuses what it freed, without waiting", async () => {
    const { hip, device } = await openManual(serial);
    for (let round = 0; round < 10; round++) {
      const pointer = hip.hipMallocAsync(3 * MIB, 0);
      hip.hipMemsetAsync(pointer, 1, 1, 0);
      hip.hipFreeAsync(pointer, 0);
    }
    device.flow();
    await hip.hipDeviceSynchronize();
    expect(device.regions.size).toBe(0);
  });

  test("another stream reuses a block only behind an event that follows its free", async () => {
    const { hip } = await openManual(serial);
    const [first, second, event] = [hip.hipStreamCreate(), hip.hipStreamCreate(), hip.hipEventCreate()];
    const pointer = hip.hipMallocAsync(100, first);
    const follow = () => {
      hip.hipEventRecord(event, first);
      hip.hipStreamWaitEvent(second, event, 0);
    };
    follow();
    hip.hipFreeAsync(pointer, first);
    expect(hip.hipMallocAsync(100, second)).not.toBe(pointer);
    follow();
    expect(hip.hipMallocAsync(100, second)).toBe(pointer);
  });

  test("a new mapping waits behind an unmapping that waits for work", async () => {
    const { hip, device } = await openManual(serial);
    const location = { type: 1, id: 0 };
    const size = hip.hipMemGetAllocationGranularity({ type: 1, location }, 0);
    const range = hip.hipMemAddressReserve(size, 0, 0, 0);
    const mapAndFill = (value) => {
      const handle = hip.hipMemCreate(size, { type: 1, location }, 0);
      hip.hipMemMap(range, size, 0, handle, 0);
      hip.hipMemRelease(handle);
      hip.hipMemSetAccess(range, size, [{ location, flags: 3 }], 1);
      hip.hipMemsetAsync(range, value, size, 0);
    };
    mapAndFill(1);
    const first = device.mappings.get(range);
    const unmapped = hip.hipMemUnmap(range, size);
    mapAndFill(2);
    expect(device.mappings.get(range)).toBe(first);
    device.flow();
    await unmapped;
    expect(await readByte(hip, range)).toBe(2);
    expect([...device.regions]).toEqual([device.mappings.get(range).physical]);
  });

  test("closing rejects a wait that is behind a host function that never ends", async () => {
    const { hip, gpu } = await openManual(serial);
    hip.hipLaunchHostFunc(0, () => new Promise(() => {}), 0);
    const waited = expect(hip.hipDeviceSynchronize()).rejects.toThrow(/closed/);
    await gpu.close();
    await waited;
  });
});

test("a fault rejects every wait that had begun, and no later one", async () => {
  const { hip, device } = await openManual();
  hip.hipMemsetAsync(hip.hipMalloc(1), 1, 1, 0);
  const waits = Promise.allSettled([hip.hipDeviceSynchronize(), hip.hipStreamSynchronize(0)]);
  device.host.fault({ ordinal: 0, kernel: "scale", cause: { kind: "read", address: 0, bytes: 4 } });
  device.flow();
  expect((await waits).map(({ reason }) => reason.name)).toEqual(Array(2).fill("hipErrorIllegalAddress"));
  await expect(hip.hipDeviceSynchronize()).resolves.toBeUndefined();
});

test("a registered array and its mirror each keep the other's changes", async () => {
  const { hip, device } = await openManual();
  const array = Uint8Array.of(1, 2, 3);
  hip.hipHostRegister(array, 3, 0);
  const mirror = hip.hipHostGetDevicePointer(array, 0);
  hip.hipMemsetAsync(mirror, 9, 1, 0);
  array[2] = 8;
  device.flow();
  await hip.hipDeviceSynchronize();
  expect([...array]).toEqual([9, 2, 8]);
  expect([...device.hostView(mirror, 3)]).toEqual([9, 2, 8]);
});

test("a program's own memory is pageable until it is registered", async () => {
  const { hip, device, runtime } = await openManual();
  device.flow();
  const heap = runtime.program.lendMemory(65536);
  const pointer = hip.hipMalloc(1);
  device.bytes[heap + 2000] = 4;
  await hip.hipMemcpyHtoD(pointer, heap + 2000, 1);
  hip.hipMemsetAsync(hip.hipMalloc(1), 0, 1, 0);
  hip.hipMemcpyDtoHAsync(heap + 3, pointer, 1, 0);
  await runtime.program.finishHostCopy();
  expect(device.bytes[heap + 3]).toBe(4);
  await expect(hip.hipMemset(heap + 3, 5, 1)).rejects.toThrow(/ordinary host memory/);
  await expect(hip.hipFree(heap)).rejects.toThrow("hipErrorInvalidValue");
  hip.hipHostRegister(heap + 3, 10, 0);
  await hip.hipMemset(heap + 3, 5, 1);
  expect(device.bytes[heap + 3]).toBe(5);
});
