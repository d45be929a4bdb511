/** One worker's share of a command's pieces: how many to take at a time, and when to call the others. */
import { CONTROL, QUEUE } from "../layout.ts";
import type { Context, Job } from "./context.ts";

/** The bit of a queue's state that is set while its command has unclaimed pieces. */
export const JOINABLE = 1;

/** Long enough to hide the cost of a claim, and short enough to end a launch evenly. */
const BATCH_MILLISECONDS = 0.1;
const BATCH_GROWTH = 4;
/** Work that is worth waking the other workers for, and putting the main thread to sleep. */
const WAKING_MILLISECONDS = 0.05;
/** Work that is worth sharing if others are spinning, or will be by the next command. */
const SHARING_MILLISECONDS = 0.008;
const LONG_BACKLOG = 8;

export class Claims {
  /** How many pieces were unclaimed after the last claim. */
  remaining: number;
  #hasCalledOthers = false;

  constructor(
    private readonly context: Context,
    private readonly queue: number,
    private readonly job: Job,
    isOpener: boolean,
  ) {
    this.remaining = job.pieces;
    if (isOpener && job.pieces > 1) this.#considerOthers(job.pieces * job.pace.millisecondsPerPiece);
  }

  /** Returns the first of `count` pieces. Those from `job.pieces` on do not exist. */
  claim(count: number): number {
    const { control, longs } = this.context.memory;
    const first = Number(Atomics.add(longs, (this.queue + QUEUE.nextPiece) / 2, BigInt(count)));
    this.remaining = Math.max(this.job.pieces - first - count, 0);
    if (this.remaining === 0) Atomics.and(control, this.queue + QUEUE.state, ~JOINABLE);
    return first;
  }

  /** Whether the command has faulted. If so, nobody gets more of it. */
  isCancelled(): boolean {
    const { control } = this.context.memory;
    if (Atomics.load(control, this.queue + QUEUE.faulted) === 0) return false;
    Atomics.and(control, this.queue + QUEUE.state, ~JOINABLE);
    return true;
  }

  /**
   * Batches start with one piece, since a launch's cost depends on its arguments, and since V8 switches to
   * optimised code only between calls.
   */
  runBatches(until: number): void {
    const { context, job } = this;
    const start = context.now();
    let time = start;
    let done = 0;
    for (let count = 1; !this.isCancelled() && this.remaining > 0 && time <= until; ) {
      const first = this.claim(count);
      const claimed = Math.min(count, job.pieces - first);
      if (claimed <= 0) break;
      job.run(first, claimed);
      done += claimed;
      const before = time;
      time = context.now();
      this.learn(time - start, done);
      const fitting = time > before ? (BATCH_MILLISECONDS * claimed) / (time - before) : this.remaining;
      const fairShare = this.#hasCalledOthers ? this.remaining / (2 * context.workerLimit) : this.remaining;
      count = Math.ceil(Math.min(BATCH_GROWTH * count, fitting, fairShare, 1 << 30));
    }
  }

  /** `done` pieces have taken `elapsed` milliseconds. */
  learn(elapsed: number, done: number): void {
    this.job.pace.millisecondsPerPiece = elapsed / done;
    if (elapsed > SHARING_MILLISECONDS) this.#considerOthers((this.remaining * elapsed) / done);
  }

  #considerOthers(milliseconds: number): void {
    if (this.#hasCalledOthers || milliseconds < SHARING_MILLISECONDS) return;
    const { control } = this.context.memory;
    const backlog = (control[this.queue + QUEUE.submitted] - control[this.queue + QUEUE.completed]) | 0;
    if (milliseconds < WAKING_MILLISECONDS && backlog < LONG_BACKLOG && control[CONTROL.spinning] === 0)
      return;
    this.#hasCalledOthers = true;
    if (Atomics.exchange(control, this.queue + QUEUE.wide, 1) !== 0) return;
    Atomics.add(control, CONTROL.signal, 1);
    Atomics.notify(control, CONTROL.signal, Math.min(this.job.pieces - 1, this.context.workerLimit));
  }
}
