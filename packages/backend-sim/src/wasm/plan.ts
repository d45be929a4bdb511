/** Runs the shared passes for one variant of a kernel, and decides how its threads and memory are laid out. */

import {
  analyseUniformity,
  asOneRegion,
  attachOrigins,
  type FunctionWithOrigins,
  findDefinitions,
  forEachStatement,
  type GangOptions,
  insertYields,
  isWavefrontOperation,
  type Kernel,
  type KernelModule,
  type LaunchLimits,
  type RegionCode,
  Spread,
  type Statement,
  specialise,
  splitRegions,
  type Uniformity,
  type Variable,
} from "@hipts/kernel-ir";
import type { KernelVariant } from "../kernel-abi.ts";
import { lanesForBlock, prefersLoneThreads, VECTOR_LANES } from "./gang-size.ts";
import { laneBytes } from "./lanes.ts";
import { type Frame, NOWHERE, Packer, packFrame, packShared, type SharedLayout } from "./layout.ts";

const SMALL_GRID_THREADS = 2 ** 30;

export interface FunctionPlan {
  readonly source: FunctionWithOrigins;
  readonly code: RegionCode;
  readonly facts: Uniformity;
  readonly frame: Frame;
  /** Private arrays that keep each element's copies for a whole gang side by side: offset and element size. */
  readonly interleaved: ReadonlyMap<number, { readonly offset: number; readonly bytes: number }>;
}

export interface KernelPlan {
  readonly module: KernelModule;
  readonly variant: KernelVariant;
  readonly threads: number;
  /** In the kernel and all that it calls. */
  readonly statements: number;
  /** The threads in a gang: as many as the lanes, or one that runs in the first of them. */
  readonly gangSize: number;
  readonly lanes: number;
  readonly gangs: number;
  readonly limits: LaunchLimits;
  readonly kernel: FunctionPlan;
  readonly callees: ReadonlyMap<number, FunctionPlan>;
  readonly uses: ReadonlySet<Statement["op"]>;
  /** Without regions a gang runs to its end before the next starts, so they share their private memory. */
  readonly keepsAllThreads: boolean;
  readonly stackBytes: number;
  /** Offsets in scratch memory. */
  readonly stacks: number;
  readonly argumentCopy: number;
  readonly argumentBytes: number;
  /** By region, barrier parity and gang: the lanes that wait to run it. */
  readonly waiting: number;
  readonly slots: ReadonlyMap<number, number>;
  readonly shared: SharedLayout;
}

export function planKernel(module: KernelModule, kernelIndex: number, variant: KernelVariant): KernelPlan {
  const prepared = prepare(module, kernelIndex, variant);
  if (prepared.observesWavefront) return layOut(prepared, variant.warpSize);
  const plan = layOut(prepared, lanesForBlock(variant.block, prepared.threads, prepared.statements));
  const { code, facts } = plan.kernel;
  const lone =
    !plan.keepsAllThreads && plan.callees.size === 0 && prefersLoneThreads(code.regions[0].body, facts);
  return lone ? layOut(prepared, 1) : plan;
}

/** A kernel after the passes that do not depend on the size of a gang. */
interface Prepared extends Pick<KernelPlan, "module" | "variant" | "threads" | "uses" | "statements"> {
  readonly kernel: Kernel;
  readonly functions: ReadonlyMap<number, FunctionWithOrigins>;
  readonly code: RegionCode;
  readonly globals: ReadonlySet<number>;
  readonly observesWavefront: boolean;
}

function layOut(prepared: Prepared, gangSize: number): KernelPlan {
  const { module, variant, threads, statements, uses, functions, code, globals } = prepared;
  const { function: entry, signature } = prepared.kernel;
  const source = functions.get(entry) as FunctionWithOrigins;
  const lanes = Math.max(gangSize, VECTOR_LANES);
  const gangs = Math.ceil(threads / gangSize);
  const keepsAllThreads = code.regions.length > 1;
  const residentThreads = keepsAllThreads ? gangs * lanes : lanes;

  const packer = new Packer(NOWHERE + 16);
  const interleaved = new Map<number, { offset: number; bytes: number }>();
  for (const [index, bytes] of gangSize > 1 ? findInterleavable(source) : []) {
    interleaved.set(index, {
      offset: packer.placeVectors(source.locals[index].size * residentThreads),
      bytes,
    });
  }
  const onStack = (local: Variable, index: number): Variable | undefined =>
    interleaved.has(index) ? undefined : local;
  const frames = new Map([...functions].map(([index, { locals }]) => [index, packFrame(locals)]));
  frames.set(entry, packFrame(source.locals.map(onStack)));
  const stackBytes = stackNeeded(functions, frames, entry, variant.stackBytes);

  const limit = (size: number): number =>
    variant.largeGrid ? 2 ** 31 - 1 : Math.floor(SMALL_GRID_THREADS / size);
  const [x, y, z] = variant.block.map(limit);
  const limits: LaunchLimits = { threads: [0, gangs * gangSize - 1], grid: [x, y, z] };
  const options: GangOptions = {
    lanes: gangSize,
    privateStride: stackBytes,
    limits,
  };
  const planFunction = (index: number, regions: RegionCode): FunctionPlan => ({
    source: functions.get(index) as FunctionWithOrigins,
    code: regions,
    facts: analyseUniformity(regions, options),
    frame: frames.get(index) as Frame,
    interleaved: index === entry ? interleaved : new Map(),
  });
  const kernel = planFunction(entry, code);
  const callees = new Map<number, FunctionPlan>();
  for (const [index, callee] of functions) {
    if (index !== entry) callees.set(index, planFunction(index, asOneRegion(callee)));
  }

  return {
    ...{
      module,
      variant,
      threads,
      statements,
      gangSize,
      lanes,
      gangs,
      limits,
      kernel,
      callees,
      uses,
      keepsAllThreads,
      stackBytes,
    },
    stacks: packer.place({ size: stackBytes * residentThreads, align: 256 }),
    argumentBytes: uses.has("arguments") ? signature.argumentBytes : 0,
    argumentCopy: packer.placeVectors(uses.has("arguments") ? signature.argumentBytes : 0),
    waiting: packer.placeVectors(code.regions.length * 2 * gangs * 8),
    slots: packSlots(packer, kernel, gangs, lanes),
    shared: packShared(packer, module.globals, globals),
  };
}

