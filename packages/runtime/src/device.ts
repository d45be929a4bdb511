/**
 * The seam between HIP's rules and a machine that moves bytes and runs kernels.
 *
 * The runtime checks every argument, owns the address space, orders streams against each other and keeps
 * memory and modules alive while queued work may use them. A device may assume all of that. One `Device`
 * serves all logical devices of a gpu; they share the address space and differ by `ordinal`.
 */
import type { HipErrorName } from "@hipts/core";
import type { KernelModule, SourceLocation } from "@hipts/kernel-ir";

export interface DeviceInfo {
  readonly name: string;
  /** Reported as `gcnArchName`. */
  readonly architecture: string;
  /** The number of logical devices, at most 32. */
  readonly count: number;
  readonly warpSize: 32 | 64;
  readonly multiprocessors: number;
  readonly maxThreadsPerBlock: number;
  /** Static and dynamic together. */
  readonly maxSharedBytesPerBlock: number;
  /** How much each logical device may allocate. */
  readonly memoryBytes: number;
  readonly maxAllocationBytes: number;
  /** The runtime hands out addresses from `firstAddress` up to `addressLimit`. Both are multiples of 64 KiB. */
  readonly firstAddress: number;
  readonly addressLimit: number;
  /** How many threads a cooperative launch may have, or 0 if blocks cannot wait for each other. */
  readonly maxCooperativeThreads: number;
  /** Whether host views are the very bytes that running kernels use, and not copies. */
  readonly coherentHostMemory: boolean;
  /** Whether work cannot overlap anyway. The streams of a logical device then share one queue. */
  readonly serial: boolean;
}

/**
 * - `device`: kernels reach it.
 * - `heap`: the same, for `malloc` in kernels. It starts zeroed; no other kind needs to.
 * - `pinned`, `managed`: kernels and the host reach it.
 * - `physical`: kernels reach it only through a `Mapping`.
 * - `pageable`: a whole program's own memory, which only the host reaches.
 * - `registered`: a part of `pageable` memory, at any alignment, that kernels now reach too. It keeps its bytes.
 */
export type RegionKind = "device" | "heap" | "pinned" | "managed" | "physical" | "pageable" | "registered";

/** Unless `registered`, it starts at a multiple of 256, and the 256 bytes after its end belong to nobody. */
export interface Region {
  readonly kind: RegionKind;
  readonly address: number;
  /** Exact to the byte, and not 0. */
  readonly size: number;
  readonly ordinal: number;
}

/** Shows the first `size` bytes of `physical` at `address`. Addresses and sizes are multiples of 64 KiB. */
export interface Mapping {
  readonly address: number;
  readonly size: number;
  readonly physical: Region;
  /** The start of the reserved range. A pointer may cross between the mappings of one reservation. */
  readonly reservation: number;
  /** One bit for each ordinal whose kernels may read, or write. */
  readonly readers: number;
  readonly writers: number;
}

