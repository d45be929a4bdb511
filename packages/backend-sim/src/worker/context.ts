import type { Memory } from "../memory.ts";
import type { Report } from "../messages.ts";

/** What the parts of one worker have in common. */
export interface Context {
  readonly memory: Memory;
  readonly index: number;
  readonly workerLimit: number;
  /** Milliseconds on the main thread's clock. */
  now(): number;
  /** The main thread gets it before it sees the running command finish. */
  report(report: Report): void;
  wakeMainThread(): void;
}

/** What a worker has learnt about how long a kind of command takes. */
export interface Pace {
  millisecondsPerPiece: number;
}

/** A command as pieces that any worker can run, in any order. */
export interface Job {
  readonly pieces: number;
  readonly pace: Pace;

  run(first: number, count: number): void;
}
