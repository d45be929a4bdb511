import { fail } from "../errors.ts";
import { newHandle } from "../handles.ts";
import { allDone, type Marker } from "../streams/marker.ts";
import type { Scheduler } from "../streams/scheduler.ts";
import type { Stream, StreamPosition } from "../streams/stream.ts";
import type { Allocation, AllocationOwner } from "./allocation.ts";
import type { Memory } from "./memory.ts";

/** Freed, but kept. Until the markers are done, only work that follows `freedAt` may have it again. */
interface Spare {
  readonly allocation: Allocation;
  readonly freedAt: StreamPosition | undefined;
  readonly markers: readonly Marker[];
}

/** A running total and its peak. */
export class Gauge {
  current = 0;
  high = 0;

  add(bytes: number): void {
    this.current += bytes;
    this.high = Math.max(this.high, this.current);
  }
}

/** Stream-ordered allocation. Kernels are checked to the byte, so a block is reused only at its exact size. */
export class Pool implements AllocationOwner {
  readonly handle = newHandle();
  readonly used = new Gauge();
  readonly reserved = new Gauge();
  /** The access flags of other devices, by ordinal. */
  readonly access = new Map<number, number>();
  /** How much freed memory the pool keeps past a wait. */
  releaseThreshold = 0;
  readonly reuse = { followEvents: 1, opportunistic: 1, internalDependencies: 1 };

  readonly #sparesBySize = new Map<number, Set<Spare>>();
  #destroyed = false;

  /** A `maxBytes` of 0 is no limit. */
  constructor(
    private readonly memory: Memory,
    private readonly scheduler: Scheduler,
    readonly ordinal: number,
    private readonly maxBytes: number,
  ) {}

  allocate(size: number, stream: Stream): Allocation {
    const allocation = this.#takeSpare(size, stream) ?? this.#grow(size);
    allocation.live = true;
    this.used.add(size);
    return allocation;
  }

  free(allocation: Allocation, stream: Stream | undefined): void {
    const markers = stream ? [stream.markAsWork()] : this.scheduler.outstanding();
    const spare = { allocation, freedAt: stream?.position, markers };
    this.memory.retire(allocation);
    this.used.add(-allocation.size);
    const spares = this.#sparesBySize.get(allocation.size) ?? new Set();
    this.#sparesBySize.set(allocation.size, spares.add(spare));
    if (this.#destroyed) this.#releaseWhenDone(spare);
  }

  /** Releases spare blocks that no work uses, until at most `keepBytes` of them are left. */
  trim(keepBytes: number): void {
    if (this.#spareBytes <= keepBytes) return;
    for (const spare of this.#spares()) {
      if (this.#spareBytes <= keepBytes) return;
      if (allDone(spare.markers)) this.#releaseWhenDone(spare);
    }
  }

  /** Live allocations stay valid until they are freed. */
  destroy(): void {
    this.#destroyed = true;
    for (const spare of this.#spares()) this.#releaseWhenDone(spare);
  }

  get #spareBytes(): number {
    return this.reserved.current - this.used.current;
  }

  *#spares(): Generator<Spare> {
    for (const spares of this.#sparesBySize.values()) yield* spares;
  }

  #takeSpare(size: number, stream: Stream): Allocation | undefined {
    for (const spare of this.#sparesBySize.get(size) ?? []) {
      const { freedAt, markers } = spare;
      const ordered =
        freedAt && (freedAt.stream === stream || (this.reuse.followEvents && stream.follows(freedAt)));
      if (ordered || (this.reuse.opportunistic && allDone(markers))) {
        this.#remove(spare);
        return spare.allocation;
      }
    }
    return undefined;
  }

  #grow(size: number): Allocation {
    const overLimit = (): boolean => this.maxBytes > 0 && this.reserved.current + size > this.maxBytes;
    this.trim(overLimit() ? 0 : this.releaseThreshold);
    if (overLimit()) {
      const state = `the pool holds ${this.reserved.current} of at most ${this.maxBytes}`;
      fail("hipErrorOutOfMemory", `cannot allocate ${size} bytes: ${state}`);
    }
    const allocation = this.memory.allocate("device", size, this.ordinal);
    allocation.owner = this;
    this.reserved.add(size);
    return allocation;
  }

  #releaseWhenDone(spare: Spare): void {
    this.#remove(spare);
    this.reserved.add(-spare.allocation.size);
    void this.scheduler.after(spare.markers, () => this.memory.release(spare.allocation));
  }

  #remove(spare: Spare): void {
    const { size } = spare.allocation;
    const spares = this.#sparesBySize.get(size);
    spares?.delete(spare);
    if (spares?.size === 0) this.#sparesBySize.delete(size);
  }
}
