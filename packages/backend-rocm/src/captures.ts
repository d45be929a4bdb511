/** The vendor never sees a blocking call as such, so HIP's rules for those during a capture are applied here. */
import { type HipErrorName, hipStreamCaptureMode } from "@hipts/core";
import { fail, succeeds } from "./errors.ts";
import type { Session } from "./session.ts";

const { hipStreamCaptureModeRelaxed: RELAXED } = hipStreamCaptureMode;

export class Captures {
  /** The mode of each stream that began a capture. */
  readonly open = new Map<number, hipStreamCaptureMode>();
  threadMode = hipStreamCaptureMode.hipStreamCaptureModeGlobal;

  constructor(private readonly session: Session) {}

  includes(stream: number): boolean {
    return this.open.size > 0 && stream !== 0 && this.session.direct.hipStreamIsCapturing(stream) !== 0;
  }

  /** For calls that no capture allows. */
  refuseAny(error: HipErrorName): void {
    if (this.open.size > 0) this.refuse([...this.open.keys()], error);
  }

  /** For calls that only relaxed captures allow. */
  refuseStrict(): void {
    if (this.open.size === 0 || this.threadMode === RELAXED) return;
    const strict = [...this.open].filter(([, mode]) => mode !== RELAXED).map(([stream]) => stream);
    if (strict.length > 0) this.refuse(strict, "hipErrorStreamCaptureUnsupported");
  }

  refuse(streams: readonly number[], error: HipErrorName): never {
    // A query of a capturing stream is how the vendor is told to invalidate it.
    for (const stream of streams) succeeds(() => this.session.direct.hipStreamQuery(stream));
    return fail(error, "a stream is being captured", "End the capture first.");
  }

  /** Runs calls of the backend's own, which must not spoil a capture. */
  aside<Result>(action: () => Result): Result {
    if (this.open.size === 0) return action();
    const previous = this.session.direct.hipThreadExchangeStreamCaptureMode(RELAXED);
    try {
      return action();
    } finally {
      this.session.direct.hipThreadExchangeStreamCaptureMode(previous);
    }
  }

  abandon(streams = [...this.open.keys()]): void {
    const { direct } = this.session;
    for (const stream of streams) {
      if (this.open.delete(stream))
        succeeds(() => direct.hipGraphDestroy(direct.hipStreamEndCapture(stream)));
    }
  }
}
