/** What the Wasm back end and the workers that run its output agree on. All addresses are byte offsets. */
import type { LocationId } from "@hipts/kernel-ir";

export type Dimensions = readonly [number, number, number];

/** Everything that is fixed when a kernel is emitted. */
export interface KernelVariant {
  readonly block: Dimensions;
  readonly warpSize: 32 | 64;
  /** The address of each of the module's globals; shared ones are ignored. */
  readonly globalAddresses: readonly number[];
  /** The address of the address table's page entries. */
  readonly addressTable: number;
  /** The size of a thread's stack, for kernels that recurse. */
  readonly stackBytes: number;
  readonly sharedMemory: boolean;
  /** Treats argument pointers like pointers of unknown origin, which may need the table on each access. */
  readonly indirect: boolean;
  /** Whether an axis of the grid has more than 2^30 threads, so that index arithmetic can wrap. */
  readonly largeGrid: boolean;
}

export interface WasmKernel {
  readonly bytes: Uint8Array;
  /** A running block needs this much scratch memory, plus its dynamic shared memory, aligned to 256. */
  readonly scratchBytes: number;
  /** A launch is `indirect` unless each pointer at these argument offsets is null or in a direct range. */
  readonly pointerArguments: readonly number[];
  /** Whether a block can stop half way, to let the work that it is waiting for run. */
  readonly suspends: boolean;
  readonly usesHeap: boolean;
}

/** A launch record, aligned to 16: these `u32` fields, and then the argument buffer. */
export const LAUNCH = {
  gridX: 0,
  gridY: 4,
  gridZ: 8,
  dynamicSharedBytes: 12,
  heap: 16,
  heapBytes: 20,
  /** Zero unless the launch is cooperative; then 64 zeroed bytes that are in the address table. */
  gridState: 24,
  /** The running device's bit, as in `RANGE.readers`. */
  deviceBit: 28,
  arguments: 32,
} as const;

/** `u32` fields at the start of a block's scratch memory, which need not be zeroed. */
export const SCRATCH = { blockX: 0, blockY: 4, blockZ: 8 } as const;

/**
 * The address table has a `u32` entry for each 64 KiB page: 0 for nothing, the address of a range, or the
 * address of a leaf plus 1. A leaf has a `u32` entry, 0 or a range's address, for each 256-byte granule.
 * An allocation's entries also cover the byte just past its end, so that an end pointer finds it.
 */
export const PAGE_SHIFT = 16;
export const GRANULE_SHIFT = 8;

/** A range's `u32` fields. Its address is a multiple of 4. */
export const RANGE = {
  start: 0,
  size: 4,
  /** What to add to an address, modulo 2^32, to find its bytes. */
  displacement: 8,
  /** 0 for a direct range. Otherwise (virtual memory) the start of its reservation, and the masks apply. */
  reservation: 12,
  /** One bit for each device that may read, or write. */
  readers: 16,
  writers: 20,
  bytes: 24,
} as const;

/**
 * No allocation or scratch lies below 64 KiB, and scratch is not in the address table.
 * Vector loads may read, and ignore, this many bytes on either side of an allocation or of scratch.
 */
export const OVERREAD_BYTES = 4096;

export const FAULTS = [
  "read",
  "write",
  "misaligned",
  "stackOverflow",
  "abort",
  "unreachable",
  "badCall",
] as const;
export type FaultKind = (typeof FAULTS)[number];

/** The module `env`. `thread` is the flattened index in the block that `SCRATCH` names. */
export interface KernelImports {
  memory: WebAssembly.Memory;
  /** Throws. `kind` indexes `FAULTS`; `origin` is the pointer that `address` was derived from. */
  fault(kind: number, at: LocationId, thread: number, address: bigint, bytes: number, origin: bigint): never;
  /** Throws. The strings are pointers. */
  assertFail(
    at: LocationId,
    thread: number,
    expression: number,
    file: number,
    line: number,
    name: number,
  ): never;
  printf(format: number, values: number): number;
  clock(): bigint;
}

export interface KernelExports {
  /**
   * Runs `count` blocks in x, y, z order, starting at the given one, and returns how many finished.
   * If that is fewer, the next block is suspended in `scratch` and the ones after it have not started.
   */
  run(launch: number, scratch: number, x: number, y: number, z: number, count: number): number;
  /** Goes on with the block that is suspended in `scratch`. Returns 1 if it finished and 0 if not. */
  resume(launch: number, scratch: number): number;
}
