/**
 * Conversions between a half's bits and wider floats, without branches. None passes through a subnormal
 * `f32`, which a GPU may flush to zero.
 */
import type { ValueId } from "@hipts/kernel-ir";
import type { Builder } from "./builder.ts";

/** The difference between the exponent biases, at the place of an `f32`'s exponent. */
const REBIAS = (127n - 15n) << 23n;
const DROPPED_BITS = 13n;
const HALF_INFINITY = 0x7c00n;
const SINGLE_INFINITY = 0x7f800000n;

export function halfToSingle(builder: Builder, half: ValueId): ValueId {
  const magnitude = builder.binary("and", half, 0x7fffn);
  const placed = builder.binary("shl", magnitude, DROPPED_BITS);
  const isNumber = builder.compare("slt", magnitude, HALF_INFINITY);
  const normal = builder.binary("add", placed, builder.select(isNumber, REBIAS, 2n * REBIAS));
  const steps = builder.compute("sitofp", "f32", magnitude);
  const subnormal = builder.compute(
    "bitcast",
    "i32",
    builder.binary("fmul", steps, builder.float(steps, 2 ** -24)),
  );
  const unsigned = builder.select(builder.compare("slt", magnitude, 0x400n), subnormal, normal);
  const sign = builder.binary("shl", builder.binary("xor", half, magnitude), 16n);
  return builder.compute("bitcast", "f32", builder.binary("or", unsigned, sign));
}

function singleBitsToHalf(builder: Builder, bits: ValueId): ValueId {
  const magnitude = builder.binary("and", bits, 0x7fffffffn);
  const tieBreak = builder.binary("and", builder.binary("lshr", magnitude, DROPPED_BITS), 1n);
  const rounded = builder.binary("add", builder.binary("add", magnitude, 0xfffn - REBIAS), tieBreak);
  const normal = builder.binary("umin", builder.binary("lshr", rounded, DROPPED_BITS), HALF_INFINITY);
  // The last place of 0.5 is worth one subnormal step, so the addition does the rounding.
  const positive = builder.compute("bitcast", "f32", magnitude);
  const aligned = builder.binary("fadd", positive, builder.float(positive, 0.5));
  const subnormal = builder.binary("and", builder.compute("bitcast", "i32", aligned), 0x7ffn);
  const number = builder.select(builder.compare("slt", magnitude, 0x38800000n), subnormal, normal);
  const unsigned = builder.select(builder.compare("slt", SINGLE_INFINITY, magnitude), 0x7e00n, number);
  return builder.binary("or", unsigned, builder.binary("lshr", builder.binary("xor", bits, magnitude), 16n));
}

/** Rounding to odd keeps the information that a second rounding needs to be exact. */
function doubleToOddSingleBits(builder: Builder, double: ValueId): ValueId {
  const nearest = builder.compute("fptrunc", "f32", double);
  const restored = builder.compute("fpext", "f64", nearest);
  const overshot = builder.compare("flt", builder.unary("fabs", double), builder.unary("fabs", restored));
  const bits = builder.compute("bitcast", "i32", nearest);
  const truncated = builder.binary("sub", bits, builder.compute("zext", "i32", overshot));
  return builder.binary(
    "or",
    truncated,
    builder.compute("zext", "i32", builder.compare("fne", double, restored)),
  );
}

/** Rounds an `f32` or an `f64` to the nearest half, ties to even. */
export function toHalf(builder: Builder, value: ValueId): ValueId {
  const isDouble = builder.types[value] === "f64";
  return singleBitsToHalf(
    builder,
    isDouble ? doubleToOddSingleBits(builder, value) : builder.compute("bitcast", "i32", value),
  );
}
