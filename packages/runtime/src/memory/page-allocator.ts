import { alignUp, partitionPoint } from "./numbers.ts";

interface Gap {
  first: number;
  count: number;
}

/** Hands out runs of pages, lowest first, so that the memory behind them grows as little as it can. */
export class PageAllocator {
  /** Sorted, and never adjacent. */
  readonly #gaps: Gap[];

  constructor(first: number, limit: number) {
    this.#gaps = [{ first, count: limit - first }];
  }

  /** Returns the first page, a multiple of `alignment`, or undefined if no gap is large enough. */
  take(count: number, alignment: number): number | undefined {
    const gaps = this.#gaps;
    for (let index = 0; index < gaps.length; index++) {
      const gap = gaps[index];
      const first = alignUp(gap.first, alignment);
      const skipped = first - gap.first;
      if (skipped + count > gap.count) continue;
      gap.first = first + count;
      gap.count -= skipped + count;
      if (gap.count === 0) gaps.splice(index, 1);
      if (skipped > 0) gaps.splice(index, 0, { first: first - skipped, count: skipped });
      return first;
    }
    return undefined;
  }

  giveBack(first: number, count: number): void {
    const gaps = this.#gaps;
    let index = partitionPoint(gaps, (gap) => gap.first < first);
    const gap = { first, count };
    const [before, after] = [gaps[index - 1], gaps[index]];
    let merged = 0;
    if (after?.first === first + count) {
      gap.count += after.count;
      merged++;
    }
    if (before && before.first + before.count === first) {
      gap.first = before.first;
      gap.count += before.count;
      index--;
      merged++;
    }
    gaps.splice(index, merged, gap);
  }
}
