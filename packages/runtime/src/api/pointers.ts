import {
  HipError,
  hipExtHostRegisterCoarseGrained,
  hipExtHostRegisterUncached,
  hipHostRegisterIoMemory,
  hipHostRegisterMapped,
  hipHostRegisterPortable,
  hipInvalidDeviceId,
  hipMemoryType,
  hipPointer_attribute,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, checkFlags, fail, hex, invalidValue } from "../errors.ts";
import type { Span } from "../memory/address-space.ts";
import type { Allocation } from "../memory/allocation.ts";
import { asPointer, type UserMemory } from "../memory/places.ts";
import type { Functions } from "./functions.ts";

const REGISTER_FLAGS =
  hipHostRegisterPortable |
  hipHostRegisterMapped |
  hipHostRegisterIoMemory |
  hipExtHostRegisterCoarseGrained |
  hipExtHostRegisterUncached;

/** What a pointer points into. For virtual memory, `range` is the mapping and `allocation` is behind it. */
interface Target {
  readonly address: number;
  readonly allocation: Allocation;
  readonly range: Span;
}

/** Undefined stands for a value that this kind of memory does not have. Attributes not listed are unsupported. */
const ATTRIBUTES: Partial<Record<hipPointer_attribute, (target: Target) => number | undefined>> = {
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_MEMORY_TYPE]: ({ allocation }) => memoryType(allocation),
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_DEVICE_POINTER]: ({ address }) => address,
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_HOST_POINTER]: ({ address, allocation }) =>
    allocation.onHost ? address : undefined,
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS]: ({ allocation }) => Number(allocation.syncMemops),
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_BUFFER_ID]: ({ allocation }) => allocation.id,
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_IS_MANAGED]: ({ allocation }) =>
    Number(allocation.kind === "managed"),
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL]: ({ allocation }) => allocation.ordinal,
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR]: ({ range }) => range.address,
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_RANGE_SIZE]: ({ range }) => range.size,
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_MAPPED]: () => 1,
  [hipPointer_attribute.HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS]: ({ allocation }) => allocation.flags,
};

function memoryType(allocation: Allocation): hipMemoryType {
  return allocation.onHost ? hipMemoryType.hipMemoryTypeHost : hipMemoryType.hipMemoryTypeDevice;
}

/** What C writes for a pointer that HIP does not know. */
function unknownValue(attribute: hipPointer_attribute): number {
  return attribute === hipPointer_attribute.HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL ? hipInvalidDeviceId : 0;
}

export function pointerFunctions(context: Context): Functions {
  const { memory, mirrors, scheduler } = context;

  function findTarget(given: UserMemory): Target | undefined {
    const pointer = asPointer(context, given);
    const address = typeof pointer === "number" ? pointer : (mirrors.expose(pointer) ?? 0);
    const found = memory.find(address);
    if (found?.kind !== "reserved") return found && { address, allocation: found, range: found };
    const mapping = found.mappingAt(address);
    return mapping && { address, allocation: mapping.physical, range: mapping };
  }

  function describe(pointer: UserMemory): string {
    if (typeof pointer !== "number") return "an array that is not registered";
    return `${hex(pointer)}, ${memory.describe(pointer)}`;
  }

  function targetOf(pointer: UserMemory): Target {
    return findTarget(pointer) ?? invalidValue(`the pointer is ${describe(pointer)}`);
  }

  function refuseNull(pointer: UserMemory): void {
    if (pointer === 0) invalidValue("the pointer is null");
  }

  return {
    hipPointerGetAttribute(attribute, pointer) {
      refuseNull(pointer);
      const read = ATTRIBUTES[attribute];
      if (!read) {
        checkEnum(hipPointer_attribute, attribute, "hipPointer_attribute");
        return fail("hipErrorNotSupported", `HIP does not report ${hipPointer_attribute[attribute]}`);
      }
      const target = findTarget(pointer);
      const value = target && read(target);
      if (value !== undefined) return value;
      if (attribute === hipPointer_attribute.HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS) return 0;
      throw new HipError("hipErrorInvalidValue", {
        detail: `there is no ${hipPointer_attribute[attribute]} for ${describe(pointer)}`,
        outputs: { data: unknownValue(attribute) },
      });
    },
    hipDrvPointerGetAttributes(count, attributes, pointer) {
      if (count === 0) invalidValue("no attribute is asked for");
      refuseNull(pointer);
      const target = findTarget(pointer);
      return attributes.map(
        (attribute) => (target && ATTRIBUTES[attribute]?.(target)) ?? unknownValue(attribute),
      );
    },
    hipPointerGetAttributes(pointer) {
      const target = findTarget(pointer);
      if (!target) return { type: hipMemoryType.hipMemoryTypeUnregistered, device: hipInvalidDeviceId };
      const { address, allocation } = target;
      const managed = allocation.kind === "managed";
      return {
        type: managed ? hipMemoryType.hipMemoryTypeManaged : memoryType(allocation),
        device: allocation.ordinal,
        devicePointer: address,
        hostPointer: allocation.onHost ? address : 0,
        isManaged: Number(managed),
        allocationFlags: allocation.flags,
      };
    },
    hipPointerSetAttribute(value, attribute, pointer) {
      refuseNull(pointer);
      if (attribute !== hipPointer_attribute.HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS || value > 1) {
        invalidValue("only HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS can be set, to 0 or 1");
      }
      const target =
        findTarget(pointer) ?? fail("hipErrorInvalidDevicePointer", `the pointer is ${describe(pointer)}`);
      target.allocation.syncMemops = value === 1;
    },
    hipMemPtrGetInfo: (pointer) => targetOf(pointer).range.size,
    hipMemGetAddressRange(pointer) {
      const { range } =
        findTarget(pointer) ?? fail("hipErrorNotFound", `the pointer is ${describe(pointer)}`);
      return { pbase: range.address, psize: range.size };
    },
    hipHostGetDevicePointer(pointer, flags) {
      checkFlags(flags, 0);
      return targetOf(pointer).address;
    },
    hipHostGetFlags(pointer) {
      const { allocation } = targetOf(pointer);
      return allocation.onHost ? allocation.flags : invalidValue("the pointer is to device memory");
    },
    hipHostRegister(given, size, flags) {
      context.captures?.beforeUnsafeCall();
      refuseNull(given);
      if (size === 0) invalidValue("the size is 0");
      checkFlags(flags, REGISTER_FLAGS);
      const pointer = asPointer(context, given);
      const { ordinal } = context.current;
      const allocation =
        typeof pointer === "number"
          ? memory.register(pointer, size, ordinal)
          : mirrors.register(pointer.subarray(0, size), ordinal).allocation;
      allocation.flags = flags;
    },
    hipHostUnregister(pointer) {
      context.captures?.beforeUnsafeCall();
      refuseNull(pointer);
      const markers = scheduler.outstanding();
      const mirror = typeof pointer === "number" ? undefined : mirrors.find(pointer);
      const registered = typeof pointer === "number" ? memory.findAllocation(pointer) : undefined;
      if (mirror && mirror.array.byteOffset === (pointer as Uint8Array).byteOffset) {
        void scheduler.after(markers, mirrors.unregister(mirror));
      } else if (registered?.kind === "registered" && registered.address === pointer)
        context.discard(registered);
      else fail("hipErrorHostMemoryNotRegistered", "the pointer is not one that hipHostRegister was given");
      return context.waitQuietly(markers);
    },
  };
}
