/**
 * The flat address space. Small ranges share a page as slots of one size, and large ones take whole pages,
 * so that placing, finding and releasing a range take constant time however many there are.
 */
import { alignUp } from "./numbers.ts";
import { PageAllocator } from "./page-allocator.ts";

export const PAGE_BYTES = 65536;
export const ALIGNMENT = 256;
const GAP_BYTES = 256;

/** Released addresses rest until this much has been released after them, so that stale pointers fail. */
const QUARANTINE_BYTES = 32 * 1024 * 1024;
const QUARANTINE_RANGES = 4096;

/**
 * Large ranges start these many bytes into their pages, in turn. A copy is up to three times slower when its
 * target lies just ahead of its source modulo 4 KiB, and large JavaScript arrays lie 16 bytes into a page.
 */
const STAGGERS = [1024, 2048, 3072];
const STAGGERED_FROM_BYTES = 1024 * 1024;

export interface Span {
  readonly address: number;
  readonly size: number;
}

/** Consecutive pages that are cut into equal slots. A large range is the only slot of its run. */
interface Run<T> {
  readonly address: number;
  readonly pages: number;
  readonly slotBytes: number;
  readonly occupants: (T | undefined)[];
  readonly freeSlots: number[];
}

export class AddressSpace<T extends Span> {
  readonly #pages: PageAllocator;
  readonly #runOfPage: (Run<T> | undefined)[] = [];
  /** The runs that have a free slot, by slot size in units of the alignment. */
  readonly #openRuns: Run<T>[][] = Array.from({ length: PAGE_BYTES / ALIGNMENT }, () => []);
  /** A ring of `#resting` ranges, which starts at `#oldest`. */
  readonly #quarantine: T[] = [];
  #oldest = 0;
  #resting = 0;
  #staggered = 0;
  #quarantineBytes = 0;

  constructor(firstAddress: number, addressLimit: number) {
    this.#pages = new PageAllocator(firstAddress / PAGE_BYTES, addressLimit / PAGE_BYTES);
  }

  /** Finds room and stores what `create` makes of its address. `alignment` is a power of two. */
  place<U extends T>(size: number, alignment: number, create: (address: number) => U): U | undefined {
    const staggers = size >= STAGGERED_FROM_BYTES && alignment <= STAGGERS[0];
    const offset = staggers ? STAGGERS[this.#staggered++ % STAGGERS.length] : 0;
    let run = this.#runWithRoom(offset + size, alignment);
    while (!run && this.#resting > 0) {
      this.#recycleOldest();
      run = this.#runWithRoom(offset + size, alignment);
    }
    if (!run) return undefined;
    const slot = run.freeSlots.pop() as number;
    if (run.freeSlots.length === 0) this.#openRunsLike(run)?.pop();
    const occupant = create(run.address + slot * run.slotBytes + offset);
    run.occupants[slot] = occupant;
    return occupant;
  }

  /** The range that holds `address` or lies close to it. It may have been released. */
  near(address: number): T | undefined {
    const run = this.#runOfPage[Math.floor(address / PAGE_BYTES)];
    return run?.occupants[Math.floor((address - run.address) / run.slotBytes)];
  }

  /** Gives an occupied slot to another range at the same address, which fits it. */
  replace(occupant: T): void {
    const run = this.#runOfPage[Math.floor(occupant.address / PAGE_BYTES)] as Run<T>;
    run.occupants[Math.floor((occupant.address - run.address) / run.slotBytes)] = occupant;
  }

  *occupants(): Generator<T> {
    for (const run of new Set(this.#runOfPage)) {
      for (const occupant of run?.occupants ?? []) if (occupant) yield occupant;
    }
  }

  release(occupant: T): void {
    if (this.#resting === QUARANTINE_RANGES) this.#recycleOldest();
    this.#quarantine[(this.#oldest + this.#resting++) % QUARANTINE_RANGES] = occupant;
    this.#quarantineBytes += occupant.size;
    while (this.#quarantineBytes - this.#quarantine[this.#oldest].size > QUARANTINE_BYTES)
      this.#recycleOldest();
  }

  #runWithRoom(size: number, alignment: number): Run<T> | undefined {
    const needed = alignUp(size + GAP_BYTES, Math.min(alignment, PAGE_BYTES));
    if (needed > PAGE_BYTES / 2) {
      const pages = Math.ceil(needed / PAGE_BYTES);
      return this.#createRun(pages, pages * PAGE_BYTES, Math.ceil(alignment / PAGE_BYTES));
    }
    // Four sizes for each power of two waste at most a fifth of a slot.
    const slotBytes = alignUp(needed, Math.max(alignment, 1 << (29 - Math.clz32(needed))));
    const open = this.#openRuns[slotBytes / ALIGNMENT];
    if (open.length === 0) {
      const run = this.#createRun(1, slotBytes, 1);
      if (run) open.push(run);
    }
    return open.at(-1);
  }

  #createRun(pages: number, slotBytes: number, pageAlignment: number): Run<T> | undefined {
    const first = this.#pages.take(pages, pageAlignment);
    if (first === undefined) return undefined;
    const run: Run<T> = { address: first * PAGE_BYTES, pages, slotBytes, occupants: [], freeSlots: [] };
    for (let slot = Math.floor((pages * PAGE_BYTES) / slotBytes) - 1; slot >= 0; slot--) {
      run.freeSlots.push(slot);
      run.occupants.push(undefined);
    }
    // Growing one by one keeps the array dense, and so fast.
    while (this.#runOfPage.length < first + pages) this.#runOfPage.push(undefined);
    this.#runOfPage.fill(run, first, first + pages);
    return run;
  }

  #openRunsLike(run: Run<T>): Run<T>[] | undefined {
    return run.slotBytes < PAGE_BYTES ? this.#openRuns[run.slotBytes / ALIGNMENT] : undefined;
  }

  #recycleOldest(): void {
    const { address, size } = this.#quarantine[this.#oldest];
    this.#oldest = (this.#oldest + 1) % QUARANTINE_RANGES;
    this.#resting--;
    this.#quarantineBytes -= size;
    const run = this.#runOfPage[Math.floor(address / PAGE_BYTES)] as Run<T>;
    const slot = Math.floor((address - run.address) / run.slotBytes);
    run.occupants[slot] = undefined;
    run.freeSlots.push(slot);
    const open = this.#openRunsLike(run);
    if (run.freeSlots.length === 1) open?.push(run);
    if (run.freeSlots.length < run.occupants.length) return;
    open?.splice(open.lastIndexOf(run), 1);
    const first = run.address / PAGE_BYTES;
    this.#runOfPage.fill(undefined, first, first + run.pages);
    this.#pages.giveBack(first, run.pages);
  }
}
