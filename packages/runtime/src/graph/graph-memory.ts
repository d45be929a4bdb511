/**
 * Memory that graphs allocate. A node's address is fixed, so its block is set aside when the node is made and
 * stays while a graph or executable has the node, or while a launch has left it allocated.
 */
import type { Context } from "../context.ts";
import { hex, invalidValue } from "../errors.ts";
import type { Allocation, AllocationOwner } from "../memory/allocation.ts";
import type { Gauge } from "../memory/pool.ts";

/** `hipDeviceGetGraphMemAttribute` counts what launches have allocated. Each peak can be reset by itself. */
export interface GraphMemoryUse {
  readonly used: Gauge;
  readonly reserved: Gauge;
}

export class MemoryBlock implements AllocationOwner {
  readonly allocation: Allocation;
  /** Whether a node frees the latest allocation of this block. */
  hasFreeNode = false;
  #allocated = false;
  #holders = 0;

  constructor(
    private readonly context: Context,
    private readonly use: GraphMemoryUse,
    size: number,
    ordinal: number,
  ) {
    this.allocation = context.memory.allocate("device", size, ordinal);
    this.allocation.owner = this;
  }

  /** Whether the launches so far leave it allocated. */
  get allocated(): boolean {
    return this.#allocated;
  }

  set allocated(allocated: boolean) {
    const change = (Number(allocated) - Number(this.#allocated)) * this.allocation.size;
    this.#allocated = allocated;
    this.use.used.add(change);
    this.use.reserved.add(change);
  }

  retain(): void {
    this.#holders++;
  }

  release(): void {
    this.#holders--;
    this.#discardIfUnused();
  }

  free(): void {
    if (!this.#allocated)
      invalidValue(`no launch of its graph has left ${hex(this.allocation.address)} allocated`);
    this.allocated = false;
    this.#discardIfUnused();
  }

  #discardIfUnused(): void {
    if (this.#holders === 0 && !this.#allocated) this.context.discard(this.allocation);
  }
}
