import {
  hipMemAccessFlags,
  hipMemAllocationHandleType,
  hipMemAllocationType,
  hipMemPoolAttr,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, fail, invalidValue } from "../errors.ts";
import type { Pool } from "../memory/pool.ts";
import { freeable } from "./allocation.ts";
import type { Functions } from "./functions.ts";

const REUSE_POLICIES: Partial<Record<hipMemPoolAttr, keyof Pool["reuse"]>> = {
  [hipMemPoolAttr.hipMemPoolReuseFollowEventDependencies]: "followEvents",
  [hipMemPoolAttr.hipMemPoolReuseAllowOpportunistic]: "opportunistic",
  [hipMemPoolAttr.hipMemPoolReuseAllowInternalDependencies]: "internalDependencies",
};

function getAttribute(pool: Pool, attribute: hipMemPoolAttr): number {
  const policy = REUSE_POLICIES[attribute];
  if (policy) return pool.reuse[policy];
  switch (attribute) {
    case hipMemPoolAttr.hipMemPoolAttrReleaseThreshold:
      return pool.releaseThreshold;
    case hipMemPoolAttr.hipMemPoolAttrReservedMemCurrent:
      return pool.reserved.current;
    case hipMemPoolAttr.hipMemPoolAttrReservedMemHigh:
      return pool.reserved.high;
    case hipMemPoolAttr.hipMemPoolAttrUsedMemCurrent:
      return pool.used.current;
    case hipMemPoolAttr.hipMemPoolAttrUsedMemHigh:
      return pool.used.high;
    default:
      return invalidValue(`${attribute} is not a valid hipMemPoolAttr`);
  }
}

function setAttribute(pool: Pool, attribute: hipMemPoolAttr, value: number): void {
  checkEnum(hipMemPoolAttr, attribute, "hipMemPoolAttr");
  const policy = REUSE_POLICIES[attribute];
  if (policy) pool.reuse[policy] = Number(value !== 0);
  else if (attribute === hipMemPoolAttr.hipMemPoolAttrReleaseThreshold) pool.releaseThreshold = value;
  else if (attribute === hipMemPoolAttr.hipMemPoolAttrReservedMemHigh && value === 0) pool.reserved.high = 0;
  else if (attribute === hipMemPoolAttr.hipMemPoolAttrUsedMemHigh && value === 0) pool.used.high = 0;
  else invalidValue(`${hipMemPoolAttr[attribute]} cannot be set to ${value}`);
}

export function destroyPool(context: Context, pool: Pool): void {
  const device = context.devices[pool.ordinal];
  if (device.pool === pool) device.pool = device.defaultPool;
  context.pools.delete(pool);
  pool.destroy();
}

export function poolFunctions(context: Context): Functions {
  const { pools } = context;

  function allocate(size: number, handle: number, chosen?: Pool): number {
    const stream = context.stream(handle, "hipErrorInvalidHandle");
    if (size === 0) return 0;
    const pool = chosen ?? context.devices[stream.ordinal].pool;
    if (stream.capture) return stream.capture.allocate(size, pool);
    context.captures?.beforeUnsafeCall();
    return pool.allocate(size, stream).address;
  }

  return {
    hipMallocAsync: (size, stream) => allocate(size, stream),
    hipMallocFromPoolAsync: (size, pool, stream) => allocate(size, stream, pools.get(pool)),
    hipFreeAsync(pointer, handle) {
      const stream = context.stream(handle, "hipErrorInvalidHandle");
      if (pointer === 0) return;
      if (stream.capture) return stream.capture.free(pointer);
      context.captures?.beforeUnsafeCall();
      const allocation = freeable(context, pointer);
      if (allocation.owner) allocation.owner.free(allocation, stream);
      else context.discard(allocation);
    },
    hipDeviceGetDefaultMemPool: (device) => context.deviceAt(device).defaultPool.handle,
    hipDeviceGetMemPool: (device) => context.deviceAt(device, "hipErrorInvalidValue").pool.handle,
    hipDeviceSetMemPool(ordinal, handle) {
      const pool = pools.get(handle);
      const device = context.deviceAt(ordinal, "hipErrorInvalidValue");
      if (pool.ordinal !== ordinal) fail("hipErrorInvalidDevice", `the pool is on device ${pool.ordinal}`);
      device.pool = pool;
    },
    hipMemPoolCreate({ allocType, handleTypes, location, maxSize }) {
      if (allocType !== hipMemAllocationType.hipMemAllocationTypePinned)
        invalidValue("allocType must be pinned");
      const ordinal = context.ordinalOf(location);
      if (handleTypes !== hipMemAllocationHandleType.hipMemHandleTypeNone) {
        fail("hipErrorNotSupported", "a pool cannot be shared with another process");
      }
      return context.createPool(ordinal, maxSize).handle;
    },
    hipMemPoolDestroy(handle) {
      const pool = pools.get(handle);
      if (pool === context.devices[pool.ordinal].defaultPool)
        invalidValue("a default pool cannot be destroyed");
      destroyPool(context, pool);
    },
    hipMemPoolTrimTo: (pool, keepBytes) => pools.get(pool).trim(keepBytes),
    hipMemPoolGetAttribute: (pool, attribute) => getAttribute(pools.get(pool), attribute),
    hipMemPoolSetAttribute: (pool, attribute, value) => setAttribute(pools.get(pool), attribute, value),
    hipMemPoolSetAccess(handle, descriptions, count) {
      const pool = pools.get(handle);
      if (count > context.info.count) fail("hipErrorInvalidDevice", `there are fewer than ${count} devices`);
      for (const { location, flags } of descriptions) {
        const ordinal = context.ordinalOf(location, "hipErrorInvalidDevice");
        if (flags === hipMemAccessFlags.hipMemAccessFlagsProtNone && ordinal === pool.ordinal) {
          fail("hipErrorInvalidDevice", "a pool's own device cannot lose access to it");
        }
        checkEnum(hipMemAccessFlags, flags, "hipMemAccessFlags");
      }
      for (const { location, flags } of descriptions) pool.access.set(location.id, flags);
    },
    hipMemPoolGetAccess(handle, location) {
      const pool = pools.get(handle);
      const ordinal = context.ordinalOf(location);
      if (ordinal === pool.ordinal) return hipMemAccessFlags.hipMemAccessFlagsProtReadWrite;
      return pool.access.get(ordinal) ?? hipMemAccessFlags.hipMemAccessFlagsProtNone;
    },
  };
}
