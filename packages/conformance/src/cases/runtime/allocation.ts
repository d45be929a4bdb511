import {
  type HipApi,
  hipDeviceMallocDefault,
  hipDeviceMallocFinegrained,
  hipHostMallocCoherent,
  hipHostMallocNonCoherent,
  hipMallocSignalMemory,
  hipMemAttachGlobal,
  hipMemAttachHost,
  hipMemcpyKind,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  expectHeld,
  INVALID_VALUE,
  independentStream,
  keysOf,
  launchOne,
  pattern,
  readInt,
  TOO_MANY_BYTES,
  UNDEFINED_FLAG,
} from "./support.ts";

const OUT_OF_MEMORY = "hipErrorOutOfMemory";

const ALLOCATORS = {
  hipMalloc: (hip, bytes) => hip.hipMalloc(bytes),
  hipExtMallocWithFlags: (hip, bytes) => hip.hipExtMallocWithFlags(bytes, hipDeviceMallocDefault),
  hipHostMalloc: (hip, bytes) => hip.hipHostMalloc(bytes),
  hipHostAlloc: (hip, bytes) => hip.hipHostAlloc(bytes),
  hipMallocHost: (hip, bytes) => hip.hipMallocHost(bytes),
  hipMemAllocHost: (hip, bytes) => hip.hipMemAllocHost(bytes),
} satisfies Record<string, (hip: HipApi, bytes: number) => number>;
const call = keysOf(ALLOCATORS);

