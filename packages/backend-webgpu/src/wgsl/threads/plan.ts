/** Decides how a block's threads map to a workgroup, and how they wait for each other. */
import {
  findDefinitions,
  findLabelParams,
  forEachStatement,
  type IrFunction,
  isPollingLoop,
  isWavefrontOperation,
  type Label,
  type Loop,
  rewriteBody,
  Spread,
  type Statement,
  type Uniformity,
} from "@hipts/kernel-ir";
import { intrinsic } from "../intrinsics.ts";
import type { Provenance } from "../memory/provenance.ts";
import type { Shader } from "../shader.ts";
import { findDivergent } from "./convergence.ts";

export interface ThreadPlan {
  readonly threads: number;
  readonly invocations: number;
  /** The threads that one invocation runs, one after the other. */
  readonly turns: number;
  /**
   * - `subgroup`: a wavefront is one of the adapter's subgroups.
   * - `together`: the whole block reaches each wavefront operation, so lanes meet in workgroup memory.
   * - `scheduled`: each operation is a stop, where a lane waits until the rest of its wavefront has caught up.
   */
  readonly wavefronts: "subgroup" | "together" | "scheduled";
  /** Whether the kernel is cut into regions, because its barriers cannot stay as they are. */
  readonly hasRegions: boolean;
  readonly divergent: ReadonlySet<Statement>;
  /** If barriers stay as they are: the loops that the block goes round together, which no thread may leave alone. */
  readonly steadyLoops: ReadonlySet<Label> | undefined;
  /** Whether a barrier that stays as it is may depend on arithmetic on doubles. */
  readonly isSteeredByDoubles: boolean;
}

export function threadCount({ variant: { block } }: Shader): number {
  return block[0] * block[1] * block[2];
}

export function hasSubgroups(shader: Shader): boolean {
  const { adapter, warpSize } = shader.variant;
  return adapter.subgroupSize === warpSize && threadCount(shader) <= adapter.maxInvocations;
}

export function planThreads(shader: Shader, { body }: IrFunction, facts: Uniformity): ThreadPlan {
  const threads = threadCount(shader);
  const turns = Math.ceil(threads / shader.variant.adapter.maxInvocations);
  const divergent = findDivergent(body, facts);
  const statements: Statement[] = [];
  forEachStatement(body, (statement) => statements.push(statement));
  const loops = statements.filter((statement) => statement.op === "loop");
  const barriers = statements.filter(({ op }) => op === "barrier");
  const operations = statements.filter(isWavefrontOperation);
  const canStay = (stops: readonly Statement[]): boolean =>
    stops.every((stop) => turns === 1 && !divergent.has(stop));

  let wavefronts: ThreadPlan["wavefronts"] = "scheduled";
  if (!loops.some(waitsInPlace)) {
    if (hasSubgroups(shader)) wavefronts = "subgroup";
    else if (operations.length === 0 || canStay([...barriers, ...operations])) wavefronts = "together";
  }
  const hasRegions = wavefronts === "scheduled" || !canStay(barriers);
  const waits = [
    ...barriers,
    ...operations.filter(({ op }) => wavefronts === "together" || op === "warpBarrier"),
  ];
  const keepsBarriers = !hasRegions && waits.length > 0;
  const leavesDoubles = ({ args, results }: Statement): boolean =>
    facts.types[args[0]] === "f64" &&
    results.some((result) => facts.types[result] !== "f64" && facts.shapes[result]?.spread === Spread.Block);
  const steady = loops.filter((loop) => !divergent.has(loop));
  const steadyLoops = keepsBarriers ? new Set(steady.map(({ label }) => label)) : undefined;
  return {
    threads,
    invocations: Math.ceil(threads / turns),
    turns,
    wavefronts,
    hasRegions,
    divergent,
    steadyLoops,
    isSteeredByDoubles: keepsBarriers && statements.some(leavesDoubles),
  };
}

/**
 * Whether the loop polls some address. One that moves on in each round, as through a hash table or a list, is a
 * search, which waits for nobody.
 */
export function waitsInPlace(loop: Loop): boolean {
  const moving = new Set(loop.results);
  const params = findLabelParams([{ params: [], body: loop.body }]);
  forEachStatement(loop.body, (statement) => {
    const targets = "label" in statement ? params.get(statement.label) : undefined;
    statement.args.forEach((arg, index) => {
      if (!moving.has(arg) || ("access" in statement && index > 0)) return;
      for (const value of targets ? [targets[index]] : statement.results) moving.add(value);
    });
  });
  const withoutSearch = (statement: Statement): Statement =>
    "access" in statement && moving.has(statement.args[0])
      ? intrinsic(() => "", [], statement.results, statement.at)
      : statement;
  return isPollingLoop({ ...loop, body: rewriteBody(loop.body, withoutSearch) });
}

/** Old code shares `volatile` memory within a wavefront and counts on lockstep, so lanes meet at each access. */
export function keepLanesInStep(fn: number, source: IrFunction, provenance: Provenance): IrFunction {
  const noLanes = source.types.length;
  const definitions = findDefinitions([source.body]);
  const body = rewriteBody(source.body, (statement) => {
    if (!("access" in statement && statement.access.volatile)) return statement;
    const { kind } = provenance.objectOf(fn, definitions[statement.args[statement.args.length - 1]]) ?? {};
    if (kind !== "shared" && kind !== "dynamicShared") return statement;
    return [{ op: "warpBarrier", args: [noLanes], results: [], at: statement.at }, statement];
  });
  const opening: Statement = { op: "const", bits: 0n, args: [], results: [noLanes], at: 0 };
  return { ...source, types: [...source.types, "i64"], body: [opening, ...body] };
}

/** A variable that each of an invocation's threads has for itself. */
export function threadVariable(shader: Shader, { turns }: ThreadPlan, name: string, type = "u32"): string {
  return turns === 1
    ? shader.variable(name, type)
    : `${shader.variable(name, `array<${type}, ${turns}>`)}[turn]`;
}

/** Runs the statements for each of an invocation's threads. */
export function forEachThread(
  shader: Shader,
  { threads, turns, invocations }: ThreadPlan,
  code: string,
): string {
  if (turns === 1) return code;
  shader.variable("turn", "u32");
  return `for (turn = 0u; turn < ${turns}u + launch.zero; turn++) {
    thread = turn * ${invocations}u + invocation;
    fault_thread = select(fault_thread, thread, clean);
    ${turns * invocations === threads ? code : `if (thread < ${threads}u) {\n${code}\n}`}
  }`;
}
