/** LLVM's casts. */
import type { ValueId, ValueType } from "@hipts/kernel-ir";
import { integerType, type LlvmType, type ScalarType } from "../text/types.ts";
import type { Builder } from "./builder.ts";
import { computable, floatFrom, floatFromBits, floatToBits, formatOf, powerOfTwo } from "./floats.ts";
import { countBits } from "./integer-intrinsics.ts";
import {
  arithmetic,
  compare,
  concatenate,
  extractBits,
  filledParts,
  isNegative,
  negateIf,
  resize,
  wrap,
} from "./integers.ts";
import { choose, integer, laneType, literal, type Scalar, scalar, type Value } from "./values.ts";

/** The bits of any scalar, as an integer. */
export function toBits(builder: Builder, value: Scalar): Scalar {
  if (value.kind === "float") return floatToBits(builder, value);
  if (value.kind === "int") return value;
  return resize(builder, integer(64, builder.compute("ptrtoint", "i64", value.parts[0])), value.bits);
}

export function fromBits(builder: Builder, type: ScalarType, bits: Scalar): Scalar {
  if (type.kind === "float") return floatFromBits(builder, bits);
  if (type.kind === "int") return bits;
  return scalar(type, builder.compute("inttoptr", "ptr", resize(builder, bits, 64).parts[0]));
}

/** Converts the leading 64 bits, with a sticky bit for the rest, and scales the result. */
function wideUnsignedToFloat(builder: Builder, value: Scalar, type: ValueType): ValueId {
  const leadingZeros = resize(builder, countBits(builder, "clz", value), 32).parts[0];
  const dropped = builder.binary("smax", builder.binary("sub", BigInt(value.bits - 64), leadingZeros), 0n);
  const distance = resize(builder, integer(32, dropped), value.bits);
  const leading = arithmetic(builder, "lshr", value, distance);
  const inexact = compare(builder, "ne", arithmetic(builder, "shl", leading, distance), value);
  const sticky = builder.binary("or", leading.parts[0], builder.compute("zext", "i64", inexact));
  const rounded = builder.compute("uitofp", type, sticky);
  const exponent = builder.binary("smin", dropped, formatOf(builder.widthOf(rounded)).bias);
  return builder.binary("fmul", rounded, powerOfTwo(builder, rounded, exponent));
}

function integerToFloat(builder: Builder, value: Scalar, signed: boolean, bits: number): Scalar {
  // An integer that an `f32` would round is beyond a half's range, so no half is rounded twice.
  const type = bits === 64 ? "f64" : "f32";
  if (value.parts.length === 1) {
    const op = signed || value.bits < 32 ? "sitofp" : "uitofp";
    return floatFrom(builder, bits, builder.compute(op, type, filledParts(builder, value, signed)[0]));
  }
  if (!signed) return floatFrom(builder, bits, wideUnsignedToFloat(builder, value, type));
  const negative = isNegative(builder, value);
  const magnitude = wideUnsignedToFloat(builder, negateIf(builder, negative, value), type);
  return floatFrom(builder, bits, builder.select(negative, builder.unary("fneg", magnitude), magnitude));
}

function floatToWideInteger(builder: Builder, value: ValueId, bits: number): Scalar {
  const double = floatFrom(builder, 64, value);
  const pattern = floatToBits(builder, double);
  const { fractionBits, bias } = formatOf(64);
  const fraction = arithmetic(builder, "and", pattern, (1n << fractionBits) - 1n);
  const significand = resize(builder, arithmetic(builder, "or", fraction, 1n << fractionBits), bits);
  const field = extractBits(builder, pattern, Number(fractionBits), 11).parts[0];
  const exponent = builder.binary("sub", field, bias + fractionBits);
  const large = arithmetic(builder, "shl", significand, resize(builder, integer(32, exponent), bits));
  const small = integer(64, builder.compute("fptoui", "i64", builder.unary("fabs", double.parts[0])));
  const magnitude = choose(
    builder,
    builder.compare("slt", exponent, 0n),
    resize(builder, small, bits),
    large,
  );
  return negateIf(builder, isNegative(builder, pattern), magnitude);
}

