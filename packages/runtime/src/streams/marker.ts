import type { Queue } from "../device.ts";

/** A device queue, and a count of the commands that it has been given. */
export class Channel {
  commands = 0;
  #finished = 0;

  constructor(readonly queue: Queue) {}

  hasFinished(count: number): boolean {
    if (count > this.#finished) this.#finished = this.queue.finished();
    return count <= this.#finished;
  }

  /** Markers outlive the queue, so they must find their answer without it. */
  destroy(): void {
    this.#finished = this.commands;
    this.queue.destroy();
  }
}

const NOT_QUEUED = -1;

/** A point in a stream. It has no place in the device's queue until the stream stops holding back earlier work. */
export class Marker {
  #channel: Channel | undefined;
  #count = NOT_QUEUED;
  #whenQueued: Promise<void> | undefined;
  #announce: (() => void) | undefined;

  /** A stream that has no channel has had no commands. */
  place(channel: Channel | undefined, count: number): this {
    this.#channel = channel;
    this.#count = count;
    this.#announce?.();
    return this;
  }

  /** The count of commands that this follows on `channel`, if that is where it is. */
  countOn(channel: Channel | undefined): number | undefined {
    return this.#count !== NOT_QUEUED && this.#channel === channel ? this.#count : undefined;
  }

  get done(): boolean {
    return this.#count !== NOT_QUEUED && (this.#channel?.hasFinished(this.#count) ?? true);
  }

  /** Also resolves when the runtime closes. */
  wait(): Promise<void> | undefined {
    if (this.#count !== NOT_QUEUED) return this.done ? undefined : this.#channel?.queue.wait(this.#count);
    this.#whenQueued ??= new Promise<void>((resolve) => {
      this.#announce = resolve;
    });
    return this.#whenQueued.then(() => this.wait());
  }
}

export function allDone(markers: readonly Marker[]): boolean {
  return markers.every((marker) => marker.done);
}
