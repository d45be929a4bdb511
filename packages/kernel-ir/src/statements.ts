import type { Body, Statement } from "./module.ts";

/**
 * Visits statements in the order in which they are written, each before its body.
 * It keeps its own stack, because a long `switch` can nest deeper than the call stack allows.
 */
export function forEachStatement(
  body: Body,
  visit: (statement: Statement, depth: number) => void,
  leave?: (body: Body) => void,
): void {
  const open = [{ body, next: 0 }];
  while (open.length > 0) {
    const top = open[open.length - 1];
    if (top.next === top.body.length) {
      open.pop();
      leave?.(top.body);
      continue;
    }
    const statement = top.body[top.next++];
    visit(statement, open.length - 1);
    if ("body" in statement) open.push({ body: statement.body, next: 0 });
  }
}

/** The statements that do work: those in nested bodies count, and those without operands do not. */
export function countStatements(body: Body): number {
  let count = 0;
  forEachStatement(body, ({ args }) => {
    if (args.length > 0) count++;
  });
  return count;
}
