import {
  type CheckedMemory,
  hipDeviceMallocDefault,
  hipDeviceMallocFinegrained,
  hipHostMallocCoherent,
  hipHostMallocNonCoherent,
  hipMallocSignalMemory,
  hipMemAttachGlobal,
  hipMemAttachHost,
  hipMemoryAdvise,
} from "@hipts/core";
import { type Allocation, toAddress } from "../allocations.ts";
import { expectFlags, expectValue, fail } from "../errors.ts";
import type { Functions } from "../native/binding.ts";
import type { Session } from "../session.ts";

const PITCH_ALIGNMENT = 256;
const HOST_FLAGS = 0xf0000007;
const REGISTER_FLAGS = 0x8000000f;
/** No process has more addresses than this. */
const ADDRESS_SPACE = 2 ** 47;

function checkSize(size: number): void {
  if (size >= ADDRESS_SPACE) fail("hipErrorOutOfMemory", `${size} bytes cannot be allocated`);
}

export function memoryFunctions(session: Session): Functions {
  const { direct, allocations, captures, releases } = session;
  const allocate = (kind: Allocation["kind"], size: number, call: () => number, flags = 0): number => {
    if (kind !== "pooled" && kind !== "graph") captures.refuseStrict();
    if (size === 0) return 0;
    checkSize(size);
    const { device } = session;
    releases.runIfIdle(device);
    return allocations.add({
      kind,
      address: call(),
      size,
      device,
      flags,
      free: kind === "pinned" ? "hipHostFree" : kind === "pooled" ? "hipFreeAsync" : "hipFree",
    });
  };
  const onDevice = (size: number): number => allocate("device", size, () => direct.hipMalloc(size));
  const onHost = (size: number, flags = 0): number => {
    expectFlags(flags, HOST_FLAGS);
    expectValue(
      ~flags & (hipHostMallocCoherent | hipHostMallocNonCoherent),
      "memory cannot be both coherent and not",
    );
    return allocate("pinned", size, () => direct.hipHostMalloc(size, flags), flags);
  };
  const fromPool = (size: number, stream: number, call: () => number): number => {
    session.deviceOf(stream, "hipErrorInvalidHandle");
    return allocate(captures.includes(stream) ? "graph" : "pooled", size, call);
  };
  const pitched = (width: number, rows: number): { ptr: number; pitch: number } => {
    const pitch = Math.ceil(width / PITCH_ALIGNMENT) * PITCH_ALIGNMENT;
    return { ptr: onDevice(pitch * rows), pitch };
  };
  const freeable = (pointer: number): Allocation => {
    const allocation = allocations.range(pointer, 0);
    expectValue(
      allocation.free && allocation.kind !== "registered",
      `${allocation.kind} memory cannot be freed`,
    );
    return allocation;
  };
  const release = (allocation: Allocation): Promise<void> | undefined => {
    allocations.remove(allocation);
    return releases.add(
      allocation.device,
      allocation.free ?? "hipFree",
      [allocation.address],
      allocation.source,
    );
  };
  const free = (pointer: number): Promise<void> | undefined => {
    captures.refuseStrict();
    return pointer === 0 ? undefined : session.waits.report(release(freeable(pointer)));
  };
  const hostAllocation = (memory: CheckedMemory): Allocation => {
    const allocation = allocations.find(memory);
    expectValue(
      allocation && ["pinned", "registered"].includes(allocation.kind),
      "this is not pinned memory",
    );
    return allocation;
  };
  return {
    hipMalloc: onDevice,
    hipExtMallocWithFlags(size, flags) {
      expectValue(
        flags <= 4 && (flags !== hipMallocSignalMemory || size === 8),
        `the flags ${flags} do not suit ${size} bytes`,
      );
      const isPlain =
        flags === hipDeviceMallocDefault ||
        (flags === hipDeviceMallocFinegrained && !session.binding.has("hipExtMallocWithFlags"));
      return isPlain
        ? onDevice(size)
        : allocate("device", size, () => direct.hipExtMallocWithFlags(size, flags), flags);
    },
    hipHostMalloc: onHost,
    hipHostAlloc: onHost,
    hipMallocHost: onHost,
    hipMemAllocHost: onHost,
    hipMallocManaged(size, flags) {
      expectValue(
        size > 0 && [hipMemAttachGlobal, hipMemAttachHost].includes(flags),
        "the size is 0, or the flags are not known",
      );
      return allocate("managed", size, () => direct.hipMallocManaged(size, flags), flags);
    },
    hipMallocPitch: pitched,
    hipMemAllocPitch(width, height, elementSize) {
      expectValue(
        width * height > 0 && [4, 8, 16].includes(elementSize),
        "the area is empty, or the element size is not 4, 8 or 16",
      );
      const { ptr, pitch } = pitched(width, height);
      return { dptr: ptr, pitch };
    },
    hipMalloc3D: ({ width, height, depth }) => ({
      ...pitched(width, height * depth),
      xsize: width,
      ysize: height,
    }),
    hipFree: free,
    hipHostFree: free,
    hipFreeHost: free,
    hipMallocAsync: (size, stream) => fromPool(size, stream, () => direct.hipMallocAsync(size, stream)),
    hipMallocFromPoolAsync: (size, pool, stream) =>
      fromPool(size, stream, () => direct.hipMallocFromPoolAsync(size, pool, stream)),
    hipFreeAsync(pointer, stream) {
      if (pointer === 0) return;
      const allocation = freeable(pointer);
      if (allocation.kind === "pooled" || allocation.kind === "graph") {
        direct.hipFreeAsync(allocation.address, stream);
        allocations.remove(allocation);
      } else {
        expectValue(!captures.includes(stream), "only a graph's own memory can be freed in a capture");
        // A fault is reported again by the next wait.
        release(allocation)?.catch(() => {});
      }
    },
    hipHostRegister(memory, size, flags) {
      expectValue(
        typeof memory !== "number" && size > 0,
        "only a typed array that is not empty can be registered",
      );
      expectFlags(flags, REGISTER_FLAGS);
      if (allocations.find(memory))
        fail("hipErrorHostMemoryAlreadyRegistered", "the memory is pinned already");
      direct.hipHostRegister(memory, size, flags);
      allocations.add({
        kind: "registered",
        address: toAddress(memory),
        size,
        device: session.device,
        flags,
        free: "hipHostUnregister",
        source: memory,
      });
    },
    hipHostUnregister(memory) {
      const allocation = allocations.find(memory);
      if (allocation?.kind !== "registered")
        fail("hipErrorHostMemoryNotRegistered", "the memory is not registered");
      return release(allocation);
    },
    hipHostGetFlags: (memory) => hostAllocation(memory).flags ?? 0,
    hipHostGetDevicePointer: (memory, flags) =>
      hostAllocation(memory) && direct.hipHostGetDevicePointer(memory, flags),
  };
}

