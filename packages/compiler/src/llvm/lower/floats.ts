/**
 * Floating-point arithmetic. Halves are computed as `f32` and rounded back, which is exact for the basic
 * operations because an `f32` has more than twice their precision.
 */
import type { ArithmeticOp, ValueId } from "@hipts/kernel-ir";
import { MalformedIrError } from "../errors.ts";
import type { Builder } from "./builder.ts";
import { halfToSingle, toHalf } from "./half.ts";
import { integer, type Scalar } from "./values.ts";

export interface FloatFormat {
  readonly fractionBits: bigint;
  /** Also the largest exponent. */
  readonly bias: bigint;
}

export function formatOf(bits: number): FloatFormat {
  if (bits === 16) return { fractionBits: 10n, bias: 15n };
  return bits === 32 ? { fractionBits: 23n, bias: 127n } : { fractionBits: 52n, bias: 1023n };
}

/** The value as an `f32` or an `f64`. */
export function computable(builder: Builder, { bits, parts }: Scalar): ValueId {
  return bits === 16 ? halfToSingle(builder, parts[0]) : parts[0];
}

/** Rounds or extends an `f32` or an `f64` to a float of `bits`. */
export function floatFrom(builder: Builder, bits: number, value: ValueId): Scalar {
  let part = value;
  if (bits === 16) part = toHalf(builder, value);
  else if (bits > builder.widthOf(value)) part = builder.compute("fpext", "f64", value);
  else if (bits < builder.widthOf(value)) part = builder.compute("fptrunc", "f32", value);
  return { kind: "float", bits, parts: [part] };
}

export function floatToBits(builder: Builder, { bits, parts }: Scalar): Scalar {
  return integer(
    bits,
    bits === 16 ? parts[0] : builder.compute("bitcast", bits === 32 ? "i32" : "i64", parts[0]),
  );
}

export function floatFromBits(builder: Builder, { bits, parts }: Scalar): Scalar {
  const part = bits === 16 ? parts[0] : builder.compute("bitcast", bits === 32 ? "f32" : "f64", parts[0]);
  return { kind: "float", bits, parts: [part] };
}

/** Two to the power of an `i32` that is a normal exponent, with the type of `like`. */
export function powerOfTwo(builder: Builder, like: ValueId, exponent: ValueId): ValueId {
  const bits = builder.widthOf(like);
  const { fractionBits, bias } = formatOf(bits);
  const biased = builder.binary("add", exponent, bias);
  const field = bits === 32 ? biased : builder.compute("zext", "i64", biased);
  return builder.compute("bitcast", builder.types[like], builder.binary("shl", field, fractionBits));
}

/** Operations on the sign keep all other bits, those of a NaN too. */
function halfSignOperation(builder: Builder, op: ArithmeticOp, [value, sign]: ValueId[]): ValueId {
  if (op === "fneg") return builder.binary("xor", value, 0x8000n);
  const magnitude = builder.binary("and", value, 0x7fffn);
  return op === "fabs" ? magnitude : builder.binary("or", magnitude, builder.binary("and", sign, 0x8000n));
}

export function floatArithmetic(builder: Builder, op: ArithmeticOp, ...operands: Scalar[]): Scalar {
  const { bits } = operands[0];
  if (bits === 16 && (op === "fneg" || op === "fabs" || op === "copysign")) {
    const parts = operands.map((operand) => operand.parts[0]);
    return { kind: "float", bits, parts: [halfSignOperation(builder, op, parts)] };
  }
  const args = operands.map((operand) => computable(builder, operand));
  return floatFrom(builder, bits, builder.compute(op, builder.types[args[0]], ...args));
}

/** Each predicate that a NaN satisfies is the negation of one that it does not. */
const NEGATIONS = new Map([
  ["ueq", "one"],
  ["ugt", "ole"],
  ["uge", "olt"],
  ["ult", "oge"],
  ["ule", "ogt"],
  ["uno", "ord"],
  ["true", "false"],
]);

/** `predicate` is one of `fcmp`'s. */
export function compareFloats(builder: Builder, predicate: string, left: ValueId, right: ValueId): ValueId {
  switch (predicate) {
    case "false":
      return builder.constant("i1", 0n);
    case "oeq":
      return builder.compare("feq", left, right);
    case "une":
      return builder.compare("fne", left, right);
    case "olt":
      return builder.compare("flt", left, right);
    case "ole":
      return builder.compare("fle", left, right);
    case "ogt":
      return builder.compare("flt", right, left);
    case "oge":
      return builder.compare("fle", right, left);
    case "one":
      return builder.binary("or", builder.compare("flt", left, right), builder.compare("flt", right, left));
    case "ord":
      return builder.binary("and", builder.compare("feq", left, left), builder.compare("feq", right, right));
  }
  const opposite = NEGATIONS.get(predicate);
  if (!opposite) throw new MalformedIrError(`"${predicate}" is not a floating-point comparison`);
  return builder.not(compareFloats(builder, opposite, left, right));
}
