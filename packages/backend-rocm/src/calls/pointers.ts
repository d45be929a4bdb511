/** What a pointer is. HIP 6, HIP 7 and CUDA each answer differently, so the answers come from our own table. */
import {
  hipPointer_attribute as Attribute,
  type CheckedMemory,
  HipError,
  hipInvalidDeviceId,
  hipMemoryType,
} from "@hipts/core";
import { isOnHost, toAddress } from "../allocations.ts";
import { expectValue, fail } from "../errors.ts";
import type { Functions } from "../native/binding.ts";
import type { Session } from "../session.ts";

const { hipMemoryTypeDevice, hipMemoryTypeHost, hipMemoryTypeManaged, hipMemoryTypeUnregistered } =
  hipMemoryType;

export function pointerFunctions({ allocations, direct }: Session): Functions {
  function attributeOf(attribute: Attribute, memory: CheckedMemory): number {
    expectValue(attribute in Attribute, `${attribute} is not an attribute`);
    const allocation = allocations.find(memory);
    if (!allocation) {
      const data = attribute === Attribute.HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL ? hipInvalidDeviceId : 0;
      throw new HipError("hipErrorInvalidValue", {
        detail: "the pointer is not in any allocation",
        outputs: { data },
      });
    }
    const hostSeesIt = isOnHost(allocation) || allocation.kind === "managed";
    expectValue(
      hostSeesIt || attribute !== Attribute.HIP_POINTER_ATTRIBUTE_HOST_POINTER,
      "device memory has no host pointer",
    );
    const values: Partial<Record<Attribute, number>> = {
      [Attribute.HIP_POINTER_ATTRIBUTE_MEMORY_TYPE]: hostSeesIt ? hipMemoryTypeHost : hipMemoryTypeDevice,
      [Attribute.HIP_POINTER_ATTRIBUTE_DEVICE_POINTER]: toAddress(memory),
      [Attribute.HIP_POINTER_ATTRIBUTE_HOST_POINTER]: toAddress(memory),
      [Attribute.HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS]: allocation.synchronous ?? 0,
      [Attribute.HIP_POINTER_ATTRIBUTE_BUFFER_ID]: allocation.id,
      [Attribute.HIP_POINTER_ATTRIBUTE_IS_MANAGED]: Number(allocation.kind === "managed"),
      [Attribute.HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL]: allocation.device,
      [Attribute.HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR]: allocation.address,
      [Attribute.HIP_POINTER_ATTRIBUTE_RANGE_SIZE]: allocation.size >>> 0,
      [Attribute.HIP_POINTER_ATTRIBUTE_MAPPED]: 1,
    };
    return values[attribute] ?? fail("hipErrorNotSupported", `${Attribute[attribute]} is not supported`);
  }

  return {
    hipPointerGetAttribute: attributeOf,
    hipDrvPointerGetAttributes(count, attributes, memory) {
      expectValue(count > 0, "no attribute is asked for");
      return attributes.map((attribute) => attributeOf(attribute, memory));
    },
    hipPointerSetAttribute(value, attribute, pointer) {
      expectValue(attribute === Attribute.HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, "only SYNC_MEMOPS can be set");
      const allocation = allocations.range(pointer, 1);
      direct.hipPointerSetAttribute(value, attribute, pointer);
      allocation.synchronous = value;
    },
    hipPointerGetAttributes(memory) {
      const allocation = allocations.find(memory);
      if (!allocation) return { type: hipMemoryTypeUnregistered, device: hipInvalidDeviceId };
      const isManaged = allocation.kind === "managed";
      const type = isManaged
        ? hipMemoryTypeManaged
        : isOnHost(allocation)
          ? hipMemoryTypeHost
          : hipMemoryTypeDevice;
      const devicePointer = toAddress(memory);
      const hostPointer = type === hipMemoryTypeDevice ? 0 : devicePointer;
      return {
        type,
        device: allocation.device,
        devicePointer,
        hostPointer,
        isManaged: Number(isManaged),
        allocationFlags: allocation.flags,
      };
    },
    hipMemPtrGetInfo: (pointer) => allocations.range(pointer, 1).size,
    hipMemGetAddressRange(pointer) {
      const { address, size } =
        allocations.find(pointer) ?? fail("hipErrorNotFound", "the pointer is not in any allocation");
      return { pbase: address, psize: size };
    },
  };
}
