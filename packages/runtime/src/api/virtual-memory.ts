import {
  type HipErrorName,
  hipMemAccessFlags,
  hipMemAllocationGranularity_flags,
  hipMemAllocationHandleType,
  type hipMemAllocationProp,
  hipMemAllocationType,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, checkFlags, fail, hex, invalidValue } from "../errors.ts";
import { HandleTable, newHandle } from "../handles.ts";
import { PAGE_BYTES } from "../memory/address-space.ts";
import { contains } from "../memory/allocation.ts";
import type { MappedRange, PhysicalMemory, Reservation } from "../memory/reservation.ts";
import type { Functions } from "./functions.ts";

const GRANULARITY = PAGE_BYTES;
const { hipMemAccessFlagsProtNone, hipMemAccessFlagsProtRead, hipMemAccessFlagsProtReadWrite } =
  hipMemAccessFlags;

function checkSize(size: number): void {
  if (size === 0 || size % GRANULARITY !== 0) {
    invalidValue(`the size ${size} is not a positive multiple of the granularity, ${GRANULARITY}`);
  }
}

function withAccess(mapping: MappedRange, ordinal: number, flags: hipMemAccessFlags): MappedRange {
  const bit = 1 << ordinal;
  const update = (mask: number, allowed: boolean): number => (allowed ? mask | bit : mask & ~bit) >>> 0;
  return {
    ...mapping,
    readers: update(mapping.readers, flags !== hipMemAccessFlagsProtNone),
    writers: update(mapping.writers, flags === hipMemAccessFlagsProtReadWrite),
  };
}

