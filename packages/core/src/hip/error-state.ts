import { hipError_t } from "../api/errors.ts";
import { HipError } from "../error.ts";

/** The last error, by HIP 7's rules, and failures that nobody was waiting for. */
export class ErrorState {
  /** Only a failure overwrites this, and "not ready" is not one. */
  lastError = hipError_t.hipSuccess;
  /** Every call overwrites this. */
  lastStatus = hipError_t.hipSuccess;
  #deferred: unknown;

  /** Notes that `call` failed, and returns what to throw. */
  record(call: string, error: unknown): unknown {
    if (!(error instanceof HipError)) return error;
    if (!call.startsWith("hiprtc")) {
      this.lastStatus = error.code;
      if (error.code !== hipError_t.hipErrorNotReady) this.lastError = error.code;
    }
    return error.during(call);
  }

  takeLastError(): hipError_t {
    const error = this.lastError;
    this.lastError = hipError_t.hipSuccess;
    return error;
  }

  takeLastStatus(): hipError_t {
    const status = this.lastStatus;
    this.lastStatus = hipError_t.hipSuccess;
    return status;
  }

  /** Disposal does not wait, so a kernel fault that it runs into is kept for the user's next wait. */
  defer(error: unknown): void {
    this.#deferred ??= error;
  }

  takeDeferred(): unknown {
    const error = this.#deferred;
    this.#deferred = undefined;
    return error;
  }
}
