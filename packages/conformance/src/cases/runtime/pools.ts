import { hipMemAccessFlags as Access, hipMemPoolAttr as Attribute, hipMemAllocationType } from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  BASIC_KERNELS,
  destroyedStream,
  expectNoSuchDevice,
  freedPointer,
  INVALID_DEVICE,
  INVALID_HANDLE,
  INVALID_VALUE,
  independentStream,
  launchOne,
  newInt,
  onDevice,
  readInt,
  TOO_MANY_BYTES,
  UNDEFINED_VALUE,
} from "./support.ts";

const BYTES = 2 ** 20;
const PROPERTIES = { allocType: hipMemAllocationType.hipMemAllocationTypePinned, location: onDevice(0) };

/** A pool that keeps what is freed. */
function hoardingPool({ hip }: Fixture): number {
  const pool = hip.hipMemPoolCreate(PROPERTIES);
  hip.hipMemPoolSetAttribute(pool, Attribute.hipMemPoolAttrReleaseThreshold, 2 ** 40);
  return pool;
}

function usage(
  { hip }: Fixture,
  pool: number,
  name: `${"Used" | "Reserved"}Mem${"Current" | "High"}`,
): number {
  return hip.hipMemPoolGetAttribute(pool, Attribute[`hipMemPoolAttr${name}`]);
}

