/** The Wasm back end: one variant of a kernel becomes a module with the exports of `KernelExports`. */
import { type Instruction, type KernelModule, UnsupportedError } from "@hipts/kernel-ir";
import { type KernelVariant, LAUNCH, SCRATCH, type WasmKernel } from "../kernel-abi.ts";
import type { WasmFunction } from "./assembler/function.ts";
import { FunctionTooLargeError } from "./assembler/module.ts";
import { BlockEmitter, keepsMasks, launchReads, suspends } from "./block.ts";
import { prepareOrigins } from "./extents.ts";
import { Gang } from "./gang.ts";
import { emitInstruction } from "./instructions.ts";
import { times } from "./lanes.ts";
import { SPILL_BYTES } from "./layout.ts";
import { type KernelPlan, planKernel } from "./plan.ts";
import { fieldReader, Program } from "./program.ts";

const AXES = [SCRATCH.blockX, SCRATCH.blockY, SCRATCH.blockZ];

export function emitKernel(module: KernelModule, kernelIndex: number, variant: KernelVariant): WasmKernel {
  try {
    return emitPlan(planKernel(module, kernelIndex, variant));
  } catch (error) {
    // Statements that are nested many thousands deep overflow the stack.
    if (!(error instanceof FunctionTooLargeError || error instanceof RangeError)) throw error;
    const { signature, function: entry } = module.kernels[kernelIndex];
    const { file, ...position } =
      module.locations[module.functions[entry].body.find(({ at }) => at > 0)?.at ?? 0];
    const advice = "Split it, unroll less, or mark large functions that take no pointers __noinline__.";
    throw new UnsupportedError(`the kernel ${signature.name} is too large for the simulator. ${advice}`, {
      ...position,
      file: module.files[file],
    });
  }
}

function emitPlan(plan: KernelPlan): WasmKernel {
  const { variant } = plan;
  const program = new Program(plan);
  const words = (count: number) => ({
    params: times(count, () => "i32" as const),
    results: ["i32" as const],
  });
  const blocks = program.module.define("blocks", words(7), (fn) => writeBlocks(program, fn));
  const run = program.module.define("run", words(6), (fn) => fn.return(...fn.call(blocks, ...fn.params, 0)));
  const resume = program.module.define("resume", words(2), (fn) => {
    const [launch, scratch] = fn.params;
    fn.return(
      ...fn.call(blocks, launch, scratch, ...AXES.map((axis) => fn.access("i32.load", scratch, axis)), 1, 1),
    );
  });
  const bytes = program.module.encode({ run, resume }, variant.sharedMemory);
  return {
    bytes,
    // A store to shared memory may write back what idle lanes just past its end already hold.
    scratchBytes: plan.shared.dynamic + SPILL_BYTES,
    pointerArguments: [...program.pointerArguments],
    suspends: suspends(plan),
    usesHeap: plan.uses.has("heap"),
  };
}

/** `run`, with one more parameter that says whether the first block is already under way. */
function writeBlocks(program: Program, fn: WasmFunction): void {
  const { plan } = program;
  const [launch, scratch, x, y, z, count, resuming] = fn.params;
  const context = { launch, scratch, read: fieldReader(fn, launch, scratch) };
  const integer = (value: number) => fn.integer("i32", value);
  const inScratch = (offset: number) => fn.op("i32.add", scratch, offset);

  // Reading the launch here, outside every loop, lets what depends on it move out of them too.
  const outside = { ...context, thread: integer(0), stack: scratch };
  const reader = new Gang(program, plan.kernel, fn, outside, fn.integer("i64", 1));
  const reads = launchReads(plan) as Instruction[];
  for (const read of reads) {
    if (read.op === "blockIdx") continue;
    emitInstruction(reader, read);
    prepareOrigins(reader, read.results);
  }
  context.read("launch", LAUNCH.dynamicSharedBytes);
  const grid = [LAUNCH.gridX, LAUNCH.gridY].map((field) => context.read("launch", field));
  if (plan.argumentBytes > 0) {
    const from = fn.op("i32.add", launch, LAUNCH.arguments);
    fn.perform("memory.copy", [0, 0], inScratch(plan.argumentCopy), from, integer(plan.argumentBytes));
  }
  if (keepsMasks(plan)) {
    const bytes = integer(plan.kernel.code.regions.length * 16 * plan.gangs);
    fn.if(fn.op("i32.eqz", resuming), () =>
      fn.perform("memory.fill", [0], inScratch(plan.waiting), integer(0), bytes),
    );
  }

  const index = [x, y, z].map((first) => fn.variable(first));
  const finished = fn.variable(integer(0));
  fn.loop((next) => {
    for (const [axis, offset] of AXES.entries())
      fn.access("i32.store", scratch, offset, [fn.get(index[axis])]);
    for (const offset of AXES) context.read("scratch", offset);
    const block = new BlockEmitter(program, fn, context, suspends(plan) ? resuming : integer(0));
    block.emit(() => fn.return(fn.get(finished)));
    fn.block((counted) => {
      for (const [axis, size] of grid.entries()) {
        fn.jump(counted, fn.op("i32.ne", fn.update(index[axis], "i32.add", 1), size));
        fn.set(index[axis], integer(0));
      }
      fn.update(index[2], "i32.add", 1);
    });
    fn.jump(next, fn.op("i32.lt_u", fn.update(finished, "i32.add", 1), count));
  });
  fn.return(count);
}
