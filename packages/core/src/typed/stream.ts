import {
  hipEventDefault,
  hipEventDisableTiming,
  hipStreamDefault,
  hipStreamNonBlocking,
} from "../api/constants.ts";
import { hipStreamCaptureMode } from "../api/enums/index.ts";
import type { Connection } from "../connection.ts";
import { HipError } from "../error.ts";
import { checkOptionNames } from "../option-names.ts";
import { isUint32 } from "../shapes.ts";
import { checkResource, Resource } from "./resource.ts";

/** A stream of the typed layer or a `hipStream_t`. Without one, work goes to the null stream. */
export type StreamLike = Stream | number | null | undefined;

export interface StreamOptions {
  readonly stream?: StreamLike;
}

export interface CreateStreamOptions {
  /** Stops the stream and the null stream from waiting for each other. */
  readonly nonBlocking?: boolean;
  /** Lower runs first. */
  readonly priority?: number;
}

export interface CreateEventOptions {
  /** False makes the event cheaper, and of no use to `elapsedSince`. */
  readonly timing?: boolean;
}

export function streamHandle(stream: unknown, connection: Connection, call: string): number {
  if (stream === undefined || stream === null) return 0;
  if (isUint32(stream)) return stream;
  return checkResource(stream, Stream, connection, { call, parameter: "stream", expected: "a stream" })
    .handle;
}

export function streamOption(
  options: StreamOptions | undefined,
  connection: Connection,
  call: string,
): number {
  if (options === undefined) return 0;
  checkOptionNames(options, ["stream"], call);
  return streamHandle(options.stream, connection, call);
}

function isDone(query: () => void): boolean {
  try {
    query();
    return true;
  } catch (error) {
    if (error instanceof HipError && error.name === "hipErrorNotReady") return false;
    throw error;
  }
}

abstract class HandleResource extends Resource {
  readonly #handle: number;

  constructor(
    connection: Connection,
    handle: number,
    destroy: "hipStreamDestroy" | "hipEventDestroy" | "hipGraphExecDestroy",
  ) {
    super(connection, { release: (functions) => functions[destroy]?.(handle) });
    this.#handle = handle;
  }

  /** The number that `gpu.hip` knows it by. */
  get handle(): number {
    this.use("handle");
    return this.#handle;
  }
}

/** A queue of device work that runs in order, and can overlap with other streams. */
export class Stream extends HandleResource {
  constructor(connection: Connection, options: CreateStreamOptions = {}) {
    checkOptionNames(options, ["nonBlocking", "priority"], "stream");
    const { nonBlocking = false, priority = 0 } = options;
    const flags = nonBlocking ? hipStreamNonBlocking : hipStreamDefault;
    super(connection, connection.hip.hipStreamCreateWithPriority(flags, priority), "hipStreamDestroy");
  }

  get [Symbol.toStringTag](): string {
    return "Stream";
  }

  /** Whether all the work queued so far has finished. */
  get done(): boolean {
    return isDone(() => this.use("done").hip.hipStreamQuery(this.handle));
  }

  async synchronize(): Promise<void> {
    await this.use("synchronize").hip.hipStreamSynchronize(this.handle);
  }

  /** Holds this stream's later work back until `event` has happened. */
  wait(event: GpuEvent): void {
    const connection = this.use("wait");
    checkResource(event, GpuEvent, connection, { call: "wait", parameter: "event", expected: "an event" });
    connection.hip.hipStreamWaitEvent(this.handle, event.handle);
  }

  /** Records the work that `queueWork` gives this stream, instead of running it. */
  capture(queueWork: (stream: Stream) => void): Graph {
    const connection = this.use("capture");
    const { hip } = connection;
    const { handle } = this;
    hip.hipStreamBeginCapture(handle, hipStreamCaptureMode.hipStreamCaptureModeRelaxed);
    connection.captures++;
    try {
      if ((queueWork(this) as unknown) instanceof Promise) {
        const detail = "the function returned a promise, so its later work would be missing from the graph";
        throw new HipError("hipErrorInvalidValue", {
          call: "capture",
          detail,
          hint: "Queue the work with no await.",
        });
      }
    } catch (error) {
      abandonCapture(connection, handle);
      throw error;
    } finally {
      connection.captures--;
    }
    const graph = hip.hipStreamEndCapture(handle);
    try {
      return new Graph(connection, hip.hipGraphInstantiateWithFlags(graph, 0), "hipGraphExecDestroy");
    } finally {
      hip.hipGraphDestroy(graph);
    }
  }
}

function abandonCapture({ hip }: Connection, stream: number): void {
  try {
    hip.hipGraphDestroy(hip.hipStreamEndCapture(stream));
  } catch {
    // The failure that spoiled the capture is the one to report.
  }
}

/** A point in a stream's work. */
export class GpuEvent extends HandleResource {
  constructor(connection: Connection, options: CreateEventOptions = {}) {
    checkOptionNames(options, ["timing"], "event");
    const { timing = true } = options;
    const flags = timing ? hipEventDefault : hipEventDisableTiming;
    super(connection, connection.hip.hipEventCreateWithFlags(flags), "hipEventDestroy");
  }

  get [Symbol.toStringTag](): string {
    return "GpuEvent";
  }

  /** Whether the work before the latest `record` has finished. */
  get done(): boolean {
    return isDone(() => this.use("done").hip.hipEventQuery(this.handle));
  }

  record(stream?: StreamLike): this {
    const connection = this.use("record");
    const handle = streamHandle(stream, connection, "record");
    connection.onDevice(this.device, () => connection.hip.hipEventRecord(this.handle, handle));
    return this;
  }

  async synchronize(): Promise<void> {
    await this.use("synchronize").hip.hipEventSynchronize(this.handle);
  }

  /** Waits for both events, and gives the milliseconds from `start` to this one. */
  async elapsedSince(start: GpuEvent): Promise<number> {
    const connection = this.use("elapsedSince");
    checkResource(start, GpuEvent, connection, {
      call: "elapsedSince",
      parameter: "start",
      expected: "an event",
    });
    await Promise.all([start.synchronize(), this.synchronize()]);
    return connection.hip.hipEventElapsedTime(start.handle, this.handle);
  }
}

/** Captured work, which costs less to replay than to queue again. It does not keep its arrays alive. */
export class Graph extends HandleResource {
  get [Symbol.toStringTag](): string {
    return "Graph";
  }

  launch(options?: StreamOptions): void {
    const connection = this.use("launch");
    const stream = streamOption(options, connection, "launch");
    connection.onDevice(this.device, () => connection.hip.hipGraphLaunch(this.handle, stream));
  }
}
