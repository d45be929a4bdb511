/**
 * What the WGSL back end and the device that runs its output agree on.
 *
 * `describeKernel` says which memory a kernel can reach. The device decides where that memory is bound, which
 * makes a variant, and `emitKernel` writes the shader for it. The shader's entry point is `main`, and all of its
 * bindings are in group 0. It checks every index itself and does not count on zeroed workgroup memory.
 */
import type { LocationId } from "@hipts/kernel-ir";

export type Dimensions = readonly [number, number, number];

/** Shared, private and argument memory have addresses below this, so no allocation may. */
export const FIRST_ADDRESS = 2 ** 26;

/** A buffer's size is a multiple of this, and an allocation's place in it equals its address modulo this. It holds under 4 GiB. */
export const BUFFER_ALIGNMENT = 16;

/** Workgroup memory that a shader may need for itself. Emulated wavefronts take up to 8 bytes a thread more. */
export const RESERVED_SHARED_BYTES = 64;

/** A pointer that a kernel starts out with and accesses memory through. */
export type Root = { readonly writes: boolean } & (
  | /** The pointer at this place in the argument buffer. */ {
      readonly kind: "argument";
      readonly offset: number;
    }
  | /** One of the module's `globals`, never a shared one. */ {
      readonly kind: "global";
      readonly index: number;
    }
  | { readonly kind: "heap" }
);

/** What holds for every variant of a kernel. */
export interface KernelFacts {
  readonly roots: readonly Root[];
  /** Whether it accesses memory through pointers that it loads or makes from integers. It then needs the table. */
  readonly followsPointers: boolean;
  /** The byte offsets of the argument words that are worth having in a `KnownLaunch`. */
  readonly steeringArguments: readonly number[];
}

export type RootPlacement =
  | {
      /** Counts the variant's data buffers from 0. Roots in one buffer must name the same one. */
      readonly buffer: number;
      /** The pointer is the start of its allocation, which is the start of the binding. This is the fast case. */
      readonly atStart: boolean;
      /** The largest of these that divides the pointer's place in the binding. */
      readonly align: 1 | 2 | 4 | 8 | 16;
    }
  /** Found in the address table on each access: for virtual memory, and pointers outside every allocation. */
  | "table"
  /** Null. Every access faults. */
  | "nowhere";

export interface AdapterTraits {
  /** The lesser of `maxComputeInvocationsPerWorkgroup` and `maxComputeWorkgroupSizeX`. */
  readonly maxInvocations: number;
  readonly maxWorkgroupBytes: number;
  /** 0 unless the device has the feature `subgroups` and all its subgroups have one size. */
  readonly subgroupSize: number;
  /** How many bytes `var<immediate>` may hold; 0 without it. */
  readonly immediateBytes: number;
  /** On a CPU, `/` and `sqrt` round correctly and compiling is slow. On a GPU their results are refined. */
  readonly inSoftware: boolean;
  /**
   * Whether the driver is known to compare NaN as IEEE 754 says, to round `fma` once, and to regroup sums and
   * products only where something cancels. Otherwise the shader sees to that itself.
   */
  readonly followsIeee: boolean;
}

/** Everything that is fixed when a kernel is emitted. */
export interface KernelVariant {
  readonly adapter: AdapterTraits;
  readonly block: Dimensions;
  readonly warpSize: 32 | 64;
  /** One for each of the kernel's `roots`. */
  readonly roots: readonly RootPlacement[];
  /**
   * The address table's ranges lie in the data buffers below this number: the arenas, and buffers that cannot
   * move. It matters only if the kernel follows pointers or a root is placed in the table.
   */
  readonly tableBuffers: number;
  /** The address of each of the module's globals; shared ones are ignored. */
  readonly globalAddresses: readonly number[];
  /** At least the launch's dynamic shared memory. Rounding it up saves variants. */
  readonly dynamicSharedCapacity: number;
  /** The size of a thread's stack, for kernels that recurse. */
  readonly stackBytes: number;
  /** Whether an axis of the grid has more than `MAX_WORKGROUPS` blocks. */
  readonly foldedGrid: boolean;
  /** Whether an axis of the grid has more than 2^30 threads, so that index arithmetic can wrap. */
  readonly largeGrid: boolean;
  readonly known?: KnownLaunch;
}

