/** Chooses how many threads run together. */
import { type Body, Spread, type Statement, type Uniformity } from "@hipts/kernel-ir";
import type { Dimensions } from "../kernel-abi.ts";
import { laneBytes } from "./lanes.ts";
import { lanesAreNear } from "./strides.ts";

const PREFERRED_LANES = 16;
export const VECTOR_LANES = 4;
/** From here on the size of the code matters more than its speed: it has to be compiled, and fit the engine. */
export const HUGE_KERNEL_STATEMENTS = 5000;

/** A gang that stays within a row of the block has one y and z, and consecutive x. */
export function lanesForBlock([width]: Dimensions, threads: number, statements: number): number {
  if (statements > HUGE_KERNEL_STATEMENTS) return VECTOR_LANES;
  for (let lanes = PREFERRED_LANES; lanes >= VECTOR_LANES; lanes /= 2) {
    if (width === threads ? threads > lanes / 2 : width % lanes === 0) return lanes;
  }
  return width === threads ? VECTOR_LANES : PREFERRED_LANES;
}

/** Rough instruction counts for each thread: alone, and as a lane. */
const ALONE = { access: 3, branch: 2, other: 1 };
const AS_LANE = { gather: 5, laneByLane: 3, branch: 0.8, word: 0.25, scalar: 0.06 };
const ROUNDS_PER_LOOP = 8;
/** Lanes that have left a loop idle until the last one has. */
const IDLING = 1.7;

/**
 * Whether the kernel is faster one thread at a time. That is so when it mostly follows indices or pointers
 * in loops of uneven length, as sparse matrices and trees need: SIMD has no gather to offer it.
 */
export function prefersLoneThreads(body: Body, facts: Uniformity): boolean {
  let [alone, together] = [0, 0];
  let idles = false;
  const visit = (statements: Body, weight: number, idling: number): void => {
    for (const statement of statements) {
      if (statement.op === "loop") {
        const uneven = facts.labels.get(statement.label)?.leaks;
        idles ||= uneven === true;
        visit(statement.body, weight * ROUNDS_PER_LOOP, uneven ? IDLING : idling);
        continue;
      }
      const [one, lane] = costOf(statement, facts);
      alone += weight * one;
      together += weight * idling * lane;
      if ("body" in statement) visit(statement.body, weight, idling);
    }
  };
  visit(body, 1, 1);
  return idles && alone < together;
}

function costOf(statement: Statement, facts: Uniformity): [number, number] {
  const { op, args, results } = statement;
  const varies = (value: number): boolean => facts.shapes[value].spread === Spread.Lane;
  if (args.length === 0) return [0, 0];
  if (op === "if") return [ALONE.branch, varies(args[0]) ? AS_LANE.branch : AS_LANE.scalar];
  if ("access" in statement) {
    return [ALONE.access, !lanesAreNear(facts, args) || op === "atomic" ? AS_LANE.gather : 2 * AS_LANE.word];
  }
  // Address arithmetic is counted with its access.
  const type = facts.types[results[0]];
  if (type === undefined || type === "ptr" || op === "sext" || op === "zext") return [0, 0];
  if (!varies(results[0])) return [ALONE.other, AS_LANE.scalar];
  if (type === "i64" && (op === "shl" || op === "mul") && facts.constantOf(args[1]) !== undefined)
    return [0, 0];
  const slow = op === "clz" || op === "ctz" || (op.endsWith("shr") && varies(args[1]));
  return [ALONE.other, slow ? AS_LANE.laneByLane : (AS_LANE.word * laneBytes(type)) / 4];
}
