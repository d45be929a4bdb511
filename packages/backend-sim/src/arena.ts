import { HipError } from "@hipts/core";
import type { DeviceHost } from "@hipts/runtime";
import { OVERREAD_BYTES } from "./kernel-abi.ts";
import { PAGE_BYTES } from "./layout.ts";
import { MAX_PAGES, type Memory } from "./memory.ts";

const SMALLEST_GROWTH_PAGES = 256;
export const CHUNK_BYTES = 16384;
/** The runtime rests the addresses that it gets back, so what is kept spares page faults and cache misses. */
const SPARE_CHUNKS = 64;
const SPARE_SCRATCH_BYTES = 1 << 20;

export function alignUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment;
}

/** Grows the memory under the runtime's addresses, and borrows some for the simulator's own use. */
export class Arena {
  readonly #spareChunks: number[] = [];

  constructor(
    private readonly memory: Memory,
    private readonly host: DeviceHost,
  ) {}

  /** Makes the addresses below `end` usable, or returns false. */
  back(end: number): boolean {
    const needed = Math.ceil((end + OVERREAD_BYTES) / PAGE_BYTES);
    const { pages } = this.memory;
    if (needed <= pages) return true;
    // Growing interrupts every worker, while pages that nobody touches cost nothing.
    const ample = Math.min(needed + Math.max(pages >> 2, SMALLEST_GROWTH_PAGES), MAX_PAGES);
    return this.#tryGrow(ample) || this.#tryGrow(needed);
  }

  /** Returns 0 if there is no room. */
  tryBorrow(bytes: number): number {
    const address = this.host.borrow(bytes);
    if (address === 0 || this.back(address + bytes)) return address;
    this.host.giveBack(address);
    return 0;
  }

  borrow(bytes: number, purpose: string): number {
    const address = this.tryBorrow(bytes);
    if (address !== 0) return address;
    throw new HipError("hipErrorOutOfMemory", {
      detail: `the simulator's 4 GiB of memory have no room for ${bytes} bytes of ${purpose}`,
      hint: "Free some memory, or wait for queued work.",
    });
  }

  giveBack(address: number): void {
    this.host.giveBack(address);
  }

  /** Room for commands, of at least `CHUNK_BYTES`. */
  takeChunk(bytes: number): number {
    return (bytes === CHUNK_BYTES && this.#spareChunks.pop()) || this.borrow(bytes, "queued commands");
  }

  returnChunk(address: number): void {
    if (this.#spareChunks.length < SPARE_CHUNKS) this.#spareChunks.push(address);
    else this.giveBack(address);
  }

  #tryGrow(pages: number): boolean {
    try {
      this.memory.growTo(pages);
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }
}

/** Scratch memory for blocks. A block that has been outgrown stays until no queued launch can be using it. */
export class Scratch {
  address = 0;
  bytes = 0;
  #outgrown: number[] = [];

  constructor(private readonly arena: Arena) {}

  reserve(bytes: number): void {
    if (bytes <= this.bytes) return;
    const ample = Math.max(bytes, 2 * this.bytes);
    const roomy = this.arena.tryBorrow(ample);
    const address = roomy || this.arena.borrow(bytes, "shared and private memory for running blocks");
    if (this.address !== 0) this.#outgrown.push(this.address);
    this.address = address;
    this.bytes = roomy ? ample : bytes;
  }

  /** No launch is queued. Keeps a small block for the next. */
  trim(): void {
    if (this.bytes > SPARE_SCRATCH_BYTES) this.release();
  }

  /** No launch is queued. */
  release(): void {
    for (const address of this.#outgrown.splice(0)) this.arena.giveBack(address);
    if (this.address !== 0) this.arena.giveBack(this.address);
    this.address = this.bytes = 0;
  }
}
