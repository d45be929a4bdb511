/**
 * A queue's commands, in chunks of memory that jumps link. There is no limit, because the main thread must never
 * wait for room.
 */
import { alignUp, CHUNK_BYTES } from "./arena.ts";
import { COMMAND, COMMAND_KIND, LINE_BYTES, QUEUE, queueWord } from "./layout.ts";
import type { Machine } from "./machine.ts";

export class CommandStream {
  /** How many commands have been submitted. */
  count = 0;
  readonly #queue: number;
  /** What the slot's counts were when this queue got it. */
  readonly #base: number;
  #chunk = 0;
  #cursor = 0;
  #end = 0;
  /** Each can go once `count` commands have finished. */
  readonly #full: { readonly address: number; readonly count: number }[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly slot: number,
  ) {
    this.#queue = queueWord(slot);
    this.#base = Atomics.load(machine.memory.control, this.#queue + QUEUE.completed);
  }

  /** Whether `begin` will need a new chunk. */
  isFull(bytes: number): boolean {
    return this.#cursor + bytes + 2 * LINE_BYTES > this.#end;
  }

  /** Returns the first word of a new command. It may grow the memory. */
  begin(kind: number, bytes: number): number {
    if (this.isFull(bytes)) this.#startChunk(bytes);
    const { words } = this.machine.memory;
    const command = this.#cursor >>> 2;
    words[command + COMMAND.kind] = kind;
    words[command + COMMAND.next] = this.#cursor + alignUp(bytes, LINE_BYTES);
    return command;
  }

  submit(): void {
    const { memory, workers } = this.machine;
    const command = this.#cursor;
    this.#cursor = memory.words[(command >>> 2) + COMMAND.next];
    workers.publish(command, this.#cursor - command);
    workers.submit(this.slot, this.slotCount(++this.count), command);
  }

  completed(): number {
    const completed = Atomics.load(this.machine.memory.control, this.#queue + QUEUE.completed);
    return this.count - ((this.#base + this.count - completed) | 0);
  }

  /** What the slot's counts are after `count` commands of this queue. */
  slotCount(count: number): number {
    return (this.#base + count) | 0;
  }

  isWide(): boolean {
    return Atomics.load(this.machine.memory.control, this.#queue + QUEUE.wide) !== 0;
  }

  /** The caller must look at `completed` afterwards, since the workers may be past `count` already. */
  wakeAt(count: number): void {
    Atomics.store(this.machine.memory.control, this.#queue + QUEUE.wakeAt, this.slotCount(count));
  }

  /** Gives back the chunks that the first `finished` commands have left behind. */
  recycle(finished: number): void {
    let spent = 0;
    while (spent < this.#full.length && this.#full[spent].count <= finished) spent++;
    for (const { address } of this.#full.splice(0, spent)) this.machine.arena.returnChunk(address);
  }

  /** Every command has finished. */
  release(): void {
    this.recycle(Number.POSITIVE_INFINITY);
    if (this.#chunk !== 0) this.machine.arena.returnChunk(this.#chunk);
    this.#chunk = this.#cursor = this.#end = 0;
  }

  #startChunk(commandBytes: number): void {
    const { arena, memory, workers } = this.machine;
    const bytes = Math.max(CHUNK_BYTES, commandBytes + 2 * LINE_BYTES);
    const chunk = arena.takeChunk(bytes);
    if (this.#chunk === 0) {
      memory.words[this.#queue + QUEUE.cursor] = chunk;
      workers.publish(4 * (this.#queue + QUEUE.cursor), 4);
    } else {
      memory.words[(this.#cursor >>> 2) + COMMAND.kind] = COMMAND_KIND.jump;
      memory.words[(this.#cursor >>> 2) + COMMAND.next] = chunk;
      workers.publish(this.#cursor, LINE_BYTES);
      // The jump is read on the way to the next command.
      this.#full.push({ address: this.#chunk, count: this.count + 1 });
    }
    this.#chunk = this.#cursor = chunk;
    this.#end = chunk + bytes;
  }
}
