/** Instructions that compute each lane of their result from the same lane of their operands. */
import { type ArithmeticOp, INTEGER_BINARY_OPS } from "@hipts/kernel-ir";
import type { FunctionContext } from "../function-context.ts";
import { CAST_OPCODES, cast, toBits } from "../lower/conversions.ts";
import { compareFloats, computable, floatArithmetic } from "../lower/floats.ts";
import { arithmetic, compare, type IntegerOp, wrap } from "../lower/integers.ts";
import { callLibrary } from "../lower/intrinsics.ts";
import { choose, integer, mapLanes, type Scalar } from "../lower/values.ts";
import type { Modifiers } from "../text/scanner.ts";
import { type InstructionReader, type InstructionReaders, lastFlag } from "./reader.ts";

function binary(
  compute: (context: FunctionContext, left: Scalar, right: Scalar, flags: Modifiers) => Scalar,
): InstructionReader {
  return (context, { scanner, flags }) => {
    const first = context.typed(scanner);
    scanner.expect(",");
    const operands = [first, context.untyped(scanner, first.type)];
    const scalars = mapLanes(operands, (left, right) => compute(context, left, right, flags));
    const [{ kind, bits }] = scalars;
    const element = { kind, bits };
    return { type: first.type.kind === "vector" ? { ...first.type, element } : element, scalars };
  };
}

function integerBinary(op: IntegerOp): InstructionReader {
  return binary(({ builder }, left, right, flags) =>
    // Addresses are easier to follow through an addition, which is what LLVM made this `or` from.
    flags.has("disjoint") && left.bits > 1 && left.parts.length === 1
      ? arithmetic(builder, "add", left, right, true)
      : arithmetic(builder, op, left, right, flags.has("nuw")),
  );
}

function floatBinary(op: ArithmeticOp): InstructionReader {
  return binary(({ builder }, left, right) => floatArithmetic(builder, op, left, right));
}

function conversion(opcode: string): InstructionReader {
  return (context, { scanner, flags }) => {
    const value = context.typed(scanner);
    scanner.expect("to");
    return cast(context.builder, opcode, value, context.module.types.read(scanner), flags.has("nuw"));
  };
}

export const ARITHMETIC_READERS: InstructionReaders = {
  ...Object.fromEntries(INTEGER_BINARY_OPS.map((op) => [op, integerBinary(op)])),
  ...Object.fromEntries((["fadd", "fsub", "fmul", "fdiv"] as const).map((op) => [op, floatBinary(op)])),
  ...Object.fromEntries(CAST_OPCODES.map((opcode) => [opcode, conversion(opcode)])),
  frem: binary((context, left, right) => callLibrary(context, "fmod", [left, right])),
  icmp: binary(({ builder }, left, right, flags) => {
    const predicate = lastFlag(flags);
    // The sign of a 32-bit pointer is not that of its register.
    const [first, second] = [left, right].map((value) =>
      predicate[0] === "s" ? toBits(builder, value) : value,
    );
    return integer(1, compare(builder, predicate, first, second));
  }),
  fcmp: binary(({ builder }, left, right, flags) =>
    integer(
      1,
      compareFloats(builder, lastFlag(flags), computable(builder, left), computable(builder, right)),
    ),
  ),
  fneg(context, { scanner }) {
    const { type, scalars } = context.typed(scanner);
    return { type, scalars: scalars.map((lane) => floatArithmetic(context.builder, "fneg", lane)) };
  },
  select(context, { scanner }) {
    const conditions = context.typed(scanner).scalars;
    const { type, scalars } = context.next(scanner);
    const others = context.next(scanner).scalars;
    const chosen = scalars.map((lane, index) =>
      choose(context.builder, (conditions[index] ?? conditions[0]).parts[0], lane, others[index]),
    );
    return { type, scalars: chosen };
  },
  // A broken `nuw` promise leaves bits above a narrow integer's width, and here such a value becomes legal.
  freeze(context, { scanner }) {
    const { builder } = context;
    const { type, scalars } = context.typed(scanner);
    const settle = (lane: Scalar): Scalar =>
      lane.kind === "int" && lane.bits > 1 ? wrap(builder, lane.bits, lane.parts) : lane;
    return { type, scalars: scalars.map(settle) };
  },
};