export const poolCases = defineCases("pool", { kernels: BASIC_KERNELS, needs: ["memoryPools"] }, (test) => {
  test("allocate-use-and-free-in-order", async (t) => {
    const { hip } = t;
    const digits = newInt(t);
    const stream = hip.hipStreamCreate();
    for (const digit of [1, 2, 3]) {
      const scratch = hip.hipMallocAsync(4, stream);
      launchOne(t, "transfer", stream, scratch, digits);
      launchOne(t, "append", stream, scratch, digit);
      launchOne(t, "transfer", stream, digits, scratch);
      hip.hipFreeAsync(scratch, stream);
    }
    t.equal(await readInt(t, digits), 123);
  });

  test("same-stream-reuses-a-block", (t) => {
    const [pool, stream] = [hoardingPool(t), t.hip.hipStreamCreate()];
    const first = t.hip.hipMallocFromPoolAsync(BYTES, pool, stream);
    t.hold(stream);
    t.hip.hipFreeAsync(first, stream);
    t.equal(t.hip.hipMallocFromPoolAsync(BYTES, pool, stream), first);
  });

  test("an-event-passes-a-block-to-another-stream", (t) => {
    const { hip } = t;
    const [pool, freed] = [hoardingPool(t), hip.hipEventCreate()];
    const [giver, taker] = [hip.hipStreamCreate(), hip.hipStreamCreate()];
    const block = hip.hipMallocFromPoolAsync(BYTES, pool, giver);
    t.hold(giver);
    hip.hipFreeAsync(block, giver);
    hip.hipEventRecord(freed, giver);
    hip.hipStreamWaitEvent(taker, freed, 0);
    t.equal(hip.hipMallocFromPoolAsync(BYTES, pool, taker), block);
  });

  test("another-stream-cannot-take-a-block-in-use", async (t) => {
    const { hip } = t;
    const [pool, result] = [hoardingPool(t), newInt(t)];
    hip.hipMemPoolSetAttribute(pool, Attribute.hipMemPoolReuseAllowInternalDependencies, 0);
    const [slow, fast] = [await independentStream(t), await independentStream(t)];
    const first = hip.hipMallocFromPoolAsync(BYTES, pool, slow);
    launchOne(t, "store", slow, first, 1);
    const release = t.hold(slow);
    launchOne(t, "transfer", slow, result, first);
    hip.hipFreeAsync(first, slow);
    launchOne(t, "store", fast, hip.hipMallocFromPoolAsync(BYTES, pool, fast), 2);
    await hip.hipStreamSynchronize(fast);
    release();
    await hip.hipStreamSynchronize(slow);
    t.equal(await readInt(t, result), 1);
  });

  test("usage-and-trimming", async (t) => {
    const { hip } = t;
    const pool = hoardingPool(t);
    const blocks = [1, 2].map(() => hip.hipMallocFromPoolAsync(BYTES, pool, 0));
    t.equal(usage(t, pool, "UsedMemCurrent"), 2 * BYTES);
    for (const block of blocks) hip.hipFreeAsync(block, 0);
    await hip.hipDeviceSynchronize();
    t.equal([usage(t, pool, "UsedMemCurrent"), usage(t, pool, "UsedMemHigh")], [0, 2 * BYTES]);
    t.between(usage(t, pool, "ReservedMemCurrent"), 2 * BYTES, usage(t, pool, "ReservedMemHigh"));
    hip.hipMemPoolTrimTo(pool, BYTES);
    t.between(usage(t, pool, "ReservedMemCurrent"), BYTES, Infinity);
    hip.hipMemPoolTrimTo(pool, 0);
    t.equal(usage(t, pool, "ReservedMemCurrent"), 0);
    hip.hipMemPoolSetAttribute(pool, Attribute.hipMemPoolAttrUsedMemHigh, 0);
    t.equal(usage(t, pool, "UsedMemHigh"), 0);
  });

  test("a-wait-releases-memory-by-default", async (t) => {
    const [pool, stream] = [t.hip.hipMemPoolCreate(PROPERTIES), t.hip.hipStreamCreate()];
    t.hip.hipFreeAsync(t.hip.hipMallocFromPoolAsync(BYTES, pool, stream), stream);
    await t.hip.hipStreamSynchronize(stream);
    t.equal(usage(t, pool, "ReservedMemCurrent"), 0);
  });

  test("attributes", (t) => {
    const { hipMemPoolGetAttribute: get, hipMemPoolSetAttribute: set } = t.hip;
    const pool = t.hip.hipMemPoolCreate(PROPERTIES);
    for (const [attribute, initial, changed] of [
      [Attribute.hipMemPoolReuseFollowEventDependencies, 1, 0],
      [Attribute.hipMemPoolReuseAllowOpportunistic, 1, 0],
      [Attribute.hipMemPoolReuseAllowInternalDependencies, 1, 0],
      [Attribute.hipMemPoolAttrReleaseThreshold, 0, 2 ** 33],
    ]) {
      t.equal(get(pool, attribute), initial, Attribute[attribute]);
      set(pool, attribute, changed);
      t.equal(get(pool, attribute), changed, Attribute[attribute]);
    }
    t.throws(INVALID_VALUE, () => get(pool, UNDEFINED_VALUE));
    t.throws(INVALID_VALUE, () => set(pool, Attribute.hipMemPoolAttrUsedMemCurrent, 0));
    t.throws(INVALID_VALUE, () => set(pool, Attribute.hipMemPoolAttrUsedMemHigh, 1));
  });

  test("current-pool", async (t) => {
    const { hip } = t;
    const standard = hip.hipDeviceGetDefaultMemPool(0);
    t.equal(hip.hipDeviceGetMemPool(0), standard);
    const pool = hip.hipMemPoolCreate(PROPERTIES);
    hip.hipDeviceSetMemPool(0, pool);
    t.equal([hip.hipDeviceGetMemPool(0), hip.hipDeviceGetDefaultMemPool(0)], [pool, standard]);
    const pointer = hip.hipMallocAsync(BYTES, 0);
    t.equal(usage(t, pool, "UsedMemCurrent"), BYTES);
    hip.hipMemPoolDestroy(pool);
    t.equal(hip.hipDeviceGetMemPool(0), standard);
    launchOne(t, "store", 0, pointer, 3);
    t.equal(await readInt(t, pointer), 3, "a block outlives its pool");
  });

  test("frees-mix", async (t) => {
    const { hip } = t;
    const pool = hip.hipMemPoolCreate(PROPERTIES);
    const pooled = hip.hipMallocFromPoolAsync(64, pool, 0);
    await hip.hipDeviceSynchronize();
    await hip.hipFree(pooled);
    t.equal(usage(t, pool, "UsedMemCurrent"), 0);
    const ordinary = hip.hipMalloc(64);
    hip.hipFreeAsync(ordinary, 0);
    await hip.hipDeviceSynchronize();
    await t.rejects(INVALID_VALUE, () => hip.hipFree(ordinary));
  });

  test("access", (t) => {
    const { hip } = t;
    const pool = hip.hipMemPoolCreate(PROPERTIES);
    const set = (flags: Access, id = 0): void =>
      hip.hipMemPoolSetAccess(pool, [{ location: onDevice(id), flags }], 1);
    set(Access.hipMemAccessFlagsProtReadWrite);
    t.equal(hip.hipMemPoolGetAccess(pool, onDevice(0)), Access.hipMemAccessFlagsProtReadWrite);
    t.throws(INVALID_DEVICE, () => set(Access.hipMemAccessFlagsProtNone));
    t.throws(INVALID_DEVICE, () => set(Access.hipMemAccessFlagsProtReadWrite, 99));
    t.throws(INVALID_VALUE, () => hip.hipMemPoolGetAccess(pool, onDevice(99)));
  });

  test("access-from-a-peer", { needs: ["peerAccess"] }, async (t) => {
    const { hip } = t;
    const pool = hip.hipMemPoolCreate(PROPERTIES);
    const description = { location: onDevice(1), flags: Access.hipMemAccessFlagsProtReadWrite };
    t.equal(hip.hipMemPoolGetAccess(pool, onDevice(1)), Access.hipMemAccessFlagsProtNone);
    hip.hipMemPoolSetAccess(pool, [description], 1);
    t.equal(hip.hipMemPoolGetAccess(pool, onDevice(1)), description.flags);
    const pointer = hip.hipMallocFromPoolAsync(4, pool, 0);
    await hip.hipDeviceSynchronize();
    hip.hipSetDevice(1);
    (await t.load(BASIC_KERNELS)).kernel("store").launch({ grid: 1, block: 1 }, pointer, 8);
    t.equal(await readInt(t, pointer), 8);
    t.throws(INVALID_DEVICE, () => hip.hipDeviceSetMemPool(1, pool));
  });

  test("allocation-refuses", async (t) => {
    const { hip } = t;
    t.equal(hip.hipMallocAsync(0, 0), 0);
    t.throws("hipErrorOutOfMemory", () => hip.hipMallocAsync(TOO_MANY_BYTES, 0));
    t.throws(INVALID_VALUE, () => hip.hipMallocFromPoolAsync(64, 0, 0));
    t.throws(INVALID_HANDLE, () => hip.hipMallocAsync(64, destroyedStream(t)));
    const freed = await freedPointer(t);
    t.throws(INVALID_VALUE, () => hip.hipFreeAsync(freed, 0));
  });

  test("size-limit", (t) => {
    const pool = t.hip.hipMemPoolCreate({ ...PROPERTIES, maxSize: 32 * BYTES });
    t.hip.hipMallocFromPoolAsync(24 * BYTES, pool, 0);
    t.throws("hipErrorOutOfMemory", () => t.hip.hipMallocFromPoolAsync(24 * BYTES, pool, 0));
  });

  test("management-refuses", (t) => {
    const { hip } = t;
    t.throws(INVALID_VALUE, () => hip.hipMemPoolCreate({ location: onDevice(0) }));
    t.throws(INVALID_VALUE, () => hip.hipMemPoolCreate({ ...PROPERTIES, location: onDevice(99) }));
    t.throws(INVALID_VALUE, () => hip.hipMemPoolDestroy(hip.hipDeviceGetDefaultMemPool(0)));
    t.throws(INVALID_VALUE, () => hip.hipMemPoolTrimTo(0, 0));
    t.throws(INVALID_VALUE, () => hip.hipDeviceSetMemPool(0, 0));
    expectNoSuchDevice(t, INVALID_DEVICE, hip.hipDeviceGetDefaultMemPool);
    expectNoSuchDevice(t, INVALID_VALUE, hip.hipDeviceGetMemPool);
  });
});
