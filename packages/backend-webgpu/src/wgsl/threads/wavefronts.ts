/** Ballots, shuffles and wavefront barriers, on the adapter's subgroups or through workgroup memory. */
import {
  type Body,
  type Instruction,
  type IrFunction,
  insertYields,
  isWavefrontOperation,
  rewriteBody,
  type Statement,
  type YieldKind,
} from "@hipts/kernel-ir";
import { intrinsic, type Writer } from "../intrinsics.ts";
import type { Shader } from "../shader.ts";
import { type ThreadPlan, threadVariable, waitsInPlace } from "./plan.ts";

/** Later passes copy statements, so a stop carries its kind itself. */
export function yieldKindOf(statement: Statement): YieldKind | undefined {
  return (statement as { yields?: YieldKind }).yields;
}

export function laneValues(shader: Shader, { threads }: ThreadPlan): string {
  return shader.sharedArray("lane_values", threads);
}

/** The lanes of this thread's wavefront for which `test` holds, given `other`, the lane's thread. */
export function lanesWhere(shader: Shader, { threads }: ThreadPlan, test: string, also = ""): string {
  const { warpSize } = shader.variant;
  return `var lanes = vec2u();
    let first = thread & ${~(warpSize - 1) >>> 0}u;
    for (var other = first; other < min(first + ${warpSize}u, ${threads}u); other++) {
      lanes |= i64_shl(vec2u(u32(${test}), 0u), other - first);
      ${also}
    }`;
}

export function lowerWavefronts(shader: Shader, source: IrFunction, plan: ThreadPlan): IrFunction {
  const lower = { subgroup: onSubgroup, together, scheduled: offer }[plan.wavefronts];
  const body = rewriteBody(source.body, (statement) =>
    isWavefrontOperation(statement) ? lower(shader, statement as Instruction, plan) : statement,
  );
  if (plan.wavefronts !== "scheduled") return { ...source, body };
  const { fn, yields } = insertYields({ ...source, body }, { inLockstep: false, polls: waitsInPlace });
  const finish = (statement: Statement): Statement | Body => {
    if (yields.has(statement)) return Object.assign({}, statement, { yields: yields.get(statement) });
    if (!isWavefrontOperation(statement)) return statement;
    if (statement.op === "warpBarrier") return [];
    const received = statement.op === "ballot" ? "lane_votes" : "lane_received";
    return intrinsic((_, [result]) => `let ${result} = ${received};`, [], statement.results, statement.at);
  };
  return { ...fn, body: rewriteBody(fn.body, finish) };
}

/** A function that is not inlined cannot stop, so only a subgroup will do. */
export function lowerCalleeWavefronts(shader: Shader, source: IrFunction, plan: ThreadPlan): IrFunction {
  const body = rewriteBody(source.body, (statement) => {
    if (!isWavefrontOperation(statement)) return statement;
    if (plan.wavefronts === "subgroup") return onSubgroup(shader, statement as Instruction, plan, false);
    const problem =
      "a warp function in a recursive function needs an adapter whose subgroups have the warp's size";
    throw shader.unsupported(problem, statement.at);
  });
  return { ...source, body };
}

/** The operation's own operands, without the lanes that it waits for. */
function replace({ args, results, at }: Instruction, write: Writer): Instruction {
  return intrinsic(write, args.slice(1), results, at);
}

function sourceLane(shader: Shader, mode: string, [, operand, width]: readonly string[]): string {
  const last = `${shader.variant.warpSize - 1}u`;
  return `(shuffle_${mode}(thread & ${last}, ${operand}, ${width}) & ${last})`;
}

function asBarrier({ at }: Instruction): Statement {
  return { op: "barrier", args: [], results: [], at };
}

function onSubgroup(
  shader: Shader,
  operation: Instruction,
  plan: ThreadPlan,
  isConverged = !plan.divergent.has(operation),
): Statement | Body {
  if (operation.op === "ballot")
    return replace(operation, ([vote], [result]) => `let ${result} = subgroupBallot(${vote}).xy;`);
  // WGSL has no barrier for a subgroup. Its lanes are in step, and memory is then atomic.
  if (operation.op !== "shuffle")
    return isConverged ? asBarrier(operation) : { ...asBarrier(operation), op: "fence", scope: "block" };
  const allActive = isConverged && plan.threads % shader.variant.warpSize === 0;
  return replace(operation, (args, [result]) => {
    const lane = `${result}_lane`;
    const value = `subgroupShuffle(${args[0]}, ${lane})`;
    return `let ${lane} = ${sourceLane(shader, operation.mode, args)};
      let ${result} = ${allActive ? value : `select(0u, ${value}, has_lane(subgroupBallot(true).xy, ${lane}))`};`;
  });
}

function together(shader: Shader, operation: Instruction, plan: ThreadPlan): Statement {
  if (operation.op === "warpBarrier") return asBarrier(operation);
  return replace(operation, (args, [result]) => {
    const values = laneValues(shader, plan);
    const read =
      operation.op === "shuffle"
        ? readLane(shader, plan, sourceLane(shader, operation.mode, args))
        : countVotes(shader, plan);
    return `${values}[thread] = u32(${args[0]});
      workgroupBarrier();
      let ${result} = ${read};
      workgroupBarrier();`;
  });
}

function countVotes(shader: Shader, plan: ThreadPlan): string {
  const write = (): string =>
    `fn count_votes() -> vec2u {\n${lanesWhere(shader, plan, "lane_values[other] != 0u")}\nreturn lanes;\n}`;
  return `${shader.declare("count_votes", write)}()`;
}

/** What a lane has put in workgroup memory, if it exists and `isThere` holds for `other`, its thread. */
export function readLane(shader: Shader, { threads }: ThreadPlan, lane: string, isThere = "true"): string {
  const write = (): string => `fn read_lane(lane: u32) -> u32 {
    let wanted = (thread & ${~(shader.variant.warpSize - 1) >>> 0}u) + lane;
    let other = min(wanted, ${threads - 1}u);
    return select(0u, lane_values[other], (other == wanted) & (${isThere}));
  }`;
  return `${shader.declare("read_lane", write)}(${lane})`;
}

/** Before its stop a thread says what it brings, and from which lane it wants something. */
function offer(shader: Shader, operation: Instruction, plan: ThreadPlan): Statement | Body {
  if (operation.op === "warpBarrier") return operation;
  const variable = (name: string): string => threadVariable(shader, plan, name);
  const write: Writer = (args) => `${variable("lane_offered")} = u32(${args[0]});
    ${operation.op === "shuffle" ? `${variable("lane_wanted")} = ${sourceLane(shader, operation.mode, args)};` : ""}`;
  return [replace({ ...operation, results: [] }, write), operation];
}
