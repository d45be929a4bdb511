/** LLVM's floating-point intrinsics that need no library function. */
import type { ArithmeticOp, ValueId } from "@hipts/kernel-ir";
import type { Builder } from "./builder.ts";
import { floatToInteger, floatToSaturatedInteger } from "./conversions.ts";
import {
  compareFloats,
  computable,
  floatArithmetic,
  floatFrom,
  floatFromBits,
  floatToBits,
  formatOf,
  powerOfTwo,
} from "./floats.ts";
import type { LaneIntrinsic } from "./integer-intrinsics.ts";
import { arithmetic, compare, extractBits, isNegative, resize } from "./integers.ts";
import { choose, integer, type Scalar } from "./values.ts";

function direct(op: ArithmeticOp): LaneIntrinsic {
  return (builder, operands) => floatArithmetic(builder, op, ...operands);
}

/** Halfway cases go away from zero. */
function round(builder: Builder, value: ValueId): ValueId {
  const whole = builder.unary("ftrunc", value);
  const fraction = builder.unary("fabs", builder.binary("fsub", value, whole));
  const away = builder.binary("fadd", whole, builder.binary("copysign", builder.float(value, 1), value));
  return builder.select(builder.compare("fle", builder.float(value, 0.5), fraction), away, whole);
}

/** Orders -0 before +0. With `propagatesNan` a NaN wins; without it, a number does. */
export function extreme(
  builder: Builder,
  op: "fmin" | "fmax",
  operands: Scalar[],
  propagatesNan: boolean,
): Scalar {
  const [left, right] = operands.map((operand) => computable(builder, operand));
  const [leftBits, rightBits] = operands.map((operand) => floatToBits(builder, operand));
  const ofEquals = floatFromBits(
    builder,
    arithmetic(builder, op === "fmin" ? "or" : "and", leftBits, rightBits),
  );
  let result = builder.binary(op, left, right);
  if (propagatesNan) {
    result = builder.select(
      compareFloats(builder, "ord", left, right),
      result,
      builder.binary("fadd", left, right),
    );
  }
  return choose(
    builder,
    builder.compare("feq", left, right),
    ofEquals,
    floatFrom(builder, ofEquals.bits, result),
  );
}

/** Scales in up to three steps. Those that go down stop short of the subnormals, so only the last rounds. */
function loadExponent(builder: Builder, [source, power]: Scalar[]): Scalar {
  let value = computable(builder, source);
  let remaining = resize(builder, power, 32, true).parts[0];
  const { fractionBits, bias } = formatOf(builder.widthOf(value));
  const lowest = 1n - bias;
  for (let round = 0; round < 2; round++) {
    const downward = builder.select(
      builder.compare("slt", remaining, lowest),
      lowest + fractionBits + 1n,
      0n,
    );
    const step = builder.select(builder.compare("slt", bias, remaining), bias, downward);
    value = builder.binary("fmul", value, powerOfTwo(builder, value, step));
    remaining = builder.binary("sub", remaining, step);
  }
  const last = builder.binary("smax", builder.binary("smin", remaining, bias), lowest);
  return floatFrom(builder, source.bits, builder.binary("fmul", value, powerOfTwo(builder, value, last)));
}

function splitExponent(builder: Builder, [source]: Scalar[]): Scalar[] {
  const value = computable(builder, source);
  const bits = builder.widthOf(value);
  const { fractionBits, bias } = formatOf(bits);
  const fieldOf = (pattern: Scalar): ValueId =>
    extractBits(builder, pattern, Number(fractionBits), bits - 1 - Number(fractionBits)).parts[0];
  const patternOf = (float: ValueId): Scalar => floatToBits(builder, floatFrom(builder, bits, float));
  const boost = builder.select(builder.compare("eq", fieldOf(patternOf(value)), 0n), fractionBits, 0n);
  const pattern = patternOf(builder.binary("fmul", value, powerOfTwo(builder, value, boost)));
  const field = fieldOf(pattern);
  const isNormal = builder.compare("ult", builder.binary("sub", field, 1n), 2n * bias);
  const signAndFraction = arithmetic(builder, "and", pattern, ~((2n * bias + 1n) << fractionBits));
  const fraction = floatFromBits(
    builder,
    arithmetic(builder, "or", signAndFraction, (bias - 1n) << fractionBits),
  );
  const exponent = builder.binary("sub", builder.binary("sub", field, bias - 1n), boost);
  return [
    floatFrom(builder, source.bits, builder.select(isNormal, fraction.parts[0], value)),
    integer(32, builder.select(isNormal, exponent, 0n)),
  ];
}

