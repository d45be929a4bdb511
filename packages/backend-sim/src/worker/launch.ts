import { LAUNCH, SCRATCH } from "../kernel-abi.ts";
import { GRID_STATE_BYTES, LAUNCH_COMMAND, QUEUE, queueWord } from "../layout.ts";
import type { Context, Job, Pace } from "./context.ts";
import { explainThrow, type Kernel } from "./kernel.ts";

/** A launch, whose pieces are its blocks. */
export class LaunchJob implements Job {
  readonly pieces: number;
  readonly pace: Pace;
  readonly suspends: boolean;
  readonly ownScratch: number;
  readonly #record: number;
  readonly #gridX: number;
  readonly #gridY: number;
  #printOrder = 0;

  constructor(
    private readonly context: Context,
    private readonly kernel: Kernel,
    private readonly slot: number,
    private readonly command: number,
  ) {
    const { words } = context.memory;
    const record = command + LAUNCH_COMMAND.record;
    this.#record = 4 * record;
    this.#gridX = words[record + LAUNCH.gridX / 4];
    this.#gridY = words[record + LAUNCH.gridY / 4];
    this.pieces = this.#gridX * this.#gridY * words[record + LAUNCH.gridZ / 4];
    this.suspends = kernel.suspends;
    this.pace = kernel;
    this.ownScratch = this.#scratchAt(context.index);
  }

  /** Runs once, before any block. */
  prepare(): void {
    const { words, bytes } = this.context.memory;
    const gridState = words[(this.#record + LAUNCH.gridState) / 4];
    if (gridState !== 0) bytes.fill(0, gridState, gridState + GRID_STATE_BYTES);
  }

  run(first: number, count: number): void {
    this.start(first, count, this.ownScratch);
  }

  /** Returns false if a block is suspended. */
  start(first: number, count: number, scratch: number): boolean {
    const { kernel } = this;
    kernel.printer = this;
    // Blocks that can wait for each other print in the order that they bring about.
    this.#printOrder = this.suspends ? 0 : first;
    const row = Math.floor(first / this.#gridX);
    const z = Math.floor(row / this.#gridY);
    try {
      const x = first - row * this.#gridX;
      return kernel.exports.run(this.#record, scratch, x, row - z * this.#gridY, z, count) === count;
    } catch (error) {
      return this.#fail(error, scratch);
    } finally {
      kernel.flushOutput();
    }
  }

  /** Returns false if the block is still suspended. */
  resume(scratch: number): boolean {
    const { kernel } = this;
    kernel.printer = this;
    try {
      return kernel.exports.resume(this.#record, scratch) === 1;
    } catch (error) {
      return this.#fail(error, scratch);
    } finally {
      kernel.flushOutput();
    }
  }

  print(text: string): void {
    const { context, slot } = this;
    const command = Atomics.load(context.memory.control, queueWord(slot) + QUEUE.completed);
    context.report({ slot, command, block: this.#printOrder, text });
  }

  /** Scratch for one more resident block, if the launch has any left. */
  takeScratch(): number | undefined {
    const { control, words } = this.context.memory;
    const next = queueWord(this.slot) + QUEUE.nextScratchSlot;
    const slots = words[this.command + LAUNCH_COMMAND.scratchSlots];
    if (Atomics.load(control, next) >= slots) return undefined;
    const index = Atomics.add(control, next, 1);
    return index < slots ? this.#scratchAt(index) : undefined;
  }

  #scratchAt(index: number): number {
    const { words } = this.context.memory;
    return (
      words[this.command + LAUNCH_COMMAND.scratch] +
      index * words[this.command + LAUNCH_COMMAND.scratchStride]
    );
  }

  #fail(error: unknown, scratch: number): true {
    const { context, slot } = this;
    const { control, words } = context.memory;
    if (Atomics.exchange(control, queueWord(slot) + QUEUE.faulted, 1) !== 0) return true;
    const field = (offset: number): number => words[(scratch + offset) / 4];
    context.report({
      ...explainThrow(error),
      slot,
      codeId: words[this.command + LAUNCH_COMMAND.codeId],
      block: [field(SCRATCH.blockX), field(SCRATCH.blockY), field(SCRATCH.blockZ)],
    });
    return true;
  }
}
