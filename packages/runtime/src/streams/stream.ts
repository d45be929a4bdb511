import { newHandle } from "../handles.ts";
import type { StreamCapture } from "./capture-hooks.ts";
import type { Event, EventRecord } from "./event.ts";
import { Lane } from "./lane.ts";
import type { Marker } from "./marker.ts";
import type { DevicePlace, Operation } from "./operations.ts";
import { isVirtual, physicalPieces, physicalPlace } from "./pieces.ts";
import type { Scheduler } from "./scheduler.ts";

/** A null stream and the `blocking` streams of its device wait for each other's earlier work. */
export type StreamRole = "null" | "blocking" | "nonBlocking";

/** A stream, and how much work it had been given. */
export interface StreamPosition {
  readonly stream: Stream;
  readonly version: number;
}

export class Stream {
  readonly handle = newHandle();
  capture: StreamCapture | undefined = undefined;
  priority = 0;

  readonly #lane: Lane;
  /** Counts the work so far, so that others can tell cheaply whether there is any that they have not seen. */
  #version = 0;
  #seenNullVersion = 0;
  #seenControlVersion = 0;
  /** For a null stream: the blocking streams that have had work since its own latest. */
  readonly #ahead = new Set<Stream>();
  /** How far into other streams the events that this one has waited for reach. */
  readonly #followed = new WeakMap<Stream, number>();

  constructor(
    private readonly scheduler: Scheduler,
    readonly ordinal: number,
    readonly role: StreamRole,
  ) {
    this.#lane = new Lane(scheduler, ordinal);
  }

  get idle(): boolean {
    return this.#lane.idle;
  }

  get position(): StreamPosition {
    return { stream: this, version: this.#version };
  }

  /** Whether an event puts this stream's next work after that position. */
  follows({ stream, version }: StreamPosition): boolean {
    return (this.#followed.get(stream) ?? 0) >= version;
  }

  /** Queues or captures an operation. The caller may then change a launch's `args` or a copy's typed array. */
  submit(operation: Operation): void {
    const { scheduler } = this;
    if (this.capture) {
      this.capture.add(
        operation.kind === "launch" ? { ...operation, args: operation.args.slice() } : operation,
      );
    } else if (operation.kind === "copy" && scheduler.isFirstUpload(operation) && scheduler.control.idle) {
      // Written at once, it needs no second copy of the bytes, and does not hold the stream back.
      this.#beginWork();
      scheduler.control.#enqueue(operation);
    } else this.#enqueue(operation);
  }

  /** Queues operations that their owner keeps unchanged, as a graph does. Host memory is read when they run. */
  replay(operations: readonly Operation[]): void {
    this.#beginWork();
    for (const operation of operations) this.#push(operation, false);
  }

  /** Holds back later work until the marker is done. */
  waitFor(marker: Marker): void {
    this.#beginWork();
    this.#follow(marker);
  }

  /** Runs bookkeeping after the work so far, which may be at once, and before later work. */
  call(action: () => void): void {
    this.#beginWork();
    this.#lane.push({ kind: "call", action });
  }

  /** The point after this stream's work so far. */
  mark(): Marker {
    return this.#lane.mark();
  }

  /** The point that new work would start from, which also follows the streams that this one waits for. */
  markAsWork(): Marker {
    this.#beginWork();
    return this.mark();
  }

  /** What `hipStreamSynchronize` waits for. */
  outstanding(): Marker[] {
    const markers = [this.mark()];
    for (const stream of this.#ahead) markers.push(stream.mark());
    return markers;
  }

  /** Queued work still runs. */
  destroy(): void {
    this.capture?.abandon();
    void this.scheduler.after([this.mark()], () => {
      this.scheduler.forget(this);
      this.scheduler.nullStreams[this.ordinal].#ahead.delete(this);
      this.#lane.destroy();
    });
  }

  abandon(): void {
    this.#lane.abandon();
  }

  #enqueue(operation: Operation): void {
    this.#beginWork();
    this.#push(operation, true);
  }

  #push(operation: Operation, borrowed: boolean): void {
    switch (operation.kind) {
      case "recordEvent":
        this.#record(operation.event);
        break;
      case "waitEvent":
        if (operation.event.record) this.#waitForRecord(operation.event.record);
        break;
      case "waitValue":
        this.#lane.push({ ...operation, at: physicalPlace(operation.at, 0, "readers").place as DevicePlace });
        break;
      case "copy":
      case "fill":
        if (isVirtual(operation.to) || (operation.kind === "copy" && isVirtual(operation.from))) {
          for (const piece of physicalPieces(operation)) this.#lane.push(piece, borrowed);
        } else this.#lane.push(operation, borrowed);
        break;
      case "launch":
      case "host":
        this.#lane.push(operation, borrowed);
    }
  }

  #record(event: Event): void {
    const time = event.timed ? { milliseconds: 0 } : undefined;
    if (time) this.#lane.push({ kind: "timestamp", into: time });
    event.record = { marker: this.mark(), position: this.position, time };
  }

  #waitForRecord({ marker, position }: EventRecord): void {
    if (!this.follows(position)) this.#followed.set(position.stream, position.version);
    this.#follow(marker);
  }

  #follow(marker: Marker): void {
    if (!marker.done) this.#lane.push({ kind: "wait", marker });
  }

  /** Adds the waits that HIP implies, and lets others know that there is new work here. */
  #beginWork(): void {
    const { scheduler } = this;
    const { control } = scheduler;
    if (this.#seenControlVersion !== control.#version && this !== control) {
      this.#seenControlVersion = control.#version;
      this.#follow(control.mark());
    }
    if (this.role === "blocking") {
      const nullStream = scheduler.nullStreams[this.ordinal];
      nullStream.#ahead.add(this);
      if (this.#seenNullVersion !== nullStream.#version) {
        this.#seenNullVersion = nullStream.#version;
        this.#follow(nullStream.mark());
      }
    } else if (this.#ahead.size > 0) {
      for (const stream of this.#ahead) this.#follow(stream.mark());
      this.#ahead.clear();
    }
    this.#version++;
    scheduler.noteWork(this);
  }
}
