/** Failed calls, and whether the program ever learnt of them. */
import { type HipError, hipError_t } from "@hipts/core";

const KERNEL_FAULTS: ReadonlySet<number> = new Set([
  hipError_t.hipErrorIllegalAddress,
  hipError_t.hipErrorAssert,
  hipError_t.hipErrorLaunchFailure,
]);

/** Programs call these in the knowledge that they may fail. */
const HARMLESS: ReadonlySet<number> = new Set([
  hipError_t.hipErrorPeerAccessAlreadyEnabled,
  hipError_t.hipErrorPeerAccessNotEnabled,
]);

/** After these, work that the program asked for has not been done. */
function isFatal({ code, call = "" }: HipError): boolean {
  return KERNEL_FAULTS.has(code) || code === hipError_t.hipErrorNotSupported || call.includes("Launch");
}

export class Failures {
  #latest: HipError | undefined;
  /** The first of each call and code. */
  readonly #ignored = new Map<string, HipError>();
  readonly #shown = new Set<string>();

  constructor(private readonly report: (message: string) => void) {}

  /** A fault is shown at once, as a driver would: its code says nothing of where it was. */
  add(error: HipError): void {
    this.#latest = error;
    if (KERNEL_FAULTS.has(error.code)) this.#show(error.message);
  }

  ignoreLatest(): void {
    const error = this.#latest as HipError;
    const key = `${error.call} ${error.code}`;
    if (!this.#ignored.has(key) && !HARMLESS.has(error.code)) this.#ignored.set(key, error);
  }

  /** The program has read the last error. */
  learn(code: number): void {
    for (const [key, error] of this.#ignored) if (error.code === code) this.#ignored.delete(key);
  }

  /** Reports what the program missed, and gives its exit code. */
  settle(exitCode: number): number {
    const ignored = [...this.#ignored.values()];
    for (const error of ignored) {
      const what = this.#shown.has(error.message)
        ? `the kernel's fault (${error.name})`
        : `this: ${error.message}`;
      this.report(`${isFatal(error) ? "error" : "warning"}: the program never checked ${what}`);
    }
    const latest = this.#latest;
    if (exitCode !== 0 && latest && ignored.length === 0 && !this.#shown.has(latest.message)) {
      this.report(`note: the last call to fail was ${latest.message}`);
    }
    return exitCode || Number(ignored.some(isFatal));
  }

  #show(message: string): void {
    if (!this.#shown.has(message)) this.report(message);
    this.#shown.add(message);
  }
}
