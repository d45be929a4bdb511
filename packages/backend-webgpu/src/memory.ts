/**
 * Where each region lies on the GPU. It gets a buffer of its own when it is first used, which lets a shader bind it
 * read-only. It moves into an arena, and stays, once a kernel needs that.
 */
import { alignUp, partitionPoint, type Region } from "@hipts/runtime";
import { Arena, type Storage } from "./arena.ts";
import { STORAGE_USAGE, USAGE } from "./flags.ts";
import { BUFFER_ALIGNMENT } from "./kernel-abi.ts";
import type { Mirror } from "./mirror.ts";
import type { Timeline } from "./timeline.ts";

/** A user may take any buffer, to draw with it. */
const DATA_USAGE = STORAGE_USAGE | USAGE.vertex | USAGE.index | USAGE.uniform | USAGE.indirect;

/** A byte of a buffer. */
export interface Place {
  readonly buffer: GPUBuffer;
  readonly start: number;
}

/** A region, padded on both sides to `BUFFER_ALIGNMENT`. */
export class Block {
  /** The padding before the region. */
  readonly lead: number;
  readonly paddedSize: number;
  storage: Storage | undefined;
  arena: Arena | undefined;
  /** Where the padding starts in the storage. */
  base = 0;
  /** The user has its buffer, so it never moves. */
  isLent = false;
  mirror: Mirror | undefined;

  constructor(readonly region: Region) {
    this.lead = region.address % BUFFER_ALIGNMENT;
    this.paddedSize = alignUp(this.lead + region.size, BUFFER_ALIGNMENT);
  }

  /** Where the region starts in the storage. */
  get start(): number {
    return this.base + this.lead;
  }
}

export class Memory {
  /** Sorted by address. */
  readonly blocks: Block[] = [];
  /** Changes whenever a block goes or moves. */
  version = 0;
  readonly maxBufferBytes: number;
  #arenas: Arena[] = [];

  constructor(private readonly timeline: Timeline) {
    const { maxBufferSize, maxStorageBufferBindingSize } = timeline.device.limits;
    const limit = Math.min(maxBufferSize, maxStorageBufferBindingSize, 2 ** 31);
    this.maxBufferBytes = limit - (limit % BUFFER_ALIGNMENT);
  }

  add(block: Block): void {
    this.blocks.splice(this.#countUpTo(block.region.address), 0, block);
  }

  remove(region: Region): Block {
    const [block] = this.blocks.splice(this.#countUpTo(region.address) - 1, 1);
    this.#vacate(block);
    return block;
  }

  /** The block that holds an address, or ends just before it. */
  find(address: number): Block | undefined {
    const block = this.blocks[this.#countUpTo(address) - 1];
    return block && address <= block.region.address + block.region.size ? block : undefined;
  }

  storageOf(block: Block): Storage {
    block.storage ??= { buffer: this.timeline.keepBuffer(block.paddedSize, DATA_USAGE) };
    return block.storage;
  }

  placeOf(block: Block, address: number): Place {
    return { buffer: this.storageOf(block).buffer, start: block.start + address - block.region.address };
  }

  /** Gives the block a buffer of its own for good. */
  lend(block: Block): void {
    this.timeline.submit();
    block.isLent = true;
    if (!block.arena) return;
    const buffer = this.timeline.keepBuffer(block.paddedSize, DATA_USAGE);
    const source = this.storageOf(block).buffer;
    this.timeline.runAhead((encoder) =>
      encoder.copyBufferToBuffer(source, block.base, buffer, 0, block.paddedSize),
    );
    this.#vacate(block);
    block.storage = { buffer };
  }

  /** Moves those of the blocks that can move into arenas. */
  gather(blocks: Iterable<Block>): void {
    const moving = [...blocks].filter((block) => !block.arena && !block.isLent);
    if (moving.length === 0) return;
    // What is recorded refers to the places that they have now.
    this.timeline.submit();
    this.version++;
    const places = moving.sort((a, b) => b.paddedSize - a.paddedSize).map((block) => this.#findRoom(block));
    const emptied: GPUBuffer[] = [];
    const move = (encoder: GPUCommandEncoder, from: GPUBuffer, to: GPUBuffer, base: number): void => {
      encoder.copyBufferToBuffer(from, 0, to, base, from.size);
      emptied.push(from);
    };
    this.timeline.runAhead((encoder) => {
      for (const arena of this.#arenas) {
        if (!arena.largerSize) continue;
        const buffer = this.timeline.keepBuffer(arena.largerSize, DATA_USAGE);
        if (arena.storage) move(encoder, arena.storage.buffer, buffer, 0);
        arena.storage = Object.assign(arena.storage ?? {}, { buffer });
      }
      for (const [index, block] of moving.entries()) {
        const { arena, base } = places[index];
        const storage = arena.storage as Storage;
        if (block.storage) move(encoder, block.storage.buffer, storage.buffer, base);
        else encoder.clearBuffer(storage.buffer, base, block.paddedSize);
        Object.assign(block, { storage, arena, base });
      }
    });
    for (const buffer of emptied) this.timeline.discard(buffer);
  }

  #findRoom(block: Block): { arena: Arena; base: number } {
    for (let index = 0; ; index++) {
      this.#arenas[index] ??= new Arena(this.maxBufferBytes);
      const arena = this.#arenas[index];
      const base = arena.take(block.paddedSize);
      if (base !== undefined) return { arena, base };
    }
  }

  #vacate(block: Block): void {
    const { arena, storage } = block;
    this.version++;
    arena?.giveBack(block.base, block.paddedSize);
    if (storage && !arena?.tenants) this.timeline.discard(storage.buffer);
    if (arena?.tenants === 0) this.#arenas = this.#arenas.filter((other) => other !== arena);
    Object.assign(block, { storage: undefined, arena: undefined, base: 0 });
  }

  #countUpTo(address: number): number {
    return partitionPoint(this.blocks, ({ region }) => region.address <= address);
  }
}
