/** Takes the time for events: on the GPU where it has timestamp queries, and otherwise on the host. */
import type { Timestamp } from "@hipts/runtime";
import type { Batch } from "./batch.ts";
import { USAGE } from "./flags.ts";
import { now } from "./platform.ts";
import type { Timeline } from "./timeline.ts";

const QUERIES = 256;

export interface Clock {
  take(into: Timestamp): void;
}

export class QueryClock implements Clock {
  readonly #querySet: GPUQuerySet;
  readonly #resolved: GPUBuffer;
  /** Those of the open batch. */
  #pending: Timestamp[] = [];
  /** Counts are too large for a double to hold exactly. */
  #origin: bigint | undefined;

  constructor(private readonly timeline: Timeline) {
    this.#querySet = timeline.device.createQuerySet({ type: "timestamp", count: QUERIES });
    this.#resolved = timeline.keepBuffer(8 * QUERIES, USAGE.queryResolve | USAGE.copySource);
  }

  take(into: Timestamp): void {
    if (this.#pending.length === QUERIES) this.timeline.submit();
    const { batch } = this.timeline;
    if (this.#pending.length === 0) batch.beforeSubmit.push(() => this.#resolve(batch));
    const timestampWrites = { querySet: this.#querySet, endOfPassWriteIndex: this.#pending.push(into) - 1 };
    batch.encoder.beginComputePass({ timestampWrites }).end();
  }

  #resolve(batch: Batch): void {
    const timestamps = this.#pending;
    this.#pending = [];
    batch.encoder.resolveQuerySet(this.#querySet, 0, timestamps.length, this.#resolved, 0);
    batch.read(this.#resolved, 0, 8 * timestamps.length, (bytes) => {
      for (const [index, nanoseconds] of new BigUint64Array(bytes.slice().buffer).entries()) {
        this.#origin ??= nanoseconds;
        timestamps[index].milliseconds = Number(nanoseconds - this.#origin) / 1e6;
      }
    });
  }
}

export class HostClock implements Clock {
  constructor(private readonly timeline: Timeline) {}

  take(into: Timestamp): void {
    into.milliseconds = now();
    if (this.timeline.isIdle) return;
    this.timeline.batch.whenRetired.push(() => {
      into.milliseconds = now();
    });
    this.timeline.submit();
  }
}
