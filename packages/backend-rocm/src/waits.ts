/** A wait is an event recorded at the call. It is polled briefly, and then waited for on another thread. */
import { HipError, hipError_t, hipEventDisableTiming, hipStreamPerThread } from "@hipts/core";
import { check } from "./errors.ts";
import { callNow, callOnThread } from "./native/library.ts";
import type { Session } from "./session.ts";

/** How long a wait polls before it returns. */
const POLL_MILLISECONDS = 0.05;
/** How long it then polls between turns of the event loop. Hearing from a thread takes up to 0.2 ms. */
const TURN_TAKING_MILLISECONDS = 10;

export interface Fence {
  readonly device: number;
  readonly event: number;
  readonly native: number;
}

export class Waits {
  /** The device of each event, the user's too. */
  readonly events = new Map<number, number>();
  /** What a host function threw, which the user's next wait reports. */
  failure: unknown;
  readonly #spare: Fence[][] = [];
  /** Each stream's latest wait. The next follows it, so that a stream needs one thread at most. */
  readonly #latest = new Map<string, Promise<unknown>>();
  /** The device of the work that destroyed streams have left. */
  readonly #orphans = new Map<Promise<void>, number>();
  readonly #threads = new Set<Promise<unknown>>();
  readonly #rejections = new Set<(error: HipError) => void>();

  constructor(private readonly session: Session) {}

  record(stream: number): Fence {
    const { session } = this;
    const device = session.deviceOf(stream);
    const fence = this.#spare[device]?.pop() ?? this.#createFence(device);
    session.activate(device);
    check(
      callNow([
        session.binding.addressFor("hipEventRecord"),
        fence.native,
        session.handles.native("hipStream_t", stream),
      ]),
    );
    return fence;
  }

  /** Gives the fence back once it has passed. Throws if a kernel has faulted. */
  hasPassed(fence: Fence): boolean {
    const passed = this.#isDone("hipEventQuery", fence.native);
    if (passed) this.#spare[fence.device].push(fence);
    return passed;
  }

  /** Returns no promise if the work ends while it is polled. */
  forStream(stream: number, poll = POLL_MILLISECONDS): Promise<void> | undefined {
    const fence = this.record(stream);
    const key = `${fence.device} ${stream}`;
    const earlier = this.#latest.get(key);
    // Only a real wait makes the vendor pass on what kernels printed.
    if (!earlier && !this.session.modules.mayPrint) {
      const deadline = performance.now() + poll;
      do {
        if (this.hasPassed(fence)) return void this.settle();
      } while (performance.now() < deadline);
    }
    const wait = this.track(this.#waitOnThread(fence, earlier));
    this.#latest.set(key, wait);
    return wait.finally(() => this.#latest.get(key) === wait && this.#latest.delete(key));
  }

  async forDevice(device: number, poll?: number): Promise<void> {
    const { session } = this;
    const streams = this.#streamsOf(device);
    // An event on an idle null stream would tie the blocking streams to each other.
    const awaited = streams.length > 1 && !session.modules.mayPrint ? this.#busyStreams(device) : streams;
    const waits = session.onDevice(device, () => awaited.map((stream) => this.forStream(stream, poll)));
    for (const [orphan, owner] of this.#orphans) if (owner === device) waits.push(orphan);
    if (waits.some(Boolean)) await Promise.all(waits);
    this.settle();
  }

  isIdle(device: number): boolean {
    return ![...this.#orphans.values()].includes(device) && this.#busyStreams(device).length === 0;
  }

  /** Keeps account of the work of a stream that is about to be destroyed. */
  outlive(stream: number): void {
    const device = this.session.deviceOf(stream);
    if (
      callNow([
        this.session.binding.addressFor("hipStreamQuery"),
        this.session.handles.native("hipStream_t", stream),
      ]) !== hipError_t.hipErrorNotReady
    )
      return;
    const orphan = this.forStream(stream, 0);
    if (!orphan) return;
    this.#orphans.set(orphan, device);
    // A fault is reported again by the next wait.
    orphan.catch(() => {}).then(() => this.#orphans.delete(orphan));
  }

  /** Makes visible what finished work has produced. */
  settle(): void {
    this.session.staging.settle();
    this.session.modules.flushOutput();
  }

  track<Result>(work: Promise<Result>): Promise<Result> {
    const ended: Promise<unknown> = work.catch(() => {}).then(() => this.#threads.delete(ended));
    this.#threads.add(ended);
    return work;
  }

  async threads(): Promise<void> {
    while (this.#threads.size > 0) await Promise.all(this.#threads);
  }

  /** A wait of the user's. It rejects if a host function has thrown, and at once if the gpu is closed. */
  report(wait: Promise<void> | undefined): Promise<void> | undefined {
    if (!wait) return void this.#throwFailure();
    return new Promise((resolve, reject) => {
      this.#rejections.add(reject);
      wait
        .then(() => this.#throwFailure())
        .then(resolve, reject)
        .then(() => this.#rejections.delete(reject));
    });
  }

  abandon(): void {
    for (const reject of this.#rejections)
      reject(new HipError("hipErrorDeinitialized", { detail: "the gpu was closed" }));
  }

  /** Forgets a device's events, and returns them. */
  reset(device: number): number[] {
    this.#spare[device] = [];
    const events = [...this.events].filter(([, owner]) => owner === device).map(([event]) => event);
    for (const event of events) this.events.delete(event);
    return events;
  }

  #throwFailure(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure !== undefined) throw failure;
  }

  #createFence(device: number): Fence {
    const { session } = this;
    const event = session.onDevice(device, () =>
      session.direct.hipEventCreateWithFlags(hipEventDisableTiming),
    );
    this.events.set(event, device);
    this.#spare[device] ??= [];
    return { device, event, native: session.handles.native("hipEvent_t", event) };
  }

  #isDone(query: "hipEventQuery" | "hipStreamQuery", native: number): boolean {
    const status = this.session.captures.aside(() =>
      callNow([this.session.binding.addressFor(query), native]),
    );
    if (status === hipError_t.hipErrorNotReady) return false;
    check(status);
    return true;
  }

  #streamsOf(device: number): number[] {
    const { streams, captures } = this.session;
    const all = captures.open.size > 0 ? [] : [0];
    if (this.session.handles.usesPerThreadStream) all.push(hipStreamPerThread);
    for (const [stream, owner] of streams) if (owner === device) all.push(stream);
    return all.filter((stream) => !captures.includes(stream));
  }

  #busyStreams(device: number): number[] {
    const streams = this.#streamsOf(device);
    this.session.activate(device);
    return streams.filter(
      (stream) => !this.#isDone("hipStreamQuery", this.session.handles.native("hipStream_t", stream)),
    );
  }

  async #waitOnThread(fence: Fence, earlier: Promise<unknown> | undefined): Promise<void> {
    const { session } = this;
    if (earlier) {
      await earlier;
      if (!session.modules.mayPrint && this.hasPassed(fence)) return this.settle();
    }
    const deadline = performance.now() + TURN_TAKING_MILLISECONDS;
    let passed = false;
    while (!passed && !session.modules.mayPrint && performance.now() < deadline) {
      await new Promise(setImmediate);
      passed = this.hasPassed(fence);
    }
    if (!passed) {
      const wait = [session.binding.addressFor("hipEventSynchronize"), fence.native] as const;
      check(await callOnThread(...session.preparation(fence.device), wait));
      this.#spare[fence.device].push(fence);
    }
    this.settle();
  }
}
