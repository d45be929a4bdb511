import { expect, test } from "vitest";
import { Builder, visitWithBounds } from "../src/index.ts";

/** The range of a counter in `for (i = start; ; i += step) if (exit(i + step, end)) break;`. */
function counterRange(start: number, step: number, exit: "eq" | "sle", end: number) {
  const builder = new Builder();
  const statement = (op, args, more = {}) => ({ op, args, results: [], at: 0, ...more });
  const counter = builder.newValue("i32");
  const body = builder.outermostBody(() => {
    const number = (value) => builder.constant("i32", value);
    const round = builder.nestedBody(() => {
      builder.append(statement("printf", [counter]));
      const next = builder.arithmetic("add", [counter, number(step)]);
      const ends = builder.arithmetic(exit, [number(end), next], "i1");
      builder.append(statement("if", [ends], { body: [statement("return", [])] }));
      builder.append(statement("branch", [next], { label: 0 }));
    });
    builder.append(statement("loop", [number(start)], { label: 0, body: round, results: [counter] }));
  });
  const source = { name: "count", params: [], returns: [], locals: [], types: builder.types, body };
  const ranges = [];
  visitWithBounds(source, { threads: [0, 0], grid: [1, 1, 1] }, ({ op }, rangeOf) => {
    if (op === "printf") ranges.push(rangeOf(counter));
  });
  expect(ranges).toHaveLength(1);
  return ranges[0];
}

test.each([
  [0, 1, "eq", 100, [0, 99]],
  [10, -1, "eq", -3, [-2, 10]],
  [0, 16, "sle", 100, [0, 96]],
  // These miss their end, and wrap around.
  [0, 3, "eq", 100, undefined],
  [200, 1, "eq", 100, undefined],
  [0, 2 ** 30, "sle", 2 ** 31 - 1, undefined],
] as const)("a counter from %i by %i until %s %i", (start, step, exit, end, range) => {
  expect(counterRange(start, step, exit, end)).toEqual(range);
});
