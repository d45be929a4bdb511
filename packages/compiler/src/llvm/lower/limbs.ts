/** Arithmetic on integers wider than 64 bits, as `i64` limbs with the low one first. */
import type { ValueId } from "@hipts/kernel-ir";
import type { Builder } from "./builder.ts";

export type Limbs = readonly ValueId[];
export type Shift = "shl" | "lshr" | "ashr";

export function addLimbs(builder: Builder, op: "add" | "sub", left: Limbs, right: Limbs): ValueId[] {
  let carry = builder.constant("i64", 0n);
  return left.map((limb, index) => {
    const addends = [right[index], carry];
    let total = limb;
    carry = builder.constant("i64", 0n);
    for (const addend of addends) {
      const before = total;
      total = builder.binary(op, before, addend);
      if (index === left.length - 1 || total === before) continue;
      const wrapped =
        op === "add" ? builder.compare("ult", total, before) : builder.compare("ult", before, addend);
      carry = builder.binary("or", carry, builder.compute("zext", "i64", wrapped));
    }
    return total;
  });
}

export function negateLimbsIf(builder: Builder, condition: ValueId, value: Limbs): ValueId[] {
  const zero = value.map(() => builder.constant("i64", 0n));
  return addLimbs(builder, "sub", zero, value).map((limb, index) =>
    builder.select(condition, limb, value[index]),
  );
}

function highProduct(builder: Builder, left: ValueId, right: ValueId): ValueId {
  const low = (value: ValueId): ValueId => builder.binary("and", value, 0xffffffffn);
  const high = (value: ValueId): ValueId => builder.binary("lshr", value, 32n);
  const productPlus = (first: ValueId, second: ValueId, addend: ValueId): ValueId =>
    builder.binary("add", builder.binary("mul", first, second), addend);
  const [leftLow, leftHigh, rightLow, rightHigh] = [low(left), high(left), low(right), high(right)];
  const firstCross = productPlus(leftHigh, rightLow, high(builder.binary("mul", leftLow, rightLow)));
  const secondCross = productPlus(leftLow, rightHigh, low(firstCross));
  return builder.binary("add", productPlus(leftHigh, rightHigh, high(firstCross)), high(secondCross));
}

export function multiplyLimbs(builder: Builder, left: Limbs, right: Limbs): ValueId[] {
  const zero = builder.constant("i64", 0n);
  let total = left.map(() => zero);
  for (const [leftIndex, first] of left.entries()) {
    for (const [rightIndex, second] of right.slice(0, left.length - leftIndex).entries()) {
      if (first === zero || second === zero) continue;
      const place = leftIndex + rightIndex;
      const product = left.map(() => zero);
      product[place] = builder.binary("mul", first, second);
      if (place + 1 < left.length) product[place + 1] = highProduct(builder, first, second);
      total = addLimbs(builder, "add", product, total);
    }
  }
  return total;
}

/** The high word of `high:low << count`, or the low word of `high:low >> count`; the count is modulo the width. */
export function funnelShift(
  builder: Builder,
  op: Shift,
  high: ValueId,
  low: ValueId,
  count: ValueId,
): ValueId {
  const width = BigInt(builder.widthOf(high));
  const [kept, entering] = op === "shl" ? [high, low] : [low, high];
  const [forward, backward] = op === "shl" ? (["shl", "lshr"] as const) : (["lshr", "shl"] as const);
  const known = builder.constantOf(count);
  if (known !== undefined) {
    const distance = known % width;
    if (distance === 0n) return kept;
    const moved = builder.binary(forward, kept, distance);
    return builder.binary("or", moved, builder.binary(backward, entering, width - distance));
  }
  // Two steps, because a count of zero would need a shift by the whole width.
  const remaining = builder.binary("xor", count, width - 1n);
  const entered = builder.binary(backward, builder.binary(backward, entering, 1n), remaining);
  return builder.binary("or", builder.binary(forward, kept, count), entered);
}

export function shiftLimbs(builder: Builder, op: Shift, value: Limbs, count: ValueId): ValueId[] {
  const fill =
    op === "ashr" ? builder.binary("ashr", value[value.length - 1], 63n) : builder.constant("i64", 0n);
  const known = builder.constantOf(count);
  let limbs = value;
  for (let distance = 1; distance < value.length; distance *= 2) {
    const before = limbs;
    const moved = before.map(
      (_, index) => before[op === "shl" ? index - distance : index + distance] ?? fill,
    );
    const bit = BigInt(64 * distance);
    if (known === undefined) {
      const moves = builder.compare("ne", builder.binary("and", count, bit), 0n);
      limbs = moved.map((limb, index) => builder.select(moves, limb, before[index]));
    } else if (known & bit) limbs = moved;
  }
  return limbs.map((limb, index) =>
    op === "shl"
      ? funnelShift(builder, op, limb, limbs[index - 1] ?? fill, count)
      : funnelShift(builder, op, limbs[index + 1] ?? fill, limb, count),
  );
}

export type Comparison = "eq" | "ne" | "ult" | "ule" | "slt" | "sle";

/** Also takes one limb of any integer or pointer type. */
export function compareLimbs(builder: Builder, op: Comparison, left: Limbs, right: Limbs): ValueId {
  const unsigned = op === "slt" ? "ult" : op === "sle" ? "ule" : op;
  const compareAt = (index: number): ValueId =>
    builder.compare(index === left.length - 1 ? op : unsigned, left[index], right[index]);
  let result = compareAt(0);
  for (let index = 1; index < left.length; index++) {
    result = builder.select(builder.compare("eq", left[index], right[index]), result, compareAt(index));
  }
  return result;
}

/** Unsigned long division, one bit in each round. The quotient replaces the dividend from below. */
export function divideLimbs(builder: Builder, dividend: Limbs, divisor: Limbs): Record<"div" | "rem", Limbs> {
  const { length } = dividend;
  const zeros = dividend.map(() => builder.constant("i64", 0n));
  const rounds = builder.constant("i32", BigInt(64 * length));
  const [, ...result] = builder.loop([rounds, ...dividend, ...zeros], ([roundsLeft, ...state]) => {
    const shifted = shiftLimbs(builder, "shl", state, builder.constant("i64", 1n));
    const [quotient, remainder] = [shifted.slice(0, length), shifted.slice(length)];
    const fits = compareLimbs(builder, "ule", divisor, remainder);
    quotient[0] = builder.binary("or", quotient[0], builder.compute("zext", "i64", fits));
    const subtrahend = divisor.map((limb) => builder.select(fits, limb, 0n));
    const remaining = builder.binary("sub", roundsLeft, 1n);
    const next = [remaining, ...quotient, ...addLimbs(builder, "sub", remainder, subtrahend)];
    return { next, again: builder.compare("ne", remaining, 0n) };
  });
  return { div: result.slice(0, length), rem: result.slice(length) };
}
