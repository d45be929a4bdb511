import type { ValueId } from "../instructions.ts";
import { type Draft, mapUses } from "./draft.ts";
import { type Nesting, NO_LOOP } from "./nesting.ts";

/**
 * Passes each value that outlives its loop as a parameter of the block that follows the loop.
 * Nothing else needs passing: any other block is placed where the values of its dominators are in scope.
 */
export function threadLoopResults(draft: Draft, nesting: Nesting): void {
  const { blocks } = draft;
  const { dominators, follows, loopOf } = nesting;
  const homes = draft.homeBlocks();
  /** The nearest block that follows a loop, among a block and its dominators; or else the entry. */
  const nearestFollower = new Int32Array(blocks.length);
  for (let block = 1; block < blocks.length; block++) {
    nearestFollower[block] = follows[block] === NO_LOOP ? nearestFollower[dominators.parent[block]] : block;
  }

  const threaded = blocks.map(() => new Map<ValueId, ValueId>());
  const unpassed: { follower: number; value: ValueId }[] = [];
  const visibleAs = (value: ValueId, user: number): ValueId => {
    const home = homes[value];
    if (home < 0 || nesting.contains(loopOf[home], user)) return value;
    let follower = nearestFollower[user];
    while (follower > home && !nesting.contains(follows[follower], home)) {
      follower = nearestFollower[dominators.parent[follower]];
    }
    if (follower <= home) return value;
    let param = threaded[follower].get(value);
    if (param === undefined) {
      param = draft.addValue(draft.types[value]);
      blocks[follower].params.push(param);
      threaded[follower].set(value, param);
      unpassed.push({ follower, value });
    }
    return param;
  };

  for (const [index, block] of blocks.entries()) mapUses(block, (value) => visibleAs(value, index));
  for (const { follower, value } of unpassed) {
    for (const { from, edge } of nesting.incoming[follower]) edge.args.push(visibleAs(value, from));
  }
}