/** With these fixed, loops get constant bounds and most bounds checks are proved away. */
export interface KnownLaunch {
  readonly grid: Dimensions;
  /** Words of the argument buffer, by byte offset. */
  readonly arguments: ReadonlyMap<number, number>;
  /** For each root, the least number of bytes from its pointer to the end of its allocation. */
  readonly room: readonly number[];
}

/**
 * The most workgroups on one axis of a dispatch. A grid within it is dispatched as it is. A folded grid is
 * dispatched as (`foldWidth`, ceil(grid.x / `foldWidth`), rows), where a row is `y + z * grid.y`; more rows than
 * this take several dispatches, each with its own `firstRow`. Spare workgroups do nothing.
 */
export const MAX_WORKGROUPS = 65535;

/** One `u32` of a launch's parameters. */
export type Parameter =
  /** Four bytes of the argument buffer. Those past its end do not matter. */
  | { readonly kind: "argument"; readonly offset: number }
  /** Of a root that is in a buffer, in bytes: its allocation's place there and size, and its own place in that. */
  | { readonly kind: "start" | "size" | "offset"; readonly root: number }
  | { readonly kind: LaunchField };

export type LaunchField =
  /** Comes back in the launch's fault and prints. */
  | "tag"
  /** Always 0, which the driver's optimiser cannot know. */
  | "zero"
  | "gridX"
  | "gridY"
  | "gridZ"
  | "foldWidth"
  | "firstRow"
  | "dynamicSharedBytes"
  | "heapLow"
  | "heapHigh"
  | "heapBytes"
  /** The number of ranges in the address table. */
  | "ranges";

export type Binding = { readonly binding: number } & (
  | /** A uniform buffer with the parameters, padded to 16 bytes. */ { readonly kind: "parameters" }
  | /** Writable storage, laid out as `REPORT`. */ { readonly kind: "report" }
  | /** Read-only storage: `RANGE` records, sorted by address. */ { readonly kind: "table" }
  | { readonly kind: "data"; readonly buffer: number; readonly writable: boolean }
);

/** Where a shader can fault. `decodeFault` turns it and the fault record into the runtime's terms. */
export interface FaultSite {
  readonly kind: "read" | "write" | "stackOverflow" | "abort" | "unreachable" | "badCall" | "assert";
  readonly at: LocationId;
  readonly bytes?: number;
  /** The record holds a signed count of `unit` bytes from a root or a fixed address, instead of an address. */
  readonly from?: { readonly unit: number } & ({ readonly root: number } | { readonly address: number });
  /** The count has 64 bits, not 32. */
  readonly wide?: true;
  readonly misaligned?: true;
}

export interface WgslKernel {
  readonly code: string;
  /** Exactly those that the shader declares. Besides the data buffers, at most two are storage buffers. */
  readonly bindings: readonly Binding[];
  /** In order. They are immediates unless `bindings` has a place for them. */
  readonly parameters: readonly Parameter[];
  readonly sites: readonly FaultSite[];
  readonly prints: boolean;
}

/** The `u32` fields of a range in the address table, which lists what the launching device may read. */
export const RANGE = {
  addressLow: 0,
  addressHigh: 1,
  size: 2,
  buffer: 3,
  /** The range's place in its buffer, in bytes. It equals the address modulo 4. */
  start: 4,
  /** 0, or for virtual memory a number that the mappings of one reservation share. */
  reservation: 5,
  /** 1 or 0. */
  writable: 6,
  words: 8,
} as const;

/**
 * The `u32` fields of the report buffer, which starts zeroed. It keeps the first fault until the device clears
 * `site`, and gathers prints until the device clears `printedWords`. Nothing else needs clearing.
 */
export const REPORT = {
  /** 0, or 1 more than an index into `sites`. */
  site: 0,
  tag: 1,
  /** Three words. */
  block: 2,
  /** Counts through the block. */
  thread: 5,
  /** Two words each. */
  address: 6,
  origin: 8,
  /** How many words of `prints` were asked for. Records that do not fit whole are dropped. */
  printedWords: 10,
  headerWords: 16,
  /** The shaders' own, for 64-bit atomics. */
  locks: 16,
  /** To the end of the buffer: records that `decodePrints` reads. */
  prints: 16 + 4096,
} as const;