export interface Dimensions {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Launch {
  readonly module: DeviceModule;
  /** An index into the module's `kernels`. */
  readonly kernel: number;
  /** No axis is 0, and grid times block is below 2^32 on each. */
  readonly grid: Dimensions;
  readonly block: Dimensions;
  readonly dynamicSharedBytes: number;
  /** All blocks must be able to wait for each other. The device provides the grid's zeroed state. */
  readonly cooperative: boolean;
  /** The argument buffer: at least the signature's `argumentBytes`. Pointers in it are not checked. */
  readonly args: Uint8Array;
}

/** `depth` slices of `height` rows of `width` bytes. None is 0. */
export interface Extent {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

/** Where an extent lies: all of it in one region, of any kind, and never in a mapping. */
export interface Pitched {
  readonly address: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
}

export interface Timestamp {
  /** On one clock for all queues. */
  milliseconds: number;
}

/**
 * Runs its commands in order, each seeing what the earlier ones wrote. Unless the device is `serial`, queues
 * run concurrently: a kernel on one may spin until a command on another has written. No method blocks, and
 * none keeps a `Launch` or its `args` after it returns. A command starts without any further call.
 */
export interface Queue {
  /**
   * Throws `UnsupportedError`, and queues nothing, if this device cannot run the kernel. A promise means that
   * nothing is queued yet, because the kernel is being translated: the runtime calls again once it resolves.
   * It may reject as the call may throw. It keeps the process alive, and settles when the device is closed.
   */
  launch(launch: Launch): void | Promise<void>;
  /** The two sides may overlap, as for `memmove`. */
  copy(to: Pitched, from: Pitched, extent: Extent): void;
  /** Repeats the low `elementBytes` of `value`, little-endian. The width is a multiple of `elementBytes`. */
  fill(to: Pitched, extent: Extent, value: number, elementBytes: 1 | 2 | 4): void;
  /** Takes the time when it runs. `into` holds it once `finished` has counted this command. */
  timestamp(into: Timestamp): void;
  /**
   * How many of the four commands above have finished, ever. Called very often, so it must be cheap.
   * Before they count, their faults and `printf` output are reported, and host views show their writes.
   */
  finished(): number;
  /**
   * Resolves once `finished()` reaches `count`, or once the device is closed. Never rejects.
   * Keeps the process alive meanwhile. Several waits may be pending.
   */
  wait(count: number): Promise<void>;
  /**
   * Takes the bytes now; later commands and host views see them. This and `read` stay inside one region and, unless the
   * device is `serial`, come only when all of this queue's commands have finished.
   */
  write(address: number, bytes: Uint8Array): void;
  /** Fills `into` with the bytes as they are after the commands so far: at once, or by the promise. */
  read(address: number, into: Uint8Array): undefined | Promise<void>;
  /** The queue has finished its work and is not used again. */
  destroy(): void;
}

/** What the device keeps for a loaded module. */
export interface DeviceModule {
  /** No queued launch uses the module any more. */
  unload(): void;
}

export interface ModuleImage {
  /** The code object as the user gave it. */
  readonly code: Uint8Array;
  readonly module: KernelModule;
  /** For each of the module's globals, 0 if it is shared. The runtime initialises and relocates them. */
  readonly globalAddresses: readonly number[];
}

export interface Device {
  readonly info: DeviceInfo;
  /** Backs a region, at once and cheaply. Returns false, and changes nothing, if there is no memory. */
  allocate(region: Region): boolean;
  /** Takes the object that `allocate` got. From now on a kernel that touches the region faults. */
  free(region: Region): void;
  /** Adds a mapping, or replaces the one at the same address to change its access. */
  map(mapping: Mapping): void;
  unmap(mapping: Mapping): void;
  /**
   * The host's view of bytes inside one region that the host reaches. It stays valid until the region is
   * freed. Commands see what the host wrote before they were queued.
   */
  hostView(address: number, size: number): Uint8Array;
  /**
   * For whole programs, before anything is allocated. From then on, each region that the host reaches lies in
   * this shared memory at its own address. Its maximum is 65535 pages, and only the device grows it.
   */
  shareHostMemory?(): WebAssembly.Memory | undefined;
  load(image: ModuleImage): DeviceModule;
  createQueue(ordinal: number): Queue;
  /** Ends running kernels, even endless ones, and lets go of everything. */
  close(): Promise<void>;
}

export type FaultCause =
  /** `origin` is the pointer that `address` was derived from, where that is known. */
  | {
      readonly kind: "read" | "write" | "misaligned";
      readonly address: number;
      readonly bytes: number;
      readonly origin?: number;
    }
  | { readonly kind: "stackOverflow" | "abort" | "unreachable" | "badCall" }
  | { readonly kind: "assert"; readonly expression: string }
  /** The device itself failed, or found something that it words itself. */
  | {
      readonly kind: "other";
      readonly message: string;
      readonly name?: HipErrorName;
      readonly hint?: string;
    };

/** A fault ends its launch. The queue goes on with the next command. */
export interface Fault {
  readonly cause: FaultCause;
  readonly ordinal: number;
  /** The kernel's name as in its signature. */
  readonly kernel?: string;
  readonly where?: Omit<SourceLocation, "file"> & { readonly file: string };
  readonly block?: Dimensions;
  readonly thread?: Dimensions;
}

/** What the runtime does for its device. None of it may be called until the factory has returned. */
export interface DeviceHost {
  /** Sets addresses aside for the device's own use, aligned to 256, and returns the first, or 0 if full. */
  borrow(bytes: number): number;
  giveBack(address: number): void;
  /** The heap for `malloc` in kernels, allocated on first use. Undefined if there is no room for it. */
  heap(ordinal: number): Region | undefined;
  /** The size of a thread's stack, for kernels that recurse. */
  stackBytes(ordinal: number): number;
  fault(fault: Fault): void;
  /** Output of `printf` in kernels: the text of one or more whole calls. */
  print(text: string): void;
}

export type DeviceFactory = (host: DeviceHost) => Device;
