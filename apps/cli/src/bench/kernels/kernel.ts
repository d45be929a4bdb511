export type HostArray = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

/** A scalar argument, with its C type for OpenCL, which does not know the kernel's signature. */
export interface Scalar {
  readonly value: number;
  readonly bytes: ArrayBufferView;
}

export interface Problem {
  /** Arrays become device buffers with these contents. */
  readonly args: readonly (HostArray | Scalar)[];
  /** The one of `args` that is checked. */
  readonly output: HostArray;
  /** What one launch leaves at an index of `output`. */
  expected(index: number): number;
  /** The largest error, relative to the expected value or to 1, whichever is larger. */
  readonly tolerance?: number;
  /** The share of the results that may be further off, where rounding can change a discrete result. */
  readonly outliers?: number;
}

export interface BenchKernel {
  /** Also the name of the function in `source`. */
  readonly name: string;
  readonly size: string;
  /** It uses a type that WGSL lacks. */
  readonly emulatedOnWebGpu?: boolean;
  /** For a kernel that is long even on a GPU: how many launches share a wait there. */
  readonly launchesOnGpu?: number;
  readonly source: string;
  /** For a kernel that `toOpenCl` cannot translate. */
  readonly openCl?: string;
  readonly grid: readonly [number, number];
  readonly block: readonly [number, number];
  problem(): Problem;
}

/** Chooses between a size that suits a CPU and one that fills a GPU. */
export type Sizing = (forCpu: number, forGpu: number) => number;

export const CPU_SIZES: Sizing = (forCpu) => forCpu;
export const GPU_SIZES: Sizing = (_, forGpu) => forGpu;

export const MEGA = 1 << 20;

export const int = (value: number): Scalar => ({ value, bytes: Int32Array.of(value) });
export const float = (value: number): Scalar => ({ value, bytes: Float32Array.of(value) });
export const size = (value: number): Scalar => ({ value, bytes: BigUint64Array.of(BigInt(value)) });

/** Fills an array with the same pseudo-random values, from `low` up to `high`, on every run. */
export function random<T extends HostArray>(array: T, seed: number, low = 0, high = 1): T {
  let state = Math.imul(seed, 0x9e3779b9) | 1;
  for (let index = 0; index < array.length; index++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    array[index] = low + ((high - low) * (state >>> 8)) / 2 ** 24;
  }
  return array;
}

export function sum(count: number, term: (index: number) => number): number {
  let total = 0;
  for (let index = 0; index < count; index++) total += term(index);
  return total;
}
