import {
  hipDeviceMallocContiguous,
  hipHostAllocUncached,
  hipHostMallocCoherent,
  hipHostMallocMapped,
  hipHostMallocNonCoherent,
  hipHostMallocNumaUser,
  hipHostMallocPortable,
  hipHostMallocWriteCombined,
  hipMallocSignalMemory,
  hipMemAttachGlobal,
  hipMemAttachHost,
  type hipPitchedPtr,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkFlags, invalidValue } from "../errors.ts";
import type { Allocation } from "../memory/allocation.ts";
import { HOST_PAGE_BYTES } from "../memory/memory.ts";
import { refuseToFreeRegistered } from "../memory/mirrors.ts";
import { alignUp } from "../memory/numbers.ts";
import type { Functions } from "./functions.ts";

export const PITCH_ALIGNMENT = 256;

const HOST_ALLOC_FLAGS =
  hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined | hipHostAllocUncached;
const COHERENCE_FLAGS = hipHostMallocCoherent | hipHostMallocNonCoherent;

/** The allocation that `hipFree` or `hipFreeAsync` may free through this pointer. */
export function freeable({ memory }: Context, pointer: number): Allocation {
  const allocation = memory.findAllocation(pointer) ?? memory.refuse(pointer, "the pointer");
  if (allocation.kind === "registered") refuseToFreeRegistered();
  if (allocation.kind === "heap")
    invalidValue("the memory comes from malloc in a kernel", "Free it in a kernel.");
  return allocation;
}

export function allocationFunctions(context: Context): Functions {
  const { memory, scheduler } = context;

  function allocate(kind: "device" | "pinned" | "managed", size: number, flags: number): number {
    if (size === 0) return 0;
    const allocation =
      kind === "device"
        ? context.allocateOnDevice(size)
        : memory.allocate(kind, size, context.current.ordinal, HOST_PAGE_BYTES);
    allocation.flags = flags;
    return allocation.address;
  }

  function allocatePinned(size: number, flags = 0, allowed = HOST_ALLOC_FLAGS): number {
    context.captures?.beforeUnsafeCall();
    if (size === 0) return 0;
    checkFlags(flags, allowed);
    if ((flags & COHERENCE_FLAGS) === COHERENCE_FLAGS) invalidValue("memory cannot be both coherent and not");
    return allocate("pinned", size, flags);
  }

  function allocatePitched(width: number, height: number, depth: number): hipPitchedPtr & { ptr: number } {
    context.captures?.beforeUnsafeCall();
    if (width * height * depth === 0) return { ptr: 0, pitch: 0, xsize: width, ysize: height };
    if (width > Number.MAX_SAFE_INTEGER) invalidValue(`the width ${width} cannot be rounded up to a pitch`);
    const pitch = alignUp(width, PITCH_ALIGNMENT);
    const allocation = context.allocateOnDevice(pitch * height * depth);
    allocation.rows = { pitch, height };
    return { ptr: allocation.address, pitch, xsize: width, ysize: height };
  }

  function free(pointer: number): Promise<void> | undefined {
    context.captures?.beforeUnsafeCall();
    if (pointer === 0) return undefined;
    const allocation = freeable(context, pointer);
    if (allocation.owner) return void allocation.owner.free(allocation, undefined);
    context.discard(allocation);
    const markers = scheduler.outstanding(allocation.ordinal);
    return markers.length > 0 ? context.waitQuietly(markers) : undefined;
  }

  return {
    hipMalloc(size) {
      context.captures?.beforeUnsafeCall();
      return allocate("device", size, 0);
    },
    hipExtMallocWithFlags(size, flags) {
      context.captures?.beforeUnsafeCall();
      if (flags > hipDeviceMallocContiguous) invalidValue(`${flags} is not a kind of device memory`);
      if (flags !== hipMallocSignalMemory) return allocate("device", size, flags);
      if (size !== 8) invalidValue(`signal memory has 8 bytes, not ${size}`);
      return allocate("pinned", size, flags);
    },
    hipMallocHost: (size) => allocatePinned(size),
    hipMemAllocHost: (size) => allocatePinned(size),
    hipHostAlloc: (size, flags) => allocatePinned(size, flags),
    hipHostMalloc: (size, flags) =>
      allocatePinned(size, flags, HOST_ALLOC_FLAGS | COHERENCE_FLAGS | hipHostMallocNumaUser),
    hipMallocManaged(size, flags) {
      context.captures?.beforeUnsafeCall();
      if (size === 0) invalidValue("managed memory cannot have 0 bytes");
      if (flags !== hipMemAttachGlobal && flags !== hipMemAttachHost) {
        invalidValue(`the flags are ${flags}, not hipMemAttachGlobal or hipMemAttachHost`);
      }
      return allocate("managed", size, 0);
    },
    hipMallocPitch(width, height) {
      const { ptr, pitch } = allocatePitched(width, height, 1);
      return { ptr, pitch };
    },
    hipMemAllocPitch(width, height, elementBytes) {
      context.captures?.beforeUnsafeCall();
      if (width === 0 || height === 0) invalidValue(`the area ${width} x ${height} is empty`);
      if (![4, 8, 16].includes(elementBytes))
        invalidValue(`the element size is ${elementBytes}, not 4, 8 or 16`);
      const { ptr, pitch } = allocatePitched(width, height, 1);
      return { dptr: ptr, pitch };
    },
    hipMalloc3D: ({ width, height, depth }) => allocatePitched(width, height, depth),
    hipFree: free,
    hipFreeHost: free,
    hipHostFree: free,
    hipMemGetInfo() {
      scheduler.collect();
      return { free: memory.freeBytes(context.current.ordinal), total: context.info.memoryBytes };
    },
  };
}
