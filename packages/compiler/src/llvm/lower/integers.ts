/** Integer arithmetic at every width. Bits above the width are zero in each operand and each result. */
import type { INTEGER_BINARY_OPS, ValueId } from "@hipts/kernel-ir";
import { MalformedIrError } from "../errors.ts";
import { integerType } from "../text/types.ts";
import type { Builder } from "./builder.ts";
import {
  addLimbs,
  type Comparison,
  compareLimbs,
  divideLimbs,
  type Limbs,
  multiplyLimbs,
  negateLimbsIf,
  shiftLimbs,
} from "./limbs.ts";
import { choose, integer, literal, registerTypes, type Scalar } from "./values.ts";

export type IntegerOp = (typeof INTEGER_BINARY_OPS)[number];

const SIGNED_OPS = new Set<IntegerOp>(["sdiv", "srem", "ashr", "smin", "smax"]);
const WIDENING_OPS = new Set<IntegerOp>(["add", "sub", "mul", "shl"]);

/** Each `icmp` predicate as a comparison of the IR, and whether that takes the operands swapped. */
const PREDICATES = new Map<string, [Comparison, boolean]>([
  ["eq", ["eq", false]],
  ["ne", ["ne", false]],
  ["ult", ["ult", false]],
  ["ule", ["ule", false]],
  ["slt", ["slt", false]],
  ["sle", ["sle", false]],
  ["ugt", ["ult", true]],
  ["uge", ["ule", true]],
  ["sgt", ["slt", true]],
  ["sge", ["sle", true]],
]);

/** How many high bits of the top part lie beyond the width. */
export function spareBits(bits: number): number {
  return bits <= 32 ? 32 - bits : -bits & 63;
}

/** The integer in the low `bits` of `parts`. */
export function wrap(builder: Builder, bits: number, parts: Limbs): Scalar {
  const spare = spareBits(bits);
  if (spare === 0) return integer(bits, ...parts);
  const top = parts[parts.length - 1];
  const masked = builder.binary("and", top, (1n << BigInt(builder.widthOf(top) - spare)) - 1n);
  return bits === 1
    ? integer(1, builder.compare("ne", masked, 0n))
    : integer(bits, ...parts.slice(0, -1), masked);
}

/** The parts as `i32` or `i64` values, with the spare bits filled according to `signed`. */
export function filledParts(builder: Builder, { bits, parts }: Scalar, signed: boolean): Limbs {
  if (bits === 1) return [builder.compute(signed ? "sext" : "zext", "i32", parts[0])];
  const spare = BigInt(spareBits(bits));
  if (!signed || spare === 0n) return parts;
  const top = parts[parts.length - 1];
  const known = builder.constantOf(top);
  const filled =
    known === undefined
      ? builder.binary("ashr", builder.binary("shl", top, spare), spare)
      : builder.constant(builder.types[top], BigInt.asIntN(builder.widthOf(top) - Number(spare), known));
  return [...parts.slice(0, -1), filled];
}

/** Extends or truncates. `fits` promises that a truncation drops only zeros. */
export function resize(builder: Builder, value: Scalar, bits: number, signed = false, fits = false): Scalar {
  if (bits === value.bits) return integer(bits, ...value.parts);
  const known = value.parts.length === 1 ? builder.constantOf(value.parts[0]) : undefined;
  if (known !== undefined) {
    return literal(builder, integerType(bits), signed ? BigInt.asIntN(value.bits, known) : known);
  }
  const widens = bits > value.bits;
  const fillsWithSign = signed && widens;
  const types = registerTypes(integerType(Math.max(bits, 2)));
  const parts = (value.bits === 1 ? value.parts : filledParts(builder, value, fillsWithSign)).slice(
    0,
    types.length,
  );
  if (builder.types[parts[0]] !== types[0]) {
    parts[0] = builder.compute(widens ? (signed ? "sext" : "zext") : "trunc", types[0], parts[0]);
  }
  if (parts.length < types.length) {
    const fill = fillsWithSign
      ? builder.binary("ashr", parts[parts.length - 1], 63n)
      : builder.constant("i64", 0n);
    while (parts.length < types.length) parts.push(fill);
  }
  const isClean = widens ? !signed : fits && bits > 1;
  return isClean ? integer(bits, ...parts) : wrap(builder, bits, parts);
}

function asScalar(builder: Builder, like: Scalar, value: Scalar | bigint): Scalar {
  return typeof value === "bigint" ? literal(builder, like, value) : value;
}

