/** The steps from a kernel's IR to its shader, in order. */
import {
  analyseUniformity,
  asOneRegion,
  forEachStatement,
  type IrFunction,
  type KernelModule,
  type LaunchLimits,
  type LocationId,
  type Statement,
  splitRegions,
  UNKNOWN_LOCATION,
  type Uniformity,
  type YieldKind,
} from "@hipts/kernel-ir";
import { type KernelVariant, MAX_WORKGROUPS, type WgslKernel } from "../kernel-abi.ts";
import { lowerCalls, writeCycle, writeFunction } from "./calls.ts";
import { gatherDoubleRuns } from "./double-runs.ts";
import { type FunctionContext, writeStatements } from "./function.ts";
import { Layout } from "./memory/layout.ts";
import { lowerMemory } from "./memory/lower.ts";
import { MemoryPlan } from "./memory/plan.ts";
import { type MemoryObject, Provenance } from "./memory/provenance.ts";
import { describeKernel, prepare } from "./prepare.ts";
import { Shader } from "./shader.ts";
import { barrierFor, lowerOrdering, ordersMemory } from "./threads/ordering.ts";
import {
  forEachThread,
  hasSubgroups,
  keepLanesInStep,
  planThreads,
  type ThreadPlan,
  threadCount,
} from "./threads/plan.ts";
import { Schedule } from "./threads/schedule.ts";
import { lowerCalleeWavefronts, lowerWavefronts, yieldKindOf } from "./threads/wavefronts.ts";

const SMALL_GRID_THREADS = 2 ** 30;

/** Throws `UnsupportedError` for a kernel that WebGPU cannot run. */
export function emitKernel(module: KernelModule, kernel: number, variant: KernelVariant): WgslKernel {
  const { function: entry, signature } = module.kernels[kernel];
  const shader = new Shader(module, variant, firstLocation(module.functions[entry]));
  const { functions, cycles } = prepare(module, kernel, variant);
  const sourceOf = (fn: number): IrFunction => functions.get(fn) as IrFunction;
  const update = (pass: (source: IrFunction, fn: number) => IrFunction): void => {
    for (const [fn, source] of functions) functions.set(fn, pass(source, fn));
  };

  const provenance = new Provenance(module, new Map(functions));
  if (!hasSubgroups(shader)) functions.set(entry, keepLanesInStep(entry, sourceOf(entry), provenance));
  const threads = planThreads(shader, sourceOf(entry), analyse(shader, sourceOf(entry)));
  update((source, fn) => (fn === entry ? lowerWavefronts : lowerCalleeWavefronts)(shader, source, threads));

  const layout = new Layout(shader, {
    roots: describeKernel(module, kernel).roots,
    functions,
    argumentBytes: signature.argumentBytes,
    copiesOf: (fn) => (fn === entry && threads.hasRegions ? threads.turns : 1),
  });
  const analysed = new Map(
    [...functions].map(([fn, source]) => [
      fn,
      { source, facts: analyse(shader, source), limits: limitsOf(shader) },
    ]),
  );
  const memory = new MemoryPlan(
    shader,
    layout,
    provenance,
    analysed,
    [...functions.values()].some(ordersMemory),
  );
  const barrier = barrierFor(sourceOf(entry), memory);
  update((source, fn) => {
    const steadyLoops = fn === entry ? threads.steadyLoops : undefined;
    const direct = lowerMemory(source, { shader, plan: memory, steadyLoops });
    // A run's results are not uniform for WGSL, so they must not decide about a barrier.
    const lowered = fn === entry && threads.isSteeredByDoubles ? direct : gatherDoubleRuns(direct);
    const cycle = cycles.find(({ members }) => members.includes(fn));
    return lowerCalls(shader, fn, lowerOrdering(lowered, threads.hasRegions ? undefined : barrier), cycle);
  });

  const contextOf = (fn: number): FunctionContext => ({
    shader,
    types: sourceOf(fn).types,
    addressOf: (instruction) => layout.addressOf(provenance.objectOf(fn, instruction) as MemoryObject),
  });
  for (const cycle of cycles) writeCycle(shader, cycle, functions, contextOf);
  for (const [fn, source] of functions) if (fn !== entry) writeFunction(fn, source, contextOf(fn));
  writeMain(shader, threads, writeKernel(sourceOf(entry), threads, contextOf(entry), barrier));
  return shader.link();
}

function firstLocation({ body }: IrFunction): LocationId {
  let first = UNKNOWN_LOCATION;
  forEachStatement(body, ({ at }) => {
    first ||= at;
  });
  return first;
}

function limitsOf(shader: Shader): LaunchLimits {
  const { block, foldedGrid, largeGrid, known } = shader.variant;
  const [x, y, z] = block.map((size) =>
    Math.min(
      foldedGrid ? 2 ** 31 - 1 : MAX_WORKGROUPS,
      largeGrid ? Infinity : Math.floor(SMALL_GRID_THREADS / size),
    ),
  );
  return { threads: [0, threadCount(shader) - 1], grid: known?.grid ?? [x, y, z] };
}

/** With a gang of one lane, a value is the same for the whole block or else for nobody. */
function analyse(shader: Shader, source: IrFunction): Uniformity {
  return analyseUniformity(asOneRegion(source), { lanes: 1, privateStride: 0, limits: limitsOf(shader) });
}

/** Gives the statements that run a block. */
function writeKernel(
  source: IrFunction,
  threads: ThreadPlan,
  context: FunctionContext,
  barrier: string,
): string {
  const { shader } = context;
  if (!threads.hasRegions) {
    // WGSL knows that a parameter is uniform, but not a private variable.
    shader.declare(
      "run_thread",
      () => `fn run_thread(block: vec3u) {\n${writeStatements(source.body, context)}\n}`,
    );
    return forEachThread(shader, threads, "run_thread(block_index);");
  }
  const yields = new Map<Statement, YieldKind>();
  forEachStatement(source.body, (statement) => {
    const kind = yieldKindOf(statement);
    if (kind !== undefined) yields.set(statement, kind);
  });
  return new Schedule(splitRegions(source, yields), threads, context, barrier).write();
}

function writeMain(shader: Shader, { invocations }: ThreadPlan, run: string): void {
  const lane = shader.poolsAtomics ? ", @builtin(subgroup_invocation_id) lane: u32" : "";
  const unfold = `let row = launch.firstRow + workgroup_id.z;
    let block_index = vec3u(workgroup_id.x + workgroup_id.y * launch.foldWidth, row % launch.gridY, row / launch.gridY);
    if (block_index.x >= launch.gridX) { return; }`;
  shader.declare(
    "main",
    () => `@compute @workgroup_size(${invocations})
    fn main(@builtin(workgroup_id) workgroup_id: vec3u, @builtin(local_invocation_index) invocation: u32${lane}) {
      ${lane && "subgroup_lane = lane;"}
      ${shader.variant.foldedGrid ? unfold : "let block_index = workgroup_id;"}
      block = block_index;
      thread = invocation;
      fault_thread = invocation;
      ${run}
      ${shader.mayFault ? "report_fault();" : ""}
    }`,
  );
}
