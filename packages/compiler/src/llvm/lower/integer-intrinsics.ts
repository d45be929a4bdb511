/** LLVM's integer intrinsics, in terms of plain arithmetic. */
import type { Builder } from "./builder.ts";
import {
  arithmetic,
  compare,
  concatenate,
  extractBits,
  filledParts,
  type IntegerOp,
  isNegative,
  negateIf,
  resize,
  spareBits,
} from "./integers.ts";
import { funnelShift } from "./limbs.ts";
import { choose, integer, literal, type Scalar } from "./values.ts";

/** Computes one lane. Several results make a struct; `resultBits` is the width of the first. */
export type LaneIntrinsic = (builder: Builder, operands: Scalar[], resultBits: number) => Scalar | Scalar[];

export function countBits(builder: Builder, op: "clz" | "ctz" | "popcount", value: Scalar): Scalar {
  const parts = [...filledParts(builder, value, false)];
  const width = builder.widthOf(parts[0]);
  const spare = spareBits(value.bits);
  // A one just above the value stops the count there.
  if (op === "ctz" && spare > 0) {
    parts[parts.length - 1] = builder.binary("or", parts[parts.length - 1], 1n << BigInt(width - spare));
  }
  if (op === "ctz") parts.reverse();
  let total = builder.unary(op, parts[0]);
  for (const part of parts.slice(1)) {
    const beyond = op === "popcount" ? total : builder.select(builder.compare("eq", part, 0n), total, 0n);
    total = builder.binary("add", builder.unary(op, part), beyond);
  }
  if (op === "clz") total = builder.binary("sub", total, BigInt(spare));
  return resize(builder, integer(width, total), value.bits, false, true);
}

/** Reverses the order of the groups of `groupBits` bits, by swapping ever larger neighbours. */
function reverse(builder: Builder, value: Scalar, groupBits: number): Scalar {
  const bits = 2 ** Math.ceil(Math.log2(value.bits));
  let result = resize(builder, value, bits);
  for (let size = BigInt(groupBits); size < bits; size *= 2n) {
    const lowGroups = ((1n << BigInt(bits)) - 1n) / ((1n << size) + 1n);
    const raised = arithmetic(builder, "shl", arithmetic(builder, "and", result, lowGroups), size, true);
    const lowered = arithmetic(builder, "and", arithmetic(builder, "lshr", result, size), lowGroups);
    result = arithmetic(builder, "or", raised, lowered);
  }
  return extractBits(builder, result, bits - value.bits, value.bits);
}

function funnel(builder: Builder, op: "shl" | "lshr", [high, low, count]: Scalar[]): Scalar {
  const { bits } = high;
  if (bits === 32 || bits === 64) {
    return integer(bits, funnelShift(builder, op, high.parts[0], low.parts[0], count.parts[0]));
  }
  const distance = Number.isInteger(Math.log2(bits))
    ? arithmetic(builder, "and", count, BigInt(bits - 1))
    : arithmetic(builder, "urem", count, BigInt(bits));
  const shifted = arithmetic(
    builder,
    op,
    concatenate(builder, [low, high]),
    resize(builder, distance, 2 * bits),
  );
  return extractBits(builder, shifted, op === "shl" ? bits : 0, bits);
}

function withOverflow(builder: Builder, op: IntegerOp, signed: boolean, [left, right]: Scalar[]): Scalar[] {
  const { bits } = left;
  if (op === "mul") {
    const widen = (value: Scalar): Scalar => resize(builder, value, 2 * bits, signed);
    const exact = arithmetic(builder, op, widen(left), widen(right));
    const product = resize(builder, exact, bits);
    return [product, integer(1, compare(builder, "ne", exact, widen(product)))];
  }
  const result = arithmetic(builder, op, left, right);
  const movedBack = compare(builder, `${signed ? "s" : "u"}${op === "add" ? "lt" : "gt"}`, result, left);
  return [
    result,
    integer(1, signed ? builder.binary("xor", movedBack, isNegative(builder, right)) : movedBack),
  ];
}

