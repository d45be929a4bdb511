import { removeDeadCode } from "./dead-code.ts";
import type { Draft } from "./draft.ts";
import { sortBlocks } from "./edges.ts";
import { fold } from "./fold.ts";
import { mergeBlocks } from "./merge-blocks.ts";
import { removeTrivialParameters } from "./parameters.ts";
import { promoteLocals } from "./promote.ts";

/** Each round can uncover one more constant in a chain of branches. The limit keeps the time linear. */
const MOST_ROUNDS = 6;

/** Leaves the blocks sorted. */
export function simplify(draft: Draft): void {
  sortBlocks(draft);
  for (let round = 0, changed = true; changed && round < MOST_ROUNDS; round++) {
    changed = fold(draft);
    if (changed) sortBlocks(draft);
    changed = removeTrivialParameters(draft) || changed;
    removeDeadCode(draft);
    changed = mergeBlocks(draft) || changed;
  }
}

/** Promoting a local that holds an address or an index can free another local, so this repeats. */
export function simplifyAndPromote(draft: Draft): void {
  do simplify(draft);
  while (promoteLocals(draft));
}