export function virtualMemoryFunctions(context: Context): Functions {
  const { device, memory, scheduler } = context;
  const handles = new HandleTable<PhysicalMemory>("memory handle", "hipErrorInvalidValue");

  function ordinalFor({ type, location }: hipMemAllocationProp, noSuchDevice?: HipErrorName): number {
    const { hipMemAllocationTypePinned, hipMemAllocationTypeUncached } = hipMemAllocationType;
    if (type !== hipMemAllocationTypePinned && type !== hipMemAllocationTypeUncached) {
      invalidValue("the allocation type must be pinned or uncached");
    }
    return context.ordinalOf(location, noSuchDevice);
  }

  function heldMemory(handle: number): PhysicalMemory {
    const physical = handles.get(handle);
    return physical.retained > 0 ? physical : invalidValue("the handle has been released");
  }

  function dropIfUnused(physical: PhysicalMemory): void {
    if (physical.retained + physical.mapped > 0) return;
    handles.delete(physical);
    context.discard(physical.allocation);
  }

  function reservationOf(pointer: number, size: number): Reservation {
    const found = memory.find(pointer);
    if (found?.kind !== "reserved" || !contains(found, pointer, size)) {
      invalidValue(`the ${size} bytes at ${hex(pointer)} are not inside a reserved range`);
    }
    return found;
  }

  function mappingAt(pointer: number): MappedRange {
    return reservationOf(pointer, 1).mappingsUnder(pointer, 1)[0];
  }

  function wholeMappings(reservation: Reservation, pointer: number, size: number): MappedRange[] {
    checkSize(size);
    const mappings = reservation.mappingsUnder(pointer, size);
    if (
      mappings[0].address !== pointer ||
      mappings.reduce((sum, mapping) => sum + mapping.size, 0) !== size
    ) {
      invalidValue(`the ${size} bytes at ${hex(pointer)} cover only part of a mapping`);
    }
    return mappings;
  }

  /** The control stream keeps this behind any unmapping that is still waiting for work to finish. */
  function publish(reservation: Reservation, mapping: MappedRange): void {
    reservation.set(mapping);
    scheduler.control.call(() => device.map(mapping));
  }

  return {
    hipMemGetAllocationGranularity(properties, option) {
      ordinalFor(properties);
      checkEnum(hipMemAllocationGranularity_flags, option, "granularity option");
      return GRANULARITY;
    },
    hipMemCreate(size, properties, flags) {
      checkFlags(flags, 0);
      const ordinal = ordinalFor(properties, "hipErrorInvalidDevice");
      const handleType = properties.requestedHandleTypes || properties.requestedHandleType;
      if (handleType && handleType !== hipMemAllocationHandleType.hipMemHandleTypePosixFileDescriptor) {
        fail("hipErrorNotSupported", `there are no handles of type ${handleType}`);
      }
      if (size <= context.info.maxAllocationBytes) checkSize(size);
      const allocation = memory.allocate("physical", size, ordinal, GRANULARITY);
      return handles.add({ handle: newHandle(), allocation, properties, retained: 1, mapped: 0 });
    },
    hipMemGetAllocationPropertiesFromHandle: (handle) => {
      const properties = structuredClone(handles.get(handle).properties);
      return { ...properties, requestedHandleTypes: properties.requestedHandleTypes ?? 0 };
    },
    hipMemRetainAllocationHandle(pointer) {
      const physical = mappingAt(pointer).memory;
      physical.retained++;
      return physical.handle;
    },
    hipMemRelease(handle) {
      const physical = heldMemory(handle);
      physical.retained--;
      dropIfUnused(physical);
    },
    hipMemAddressReserve(size, alignment, _hint, flags) {
      checkFlags(flags, 0);
      checkSize(size);
      if (alignment !== 0 && !Number.isInteger(Math.log2(alignment))) {
        invalidValue(`the alignment ${alignment} is not a power of two`);
      }
      return memory.reserve(size, alignment).address;
    },
    hipMemAddressFree(pointer, size) {
      if (size === 0) invalidValue("the size is 0");
      const reservation = reservationOf(pointer, 1);
      if (reservation.address !== pointer)
        invalidValue(`the reserved range starts at ${hex(reservation.address)}`);
      if (reservation.mappings.length > 0)
        invalidValue("the range is still mapped", "Call hipMemUnmap first.");
      reservation.live = false;
      scheduler.control.call(() => memory.unreserve(reservation));
    },
    hipMemMap(address, size, offset, handle, flags) {
      checkFlags(flags, 0);
      checkSize(size);
      if (offset !== 0) invalidValue("the offset must be 0");
      const physical = heldMemory(handle);
      const { allocation } = physical;
      const reservation = reservationOf(address, size);
      if (address % GRANULARITY !== 0) invalidValue(`${hex(address)} is not a multiple of ${GRANULARITY}`);
      if (size > allocation.size) invalidValue(`the handle has ${allocation.size} bytes, fewer than ${size}`);
      if (!reservation.isFree(address, size))
        invalidValue(`part of the range at ${hex(address)} is already mapped`);
      physical.mapped++;
      const range = { address, size, reservation: reservation.address };
      publish(reservation, { ...range, physical: allocation, memory: physical, readers: 0, writers: 0 });
    },
    hipMemUnmap(pointer, size) {
      const reservation = reservationOf(pointer, size);
      const mappings = wholeMappings(reservation, pointer, size);
      const unmapped = scheduler.betweenAllWork(() => {
        for (const mapping of mappings) device.unmap(mapping);
      });
      for (const mapping of mappings) {
        reservation.remove(mapping);
        mapping.memory.mapped--;
        dropIfUnused(mapping.memory);
      }
      return context.waitQuietly([unmapped]);
    },
    hipMemSetAccess(pointer, size, descriptions, count) {
      if (count === 0) invalidValue("the list of access descriptions is empty");
      const reservation = reservationOf(pointer, size);
      let mappings = wholeMappings(reservation, pointer, size);
      for (const { location, flags } of descriptions) {
        checkEnum(hipMemAccessFlags, flags, "hipMemAccessFlags");
        const ordinal = context.ordinalOf(location);
        mappings = mappings.map((mapping) => withAccess(mapping, ordinal, flags));
      }
      for (const mapping of mappings) publish(reservation, mapping);
    },
    hipMemGetAccess(location, pointer) {
      const bit = 1 << context.ordinalOf(location);
      const { readers, writers } = mappingAt(pointer);
      if (writers & bit) return hipMemAccessFlagsProtReadWrite;
      return readers & bit ? hipMemAccessFlagsProtRead : hipMemAccessFlagsProtNone;
    },
  };
}
