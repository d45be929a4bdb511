/**
 * Feeds one stream's work to its device queue, in order. Work goes straight through until a step has to wait
 * on the host: for another stream, a host function, a kernel's translation, or the queue to drain before host
 * memory is touched. Later steps then collect in a backlog until that is over.
 */
import { HipError } from "@hipts/core";
import { UnsupportedError } from "@hipts/kernel-ir";
import type { Timestamp } from "../device.ts";
import { type Channel, Marker } from "./marker.ts";
import {
  type CopyOperation,
  type EventOperation,
  type HostOperation,
  isHostPlace,
  type LaunchOperation,
  type Operation,
  type WaitValueOperation,
} from "./operations.ts";
import { forEachRun, withSourceTaken } from "./pieces.ts";
import type { Scheduler } from "./scheduler.ts";

/** Places in a step are never virtual. */
export type Step =
  | Exclude<Operation, EventOperation>
  | { readonly kind: "wait" | "mark"; readonly marker: Marker }
  | { readonly kind: "timestamp"; readonly into: Timestamp }
  /** The runtime's own bookkeeping. Unlike a host function, it runs at once if the stream is idle. */
  | { readonly kind: "call"; readonly action: () => void };

type Blocked = Promise<unknown> | undefined;

const POLL_MILLISECONDS = 1;

