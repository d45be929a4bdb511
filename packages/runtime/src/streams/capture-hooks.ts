/** Where stream capture meets the other calls. Each refusal throws, and invalidates the captures concerned. */
import type { Pool } from "../memory/pool.ts";
import type { Event } from "./event.ts";
import type { Operation } from "./operations.ts";
import type { Stream } from "./stream.ts";

/** A capturing stream's `capture`. It takes the place of running anything on that stream. */
export interface StreamCapture {
  /** The operation has been checked and may be kept. A copy's host memory has not been read. */
  add(operation: Operation): void;
  /** `hipMallocAsync`, for more than 0 bytes. Returns the address. */
  allocate(size: number, pool: Pool): number;
  /** `hipFreeAsync`, with an address that is not null and has not been checked. */
  free(address: number): void;
  /** The stream is being destroyed. */
  abandon(): void;
}

/** The runtime's `captures`, which is set only while a capture is open. Called before arguments are checked. */
export interface CaptureRules {
  /** A call that allocates or frees, or is otherwise unsafe beside a capture. */
  beforeUnsafeCall(): void;
  /** A synchronous copy or fill, which would use the null stream. */
  beforeImplicitWait(): void;
  beforeDeviceWait(): void;
  /** Synchronising or querying a stream. */
  beforeStreamWait(stream: Stream): void;
  /** Synchronising or querying an event, or asking for its time. */
  beforeEventWait(event: Event): void;
  /** `hipStreamWaitEvent`. Returns true if that joined or forked a capture, and so needs nothing more. */
  waitEvent(stream: Stream, event: Event, flags: number): boolean;
}
