import type { ValueId } from "../instructions.ts";
import type { Body, Statement } from "../module.ts";

export interface Stop {
  readonly statement: Statement;
  /** The statements that enclose it, outermost first, and last the stop itself. */
  readonly path: readonly { readonly body: Body; readonly index: number }[];
  /** The values in scope that later code may read, in the order of their definitions. */
  readonly live: readonly ValueId[];
}

interface Lifetime {
  readonly value: ValueId;
  readonly start: number;
  lastUse: number;
  /** The outermost loop that reads the value without defining it, which keeps it alive to its end. */
  loop?: { end: number };
}

/** Finds each `barrier` instruction, with what is needed to go on from it. */
export function findStops(body: Body): Stop[] {
  const lifetimes = new Map<ValueId, Lifetime>();
  const found: { statement: Statement; path: Stop["path"]; position: number }[] = [];
  const path: { body: Body; index: number }[] = [];
  const loops: { start: number; end: number }[] = [];
  let position = 0;

  const define = ({ results }: Statement): void => {
    for (const value of results) lifetimes.set(value, { value, start: position, lastUse: position });
  };
  const visit = (statements: Body): void => {
    statements.forEach((statement, index) => {
      position++;
      path.push({ body: statements, index });
      for (const arg of statement.args) {
        const lifetime = lifetimes.get(arg) as Lifetime;
        lifetime.lastUse = position;
        lifetime.loop = loops.find(({ start }) => start > lifetime.start);
      }
      if (statement.op === "barrier") found.push({ statement, path: [...path], position });
      if (statement.op === "loop") {
        const loop = { start: position, end: position };
        define(statement);
        loops.push(loop);
        visit(statement.body);
        loops.pop();
        loop.end = position;
      } else {
        if ("body" in statement) visit(statement.body);
        define(statement);
      }
      path.pop();
    });
  };
  visit(body);

  const all = [...lifetimes.values()];
  return found.map(({ statement, path, position }) => ({
    statement,
    path,
    live: all
      .filter(({ start, lastUse, loop }) => start < position && position < (loop?.end ?? lastUse))
      .map(({ value }) => value),
  }));
}
