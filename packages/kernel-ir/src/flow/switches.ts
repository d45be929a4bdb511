/** Turns each `switch` into comparisons: a search tree over runs of cases, with short chains as its leaves. */
import type { ValueId } from "../instructions.ts";
import { Cursor } from "./cursor.ts";
import { type Draft, jump } from "./draft.ts";
import type { Edge } from "./graph.ts";

/** Consecutive cases that take the same edge. */
interface Run {
  readonly low: bigint;
  high: bigint;
  readonly edge: Edge;
}

const LONGEST_CHAIN = 4;

export function lowerSwitches(draft: Draft): void {
  for (const block of [...draft.blocks]) {
    const { exit } = block;
    if (exit.op !== "switch") continue;
    const cursor = new Cursor(draft, block, exit.at);
    const [value] = exit.args;
    const selector = draft.types[value] === "i1" ? cursor.compute("zext", "i32", value) : value;
    const fallback = exit.edges[exit.cases.length];
    search(cursor, selector, findRuns(exit.cases, exit.edges, fallback), fallback);
  }
}

function isSameEdge(first: Edge, second: Edge): boolean {
  return first.target === second.target && first.args.every((value, index) => value === second.args[index]);
}

function findRuns(cases: readonly bigint[], edges: readonly Edge[], fallback: Edge): Run[] {
  const singles = cases
    .map((low, index) => ({ low, high: low, edge: edges[index] }))
    .filter(({ edge }) => !isSameEdge(edge, fallback))
    .sort((first, second) => Number(first.low - second.low));
  const runs: Run[] = [];
  for (const single of singles) {
    const last = runs.at(-1);
    if (last && last.high + 1n === single.low && isSameEdge(last.edge, single.edge)) last.high = single.low;
    else runs.push(single);
  }
  return runs;
}

function search(cursor: Cursor, selector: ValueId, runs: readonly Run[], fallback: Edge): void {
  const { draft } = cursor;
  const compare = (op: "eq" | "ule" | "ult", value: ValueId, bits: bigint): ValueId =>
    cursor.compute(op, "i1", value, draft.constant(draft.types[selector], bits));

  if (runs.length > LONGEST_CHAIN) {
    const middle = runs.length >> 1;
    const isBelow = compare("ult", selector, runs[middle].low);
    const [below, above] = [draft.addBlock(), draft.addBlock()];
    cursor.end(cursor.fork(isBelow, { target: below, args: [] }, { target: above, args: [] }), below);
    search(cursor, selector, runs.slice(0, middle), fallback);
    search(new Cursor(draft, draft.blocks[above], cursor.at), selector, runs.slice(middle), fallback);
    return;
  }
  for (const { low, high, edge } of runs) {
    const matches =
      low === high
        ? compare("eq", selector, low)
        : compare("ule", cursor.withConstant("sub", selector, low), high - low);
    const next = draft.addBlock();
    cursor.end(cursor.fork(matches, edge, { target: next, args: [] }), next);
  }
  cursor.block.exit = jump(fallback.target, fallback.args, cursor.at);
}
