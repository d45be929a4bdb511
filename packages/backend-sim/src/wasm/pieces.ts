/**
 * Reductions and scans compare the thread's index with constants. Running the gangs on each side of such a
 * bound in a loop of their own makes the comparison a constant, and often leaves one side nothing to do.
 */
import {
  countStatements,
  findRanges,
  forEachStatement,
  type Region,
  type Uniformity,
} from "@hipts/kernel-ir";
import type { KernelPlan } from "./plan.ts";

const MAX_STATEMENTS_IN_ALL = 200;

export interface Piece {
  /** The first thread, and the first of the next piece. */
  readonly start: number;
  readonly end: number;
  readonly facts: Uniformity;
}

export function splitIntoPieces(plan: KernelPlan, region: Region): Piece[] {
  const { gangSize, gangs, threads } = plan;
  const { facts } = plan.kernel;
  const all = gangs * gangSize;
  const cuts = new Set([0, all]);
  const cutAround = (thread: number): void => {
    if (thread <= 0 || thread >= all) return;
    cuts.add(Math.floor(thread / gangSize) * gangSize).add(Math.ceil(thread / gangSize) * gangSize);
  };
  cutAround(threads);
  forEachStatement(region.body, ({ op, args }) => {
    const side = args.findIndex((arg) => facts.definitions[arg]?.op === "threadIdx");
    const bound = side < 0 || args.length !== 2 ? undefined : facts.constantOf(args[1 - side]);
    if (bound === undefined || !/^(eq|ne|[su]l[te])$/.test(op)) return;
    const exact = op === "eq" || op === "ne";
    const strict = op.endsWith("lt") === (side === 0);
    if (exact || strict) cutAround(Number(bound));
    if (exact || !strict) cutAround(Number(bound) + 1);
  });
  const bounds = [...cuts].sort((a, b) => a - b);
  if (bounds.length === 2 || (bounds.length - 1) * countStatements(region.body) > MAX_STATEMENTS_IN_ALL) {
    return [{ start: 0, end: all, facts }];
  }
  return bounds.slice(1).map((end, index) => {
    const start = bounds[index];
    const ranges = findRanges([region], facts.types, { ...plan.limits, threads: [start, end - 1] });
    return { start, end, facts: Object.assign(Object.create(facts), { ranges }) };
  });
}
