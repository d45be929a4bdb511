/** Keeps the table through which kernels find the allocation that a pointer is in. `kernel-abi.ts` has its format. */
import type { Mapping, Region } from "@hipts/runtime";
import type { Arena } from "./arena.ts";
import { GRANULE_SHIFT, PAGE_SHIFT, RANGE } from "./kernel-abi.ts";
import { ADDRESS_TABLE, findRange, PAGE_BYTES } from "./layout.ts";
import type { Memory } from "./memory.ts";
import type { Workers } from "./workers.ts";

const PAGE_ENTRIES = ADDRESS_TABLE / 4;
const LEAF_SHIFT = PAGE_SHIFT - GRANULE_SHIFT;
const LEAF_WORDS = 1 << LEAF_SHIFT;
const EVERY_DEVICE = 0xffffffff;
/** The most that one update takes: a leaf at each end, and a range. */
const UPDATE_BYTES = 2 * 4 * LEAF_WORDS + RANGE.bytes;

type Span = Pick<Region, "address" | "size">;

export class AddressTable {
  /** A page keeps its leaf, which bounds them all to 1/64 of the memory in use. */
  readonly #leaves = new Uint32Array(2 ** (32 - PAGE_SHIFT));
  readonly #spareRanges: number[] = [];
  #slab = 0;
  #slabEnd = 0;
  readonly #mappingsByEnd = new Map<number, number>();
  readonly #registered = new Set<Span>();
  #registeredSpans: Span[] = [];

  constructor(
    private readonly memory: Memory,
    private readonly arena: Arena,
    private readonly workers: Workers,
  ) {}

  /** Makes sure that the next update finds memory, or returns false. */
  prepare(): boolean {
    if (this.#slabEnd - this.#slab >= UPDATE_BYTES) return true;
    const slab = this.arena.tryBorrow(PAGE_BYTES);
    if (slab === 0) return false;
    this.#slab = slab;
    this.#slabEnd = slab + PAGE_BYTES;
    return true;
  }

  add({ address, size }: Span): void {
    const range = this.#newRange();
    this.#describe(range, address, size, 0, 0, EVERY_DEVICE, EVERY_DEVICE);
    this.#assign(address, address + size, range);
  }

  remove({ address, size }: Span): void {
    this.#spareRanges.push(findRange(this.memory.words, address));
    this.#assign(address, address + size, 0);
  }

  register(region: Span): void {
    this.#registered.add(region);
    this.#mergeRegistered();
  }

  unregister(region: Span): void {
    this.#registered.delete(region);
    this.#mergeRegistered();
  }

  map({ address, size, physical, reservation, readers, writers }: Mapping): void {
    const end = address + size;
    const range = this.#mappingsByEnd.get(end) ?? this.#newRange();
    this.#mappingsByEnd.set(end, range);
    this.#describe(range, address, size, physical.address - address, reservation, readers, writers);
    // The byte past the end belongs to the next mapping, if there is one.
    this.#assign(address, findRange(this.memory.words, end) === 0 ? end : end - 1, range);
  }

  unmap({ address, size }: Mapping): void {
    const end = address + size;
    const range = findRange(this.memory.words, address);
    this.#mappingsByEnd.delete(end);
    this.#spareRanges.push(range);
    this.#assign(address, findRange(this.memory.words, end) === range ? end : end - 1, 0);
    const previous = this.#mappingsByEnd.get(address);
    if (previous !== undefined) this.#assign(address, address, previous);
  }

  /** Whether a pointer is in an allocation, or just past one, that needs no translation. */
  isDirect(pointer: number): boolean {
    const { words } = this.memory;
    const range = findRange(words, pointer);
    if (range === 0 || words[(range + RANGE.reservation) >>> 2] !== 0) return false;
    return (pointer - words[(range + RANGE.start) >>> 2]) >>> 0 <= words[(range + RANGE.size) >>> 2];
  }

  /** Registered regions have no alignment and no gaps, so those that share a granule share a range. */
  #mergeRegistered(): void {
    const spans: Span[] = [];
    for (const region of [...this.#registered].sort((a, b) => a.address - b.address)) {
      const last = spans.at(-1);
      if (last && (last.address + last.size) >>> GRANULE_SHIFT >= region.address >>> GRANULE_SHIFT) {
        spans[spans.length - 1] = {
          address: last.address,
          size: region.address + region.size - last.address,
        };
      } else spans.push(region);
    }
    for (const span of without(this.#registeredSpans, spans)) this.remove(span);
    for (const span of without(spans, this.#registeredSpans)) this.add(span);
    this.#registeredSpans = spans;
  }

  #describe(
    range: number,
    start: number,
    size: number,
    displacement: number,
    reservation: number,
    readers: number,
    writers: number,
  ): void {
    const { words } = this.memory;
    words[(range + RANGE.start) >>> 2] = start;
    words[(range + RANGE.size) >>> 2] = size;
    words[(range + RANGE.displacement) >>> 2] = displacement;
    words[(range + RANGE.reservation) >>> 2] = reservation;
    words[(range + RANGE.readers) >>> 2] = readers;
    words[(range + RANGE.writers) >>> 2] = writers;
    this.workers.publish(range, RANGE.bytes);
  }

  /** Points the entries from byte `first` to byte `last` at a range, or at nothing. */
  #assign(first: number, last: number, range: number): void {
    const firstPage = first >>> PAGE_SHIFT;
    const lastPage = last >>> PAGE_SHIFT;
    for (let page = firstPage; page <= lastPage; page++) {
      const from = page === firstPage ? (first >>> GRANULE_SHIFT) & (LEAF_WORDS - 1) : 0;
      const to = page === lastPage ? (last >>> GRANULE_SHIFT) & (LEAF_WORDS - 1) : LEAF_WORDS - 1;
      if (to - from === LEAF_WORDS - 1) {
        this.memory.words[PAGE_ENTRIES + page] = range;
        continue;
      }
      const leaf = this.#attachLeaf(page);
      const { words } = this.memory;
      for (let word = (leaf >>> 2) + from; word <= (leaf >>> 2) + to; word++) words[word] = range;
      this.workers.publish(leaf, 4 * LEAF_WORDS);
    }
    this.workers.publish(ADDRESS_TABLE + 4 * firstPage, 4 * (lastPage - firstPage + 1));
  }

  #attachLeaf(page: number): number {
    this.#leaves[page] ||= this.#take(4 * LEAF_WORDS);
    const leaf = this.#leaves[page];
    const { words } = this.memory;
    if (words[PAGE_ENTRIES + page] !== leaf + 1) {
      words.fill(0, leaf >>> 2, (leaf >>> 2) + LEAF_WORDS);
      Atomics.store(words, PAGE_ENTRIES + page, leaf + 1);
    }
    return leaf;
  }

  #newRange(): number {
    return this.#spareRanges.pop() ?? this.#take(RANGE.bytes);
  }

  #take(bytes: number): number {
    if (this.#slabEnd - this.#slab < bytes) {
      this.#slab = this.arena.borrow(PAGE_BYTES, "address table");
      this.#slabEnd = this.#slab + PAGE_BYTES;
    }
    this.#slab += bytes;
    return this.#slab - bytes;
  }
}

function without(spans: readonly Span[], others: readonly Span[]): Span[] {
  const sizes = new Map(others.map(({ address, size }) => [address, size]));
  return spans.filter(({ address, size }) => sizes.get(address) !== size);
}
