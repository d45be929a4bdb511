/** Identities that matter once launch values are constants. LLVM has already applied the general ones. */
import type { ArithmeticOp, ValueId, ValueType } from "../instructions.ts";
import type { Builder } from "./builder.ts";
import { evaluate, exactLog2, widthOf } from "./evaluate.ts";

const COMMUTATIVE: ReadonlySet<string> = new Set(["add", "mul", "and", "or", "xor", "eq", "ne"]);

/** The comparison that is true exactly when the key is false, with its operands swapped. */
const OPPOSITES: Readonly<Record<string, ArithmeticOp | undefined>> = {
  eq: "ne",
  ne: "eq",
  ult: "ule",
  ule: "ult",
  slt: "sle",
  sle: "slt",
  feq: "fne",
  fne: "feq",
};

export function simplifyArithmetic(
  builder: Builder,
  op: ArithmeticOp,
  args: readonly ValueId[],
  type: ValueType,
): ValueId | undefined {
  const known = args.map((arg) => builder.bitsOf(arg));
  if (known.every((bits) => bits !== undefined)) {
    const bits = evaluate(op, known, builder.types[args[0]], type);
    return bits === undefined ? undefined : builder.constant(type, bits);
  }
  if (op === "select") {
    if (known[0] !== undefined) return args[known[0] === 0n ? 2 : 1];
    return args[1] === args[2] ? args[1] : undefined;
  }
  if (op === "trunc") {
    const source = builder.definitionOf(args[0]);
    const widened = source?.op === "zext" || source?.op === "sext";
    return widened && builder.types[source.args[0]] === type ? source.args[0] : undefined;
  }
  if (known[0] !== undefined && COMMUTATIVE.has(op)) return builder.arithmetic(op, [args[1], args[0]], type);
  return known[1] === undefined ? undefined : withConstant(builder, op, args[0], known[1], type);
}

function withConstant(
  builder: Builder,
  op: ArithmeticOp,
  value: ValueId,
  bits: bigint,
  type: ValueType,
): ValueId | undefined {
  const apply = (next: ArithmeticOp, to: ValueId, constant: bigint | number): ValueId =>
    builder.arithmetic(next, [to, builder.constant(type, constant)]);
  const allOnes = bits === BigInt.asUintN(widthOf(type), -1n);
  const log2 = exactLog2(bits);
  const source = builder.definitionOf(value);
  const sourceBits = source?.args.length === 2 ? builder.bitsOf(source.args[1]) : undefined;
  switch (op) {
    case "add":
      if (source?.op === "add" && sourceBits !== undefined)
        return apply("add", source.args[0], sourceBits + bits);
      return bits === 0n ? value : undefined;
    case "sub":
      return apply("add", value, -bits);
    case "mul":
      if (bits === 0n) return builder.constant(type, 0);
      return log2 === undefined ? undefined : apply("shl", value, log2);
    case "udiv":
      return log2 === undefined ? undefined : apply("lshr", value, log2);
    case "urem":
      return log2 === undefined ? undefined : apply("and", value, bits - 1n);
    case "sdiv":
      return bits === 1n ? value : undefined;
    case "and":
      if (bits === 0n) return builder.constant(type, 0);
      if (type === "i64" && bits === 0xffff_ffffn) return extendLowHalf(builder, "zext", value);
      return allOnes ? value : undefined;
    case "or":
      if (allOnes) return builder.constant(type, bits);
      return bits === 0n ? value : undefined;
    case "xor": {
      if (bits === 0n) return value;
      if (source?.op === "xor" && sourceBits === bits) return source.args[0];
      const opposite = source && OPPOSITES[source.op];
      return opposite && builder.arithmetic(opposite, [source.args[1], source.args[0]], "i1");
    }
    case "ashr":
      // LLVM spells a 32-bit index inside 64 bits as two shifts.
      if (type === "i64" && bits <= 32n && source?.op === "shl" && sourceBits === 32n) {
        return apply("shl", extendLowHalf(builder, "sext", source.args[0]), 32n - bits);
      }
      return bits === 0n ? value : undefined;
    case "ptradd":
    case "shl":
    case "lshr":
      return bits === 0n ? value : undefined;
    default:
      return undefined;
  }
}

function extendLowHalf(builder: Builder, op: "zext" | "sext", value: ValueId): ValueId {
  return builder.arithmetic(op, [builder.arithmetic("trunc", [value], "i32")], "i64");
}
