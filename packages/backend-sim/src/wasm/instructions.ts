/** Emits one instruction of the IR other than a load or store, by handing it to the code for its kind. */

import { type ArithmeticOp, type Instruction, isPure, VARYING, type ValueId } from "@hipts/kernel-ir";
import { LAUNCH, SCRATCH } from "../kernel-abi.ts";
import type { Value } from "./assembler/nodes.ts";
import { emitAtomic } from "./atomics.ts";
import { addressOfGlobal } from "./extents.ts";
import type { Gang } from "./gang.ts";
import { laneBytes, scalarAccess, scalarType } from "./lanes.ts";
import { predicateBits } from "./predicates.ts";
import { scalarArithmetic, scalarConstant } from "./scalar.ts";
import { emitShuffle } from "./shuffle.ts";
import { vectorArithmetic } from "./vector.ts";

export function emitInstruction(gang: Gang, instruction: Instruction): void {
  const known = isPure(instruction) ? settledByRange(gang, instruction.results[0]) : undefined;
  if (known !== undefined) {
    gang.define(instruction.results[0], [known]);
    return;
  }
  const scalar = readContext(gang, instruction);
  if (scalar === undefined) emitOperation(gang, instruction);
  else if (!gang.varies(instruction.results[0])) gang.define(instruction.results[0], [scalar]);
  // Only a very large stack makes a private address too far from its neighbour's to be one scalar.
  else gang.define(instruction.results[0], gang.spread("ptr", scalar, gang.program.plan.stackBytes));
}

/** The constant that holds a value whose range leaves it no choice. */
function settledByRange(gang: Gang, value: ValueId): Value | undefined {
  const range = gang.facts.ranges[value];
  const { stride } = gang.facts.shapes[value];
  const type = gang.typeOf(value);
  if (range === undefined || range[1] - range[0] !== Math.abs(stride) * (gang.lanes - 1)) return undefined;
  if (!gang.varies(value)) return gang.fn.integer(scalarType(type), range[stride < 0 ? 1 : 0]);
  return type === "i1" ? gang.fn.integer("i64", range[0] === 1 ? gang.allLanes : 0) : undefined;
}

/** The first lane of an instruction that has no operands. */
function readContext(gang: Gang, instruction: Instruction): Value | undefined {
  const { fn, context, program } = gang;
  const pointer = (address: Value): Value => fn.op("i64.extend_i32_u", address);
  const type = gang.typeOf(instruction.results[0]);
  switch (instruction.op) {
    case "const":
      return scalarConstant(fn, type, instruction.bits);
    case "threadIdx":
      return context.thread;
    case "blockIdx":
      return context.read("scratch", SCRATCH.blockX + 4 * instruction.axis);
    case "gridDim":
      return context.read("launch", LAUNCH.gridX + 4 * instruction.axis);
    case "dynamicSharedBytes":
    case "heapBytes":
      return context.read("launch", LAUNCH[instruction.op]);
    case "cooperative":
      return fn.op("i32.ne", context.read("launch", LAUNCH.gridState), 0);
    case "heap":
    case "gridState":
      return pointer(context.read("launch", LAUNCH[instruction.op]));
    case "argument":
      return context.read(
        "launch",
        LAUNCH.arguments + instruction.offset,
        scalarAccess("load", type, instruction.bytes),
      );
    case "arguments":
      return pointer(fn.op("i32.add", context.scratch, program.plan.argumentCopy));
    case "global":
      return pointer(addressOfGlobal(gang, instruction.index));
    case "local":
      return pointer(fn.op("i32.add", context.stack, gang.plan.frame.offsets[instruction.index]));
    case "clock":
      return fn.call(program.module.imports.clock)[0];
    default:
      return undefined;
  }
}

function emitOperation(gang: Gang, instruction: Instruction): void {
  const { fn, mask } = gang;
  const { op, args, results } = instruction;
  if (op === "atomic") emitAtomic(gang, instruction);
  else if (op === "shuffle") emitShuffle(gang, instruction);
  else if (op === "printf") emitPrintf(gang, instruction);
  else if (op === "call") emitCall(gang, instruction);
  else if (op === "ballot")
    gang.define(results[0], [fn.op("i64.and", predicateBits(gang, args[1]), mask.bits)]);
  else if (op !== "fence" && op !== "warpBarrier") emitArithmetic(gang, instruction);
  // One worker runs the whole block, and a wavefront is always in step.
  else if (op === "fence" && instruction.scope !== "block") fn.perform("atomic.fence", [0]);
}

function emitArithmetic(gang: Gang, instruction: Instruction): void {
  const { op, args, results } = instruction;
  const type = gang.typeOf(results[0]);
  if (!gang.varies(results[0])) {
    const operands = args.map((arg) => gang.scalar(arg));
    gang.define(results[0], [
      scalarArithmetic(gang.fn, op as ArithmeticOp, operands, gang.typeOf(args[0]), type),
    ]);
  } else if (type !== "i1") {
    gang.define(results[0], vectorArithmetic(gang, instruction));
  }
}

function emitPrintf(gang: Gang, { args, results }: Instruction): void {
  const { fn, program } = gang;
  const pointers = args.map((arg, area) => gang.laneReader(area, arg));
  const counts = gang.mapLanes(args.length, "i32", (lane) => {
    const [format, values] = pointers.map((read) => fn.op("i32.wrap_i64", read(lane)));
    return fn.call(program.module.imports.printf, format, values)[0];
  });
  for (const result of results) gang.define(result, counts);
}

function emitCall(gang: Gang, { args, results, at, callee }: Instruction & { op: "call" }): void {
  const { fn, context, program } = gang;
  const stack = fn.op("i32.add", context.stack, gang.plan.frame.size);
  const parts = fn.call(
    program.callee(callee),
    ...[context.launch, context.scratch, context.thread, stack, at, gang.mask.bits],
    ...args.flatMap((arg) => gang.parts(arg, VARYING)),
  );
  for (const result of results) {
    const type = gang.typeOf(result);
    gang.define(result, parts.splice(0, type === "i1" ? 1 : (gang.lanes * laneBytes(type)) / 16));
  }
}