function splitFraction(builder: Builder, [source]: Scalar[]): Scalar[] {
  const value = computable(builder, source);
  const whole = builder.unary("ftrunc", value);
  const rest = builder.select(builder.compare("feq", value, whole), 0n, builder.binary("fsub", value, whole));
  return [builder.binary("copysign", rest, value), whole].map((part) =>
    floatFrom(builder, source.bits, part),
  );
}

/** Each class is a range of magnitudes; neighbouring classes that are asked for share one comparison. */
function isInClass(builder: Builder, [value, classes]: Scalar[]): Scalar {
  const wanted = Number(builder.constantOf(classes.parts[0]));
  const { fractionBits, bias } = formatOf(value.bits);
  const infinity = (2n * bias + 1n) << fractionBits;
  const signBit = 1n << BigInt(value.bits - 1);
  // Zero, subnormal, normal, infinite, signalling and quiet, and their bits in the mask for each sign.
  const bounds = [
    0n,
    1n,
    1n << fractionBits,
    infinity,
    infinity + 1n,
    infinity + (1n << (fractionBits - 1n)),
    signBit,
  ];
  const [negative, positive] = [
    [5, 4, 3, 2, 0, 1],
    [6, 7, 8, 9, 0, 1],
  ].map((places) => places.map((place) => (wanted >> place) & 1).join(""));
  const pattern = floatToBits(builder, value);
  const magnitude = arithmetic(builder, "and", pattern, signBit - 1n);
  const test = (flags: string): ValueId =>
    [...flags.matchAll(/1+/g)].reduce(
      (found, run) => {
        const [start, end] = [bounds[run.index], bounds[run.index + run[0].length]];
        const inside = compare(builder, "ult", arithmetic(builder, "sub", magnitude, start), end - start);
        return builder.binary("or", found, inside);
      },
      builder.constant("i1", 0n),
    );
  if (negative === positive) return integer(1, test(positive));
  return integer(1, builder.select(isNegative(builder, pattern), test(negative), test(positive)));
}

const roundToInteger: LaneIntrinsic = (builder, [value], bits) =>
  floatToInteger(builder, round(builder, computable(builder, value)), true, bits);

const nearestInteger: LaneIntrinsic = (builder, [value], bits) =>
  floatToInteger(builder, builder.unary("nearest", computable(builder, value)), true, bits);

export const FLOAT_INTRINSICS: Readonly<Record<string, LaneIntrinsic>> = {
  fabs: direct("fabs"),
  sqrt: direct("sqrt"),
  floor: direct("floor"),
  ceil: direct("ceil"),
  trunc: direct("ftrunc"),
  rint: direct("nearest"),
  nearbyint: direct("nearest"),
  roundeven: direct("nearest"),
  copysign: direct("copysign"),
  minnum: direct("fmin"),
  maxnum: direct("fmax"),
  minimum: (builder, operands) => extreme(builder, "fmin", operands, true),
  maximum: (builder, operands) => extreme(builder, "fmax", operands, true),
  minimumnum: (builder, operands) => extreme(builder, "fmin", operands, false),
  maximumnum: (builder, operands) => extreme(builder, "fmax", operands, false),
  canonicalize: (builder, [source]) => {
    const value = computable(builder, source);
    return floatFrom(builder, source.bits, builder.binary("fmul", value, builder.float(value, 1)));
  },
  fmuladd: (builder, [left, right, addend]) =>
    floatArithmetic(builder, "fadd", floatArithmetic(builder, "fmul", left, right), addend),
  round: (builder, [value]) => floatFrom(builder, value.bits, round(builder, computable(builder, value))),
  lround: roundToInteger,
  llround: roundToInteger,
  lrint: nearestInteger,
  llrint: nearestInteger,
  ldexp: loadExponent,
  frexp: splitExponent,
  modf: splitFraction,
  "is.fpclass": isInClass,
  "fptosi.sat": (builder, [value], bits) => floatToSaturatedInteger(builder, value, true, bits),
  "fptoui.sat": (builder, [value], bits) => floatToSaturatedInteger(builder, value, false, bits),
};
