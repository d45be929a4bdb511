/**
 * Finds the statements that the whole block reaches together, in a way that WGSL's own analysis accepts for the
 * code that `control.ts` writes. Only there can a barrier stand as it is.
 */
import { type Body, type Label, Spread, type Statement, type Uniformity } from "@hipts/kernel-ir";

interface Outcome {
  /** The labels that the code may leave for, with -1 for the end of the thread. */
  readonly exits: Set<Label>;
  /** Whether threads may leave in different ways or at different times. */
  splits: boolean;
}

/** The statements that only some of the block's threads may be running. For a loop, that is in some round. */
export function findDivergent(body: Body, facts: Uniformity): Set<Statement> {
  const divergent = new Set<Statement>();

  const visit = (statements: Body, diverged: boolean): Outcome => {
    const outcome: Outcome = { exits: new Set(), splits: false };
    for (const statement of statements) {
      if (statement.op === "if") outcome.splits ||= facts.shapes[statement.args[0]].spread !== Spread.Block;
      const here = diverged || outcome.splits;
      if (here) divergent.add(statement);
      if (statement.op === "branch") outcome.exits.add(statement.label);
      if (statement.op === "return" || statement.op === "trap") outcome.exits.add(-1);
      if (!("body" in statement)) continue;
      const inner = visit(statement.body, here);
      if (statement.op === "loop" && inner.splits && !here) {
        divergent.add(statement);
        visit(statement.body, true);
      }
      if (statement.op !== "if") inner.exits.delete(statement.label);
      for (const exit of inner.exits) outcome.exits.add(exit);
      outcome.splits ||= inner.splits && inner.exits.size > 0;
    }
    return outcome;
  };

  visit(body, false);
  return divergent;
}
