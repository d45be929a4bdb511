/** Keeps the table through which shaders find the allocation that a pointer is in. `kernel-abi.ts` has its format. */
import type { Mapping } from "@hipts/runtime";
import type { Storage } from "./arena.ts";
import { STORAGE_USAGE } from "./flags.ts";
import { RANGE } from "./kernel-abi.ts";
import type { Block, Memory } from "./memory.ts";
import type { Mirror } from "./mirror.ts";
import type { Timeline } from "./timeline.ts";

/** All that one logical device's kernels may reach. */
export interface Table {
  readonly buffer: GPUBuffer;
  readonly ranges: number;
  /** The data buffers, in the order that ranges count them. */
  readonly storages: readonly Storage[];
  readonly mirrors: readonly Mirror[];
}

interface Range extends Pick<Mapping, "address" | "size" | "reservation"> {
  readonly block: Block;
  readonly writable: boolean;
}

export class AddressTable {
  readonly #mappings = new Map<number, Mapping>();
  /** By ordinal. */
  readonly #tables = new Map<number, Table>();
  #memoryVersion = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly memory: Memory,
  ) {}

  map(mapping: Mapping): void {
    this.#mappings.set(mapping.address, mapping);
    this.invalidate();
  }

  unmap({ address }: Mapping): void {
    this.#mappings.delete(address);
    this.invalidate();
  }

  invalidate(): void {
    if (this.#tables.size === 0) return;
    for (const { buffer } of this.#tables.values()) this.timeline.discard(buffer);
    this.#tables.clear();
  }

  /** For a caller that knows that no block has gone or moved. */
  isCurrent(table: Table, ordinal: number): boolean {
    return this.#tables.get(ordinal) === table;
  }

  /** The same object for as long as it is true. */
  tableFor(ordinal: number): Table {
    const known = this.#memoryVersion === this.memory.version && this.#tables.get(ordinal);
    if (known) return known;
    const ranges = this.#rangesFor(ordinal);
    this.memory.gather(new Set(ranges.map(({ block }) => block)));
    if (this.#memoryVersion !== this.memory.version) this.invalidate();
    this.#memoryVersion = this.memory.version;
    const table = this.#write(ranges);
    this.#tables.set(ordinal, table);
    return table;
  }

  #rangesFor(ordinal: number): Range[] {
    const ranges: Range[] = [];
    for (const block of this.memory.blocks) {
      const { kind, address, size } = block.region;
      if (kind !== "physical") ranges.push({ address, size, block, reservation: 0, writable: true });
    }
    const reservations = new Map<number, number>();
    for (const { address, size, physical, reservation, readers, writers } of this.#mappings.values()) {
      const block = this.memory.find(physical.address);
      if (!block || !((readers >>> ordinal) & 1)) continue;
      const number = reservations.get(reservation) ?? reservations.size + 1;
      reservations.set(reservation, number);
      ranges.push({ address, size, block, reservation: number, writable: ((writers >>> ordinal) & 1) === 1 });
    }
    return ranges.sort((a, b) => a.address - b.address);
  }

  #write(ranges: readonly Range[]): Table {
    const storages = [...new Set(ranges.map(({ block }) => this.memory.storageOf(block)))];
    const words = new Uint32Array(RANGE.words * Math.max(ranges.length, 1));
    for (const [index, { address, size, block, reservation, writable }] of ranges.entries()) {
      const at = RANGE.words * index;
      words[at + RANGE.addressLow] = address;
      words[at + RANGE.addressHigh] = address / 2 ** 32;
      words[at + RANGE.size] = size;
      words[at + RANGE.buffer] = storages.indexOf(this.memory.storageOf(block));
      words[at + RANGE.start] = block.start;
      words[at + RANGE.reservation] = reservation;
      words[at + RANGE.writable] = Number(writable);
    }
    const buffer = this.timeline.keepBuffer(words.byteLength, STORAGE_USAGE);
    this.timeline.device.queue.writeBuffer(buffer, 0, words);
    const mirrors = ranges.flatMap(({ block }) => block.mirror ?? []);
    return { buffer, ranges: ranges.length, storages, mirrors };
  }
}