export function managedFunctions(session: Session): Functions {
  const { direct, allocations } = session;
  const managed = (pointer: number, count: number): void =>
    expectValue(
      count > 0 && allocations.range(pointer, count).kind === "managed",
      "the range is empty, or not managed memory",
    );
  const checkLocation = (device: number): number => (device === -1 ? device : session.checkDevice(device));
  return {
    hipMemPrefetchAsync(pointer, count, device, stream) {
      managed(pointer, count);
      direct.hipMemPrefetchAsync(pointer, count, checkLocation(device), stream);
    },
    hipMemAdvise(pointer, count, advice, device) {
      managed(pointer, count);
      const ignoresDevice = advice <= hipMemoryAdvise.hipMemAdviseUnsetReadMostly;
      direct.hipMemAdvise(pointer, count, advice, ignoresDevice ? 0 : checkLocation(device));
    },
    hipMemRangeGetAttributes: (sizes, attributes, _count, pointer, count) =>
      attributes.map((attribute, index) =>
        direct.hipMemRangeGetAttribute(sizes[index], attribute, pointer, count),
      ),
  };
}

/** The vendors crash on an address that is not mapped, and on one release too many. */
export function virtualMemoryFunctions(session: Session): Functions {
  const { direct, allocations, handles } = session;
  const reservations = new Map<number, number>();
  const references = new Map<number, number>();
  const count = (handle: number, change: number): void => {
    const left = (references.get(handle) ?? 0) + change;
    references.set(handle, left);
    if (left > 0) return;
    references.delete(handle);
    direct.hipMemRelease(handle);
    handles.delete(handle);
  };
  const mapping = (pointer: number, size: number): Allocation => {
    const allocation = allocations.range(pointer, size);
    expectValue(size > 0 && allocation.kind === "mapped", "the range is not mapped");
    return allocation;
  };
  return {
    hipMemAddressReserve(size, ...rest) {
      const address = direct.hipMemAddressReserve(size, ...rest);
      reservations.set(address, size);
      return address;
    },
    hipMemAddressFree(address, size) {
      expectValue(size > 0 && reservations.has(address), "the range is not reserved");
      direct.hipMemAddressFree(address, reservations.get(address) ?? size);
      reservations.delete(address);
    },
    hipMemGetAllocationGranularity(properties, option) {
      expectValue(properties.type !== 0, "the type of allocation is not set");
      return direct.hipMemGetAllocationGranularity(properties, option);
    },
    hipMemCreate(size, properties, flags) {
      checkSize(size);
      const handle = direct.hipMemCreate(size, properties, flags);
      count(handle, 1);
      return handle;
    },
    hipMemRelease(handle) {
      const mappings = session.usedDevices
        .flatMap((device) => allocations.on(device))
        .filter(({ source }) => source === handle);
      expectValue((references.get(handle) ?? 0) > mappings.length, `${handle} has no reference to release`);
      count(handle, -1);
    },
    hipMemRetainAllocationHandle(address) {
      const handle = mapping(address, 1).source as number;
      count(handle, 1);
      return handle;
    },
    hipMemMap(address, size, offset, handle, flags) {
      const isReserved = [...reservations].some(
        ([start, length]) => address >= start && address + size <= start + length,
      );
      expectValue(
        isReserved && offset === 0 && !allocations.find(address),
        "the range is not reserved and empty, or the offset is not 0",
      );
      const unit = direct.hipMemGetAllocationGranularity(
        direct.hipMemGetAllocationPropertiesFromHandle(handle) as never,
        0,
      );
      expectValue(size % unit === 0, `the size is not a multiple of ${unit}`);
      direct.hipMemMap(address, size, offset, handle, flags);
      allocations.add({ kind: "mapped", address, size, device: session.device, source: handle });
      count(handle, 1);
    },
    hipMemSetAccess: (address, size, ...rest) =>
      mapping(address, size) && direct.hipMemSetAccess(address, size, ...rest),
    hipMemGetAccess: (location, address) => mapping(address, 1) && direct.hipMemGetAccess(location, address),
    async hipMemUnmap(address, size) {
      const [first, last] = [mapping(address, size), mapping(address + size - 1, 1)];
      expectValue(
        first.address === address && last.address + last.size === address + size,
        "only whole mappings can be unmapped",
      );
      const gone = allocations
        .on(first.device)
        .filter((found) => found.address >= address && found.address <= last.address);
      for (const found of gone) allocations.remove(found);
      await session.releases.add(first.device, "hipMemUnmap", [address, size]);
      for (const { source } of gone) count(source as number, -1);
    },
  };
}
