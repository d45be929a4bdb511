import {
  hipCpuDeviceId,
  hipDeviceMallocFinegrained,
  hipHostMallocNonCoherent,
  hipInvalidDeviceId,
  hipMemAttachGlobal,
  hipMemAttachHost,
  hipMemAttachSingle,
  type hipMemLocation,
  hipMemLocationType,
  hipMemoryAdvise,
  hipMemRangeAttribute,
  hipMemRangeCoherencyMode,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, checkFlags, fail, hex, invalidValue, paddedList } from "../errors.ts";
import { PageRange } from "../memory/advice.ts";
import { type Allocation, contains } from "../memory/allocation.ts";
import type { Functions } from "./functions.ts";

const INT_BYTES = 4;

function deviceOf({ type, id }: hipMemLocation): number {
  if (type === hipMemLocationType.hipMemLocationTypeInvalid) invalidValue("the location has no type");
  checkEnum(hipMemLocationType, type, "hipMemLocationType");
  return type === hipMemLocationType.hipMemLocationTypeDevice ? id : hipCpuDeviceId;
}

/** The mode of memory that is not managed, which its flags fixed when it was allocated. */
function fixedCoherencyMode({ onHost, flags }: Allocation): hipMemRangeCoherencyMode {
  const fine = onHost ? (flags & hipHostMallocNonCoherent) === 0 : (flags & hipDeviceMallocFinegrained) !== 0;
  return fine
    ? hipMemRangeCoherencyMode.hipMemRangeCoherencyModeFineGrain
    : hipMemRangeCoherencyMode.hipMemRangeCoherencyModeCoarseGrain;
}

export function managedFunctions(context: Context): Functions {
  const { memory } = context;

  /** The allocation that holds the range, if HIP knows the pointer. */
  function holderOf(pointer: number, count: number): Allocation | undefined {
    if (pointer === 0 || count === 0) invalidValue(pointer === 0 ? "the pointer is null" : "the count is 0");
    const allocation = memory.findAllocation(pointer);
    if (allocation && !contains(allocation, pointer, count)) {
      invalidValue(`${count} bytes do not fit ${memory.describe(pointer)}`);
    }
    return allocation;
  }

  function pagesOf(pointer: number, count: number): PageRange {
    const allocation = holderOf(pointer, count);
    if (allocation?.kind !== "managed") invalidValue(`${hex(pointer)} is not managed memory`);
    return new PageRange(allocation, pointer, count);
  }

  function checkLocation(device: number): void {
    if (device !== hipCpuDeviceId) context.deviceAt(device);
  }

  /** All devices and the host see the same bytes, so there are none to move. */
  function prefetch(pointer: number, count: number, device: number, handle: number): void {
    context.captures?.beforeUnsafeCall();
    const allocation = holderOf(pointer, count);
    context.stream(handle);
    checkLocation(device);
    if (!allocation)
      fail("hipErrorNotSupported", `the pointer is ${hex(pointer)}, ${memory.describe(pointer)}`);
    if (allocation.kind === "managed") pagesOf(pointer, count).prefetch(device);
  }

  function advise(pointer: number, count: number, advice: hipMemoryAdvise, device: number): void {
    context.captures?.beforeUnsafeCall();
    holderOf(pointer, count);
    const ignoresDevice =
      advice === hipMemoryAdvise.hipMemAdviseSetReadMostly ||
      advice === hipMemoryAdvise.hipMemAdviseUnsetReadMostly;
    if (!ignoresDevice) checkLocation(device);
    checkEnum(hipMemoryAdvise, advice, "hipMemoryAdvise");
    pagesOf(pointer, count).advise(advice, device);
  }

  function rangeAttribute(
    bytes: number,
    attribute: hipMemRangeAttribute,
    pointer: number,
    count: number,
  ): number[] {
    checkEnum(hipMemRangeAttribute, attribute, "hipMemRangeAttribute");
    const isList = attribute === hipMemRangeAttribute.hipMemRangeAttributeAccessedBy;
    if (isList ? bytes === 0 || bytes % INT_BYTES !== 0 : bytes !== INT_BYTES) {
      invalidValue(`${hipMemRangeAttribute[attribute]} does not have ${bytes} bytes`);
    }
    switch (attribute) {
      case hipMemRangeAttribute.hipMemRangeAttributeReadMostly:
        return [pagesOf(pointer, count).readMostly];
      case hipMemRangeAttribute.hipMemRangeAttributePreferredLocation:
        return [pagesOf(pointer, count).preferredLocation];
      case hipMemRangeAttribute.hipMemRangeAttributeLastPrefetchLocation:
        return [pagesOf(pointer, count).lastPrefetchLocation];
      case hipMemRangeAttribute.hipMemRangeAttributeAccessedBy: {
        const accessors = pagesOf(pointer, count).accessors(context.info.count);
        return paddedList(accessors, bytes / INT_BYTES, hipInvalidDeviceId);
      }
      case hipMemRangeAttribute.hipMemRangeAttributeCoherencyMode: {
        const allocation = holderOf(pointer, count);
        const fixed = allocation && allocation.kind !== "managed";
        return [fixed ? fixedCoherencyMode(allocation) : pagesOf(pointer, count).coherencyMode];
      }
    }
  }

  return {
    hipMemPrefetchAsync: prefetch,
    hipMemPrefetchAsync_v2(pointer, count, location, flags, stream) {
      checkFlags(flags, 0);
      prefetch(pointer, count, deviceOf(location), stream);
    },
    hipMemAdvise: advise,
    hipMemAdvise_v2: (pointer, count, advice, location) => advise(pointer, count, advice, deviceOf(location)),
    hipMemRangeGetAttribute: rangeAttribute,
    hipMemRangeGetAttributes(sizes, attributes, attributeCount, pointer, count) {
      if (attributeCount === 0) invalidValue("no attribute is asked for");
      return attributes.map((attribute, index) => rangeAttribute(sizes[index], attribute, pointer, count));
    },
    /** As on AMD's devices, managed memory stays open to every stream. */
    hipStreamAttachMemAsync(handle, pointer, length, flags) {
      if (pointer === 0) invalidValue("the pointer is null");
      context.stream(handle);
      if (![hipMemAttachGlobal, hipMemAttachHost, hipMemAttachSingle].includes(flags)) {
        invalidValue(`${flags} is not a way to attach memory`);
      }
      if (flags === hipMemAttachSingle && handle === 0)
        invalidValue("memory cannot be attached to the null stream");
      const allocation = memory.findAllocation(pointer) ?? memory.refuse(pointer, "the pointer");
      if (allocation.onHost && length !== 0 && length !== allocation.size) {
        invalidValue(`the length must be 0 or the allocation's ${allocation.size} bytes, not ${length}`);
      }
    },
  };
}
