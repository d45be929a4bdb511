import type { Device } from "../device.ts";
import type { Faults } from "../faults.ts";
import { nextAllocationId } from "../memory/allocation.ts";
import type { Mirrors } from "../memory/mirrors.ts";
import type { CaptureRules } from "./capture-hooks.ts";
import { allDone, Channel, type Marker } from "./marker.ts";
import { type CopyOperation, isHostPlace } from "./operations.ts";
import { Stream } from "./stream.ts";

interface Deferred {
  readonly markers: readonly Marker[];
  readonly action: () => void;
}

/** What all streams share. */
export class Scheduler {
  readonly nullStreams: readonly Stream[];
  /** The runtime's own stream, for changes that all later work must see. Every stream waits for it. */
  readonly control: Stream = new Stream(this, 0, "nonBlocking");
  captures: CaptureRules | undefined = undefined;
  closed = false;

  /** Every stream that is not idle, and some that are. */
  readonly #active = new Set<Stream>();
  readonly #deferred = new Set<Deferred>();
  readonly #sharedChannels: Channel[] = [];
  #firstUnusedId = 0;

  constructor(
    readonly device: Device,
    readonly faults: Faults,
    readonly mirrors: Mirrors,
  ) {
    this.nullStreams = Array.from(
      { length: device.info.count },
      (_, ordinal) => new Stream(this, ordinal, "null"),
    );
  }

  openChannel(ordinal: number): Channel {
    if (!this.device.info.serial) return new Channel(this.device.createQueue(ordinal));
    this.#sharedChannels[ordinal] ??= new Channel(this.device.createQueue(ordinal));
    return this.#sharedChannels[ordinal];
  }

  noteWork(stream: Stream): void {
    this.#active.add(stream);
    this.#firstUnusedId = nextAllocationId();
  }

  /** Whether this uploads to device memory that was allocated after all work so far, which none can be using. */
  isFirstUpload({ to, from }: CopyOperation): boolean {
    if (isHostPlace(to) || !isHostPlace(from) || from.registered) return false;
    return to.memory.kind === "device" && to.memory.id >= this.#firstUnusedId;
  }

  forget(stream: Stream): void {
    this.#active.delete(stream);
  }

  /** The ends of all unfinished work, on one device or on all. */
  outstanding(ordinal?: number): Marker[] {
    const markers: Marker[] = [];
    for (const stream of this.#active) {
      if (stream.idle) this.#active.delete(stream);
      else if (ordinal === undefined || stream.ordinal === ordinal || stream === this.control) {
        markers.push(stream.mark());
      }
    }
    return markers;
  }

  /** Runs `action` once the markers are done: at once if they are, and never if the runtime closes first. */
  after(markers: readonly Marker[], action: () => void): Promise<void> | undefined {
    if (allDone(markers)) return void action();
    const deferred = { markers, action };
    this.#deferred.add(deferred);
    return Promise.all(markers.map((marker) => marker.wait())).then(() => this.#settle(deferred));
  }

  /** Runs the deferred actions whose time has come, without waiting for the event loop to tell us so. */
  collect(): void {
    for (const deferred of this.#deferred) if (allDone(deferred.markers)) this.#settle(deferred);
  }

  /** Runs `action` after all work so far and before all later work, on every device. */
  betweenAllWork(action: () => void): Marker {
    for (const marker of this.outstanding()) this.control.waitFor(marker);
    this.control.call(action);
    return this.control.mark();
  }

  close(): void {
    this.closed = true;
    this.#deferred.clear();
    for (const stream of this.#active) stream.abandon();
  }

  #settle(deferred: Deferred): void {
    if (this.#deferred.delete(deferred)) deferred.action();
  }
}
