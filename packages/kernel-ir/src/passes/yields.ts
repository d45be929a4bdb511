import { isPollingLoop } from "../analysis/polling.ts";
import type { Instruction, ValueId, ValueType } from "../instructions.ts";
import type { Body, IrFunction, Label, Loop, Statement } from "../module.ts";
import { forEachStatement } from "../statements.ts";
import { rewriteBody } from "./rewrite.ts";

/** Why threads stop, besides a barrier: to let others run, or to wait for the rest of their wavefront. */
export type YieldKind = "poll" | "warp";

/** A short wait is cheaper than stopping. */
const POLLS_PER_YIELD = 4n;

export function isWavefrontOperation({ op }: Statement): boolean {
  return op === "ballot" || op === "shuffle" || op === "warpBarrier";
}

/**
 * Adds a stop to each polling loop, taken when its last variable has counted down to zero.
 * That lets the lanes of a wavefront drift apart, so wavefront operations,
 * and the loops around them, then get a stop too, whose operand is the lanes to wait for.
 * A stop is a `barrier` instruction that is a key of `yields`. Lanes that are not `inLockstep` drift in any kernel.
 */
export function insertYields(
  source: IrFunction,
  { inLockstep = true, polls = isPollingLoop } = {},
): { fn: IrFunction; yields: Map<Statement, YieldKind> } {
  const yields = new Map<Statement, YieldKind>();
  const polling = new Set<Label>();
  forEachStatement(source.body, (statement) => {
    if (statement.op === "loop" && polls(statement)) polling.add(statement.label);
  });
  if (polling.size === 0 && inLockstep) return { fn: source, yields };

  const types = [...source.types];
  const newValue = (type: ValueType): ValueId => types.push(type) - 1;
  const opening: Instruction[] = [];
  const constant = (type: ValueType, bits: bigint): ValueId => {
    const value = newValue(type);
    opening.push({ op: "const", bits, args: [], results: [value], at: 0 });
    return value;
  };
  const [zero, one, patience] = [0n, 1n, POLLS_PER_YIELD].map((bits) => constant("i32", bits));
  const stop = (kind: YieldKind, args: readonly ValueId[], at: number): Statement => {
    const statement: Statement = { op: "barrier", args, results: [], at };
    yields.set(statement, kind);
    return statement;
  };
  const beforeLatch = (loop: Loop, replace: (latch: Statement) => Body): Body =>
    rewriteBody(loop.body, (inner) =>
      inner.op === "branch" && inner.label === loop.label ? replace(inner) : inner,
    );

  const countPolls = (loop: Loop): Loop => {
    const { label, results, at } = loop;
    const [left, next, tired] = [newValue("i32"), newValue("i32"), newValue("i1")];
    const rest: Body = [
      stop("poll", [], at),
      { op: "branch", label, args: [...results, patience], results: [], at },
    ];
    const body: Body = [
      { op: "eq", args: [left, zero], results: [tired], at },
      { op: "if", args: [tired], results: [], body: rest, at },
      { op: "sub", args: [left, one], results: [next], at },
      ...beforeLatch(loop, (latch) => [{ ...latch, args: [...latch.args, next] }]),
    ];
    return { ...loop, body, args: [...loop.args, patience], results: [...results, left] };
  };

  const regroupEachRound = (loop: Loop): Loop => {
    let found = false;
    forEachStatement(loop.body, (inner) => {
      found ||= isWavefrontOperation(inner);
    });
    // Waiting for no lane still orders this stop after those inside the round.
    const regroup = (latch: Statement): Body => [stop("warp", [constant("i64", 0n)], latch.at), latch];
    return found ? { ...loop, body: beforeLatch(loop, regroup) } : loop;
  };

  const body = rewriteBody(source.body, (statement) => {
    if (isWavefrontOperation(statement)) return [stop("warp", [statement.args[0]], statement.at), statement];
    if (statement.op !== "loop") return statement;
    const loop = regroupEachRound(statement);
    return polling.has(loop.label) ? countPolls(loop) : loop;
  });
  return { fn: { ...source, types, body: [...opening, ...body] }, yields };
}
