/**
 * Drains the queues, with no lock and no help from the main thread.
 *
 * A queue's state word says who works on its first command. The worker that finds it 0 holds the queue and opens
 * the command. While the command has unclaimed pieces, any worker can join it and leave it again. The last to
 * leave once all are claimed completes the command, and holds the queue for the next.
 */
import { COMMAND, COMMAND_KIND, CONTROL, QUEUE, queueWord, TIMESTAMP_COMMAND } from "../layout.ts";
import { Claims, JOINABLE } from "./claims.ts";
import type { Context, Job } from "./context.ts";
import { KernelCache } from "./kernel.ts";
import { LaunchJob } from "./launch.ts";
import { ResidentBlocks } from "./resident-blocks.ts";
import { TransferJob } from "./transfer.ts";

const HELD = 2;
const PARTICIPANT = 4;
/** How long a worker stays with one queue before it looks at the others. */
const SLICE_MILLISECONDS = 1;

export class Scheduler {
  readonly #kernels: KernelCache;
  /** By queue slot: launches that this worker cannot leave, because it has suspended blocks of theirs. */
  readonly #residents = new Map<number, ResidentBlocks>();

  constructor(private readonly context: Context) {
    this.#kernels = new KernelCache(context);
  }

  /** Gives each queue a turn. Returns whether any had work for this worker. */
  runRound(): boolean {
    const { memory } = this.context;
    const words = this.#pendingWords();
    let hasWorked = false;
    for (let word = 0; word < words; word++) {
      for (let bits = Atomics.load(memory.control, CONTROL.pending + word); bits !== 0; bits &= bits - 1) {
        hasWorked = this.#visit(32 * word + 31 - Math.clz32(bits & -bits)) || hasWorked;
      }
    }
    if (!hasWorked) this.#kernels.dropUnloaded();
    return hasWorked;
  }

  hasPendingQueue(except = -1): boolean {
    for (let word = this.#pendingWords() - 1; word >= 0; word--) {
      const bits = Atomics.load(this.context.memory.control, CONTROL.pending + word);
      if (word === except >> 5 ? bits & ~(1 << except) : bits) return true;
    }
    return false;
  }

  #pendingWords(): number {
    return (Atomics.load(this.context.memory.control, CONTROL.queues) + 31) >>> 5;
  }

  #visit(slot: number): boolean {
    const { control } = this.context.memory;
    const queue = queueWord(slot);
    const until = this.context.now() + SLICE_MILLISECONDS;
    const resident = this.#residents.get(slot);
    if (resident) {
      if (this.#runResident(slot, resident, until)) this.#advance(slot, until);
      return true;
    }
    for (;;) {
      const state = Atomics.load(control, queue + QUEUE.state);
      if (state !== 0 && !(state & JOINABLE)) return false;
      const wanted = state === 0 ? HELD : state + PARTICIPANT;
      if (Atomics.compareExchange(control, queue + QUEUE.state, state, wanted) !== state) continue;
      // The main thread counts on a spinning worker for each queue that it fills, and this one is now taken.
      if (state === 0 && this.hasPendingQueue(slot)) Atomics.notify(control, CONTROL.signal, 1);
      if (state === 0 || this.#takePart(slot, this.#currentJob(slot), until, false))
        this.#advance(slot, until);
      return true;
    }
  }

  /** Runs the commands of a queue that this worker holds, for as long as it is the one to complete them. */
  #advance(slot: number, until: number): void {
    const { memory } = this.context;
    const { control } = memory;
    const queue = queueWord(slot);
    for (let isFirst = true; ; isFirst = false) {
      const completed = Atomics.load(control, queue + QUEUE.completed);
      if (Atomics.load(control, queue + QUEUE.submitted) === completed && this.#rest(slot, completed)) break;
      if (!isFirst && this.context.now() > until) break;
      memory.catchUp();
      const { words } = memory;
      let command = words[queue + QUEUE.cursor] >>> 2;
      if (words[command + COMMAND.kind] === COMMAND_KIND.jump) {
        words[queue + QUEUE.cursor] = words[command + COMMAND.next];
        command = words[command + COMMAND.next] >>> 2;
      }
      if (words[command + COMMAND.kind] === COMMAND_KIND.timestamp) {
        memory.doubles[(command + TIMESTAMP_COMMAND.milliseconds) / 2] = this.context.now();
        this.#complete(queue);
      } else if (!this.#takePart(slot, this.#open(slot), until, true)) return;
    }
    Atomics.store(control, queue + QUEUE.state, 0);
  }

  /** Marks an empty queue as having no work. Returns false if a command has just come. */
  #rest(slot: number, completed: number): boolean {
    const { control } = this.context.memory;
    const word = CONTROL.pending + (slot >>> 5);
    Atomics.and(control, word, ~(1 << slot));
    if (Atomics.load(control, queueWord(slot) + QUEUE.submitted) === completed) return true;
    Atomics.or(control, word, 1 << slot);
    return false;
  }

  #open(slot: number): Job {
    const { control, longs } = this.context.memory;
    const queue = queueWord(slot);
    const job = this.#currentJob(slot);
    if (job instanceof LaunchJob) job.prepare();
    longs[(queue + QUEUE.nextPiece) / 2] = 0n;
    control[queue + QUEUE.faulted] = 0;
    control[queue + QUEUE.nextScratchSlot] = this.context.workerLimit;
    Atomics.store(control, queue + QUEUE.state, HELD | JOINABLE | PARTICIPANT);
    if (Atomics.load(control, CONTROL.dormant) > 0) Atomics.notify(control, CONTROL.signal);
    return job;
  }

  #currentJob(slot: number): Job {
    const { context } = this;
    context.memory.catchUp();
    const { words } = context.memory;
    const command = words[queueWord(slot) + QUEUE.cursor] >>> 2;
    return words[command + COMMAND.kind] === COMMAND_KIND.launch
      ? new LaunchJob(context, this.#kernels.forLaunch(command), slot, command)
      : new TransferJob(context.memory, command);
  }

  /** Returns whether this worker completed the command, and so holds the queue. */
  #takePart(slot: number, job: Job, until: number, isOpener: boolean): boolean {
    const claims = new Claims(this.context, queueWord(slot), job, isOpener);
    if (job instanceof LaunchJob && job.suspends) {
      const resident = new ResidentBlocks(this.context, job, claims);
      this.#residents.set(slot, resident);
      return this.#runResident(slot, resident, until);
    }
    claims.runBatches(until);
    return this.#leave(slot);
  }

  #runResident(slot: number, resident: ResidentBlocks, until: number): boolean {
    if (resident.runRound(until)) return false;
    this.#residents.delete(slot);
    return this.#leave(slot);
  }

  #leave(slot: number): boolean {
    const queue = queueWord(slot);
    const isLast =
      Atomics.sub(this.context.memory.control, queue + QUEUE.state, PARTICIPANT) === (HELD | PARTICIPANT);
    if (isLast) this.#complete(queue);
    return isLast;
  }

  #complete(queue: number): void {
    const { control, words } = this.context.memory;
    words[queue + QUEUE.cursor] = words[(words[queue + QUEUE.cursor] >>> 2) + COMMAND.next];
    control[queue + QUEUE.wide] = 0;
    const completed = (Atomics.add(control, queue + QUEUE.completed, 1) + 1) | 0;
    if (Atomics.load(control, queue + QUEUE.wakeAt) === completed) this.context.wakeMainThread();
  }
}