function prepare(module: KernelModule, kernelIndex: number, variant: KernelVariant): Prepared {
  const kernel = module.kernels[kernelIndex];
  const functions = new Map<number, FunctionWithOrigins>();
  const uses = new Set<Statement["op"]>();
  const globals = new Set<number>();
  const reached = new Set([kernel.function]);
  let observesWavefront = false;
  let statements = 0;
  for (const index of reached) {
    const fn = attachOrigins(
      specialise(module.functions[index], { ...variant, pointerBytes: module.pointerBytes }),
    );
    functions.set(index, fn);
    forEachStatement(fn.body, (statement) => {
      statements++;
      uses.add(statement.op);
      if (statement.op === "call") reached.add(statement.callee);
      if (statement.op === "global") globals.add(statement.index);
      observesWavefront ||=
        isWavefrontOperation(statement) || ("access" in statement && !!statement.access.volatile);
    });
  }
  const { fn, yields } = insertYields(functions.get(kernel.function) as FunctionWithOrigins);
  const threads = variant.block[0] * variant.block[1] * variant.block[2];
  const code = splitRegions(fn, yields);
  return { module, variant, kernel, threads, statements, functions, code, uses, globals, observesWavefront };
}

/** The locals that only this function's loads and stores reach, all of one size, with that size. */
function findInterleavable(fn: FunctionWithOrigins): Map<number, number> {
  const definitions = findDefinitions([fn.body]);
  const sizes = new Map<number, number>();
  const refused = new Set(fn.escapingLocals);
  forEachStatement(fn.body, (statement) => {
    if (!("access" in statement)) return;
    const origin = definitions[statement.args[statement.args.length - 1]];
    if (origin?.op !== "local") return;
    const { bytes, align } = statement.access;
    const whole = align >= bytes && fn.locals[origin.index].size % bytes === 0;
    if (!whole || (sizes.get(origin.index) ?? bytes) !== bytes) refused.add(origin.index);
    sizes.set(origin.index, bytes);
  });
  return new Map([...sizes].filter(([index]) => !refused.has(index)));
}

/** The frames of the deepest chain of calls, with the launch's stack size added once if there is recursion. */
function stackNeeded(
  functions: ReadonlyMap<number, FunctionWithOrigins>,
  frames: ReadonlyMap<number, Frame>,
  entry: number,
  recursionBytes: number,
): number {
  const depths = new Map<number, number | "open">();
  let recurses = false;
  const depthOf = (index: number): number => {
    const known = depths.get(index);
    recurses ||= known === "open";
    if (known !== undefined) return known === "open" ? 0 : known;
    depths.set(index, "open");
    let deepest = 0;
    forEachStatement((functions.get(index) as FunctionWithOrigins).body, (statement) => {
      if (statement.op === "call") deepest = Math.max(deepest, depthOf(statement.callee));
    });
    const depth = deepest + (frames.get(index) as Frame).size;
    depths.set(index, depth);
    return depth;
  };
  const depth = depthOf(entry);
  const calleesUseStack = [...frames].some(([index, { size }]) => index !== entry && size > 0);
  const align = Math.max(
    16,
    ...[...functions.values()].flatMap(({ locals }) => locals.map((local) => local.align)),
  );
  // Never zero: private addresses must differ between lanes even when all arrays are interleaved.
  return Math.ceil((Math.max(depth, 1) + (recurses && calleesUseStack ? recursionBytes : 0)) / align) * align;
}

/** A slot that is the same for the whole block stays in a Wasm local, and gets no memory. */
function packSlots(
  packer: Packer,
  { code, facts }: FunctionPlan,
  gangs: number,
  lanes: number,
): Map<number, number> {
  const slots = new Map<number, number>();
  for (const region of code.regions) {
    region.slots.forEach((slot, index) => {
      const spread = facts.slots.get(slot)?.spread ?? Spread.Block;
      if (spread === Spread.Block || slots.has(slot)) return;
      const type = code.types[region.params[index]];
      const perGang = spread === Spread.Gang || type === "i1" ? 8 : lanes * laneBytes(type);
      slots.set(slot, packer.placeVectors(gangs * perGang));
    });
  }
  return slots;
}
