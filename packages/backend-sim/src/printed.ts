import type { PrintReport } from "./messages.ts";
import { now } from "./platform.ts";

/** Long enough for most launches to end, and short enough to watch one that does not. */
const HOLD_MILLISECONDS = 200;

/** A queue's `printf` output. It is held until its launch ends, so that it comes in block order on every run. */
export class Printed {
  #held: PrintReport[] = [];
  #heldSince = 0;

  constructor(private readonly print: (text: string) => void) {}

  add(report: PrintReport): void {
    if (this.#held.length === 0) this.#heldSince = now();
    this.#held.push(report);
  }

  /** `completed` is the queue's count, as the workers have it. */
  releaseUpTo(completed: number): void {
    if (this.#held.length === 0) return;
    if (now() - this.#heldSince > HOLD_MILLISECONDS) this.releaseAll();
    else if (((completed - this.#held[0].command) | 0) > 0) {
      const running = this.#held.findIndex(({ command }) => ((completed - command) | 0) <= 0);
      this.#release(running < 0 ? this.#held.length : running);
    }
  }

  releaseAll(): void {
    if (this.#held.length > 0) this.#release(this.#held.length);
  }

  #release(count: number): void {
    const reports = this.#held.splice(0, count);
    this.#heldSince = now();
    reports.sort((a, b) => (a.command - b.command) | 0 || a.block - b.block);
    this.print(reports.map(({ text }) => text).join(""));
  }
}