/** A value that is out of range gives an unspecified result. */
export function floatToInteger(builder: Builder, value: ValueId, signed: boolean, bits: number): Scalar {
  if (bits > 64) return floatToWideInteger(builder, value, bits);
  const op = signed || bits < 32 ? "fptosi" : "fptoui";
  return wrap(builder, bits, [builder.compute(op, bits <= 32 ? "i32" : "i64", value)]);
}

export function floatToSaturatedInteger(
  builder: Builder,
  source: Scalar,
  signed: boolean,
  bits: number,
): Scalar {
  const value = computable(builder, source);
  const converted = floatToInteger(builder, value, signed, bits);
  if (bits === 32 || bits === 64) return converted;
  const end = 1n << BigInt(signed ? bits - 1 : bits);
  const lowest = signed ? -end : 0n;
  const limits: [ValueId, bigint][] = [
    [builder.compare("fle", builder.float(value, Number(end)), value), end - 1n],
    [builder.compare("fle", value, builder.float(value, Number(lowest))), lowest],
    [builder.compare("fne", value, value), 0n],
  ];
  return limits.reduce(
    (result, [reached, limit]) => choose(builder, reached, literal(builder, converted, limit), result),
    converted,
  );
}

type LaneCast = (builder: Builder, value: Scalar, to: ScalarType, fits: boolean) => Scalar;

const pointerToInteger: LaneCast = (builder, value, to) => resize(builder, toBits(builder, value), to.bits);
const floatToFloat: LaneCast = (builder, value, to) =>
  floatFrom(builder, to.bits, computable(builder, value));

const LANE_CASTS: Readonly<Record<string, LaneCast>> = {
  trunc: (builder, value, to, fits) => resize(builder, value, to.bits, false, fits),
  zext: (builder, value, to) => resize(builder, value, to.bits),
  sext: (builder, value, to) => resize(builder, value, to.bits, true),
  fptrunc: floatToFloat,
  fpext: floatToFloat,
  sitofp: (builder, value, to) => integerToFloat(builder, value, true, to.bits),
  uitofp: (builder, value, to) => integerToFloat(builder, value, false, to.bits),
  fptosi: (builder, value, to) => floatToInteger(builder, computable(builder, value), true, to.bits),
  fptoui: (builder, value, to) => floatToInteger(builder, computable(builder, value), false, to.bits),
  ptrtoint: pointerToInteger,
  ptrtoaddr: pointerToInteger,
  inttoptr: (builder, value, to) => fromBits(builder, to, resize(builder, value, to.bits)),
  addrspacecast: (_, value) => value,
};

export const CAST_OPCODES = [...Object.keys(LANE_CASTS), "bitcast"];

/** Regroups lanes, in little-endian order, through the smallest integer that holds whole lanes of both. */
export function reinterpret(builder: Builder, value: Value, type: LlvmType): Value {
  const from = laneType(value.type);
  const to = laneType(type);
  if (from.kind === to.kind && from.bits === to.bits) return { type, scalars: value.scalars };
  let groupLength = 1;
  while ((groupLength * from.bits) % to.bits !== 0) groupLength++;
  const lanes = value.scalars.map((lane) => toBits(builder, lane));
  const scalars: Scalar[] = [];
  for (let start = 0; start < lanes.length; start += groupLength) {
    const group = concatenate(builder, lanes.slice(start, start + groupLength));
    for (let first = 0; first < group.bits; first += to.bits) {
      scalars.push(fromBits(builder, to, extractBits(builder, group, first, to.bits)));
    }
  }
  return { type, scalars };
}

export function reinterpretAsInteger(builder: Builder, value: Value): Scalar {
  return reinterpret(builder, value, integerType(value.scalars.length * value.scalars[0].bits)).scalars[0];
}

/** `fits` promises that a truncation drops only zeros. */
export function cast(builder: Builder, opcode: string, value: Value, type: LlvmType, fits = false): Value {
  if (opcode === "bitcast") return reinterpret(builder, value, type);
  return {
    type,
    scalars: value.scalars.map((lane) => LANE_CASTS[opcode](builder, lane, laneType(type), fits)),
  };
}
