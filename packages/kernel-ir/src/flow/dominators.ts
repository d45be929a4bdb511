import type { IncomingEdge } from "./edges.ts";

/** The dominator tree of sorted blocks, by Cooper, Harvey and Kennedy's iteration. */
export class Dominators {
  /** Each block's immediate dominator. The entry is its own. */
  readonly parent: Int32Array;
  /** The blocks in a preorder of the tree. */
  readonly preorder: Int32Array;
  readonly #position: Int32Array;
  readonly #subtreeSize: Int32Array;

  constructor(readonly incoming: readonly (readonly IncomingEdge[])[]) {
    const count = incoming.length;
    this.parent = immediateDominators(incoming);
    this.#subtreeSize = new Int32Array(count).fill(1);
    for (let block = count - 1; block > 0; block--) {
      this.#subtreeSize[this.parent[block]] += this.#subtreeSize[block];
    }
    this.#position = new Int32Array(count);
    this.preorder = new Int32Array(count);
    const placed = new Int32Array(count).fill(1);
    for (let block = 1; block < count; block++) {
      const parent = this.parent[block];
      this.#position[block] = this.#position[parent] + placed[parent];
      placed[parent] += this.#subtreeSize[block];
      this.preorder[this.#position[block]] = block;
    }
  }

  dominates(above: number, below: number): boolean {
    const distance = this.#position[below] - this.#position[above];
    return distance >= 0 && distance < this.#subtreeSize[above];
  }

  strictlyDominates(above: number, below: number): boolean {
    return above !== below && this.dominates(above, below);
  }

  /** For each block, the blocks where its dominance ends. */
  frontiers(): number[][] {
    const frontiers = this.incoming.map((): number[] => []);
    for (const [block, edges] of this.incoming.entries()) {
      for (const { from } of edges) {
        for (let runner = from; runner !== this.parent[block]; runner = this.parent[runner]) {
          if (frontiers[runner].at(-1) === block) break;
          frontiers[runner].push(block);
        }
      }
    }
    return frontiers;
  }
}

function immediateDominators(incoming: readonly (readonly IncomingEdge[])[]): Int32Array {
  const parent = new Int32Array(incoming.length).fill(-1);
  parent[0] = 0;
  // A walk stops at a block that an earlier one for the same target passed, so many edges stay linear.
  const walkedFor = new Int32Array(incoming.length);
  let walk = 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (let block = 1; block < incoming.length; block++) {
      let common = -1;
      walk++;
      for (let { from } of incoming[block]) {
        if (parent[from] < 0) continue;
        if (common < 0) common = from;
        while (from !== common && walkedFor[from] !== walk) {
          const deeper = Math.max(from, common);
          walkedFor[deeper] = walk;
          if (deeper === from) from = parent[from];
          else common = parent[common];
        }
      }
      changed ||= parent[block] !== common;
      parent[block] = common;
    }
  }
  return parent;
}
