/** A buffer that many allocations share, for kernels that reach more of them than a shader has bindings. */
import { PageAllocator } from "@hipts/runtime";
import { BUFFER_ALIGNMENT } from "./kernel-abi.ts";

const SMALLEST_BYTES = 2 ** 20;

/** What a shader binds. An arena's `buffer` is replaced as it grows, while places in it stay the same. */
export interface Storage {
  buffer: GPUBuffer;
}

export class Arena {
  /** Undefined until the first allocations have moved in. */
  storage: Storage | undefined;
  tenants = 0;
  readonly #units: PageAllocator;
  #neededBytes = 0;

  constructor(private readonly maxBytes: number) {
    this.#units = new PageAllocator(0, maxBytes / BUFFER_ALIGNMENT);
  }

  /** The size that the buffer should have, if it is too small for the places that were handed out. */
  get largerSize(): number | undefined {
    const size = this.storage?.buffer.size ?? 0;
    if (size >= this.#neededBytes) return undefined;
    return Math.min(Math.max(this.#neededBytes, 2 * size, SMALLEST_BYTES), this.maxBytes);
  }

  /** Finds a place, or gives undefined. `bytes` is a multiple of `BUFFER_ALIGNMENT`. */
  take(bytes: number): number | undefined {
    const unit = this.#units.take(bytes / BUFFER_ALIGNMENT, 1);
    if (unit === undefined) return undefined;
    this.tenants++;
    this.#neededBytes = Math.max(this.#neededBytes, unit * BUFFER_ALIGNMENT + bytes);
    return unit * BUFFER_ALIGNMENT;
  }

  giveBack(start: number, bytes: number): void {
    this.tenants--;
    this.#units.giveBack(start / BUFFER_ALIGNMENT, bytes / BUFFER_ALIGNMENT);
  }
}
