const BRIEF_MILLISECONDS = 0.008;
const FAILURES_ALLOWED = 2;
const RETRY_INTERVAL = 16;

/**
 * How long to spin. On a busy machine, two threads can end up on one core, where a spinner only delays what it is
 * waiting for. So spins that keep failing become brief, apart from an occasional retry.
 */
export class Patience {
  #failures = 0;

  constructor(private readonly longest: number) {}

  get milliseconds(): number {
    const isHopeful = this.#failures < FAILURES_ALLOWED || this.#failures % RETRY_INTERVAL === 0;
    return isHopeful ? this.longest : BRIEF_MILLISECONDS;
  }

  record(succeeded: boolean): void {
    this.#failures = succeeded ? 0 : this.#failures + 1;
  }
}
