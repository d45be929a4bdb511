import { isPure, type ValueId } from "../instructions.ts";
import type { Body, Statement } from "../module.ts";
import { forEachStatement } from "../statements.ts";
import { type Entry, findDefinitions, findInflows, findLabelParams, rewriteBody } from "./rewrite.ts";

const CONTROL: ReadonlySet<string> = new Set(["block", "if", "loop", "branch", "return", "trap"]);

export function isPureStatement(statement: Statement): boolean {
  return !CONTROL.has(statement.op) && isPure(statement as Parameters<typeof isPure>[0]);
}

/**
 * Drops pure instructions and label parameters that nothing needs. The entries' own parameters are left to
 * the caller, but branches to a labelled entry lose the arguments for those that are not in `live`.
 */
export function removeDeadCode(
  entries: readonly Entry[],
  needed: readonly ValueId[] = [],
): { bodies: Body[]; live: ReadonlySet<ValueId> } {
  const definitions = findDefinitions(entries.map(({ body }) => body));
  const inflows = findInflows(entries);
  const live = new Set(needed);
  for (const { body } of entries) {
    forEachStatement(body, (statement) => {
      if (statement.op === "branch" || statement.op === "loop" || isPureStatement(statement)) return;
      for (const arg of statement.args) live.add(arg);
    });
  }
  // A set's iteration also visits what is added along the way.
  for (const value of live) {
    for (const input of inflows.get(value) ?? definitions[value]?.args ?? []) live.add(input);
  }

  const params = findLabelParams(entries);
  const prune = (statement: Statement): Statement | Body => {
    if (isPureStatement(statement)) return live.has(statement.results[0]) ? statement : [];
    if (!("label" in statement)) return statement;
    const targets = params.get(statement.label) ?? [];
    const kept = (_: ValueId, index: number): boolean => live.has(targets[index]);
    return { ...statement, args: statement.args.filter(kept), results: statement.results.filter(kept) };
  };
  return { bodies: entries.map(({ body }) => rewriteBody(body, prune)), live };
}
