import type { ValueId } from "../instructions.ts";
import { Dominators } from "./dominators.ts";
import type { Draft } from "./draft.ts";
import { filterParameters, incomingEdges } from "./edges.ts";

/**
 * Replaces each block parameter that can only hold one value with that value, and returns whether there was
 * one. Repeating this also clears cycles of parameters, if the graph is reducible.
 */
export function removeTrivialParameters(draft: Draft): boolean {
  const { blocks } = draft;
  if (blocks.every(({ params }) => params.length === 0)) return false;
  const incoming = incomingEdges(blocks);
  const dominators = new Dominators(incoming);
  const homes = draft.homeBlocks();

  const onlyValue = (block: number, position: number): ValueId | undefined => {
    const param = blocks[block].params[position];
    let only: ValueId | undefined;
    let undefinedInput: ValueId | undefined;
    for (const { edge } of incoming[block]) {
      const input = draft.resolve(edge.args[position]);
      if (input === param || input === only) continue;
      if (draft.leaves.get(input)?.op === "undefined") undefinedInput = input;
      else if (only === undefined) only = input;
      else return undefined;
    }
    if (only === undefined) return undefinedInput;
    return homes[only] < 0 || dominators.strictlyDominates(homes[only], block) ? only : undefined;
  };

  const remains = (param: ValueId): boolean => draft.resolve(param) === param;
  for (let changed = true; changed; ) {
    changed = false;
    for (const [block, { params }] of blocks.entries()) {
      for (const [position, param] of params.entries()) {
        const value = remains(param) ? onlyValue(block, position) : undefined;
        if (value === undefined) continue;
        draft.replace(param, value);
        changed = true;
      }
    }
  }
  filterParameters(blocks, remains);
  return draft.applyReplacements();
}