/** `predicate` is one of `icmp`'s. The operands may be pointers. */
export function compare(
  builder: Builder,
  predicate: string,
  first: Scalar,
  second: Scalar | bigint,
): ValueId {
  const found = PREDICATES.get(predicate);
  if (!found) throw new MalformedIrError(`"${predicate}" is not an integer comparison`);
  const [op, swapped] = found;
  const [left, right] = [first, asScalar(builder, first, second)].map((operand) =>
    filledParts(builder, operand, op[0] === "s"),
  );
  return swapped ? compareLimbs(builder, op, right, left) : compareLimbs(builder, op, left, right);
}

export function isNegative(builder: Builder, value: Scalar): ValueId {
  const parts = filledParts(builder, value, true);
  return builder.compare("slt", parts[parts.length - 1], 0n);
}

function divideWide(
  builder: Builder,
  result: "div" | "rem",
  signed: boolean,
  left: Limbs,
  right: Limbs,
): Limbs {
  if (!signed) return divideLimbs(builder, left, right)[result];
  const [leftSign, rightSign] = [left, right].map((limbs) =>
    builder.compare("slt", limbs[limbs.length - 1], 0n),
  );
  const dividend = negateLimbsIf(builder, leftSign, left);
  const magnitude = divideLimbs(builder, dividend, negateLimbsIf(builder, rightSign, right))[result];
  return negateLimbsIf(
    builder,
    result === "div" ? builder.binary("xor", leftSign, rightSign) : leftSign,
    magnitude,
  );
}

function wideArithmetic(builder: Builder, op: IntegerOp, left: Limbs, right: Limbs): Limbs {
  switch (op) {
    case "add":
    case "sub":
      return addLimbs(builder, op, left, right);
    case "mul":
      return multiplyLimbs(builder, left, right);
    case "shl":
    case "lshr":
    case "ashr":
      return shiftLimbs(builder, op, left, right[0]);
    case "udiv":
    case "sdiv":
      return divideWide(builder, "div", op === "sdiv", left, right);
    case "urem":
    case "srem":
      return divideWide(builder, "rem", op === "srem", left, right);
    default: {
      const less = compareLimbs(builder, op[0] === "s" ? "slt" : "ult", left, right);
      const [ifLess, otherwise] = op.endsWith("min") ? [left, right] : [right, left];
      return ifLess.map((limb, index) => builder.select(less, limb, otherwise[index]));
    }
  }
}

/** `fits` promises that the result does not wrap around as an unsigned number. */
export function arithmetic(
  builder: Builder,
  op: IntegerOp,
  first: Scalar,
  second: Scalar | bigint,
  fits = false,
): Scalar {
  const { bits } = first;
  const other = asScalar(builder, first, second);
  if (op === "and" || op === "or" || op === "xor") {
    return integer(bits, ...first.parts.map((part, limb) => builder.binary(op, part, other.parts[limb])));
  }
  const signed = SIGNED_OPS.has(op);
  const left = filledParts(builder, first, signed);
  const right = filledParts(builder, other, signed && op !== "ashr");
  const parts =
    left.length === 1 ? [builder.binary(op, left[0], right[0])] : wideArithmetic(builder, op, left, right);
  const spills = bits === 1 || signed || (WIDENING_OPS.has(op) && !fits);
  return spills ? wrap(builder, bits, parts) : integer(bits, ...parts);
}

export function negateIf(builder: Builder, condition: ValueId, value: Scalar): Scalar {
  return choose(builder, condition, arithmetic(builder, "sub", literal(builder, value, 0n), value), value);
}

/** Joins integers into one, the lowest first. */
export function concatenate(builder: Builder, pieces: readonly Scalar[]): Scalar {
  const bits = pieces.reduce((sum, piece) => sum + piece.bits, 0);
  let place = pieces[0].bits;
  let whole = resize(builder, pieces[0], bits);
  for (const piece of pieces.slice(1)) {
    const placed = arithmetic(builder, "shl", resize(builder, piece, bits), BigInt(place), true);
    whole = arithmetic(builder, "or", whole, placed);
    place += piece.bits;
  }
  return whole;
}

export function extractBits(builder: Builder, value: Scalar, first: number, count: number): Scalar {
  const shifted = first === 0 ? value : arithmetic(builder, "lshr", value, BigInt(first));
  return resize(builder, shifted, count, false, first + count === value.bits);
}
