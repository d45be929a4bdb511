/** The function that runs a batch of blocks. */
import { forEachStatement, type Instruction } from "@hipts/kernel-ir";
import { LAUNCH, SCRATCH } from "../kernel-abi.ts";
import type { WasmFunction } from "./assembler/function.ts";
import type { Value, Variable } from "./assembler/nodes.ts";
import { type BlockContext, BlockEmitter, keepsMasks, suspends } from "./block.ts";
import { prepareOrigins } from "./extents.ts";
import { Gang } from "./gang.ts";
import { emitInstruction } from "./instructions.ts";
import type { KernelPlan } from "./plan.ts";
import { fieldReader, type Program } from "./program.ts";
import { lanesAreNear } from "./strides.ts";

export const AXES = [SCRATCH.blockX, SCRATCH.blockY, SCRATCH.blockZ];
const LAUNCH_READS = /^(argument|gridDim|dynamicSharedBytes|heap|heapBytes|gridState)$/;

/** `run`, with one more parameter that says whether the first block is already under way. */
export function writeBlocks(program: Program, fn: WasmFunction): void {
  const { plan } = program;
  const [launch, scratch, x, y, z, count, resuming] = fn.params;
  const context = { launch, scratch, read: fieldReader(fn, launch, scratch) };
  const zero = fn.integer("i32", 0);
  prepareLaunch(program, fn, context, resuming);
  const grid = [LAUNCH.gridX, LAUNCH.gridY].map((field) => context.read("launch", field));
  const index = [x, y, z].map((first) => fn.variable(first));
  const finished = fn.variable(zero);
  const enter = (axis: number, at: Variable): void => {
    fn.access("i32.store", scratch, AXES[axis], [fn.get(at)]);
    context.read("scratch", AXES[axis]);
  };

  const runOne = (): Value => {
    enter(0, index[0]);
    new BlockEmitter(program, fn, context, suspends(plan) ? resuming : zero).emit(() =>
      fn.return(fn.get(finished)),
    );
    return fn.integer("i32", 1);
  };
  const sweepRows = (): Value => {
    const first = fn.get(index[0]);
    const [inBatch, inGrid] = [fn.op("i32.sub", count, fn.get(finished)), fn.op("i32.sub", grid[0], first)];
    const blocks = fn.select(fn.op("i32.lt_u", inBatch, inGrid), inBatch, inGrid);
    const row = fn.variable(zero);
    fn.loop((nextRow) => {
      const thread = fn.get(row);
      const block = fn.variable(first);
      fn.loop((nextBlock) => {
        enter(0, block);
        new BlockEmitter(program, fn, context, zero).emitRow(thread);
        fn.jump(nextBlock, fn.op("i32.ne", fn.update(block, "i32.add", 1), fn.op("i32.add", first, blocks)));
      });
      fn.jump(nextRow, fn.op("i32.lt_u", fn.update(row, "i32.add", plan.variant.block[0]), plan.threads));
    });
    return blocks;
  };

  fn.loop((next) => {
    for (const axis of [1, 2]) enter(axis, index[axis]);
    const blocks = sweepsRows(plan) ? sweepRows() : runOne();
    fn.block((counted) => {
      for (const [axis, size] of grid.entries()) {
        fn.jump(counted, fn.op("i32.ne", fn.update(index[axis], "i32.add", axis === 0 ? blocks : 1), size));
        fn.set(index[axis], zero);
      }
      fn.update(index[2], "i32.add", 1);
    });
    fn.jump(next, fn.op("i32.lt_u", fn.update(finished, "i32.add", blocks), count));
  });
  fn.return(count);
}

/** Reading the launch here, outside every loop, lets what depends on it move out of them too. */
function prepareLaunch(program: Program, fn: WasmFunction, context: BlockContext, resuming: Value): void {
  const { plan } = program;
  const integer = (value: number): Value => fn.integer("i32", value);
  const inScratch = (offset: number): Value => fn.op("i32.add", context.scratch, offset);
  const outside = { ...context, thread: integer(0), stack: context.scratch };
  const reader = new Gang(program, plan.kernel, fn, outside, fn.integer("i64", 1));
  for (const { body } of plan.kernel.code.regions) {
    for (const read of body.filter(({ op }) => LAUNCH_READS.test(op))) {
      emitInstruction(reader, read as Instruction);
      prepareOrigins(reader, read.results);
    }
  }
  context.read("launch", LAUNCH.dynamicSharedBytes);
  if (plan.argumentBytes > 0) {
    const from = fn.op("i32.add", context.launch, LAUNCH.arguments);
    fn.perform("memory.copy", [0, 0], inScratch(plan.argumentCopy), from, integer(plan.argumentBytes));
  }
  if (keepsMasks(plan)) {
    const bytes = integer(plan.kernel.code.regions.length * 16 * plan.gangs);
    fn.if(fn.op("i32.eqz", resuming), () =>
      fn.perform("memory.fill", [0], inScratch(plan.waiting), integer(0), bytes),
    );
  }
}

/**
 * Whether to run one row of threads for many blocks before the next row. A kernel over an image then walks
 * through memory in order, as a processor's prefetcher needs. One with loops may be reusing its tile instead.
 */
function sweepsRows({
  kernel: { code, facts },
  variant,
  threads,
  gangSize,
  shared,
  uses,
}: KernelPlan): boolean {
  const [width] = variant.block;
  const independent = code.regions.length === 1 && shared.offsets.size === 0 && !uses.has("printf");
  if (!independent || uses.has("loop") || threads === width || width % gangSize !== 0) return false;
  let streams = true;
  forEachStatement(code.regions[0].body, (statement) => {
    if ("access" in statement) streams &&= lanesAreNear(facts, statement.args);
  });
  return streams;
}
