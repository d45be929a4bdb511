/**
 * Decides where each block of a normalized graph goes, after Ramsey's "Beyond Relooper" (2022).
 *
 * A block with one edge in stands in the place of that edge. A block with several follows a labelled block
 * around the exit of its immediate dominator. Unlike in the paper, a block that a loop exits to follows a
 * labelled block around that loop, so that lanes which leave in different rounds run it together.
 */
import { Dominators } from "./dominators.ts";
import { type IncomingEdge, incomingEdges } from "./edges.ts";
import type { BasicBlock } from "./graph.ts";

export const NO_LOOP = -1;

/** Blocks are indices, and a loop is the index of its header. */
export class Nesting {
  readonly incoming: IncomingEdge[][];
  readonly dominators: Dominators;
  /** The innermost loop around each block. */
  readonly loopOf: Int32Array;
  /** For a block that follows a loop, that loop. */
  readonly follows: Int32Array;
  /** For each block, those that follow its exit and those that follow its loop. Both list the last first. */
  readonly afterExit: number[][];
  readonly afterLoop: number[][];
  /** Whether the block stands in the place of its one forward edge. */
  readonly isInline: Uint8Array;
  /** The size of each block together with all that is placed under it. */
  readonly weight: Uint32Array;
  readonly #outerLoop: Int32Array;

  constructor(blocks: readonly BasicBlock[]) {
    this.incoming = incomingEdges(blocks);
    this.dominators = new Dominators(this.incoming);
    this.loopOf = new Int32Array(blocks.length).fill(NO_LOOP);
    this.#outerLoop = this.loopOf.slice();
    this.follows = this.loopOf.slice();
    this.afterExit = blocks.map(() => []);
    this.afterLoop = blocks.map(() => []);
    this.isInline = new Uint8Array(blocks.length);
    this.weight = Uint32Array.from(blocks, ({ instructions }) => instructions.length + 1);
    for (let block = blocks.length - 1; block > 0; block--) this.#findLoop(block);
    for (let block = blocks.length - 1; block > 0; block--) {
      this.weight[this.#place(block, blocks[block])] += this.weight[block];
    }
  }

  contains(loop: number, block: number): boolean {
    let around = this.loopOf[block];
    while (around > loop) around = this.#outerLoop[around];
    return around === loop;
  }

  /** Walks back from the latch. Inner loops are known by now, and the walk skips to their headers. */
  #findLoop(header: number): void {
    const pending = this.incoming[header].map(({ from }) => from).filter((from) => from >= header);
    if (pending.length > 0) this.loopOf[header] = header;
    for (let block of pending) {
      if (this.loopOf[block] === NO_LOOP) {
        this.loopOf[block] = header;
      } else {
        block = this.loopOf[block];
        while (this.#outerLoop[block] !== NO_LOOP) block = this.#outerLoop[block];
        if (block === header) continue;
        this.#outerLoop[block] = header;
      }
      for (const { from } of this.incoming[block]) if (from < block) pending.push(from);
    }
  }

  /** Returns the block under which this one goes. */
  #place(block: number, { instructions, exit }: BasicBlock): number {
    const dominator = this.dominators.parent[block];
    const hasOneWayIn = this.loopOf[block] === block || this.incoming[block].length === 1;
    const onlyEnds =
      instructions.length === 0 && (exit.op === "trap" || (exit.op === "return" && !exit.args.length));
    if (!(hasOneWayIn && onlyEnds)) {
      for (let loop = this.loopOf[dominator]; !this.contains(loop, block); loop = this.#outerLoop[loop]) {
        this.follows[block] = loop;
      }
    }
    const loop = this.follows[block];
    if (loop !== NO_LOOP) {
      this.afterLoop[loop].push(block);
      return loop;
    }
    if (hasOneWayIn) this.isInline[block] = 1;
    else this.afterExit[dominator].push(block);
    return dominator;
  }
}
