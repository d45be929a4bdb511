import type { ValueId } from "../instructions.ts";
import type { Body, Label, Statement } from "../module.ts";
import { forEachStatement } from "../statements.ts";

/** Replaces each statement, after those in its body, with any number of others. */
export function rewriteBody(body: Body, replace: (statement: Statement) => Statement | Body): Body {
  return body.flatMap((statement) =>
    replace("body" in statement ? { ...statement, body: rewriteBody(statement.body, replace) } : statement),
  );
}

/** The statement that defines each value; nothing for a parameter. */
export function findDefinitions(bodies: readonly Body[]): (Statement | undefined)[] {
  const definitions: (Statement | undefined)[] = [];
  for (const body of bodies) {
    forEachStatement(body, (statement) => {
      for (const result of statement.results) definitions[result] = statement;
    });
  }
  return definitions;
}

/** Code that is entered at the top with `params`, and that branches elsewhere may name by its label. */
export interface Entry {
  readonly label?: Label;
  readonly params: readonly ValueId[];
  readonly body: Body;
}

/** The values that a branch to each label sets. */
export function findLabelParams(entries: readonly Entry[]): Map<Label, readonly ValueId[]> {
  const params = new Map<Label, readonly ValueId[]>();
  for (const entry of entries) {
    if (entry.label !== undefined) params.set(entry.label, entry.params);
    forEachStatement(entry.body, (statement) => {
      if (statement.op === "block" || statement.op === "loop") params.set(statement.label, statement.results);
    });
  }
  return params;
}

/** For each value that branches set, the values that can flow into it. */
export function findInflows(entries: readonly Entry[]): Map<ValueId, ValueId[]> {
  const params = findLabelParams(entries);
  const inflows = new Map([...params.values()].flat().map((param): [ValueId, ValueId[]] => [param, []]));
  for (const { body } of entries) {
    forEachStatement(body, (statement) => {
      if (statement.op !== "branch" && statement.op !== "loop") return;
      params.get(statement.label)?.forEach((param, index) => {
        inflows.get(param)?.push(statement.args[index]);
      });
    });
  }
  return inflows;
}
