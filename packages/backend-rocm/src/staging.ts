/** A vendor's copy of ordinary memory can block, so typed arrays travel through pinned blocks. */
import { hipHostMallocPortable } from "@hipts/core";
import { succeeds } from "./errors.ts";
import { bytesAt } from "./native/library.ts";
import type { Session } from "./session.ts";
import type { Fence } from "./waits.ts";

const SMALLEST_BLOCK = 4096;
const MOST_SPARE_BYTES = 2 ** 29;

export interface Block {
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly device: number;
}

interface Loan {
  readonly order: number;
  readonly fence: Fence;
  readonly blocks: readonly Block[];
  readonly finish?: () => void;
}

export class Staging {
  readonly #blocks = new Set<Block>();
  readonly #spare = new Map<number, Block[]>();
  /** Oldest first, for each stream. */
  readonly #loans = new Map<string, Loan[]>();
  #spareBytes = 0;
  #lastLoan = 0;

  constructor(private readonly session: Session) {}

  take(length: number): Block {
    const { session } = this;
    this.settle();
    // Eight sizes for each doubling waste little, and let blocks be used again.
    const step = Math.max(SMALLEST_BLOCK, 2 ** Math.floor(Math.log2(length) - 3));
    const size = Math.ceil(length / step) * step;
    const spare = this.#spare.get(size)?.pop();
    if (spare) {
      this.#spareBytes -= size;
      return spare;
    }
    const address = session.captures.aside(() => session.direct.hipHostMalloc(size, hipHostMallocPortable));
    const block = { address, bytes: bytesAt(address, size), device: session.device };
    this.#blocks.add(block);
    return block;
  }

  /** Calls `finish` and takes the blocks back, once the stream's work so far has ended. */
  lend(stream: number, blocks: readonly Block[], finish?: () => void): void {
    const fence = this.session.waits.record(stream);
    const key = `${fence.device} ${stream}`;
    const loans = this.#loans.get(key) ?? [];
    loans.push({ order: ++this.#lastLoan, fence, blocks, finish });
    this.#loans.set(key, loans);
  }

  giveBack(block: Block): void {
    if (!this.#blocks.has(block)) return;
    const size = block.bytes.length;
    if (this.#spareBytes + size > MOST_SPARE_BYTES) {
      this.#blocks.delete(block);
      // A fault is reported again by the next wait.
      this.session.releases.add(block.device, "hipHostFree", [block.address]).catch(() => {});
      return;
    }
    this.#spareBytes += size;
    this.#spare.get(size)?.push(block) ?? this.#spare.set(size, [block]);
  }

  settle(): void {
    if (this.#loans.size === 0) return;
    const ended: Loan[] = [];
    for (const [key, loans] of this.#loans) {
      succeeds(() => {
        while (loans.length > 0 && this.session.waits.hasPassed(loans[0].fence))
          ended.push(loans.shift() as Loan);
      });
      if (loans.length === 0) this.#loans.delete(key);
    }
    for (const { blocks, finish } of ended.sort((one, other) => one.order - other.order)) {
      if (blocks.every((block) => this.#blocks.has(block))) finish?.();
      for (const block of blocks) this.giveBack(block);
    }
  }

  /** Forgets a device's blocks, and returns their addresses. */
  reset(device: number): number[] {
    for (const [key, [{ fence }]] of this.#loans) if (fence.device === device) this.#loans.delete(key);
    const gone = [...this.#blocks].filter((block) => block.device === device);
    for (const block of gone) this.#blocks.delete(block);
    const spare = [...this.#spare.values()].flat();
    this.#spare.clear();
    this.#spareBytes = 0;
    for (const block of spare) this.giveBack(block);
    return gone.map(({ address }) => address);
  }
}
