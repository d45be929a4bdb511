/** What the queues and modules of one simulator have in common, and the main thread's upkeep of it. */
import { HipError } from "@hipts/core";
import type { DeviceHost } from "@hipts/runtime";
import { AddressTable } from "./address-table.ts";
import { Arena, Scratch } from "./arena.ts";
import { CopyingWorker } from "./copying-worker.ts";
import { CONTROL, MAX_QUEUES } from "./layout.ts";
import { createWasmMemory, Memory } from "./memory.ts";
import type { Report } from "./messages.ts";
import type { Code } from "./module.ts";
import { canShareMemory, clearInterval, coreCount, setInterval } from "./platform.ts";
import { SharedWorkers } from "./shared-workers.ts";
import type { WorkerEvents, Workers } from "./workers.ts";

const UPKEEP_MILLISECONDS = 10;

/** A queue, as the machine sees it. */
export interface MachineQueue {
  readonly ordinal: number;
  take(report: Report): void;
  /** Resolves the waits that are over. */
  settle(): void;
  /** Whether the last `settle` left nothing to do, and nothing has come since. */
  isIdle(): boolean;
  /** Nothing is queued anywhere. */
  rest(): void;
}

export class Machine {
  readonly sharesMemory = canShareMemory();
  readonly memory = new Memory(createWasmMemory(this.sharesMemory));
  readonly arena: Arena;
  readonly workers: Workers;
  readonly table: AddressTable;
  /** One slot for each worker, for blocks that run to their end. */
  readonly scratch: Scratch;
  readonly codes = new Map<number, Code>();
  codeCount = 0;
  /** Nothing runs any more: the machine is closed, or a worker has died. */
  stopped = false;
  /** Aborted when the machine stops. */
  readonly lifetime = new AbortController();
  #death: string | undefined;
  /** By slot. */
  readonly #queues: MachineQueue[] = [];
  readonly #spareSlots: number[] = [];
  readonly #busy = new Set<MachineQueue>();
  /** Runs while there is work, which is also what keeps Node alive. */
  #upkeep: ReturnType<typeof setInterval> | undefined;

  constructor(
    readonly host: DeviceHost,
    readonly warpSize: 32 | 64,
  ) {
    const events: WorkerEvents = {
      report: (report) => {
        if (!this.stopped) this.#queues[report.slot].take(report);
      },
      progress: () => this.#settle(),
      died: (reason) => this.#die(reason),
    };
    this.workers = this.sharesMemory
      ? new SharedWorkers(this.memory, coreCount(), events)
      : new CopyingWorker(this.memory, events);
    this.arena = new Arena(this.memory, host);
    this.table = new AddressTable(this.memory, this.arena, this.workers);
    this.scratch = new Scratch(this.arena);
  }

  takeSlot(queue: MachineQueue): number {
    const slot = this.#spareSlots.pop() ?? this.#queues.length;
    if (slot === MAX_QUEUES) {
      throw new HipError("hipErrorOutOfMemory", {
        detail: `the simulator has room for ${MAX_QUEUES} streams`,
        hint: "Destroy the streams that are no longer needed.",
      });
    }
    this.#queues[slot] = queue;
    Atomics.store(this.memory.control, CONTROL.queues, this.#queues.length);
    this.workers.publish(4 * CONTROL.queues, 4);
    return slot;
  }

  releaseSlot(slot: number, queue: MachineQueue): void {
    this.#spareSlots.push(slot);
    this.#busy.delete(queue);
  }

  /** The queue has work, and gets `settle` calls until it gets `rest`. */
  watch(queue: MachineQueue): void {
    this.#busy.add(queue);
    this.#upkeep ??= setInterval(() => this.#keepUp(), UPKEEP_MILLISECONDS);
  }

  /** Says, as a fault, why work is being dropped. */
  reportDeath(ordinal: number): void {
    if (this.#death) this.host.fault({ cause: { kind: "other", message: this.#death }, ordinal });
  }

  whyStopped(): HipError {
    if (this.#death) return new HipError("hipErrorLaunchFailure", { detail: this.#death });
    return new HipError("hipErrorDeinitialized", { detail: "the gpu was closed before the work finished" });
  }

  async close(): Promise<void> {
    if (!this.stopped) this.workers.deliverReports();
    this.stopped = true;
    this.lifetime.abort();
    this.#settle();
    this.#stopUpkeep();
    await this.workers.close();
  }

  #settle(): void {
    for (const queue of this.#busy) queue.settle();
  }

  #keepUp(): void {
    this.#settle();
    if (![...this.#busy].every((queue) => queue.isIdle())) {
      this.workers.scale();
      return;
    }
    for (const queue of this.#busy) queue.rest();
    this.scratch.trim();
    this.#stopUpkeep();
  }

  #stopUpkeep(): void {
    this.#busy.clear();
    clearInterval(this.#upkeep);
    this.#upkeep = undefined;
  }

  #die(reason: string): void {
    if (this.stopped) return;
    this.#death = `a worker of the simulator died (${reason}), so this gpu can run nothing more`;
    for (const ordinal of new Set(this.#queues.map((queue) => queue.ordinal))) this.reportDeath(ordinal);
    void this.close();
  }
}