export class Lane {
  #channel: Channel | undefined;
  /** The count of the channel's commands that this lane's work so far depends on. */
  #position = 0;
  /** Undefined while nothing is held back. Steps before `#next` have run. */
  #backlog: Step[] | undefined;
  #next = 0;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly ordinal: number,
  ) {}

  get idle(): boolean {
    return !this.#backlog && this.#drained;
  }

  /** With `borrowed`, the caller may change a launch's arguments or a copy's source once this returns. */
  push(step: Step, borrowed = false): void {
    if (this.#backlog) {
      this.#backlog.push(borrowed ? withInputsTaken(step) : step);
      return;
    }
    const blocked = this.#run(step, borrowed);
    if (blocked) void this.#holdBack(blocked);
  }

  mark(): Marker {
    const marker = new Marker();
    if (!this.#backlog) return marker.place(this.#channel, this.#position);
    this.#backlog.push({ kind: "mark", marker });
    return marker;
  }

  /** The lane is idle and takes no more work. */
  destroy(): void {
    if (!this.scheduler.device.info.serial) this.#channel?.destroy();
  }

  /** Drops the backlog, and lets everyone who waits for part of it go on. */
  abandon(): void {
    for (const step of this.#backlog?.splice(this.#next) ?? []) {
      if (step.kind === "mark") step.marker.place(undefined, 0);
    }
  }

  get #drained(): boolean {
    return this.#channel?.hasFinished(this.#position) ?? true;
  }

  #open(): Channel {
    this.#channel ??= this.scheduler.openChannel(this.ordinal);
    return this.#channel;
  }

  #counted(channel: Channel): undefined {
    this.#position = ++channel.commands;
  }

  async #holdBack(first: Blocked): Promise<void> {
    const backlog: Step[] = [];
    this.#backlog = backlog;
    let blocked = first;
    while (blocked || this.#next < backlog.length) {
      try {
        const pending = blocked ?? this.#run(backlog[this.#next++], false);
        blocked = undefined;
        if (pending) await pending;
      } catch (error) {
        this.scheduler.faults.add(error);
      }
      if (this.#next * 2 > backlog.length) {
        backlog.splice(0, this.#next);
        this.#next = 0;
      }
    }
    this.#backlog = undefined;
    this.#next = 0;
  }

  #run(step: Step, borrowed: boolean): Blocked {
    switch (step.kind) {
      case "launch":
        return this.#launch(step);
      case "copy":
        return this.#copy(step, borrowed);
      case "fill": {
        const channel = this.#open();
        this.scheduler.mirrors.exchange();
        channel.queue.fill(step.to, step.extent, step.value, step.elementBytes);
        return this.#counted(channel);
      }
      case "timestamp": {
        const channel = this.#open();
        channel.queue.timestamp(step.into);
        return this.#counted(channel);
      }
      case "wait":
        return this.#follow(step.marker);
      case "mark":
        return void step.marker.place(this.#channel, this.#position);
      case "call":
        return this.#drained ? void step.action() : this.#drain().then((open) => open && step.action());
      case "host":
        return this.#callHost(step);
      case "waitValue":
        return this.#pollValue(step);
    }
  }

  #launch(launch: LaunchOperation): Blocked {
    const channel = this.#open();
    this.scheduler.mirrors.exchange();
    try {
      const translating = channel.queue.launch(launch);
      if (!translating) return this.#counted(channel);
      const kept = withInputsTaken(launch);
      return translating.then(
        () => (this.scheduler.closed ? undefined : this.#run(kept, false)),
        (error) => Promise.reject(launchError(launch, error)),
      );
    } catch (error) {
      throw launchError(launch, error);
    }
  }

  #follow(marker: Marker): Blocked {
    const count = marker.countOn(this.scheduler.device.info.serial ? this.#open() : this.#channel);
    if (count === undefined) return marker.wait();
    this.#position = Math.max(this.#position, count);
    return undefined;
  }

  #copy(copy: CopyOperation, borrowed: boolean): Blocked {
    const { to, from } = copy;
    if (!isHostPlace(to) && !isHostPlace(from)) {
      const channel = this.#open();
      this.scheduler.mirrors.exchange();
      channel.queue.copy(to, from, copy.extent);
      return this.#counted(channel);
    }
    // A serial queue orders its own reads and writes, but not what the host does with its own memory.
    const hostOnly = isHostPlace(from) && (isHostPlace(to) || from.registered);
    if (this.#drained || (this.scheduler.device.info.serial && !hostOnly)) return this.#copyOnHost(copy);
    const kept = borrowed ? withSourceTaken(copy) : copy;
    return this.#drain().then((open) => (open ? this.#copyOnHost(kept) : undefined));
  }

  #copyOnHost({ to, from, extent }: CopyOperation): Blocked {
    const { queue } = this.#open();
    const reads: Promise<void>[] = [];
    this.scheduler.mirrors.exchange();
    forEachRun(extent, to, from, (toOffset, fromOffset, size) => {
      if (isHostPlace(from)) {
        const source = from.bytes.subarray(fromOffset, fromOffset + size);
        if (isHostPlace(to)) to.bytes.set(source, toOffset);
        else queue.write(to.address + toOffset, source);
      } else if (isHostPlace(to)) {
        const read = queue.read(from.address + fromOffset, to.bytes.subarray(toOffset, toOffset + size));
        if (read) reads.push(read);
      }
    });
    return reads.length > 0 ? Promise.all(reads) : undefined;
  }

  /** Resolves to false if the runtime has closed meanwhile. */
  async #drain(): Promise<boolean> {
    await (this.#drained ? undefined : this.#channel?.queue.wait(this.#position));
    return !this.scheduler.closed;
  }

  async #callHost({ callback, userData }: HostOperation): Promise<void> {
    if (!(await this.#drain())) return;
    this.scheduler.mirrors.exchange();
    try {
      await callback(userData);
    } catch (cause) {
      throw new HipError("hipErrorLaunchFailure", { detail: `a host function threw ${cause}`, cause });
    }
  }

  async #pollValue({ at, bytes, test }: WaitValueOperation): Promise<void> {
    const value = new BigUint64Array(1);
    while (await this.#drain()) {
      this.scheduler.mirrors.exchange();
      await this.#open().queue.read(at.address, new Uint8Array(value.buffer, 0, bytes));
      if (test(value[0])) return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }
}

function withInputsTaken(step: Step): Step {
  if (step.kind === "launch") return { ...step, args: step.args.slice() };
  return step.kind === "copy" ? withSourceTaken(step) : step;
}

function launchError(launch: LaunchOperation, cause: unknown): unknown {
  if (!(cause instanceof UnsupportedError)) return cause;
  const { file, line } = cause.where;
  const detail = `kernel ${launch.function.signature.name} cannot run here: ${file}:${line}: ${cause.message}`;
  return new HipError("hipErrorNotSupported", { detail, cause });
}