export const allocationCases = defineCases("allocation", { kernels: BASIC_KERNELS }, (test) => {
  test("holds-data-for-kernels", { params: { call } }, async (t, p) => {
    const pointer = ALLOCATORS[p.call](t.hip, 4000);
    t.equal(pointer % 256, 0, "the alignment");
    await t.hip.hipMemcpy(pointer, new Int32Array(1000).fill(10), 4000, hipMemcpyKind.hipMemcpyDefault);
    t.kernel("add").launch({ grid: 2, block: 64 }, pointer, 1000, 1);
    await t.hip.hipDeviceSynchronize();
    t.every(await t.read(Int32Array, pointer, 1000), 11);
  });

  test("extreme-sizes", { params: { call } }, (t, p) => {
    const allocate = ALLOCATORS[p.call];
    t.equal(allocate(t.hip, 0), 0);
    t.throws(OUT_OF_MEMORY, () => allocate(t.hip, TOO_MANY_BYTES));
    // What a size of -1 is in C.
    t.throws(OUT_OF_MEMORY, () => allocate(t.hip, 2 ** 64 - 1));
  });

  test("blocks-do-not-overlap", async (t) => {
    const sizes = Array.from({ length: 60 }, (_, index) => 1 + ((index * 7919) % 70_000));
    const early = sizes.map((size) => t.hip.hipMalloc(size));
    await Promise.all(early.filter((_, index) => index % 2).map((pointer) => t.hip.hipFree(pointer)));
    const live = sizes.map((size, index) => (index % 2 ? t.hip.hipMalloc(size) : early[index]));
    for (const [index, pointer] of live.entries()) t.hip.hipMemsetAsync(pointer, index, sizes[index]);
    for (const [index, pointer] of live.entries())
      t.every(await t.read(Uint8Array, pointer, sizes[index]), index);
  });

  test("usage-is-counted", async (t) => {
    const { hip } = t;
    const bytes = 2 ** 25;
    const pointer = hip.hipMalloc(bytes);
    const during = hip.hipMemGetInfo();
    t.between(during.free, 0, during.total - bytes);
    await hip.hipFree(pointer);
    t.between(hip.hipMemGetInfo().free, during.free + bytes / 2, during.total);
  });

  test("freed-memory-can-be-had-again", async (t) => {
    const bytes = 2 ** 26;
    const rounds = Math.min(200, Math.ceil(t.hip.hipMemGetInfo().total / bytes) + 1);
    for (let round = 0; round < rounds; round++) await t.hip.hipFree(t.hip.hipMalloc(bytes));
    t.ok(t.hip.hipMemGetInfo().free >= bytes, "there is room for another");
  });

  test("free", { params: { call: ["hipFree", "hipHostFree", "hipFreeHost"] } }, async (t, p) => {
    const free = t.hip[p.call];
    const pointer = p.call === "hipFree" ? t.hip.hipMalloc(64) : t.hip.hipHostMalloc(64);
    await free(0);
    await free(pointer);
    await t.rejects(INVALID_VALUE, () => free(pointer));
  });

  test("free-takes-pinned-memory", async (t) => {
    const pointer = t.hip.hipMemAllocHost(4);
    await t.hip.hipFree(pointer);
    await t.rejects(INVALID_VALUE, () => t.hip.hipHostFree(pointer));
  });

  test("free-waits-for-queued-work", async (t) => {
    const source = t.upload(Int32Array.of(31));
    const target = t.hip.hipMalloc(4);
    const stream = await independentStream(t);
    const release = t.hold(stream);
    launchOne(t, "transfer", stream, target, source);
    await expectHeld(t, t.hip.hipFree(source), release);
    t.equal(await readInt(t, target), 31);
  });

  test("dispose-keeps-memory-for-queued-work", async (t) => {
    const source = t.gpu.upload(Int32Array.of(31));
    const target = t.hip.hipMalloc(4);
    const stream = await independentStream(t);
    const release = t.hold(stream);
    launchOne(t, "transfer", stream, target, source.pointer);
    source.dispose();
    t.upload(Int32Array.of(-1));
    await t.pause();
    release();
    await t.hip.hipStreamSynchronize(stream);
    t.equal(await readInt(t, target), 31);
  });

  test("device-flags", async (t) => {
    const { hip } = t;
    const pointer = hip.hipExtMallocWithFlags(4, hipDeviceMallocFinegrained);
    launchOne(t, "store", 0, pointer, 3);
    t.equal(await readInt(t, pointer), 3);
    t.throws(INVALID_VALUE, () => hip.hipExtMallocWithFlags(64, UNDEFINED_FLAG));
    t.throws(INVALID_VALUE, () => hip.hipExtMallocWithFlags(64, hipMallocSignalMemory));
  });

  test("host-flags", (t) => {
    t.throws(INVALID_VALUE, () => t.hip.hipHostMalloc(64, hipHostMallocCoherent | hipHostMallocNonCoherent));
    t.throws(INVALID_VALUE, () => t.hip.hipHostAlloc(64, UNDEFINED_FLAG));
  });

  test("managed-flags", { needs: ["managedMemory"] }, async (t) => {
    const { hip } = t;
    for (const flags of [hipMemAttachGlobal, hipMemAttachHost])
      await hip.hipFree(hip.hipMallocManaged(64, flags));
    t.throws(INVALID_VALUE, () => hip.hipMallocManaged(64, 0));
    t.throws(INVALID_VALUE, () => hip.hipMallocManaged(64, hipMemAttachGlobal | hipMemAttachHost));
    t.throws(INVALID_VALUE, () => hip.hipMallocManaged(0));
    t.throws(OUT_OF_MEMORY, () => hip.hipMallocManaged(TOO_MANY_BYTES));
  });

  test("pitch", { params: { width: [1, 100, 257, 1000] } }, async (t, { width }) => {
    const { ptr, pitch } = t.hip.hipMallocPitch(width, 5);
    t.between(pitch, width, width + 511);
    t.equal(pitch % t.gpu.properties().texturePitchAlignment, 0);
    t.equal(t.hip.hipMemAllocPitch(width, 5, 4).pitch, pitch);
    t.like(t.hip.hipMalloc3D({ width, height: 5, depth: 2 }), { pitch, xsize: width, ysize: 5 });
    await t.hip.hipMemcpyHtoD(ptr + pitch * 4, pattern(width), width);
    t.equal(await t.read(Uint8Array, ptr + pitch * 4, width), pattern(width));
  });

  test("pitch-of-256-has-no-padding", (t) => {
    t.equal(t.hip.hipMallocPitch(256, 256).pitch, 256);
  });

  test("pitch-extremes", (t) => {
    const { hip } = t;
    t.equal([hip.hipMallocPitch(0, 5).ptr, hip.hipMalloc3D({ width: 8, height: 8 }).ptr], [0, 0]);
    t.throws(OUT_OF_MEMORY, () => hip.hipMallocPitch(2 ** 20, 2 ** 30));
    t.throws(OUT_OF_MEMORY, () => hip.hipMalloc3D({ width: 2 ** 16, height: 2 ** 16, depth: 2 ** 16 }));
    t.throws(INVALID_VALUE, () => hip.hipMemAllocPitch(64, 4, 3));
    t.throws(INVALID_VALUE, () => hip.hipMemAllocPitch(0, 4, 4));
  });
});
