/**
 * One worker's blocks of a launch whose blocks can wait for each other. A suspended block keeps its scratch, and
 * the worker starts further blocks meanwhile, since one of those may be what it waits for.
 */
import type { Claims } from "./claims.ts";
import type { Context } from "./context.ts";
import type { LaunchJob } from "./launch.ts";

/** The others get this long to take their share, since a block stays with the worker that started it. */
const HEAD_START_MILLISECONDS = 0.5;

export class ResidentBlocks {
  #suspended: number[] = [];
  readonly #spareScratch: number[];
  readonly #start: number;
  #started = 0;

  constructor(
    private readonly context: Context,
    private readonly launch: LaunchJob,
    private readonly claims: Claims,
  ) {
    this.#spareScratch = [launch.ownScratch];
    this.#start = context.now();
  }

  /** Returns whether any block is still suspended. */
  runRound(until: number): boolean {
    const before = this.context.now();
    this.#suspended = this.#suspended.filter((scratch) => {
      const isOver = this.claims.isCancelled() || this.launch.resume(scratch);
      if (isOver) this.#spareScratch.push(scratch);
      return !isOver;
    });
    // Starting gets as long as resuming took. Otherwise a round longer than the slice would start one block.
    const after = this.context.now();
    this.#startBlocks(Math.max(until, after + (after - before)));
    return !this.claims.isCancelled() && this.#suspended.length > 0;
  }

  #startBlocks(until: number): void {
    const { context, launch, claims } = this;
    // Doubling keeps the rounds few when all blocks must start before any can go on.
    const most = 2 * this.#suspended.length + 1;
    const share = Math.ceil(launch.pieces / context.workerLimit);
    let time = context.now();
    while (claims.remaining > 0 && this.#suspended.length < most && !claims.isCancelled()) {
      if (this.#suspended.length >= share && time - this.#start < HEAD_START_MILLISECONDS) return;
      const scratch = this.#spareScratch.pop() ?? launch.takeScratch();
      if (scratch === undefined) return;
      const block = claims.claim(1);
      if (block >= launch.pieces) return;
      (launch.start(block, 1, scratch) ? this.#spareScratch : this.#suspended).push(scratch);
      time = context.now();
      claims.learn(time - this.#start, ++this.#started);
      if (time > until) return;
    }
  }
}