export function saturatingSubtract(builder: Builder, left: Scalar, right: Scalar): Scalar {
  return arithmetic(builder, "sub", arithmetic(builder, "umax", left, right), right, true);
}

function saturating(builder: Builder, op: IntegerOp, signed: boolean, [left, right]: Scalar[]): Scalar {
  const limit = (value: bigint): Scalar => literal(builder, left, value);
  const lowest = 1n << BigInt(left.bits - 1);
  // An overflow always goes beyond the limit on the side of the left operand.
  const bound = signed
    ? choose(builder, isNegative(builder, left), limit(lowest), limit(lowest - 1n))
    : limit(-1n);
  if (op === "shl") {
    const shifted = arithmetic(builder, op, left, right);
    const restored = arithmetic(builder, signed ? "ashr" : "lshr", shifted, right);
    return choose(builder, compare(builder, "ne", restored, left), bound, shifted);
  }
  const [result, overflow] = withOverflow(builder, op, signed, [left, right]);
  return choose(builder, overflow.parts[0], bound, result);
}

function threeWay(builder: Builder, sign: "s" | "u", [left, right]: Scalar[], bits: number): Scalar {
  const holds = (order: string): Scalar =>
    resize(builder, integer(1, compare(builder, sign + order, left, right)), bits);
  return arithmetic(builder, "sub", holds("gt"), holds("lt"));
}

export const INTEGER_INTRINSICS: Readonly<Record<string, LaneIntrinsic>> = {
  abs: (builder, [value]) =>
    value.parts.length === 1 && spareBits(value.bits) === 0
      ? arithmetic(builder, "smax", value, arithmetic(builder, "sub", literal(builder, value, 0n), value))
      : negateIf(builder, isNegative(builder, value), value),
  smin: (builder, [left, right]) => arithmetic(builder, "smin", left, right),
  smax: (builder, [left, right]) => arithmetic(builder, "smax", left, right),
  umin: (builder, [left, right]) => arithmetic(builder, "umin", left, right),
  umax: (builder, [left, right]) => arithmetic(builder, "umax", left, right),
  ctlz: (builder, [value]) => countBits(builder, "clz", value),
  cttz: (builder, [value]) => countBits(builder, "ctz", value),
  ctpop: (builder, [value]) => countBits(builder, "popcount", value),
  bswap: (builder, [value]) => reverse(builder, value, 8),
  bitreverse: (builder, [value]) => reverse(builder, value, 1),
  fshl: (builder, operands) => funnel(builder, "shl", operands),
  fshr: (builder, operands) => funnel(builder, "lshr", operands),
  scmp: (builder, operands, bits) => threeWay(builder, "s", operands, bits),
  ucmp: (builder, operands, bits) => threeWay(builder, "u", operands, bits),
  "sadd.with.overflow": (builder, operands) => withOverflow(builder, "add", true, operands),
  "uadd.with.overflow": (builder, operands) => withOverflow(builder, "add", false, operands),
  "ssub.with.overflow": (builder, operands) => withOverflow(builder, "sub", true, operands),
  "usub.with.overflow": (builder, operands) => withOverflow(builder, "sub", false, operands),
  "smul.with.overflow": (builder, operands) => withOverflow(builder, "mul", true, operands),
  "umul.with.overflow": (builder, operands) => withOverflow(builder, "mul", false, operands),
  "sadd.sat": (builder, operands) => saturating(builder, "add", true, operands),
  "uadd.sat": (builder, operands) => saturating(builder, "add", false, operands),
  "ssub.sat": (builder, operands) => saturating(builder, "sub", true, operands),
  "usub.sat": (builder, [left, right]) => saturatingSubtract(builder, left, right),
  "sshl.sat": (builder, operands) => saturating(builder, "shl", true, operands),
  "ushl.sat": (builder, operands) => saturating(builder, "shl", false, operands),
};
