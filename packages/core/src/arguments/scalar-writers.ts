import type { FieldType, ScalarName } from "../signature.ts";
import { mismatch, type Slot, type Writer } from "./slot.ts";
import { smallFloatBits } from "./small-floats.ts";

function integerRange(bits: number, signed: boolean): [bigint, bigint] {
  return signed
    ? [-(1n << BigInt(bits - 1)), (1n << BigInt(bits - 1)) - 1n]
    : [0n, (1n << BigInt(bits)) - 1n];
}

/** The slow and general check: a bigint, or a number that is exact. */
function checkInteger(value: unknown, [min, max]: [bigint, bigint], slot: Slot): bigint {
  const exact = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof exact === "bigint" && exact >= min && exact <= max) return exact;
  const inexact = Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  const hint = inexact ? "A number above 2^53 may have been rounded, so pass a bigint." : undefined;
  throw mismatch(slot, `an integer from ${min} to ${max}`, value, hint);
}

function checkBool(value: unknown, slot: Slot): number {
  if (typeof value === "boolean" || value === 0 || value === 1) return Number(value);
  throw mismatch(slot, "true or false", value);
}

function checkFloat(value: unknown, overflow: number, slot: Slot): number {
  if (typeof value !== "number") throw mismatch(slot, "a number", value);
  if (Math.abs(value) >= overflow && Number.isFinite(value)) {
    throw mismatch(
      slot,
      `smaller than ${overflow.toPrecision(5)} in magnitude`,
      value,
      "Pass Infinity if you mean it.",
    );
  }
  return value;
}

/** Stores a safe integer without making a bigint. */
export function setWide(view: DataView, offset: number, value: number): void {
  view.setInt32(offset, value, true);
  view.setInt32(offset + 4, Math.floor(value / 2 ** 32), true);
}

function integerWriter(bits: number, signed: boolean, slot: Slot): Writer {
  const { view, offset } = slot;
  const range = integerRange(bits, signed);
  const [min, max] = range.map(Number);
  const fits = (value: unknown): value is number =>
    Number.isSafeInteger(value) && (value as number) >= min && (value as number) <= max;
  const narrow = (value: unknown): number => (fits(value) ? value : Number(checkInteger(value, range, slot)));
  if (bits === 8) return (value) => view.setUint8(offset, narrow(value));
  if (bits === 16) return (value) => view.setUint16(offset, narrow(value), true);
  if (bits === 32) return (value) => view.setUint32(offset, narrow(value), true);
  return (value) =>
    fits(value)
      ? setWide(view, offset, value)
      : view.setBigUint64(offset, checkInteger(value, range, slot), true);
}

/** The least magnitude that rounds to infinity. */
function overflowOf(maxExponent: number, fractionBits: number): number {
  return 2 ** maxExponent * (2 - 2 ** -(fractionBits + 1));
}

export function smallFloatWriter(fractionBits: 7 | 10, slot: Slot): Writer {
  const overflow = overflowOf(2 ** (14 - fractionBits) - 1, fractionBits);
  return (value) =>
    slot.view.setUint16(slot.offset, smallFloatBits(checkFloat(value, overflow, slot), fractionBits), true);
}

const FLOAT_OVERFLOW = overflowOf(127, 23);

export function scalarWriter(scalar: ScalarName, slot: Slot): Writer {
  const { view, offset } = slot;
  switch (scalar) {
    case "bool":
      return (value) => view.setUint8(offset, checkBool(value, slot));
    case "f16":
      return smallFloatWriter(10, slot);
    case "f32":
      return (value) => view.setFloat32(offset, checkFloat(value, FLOAT_OVERFLOW, slot), true);
    case "f64":
      return (value) => view.setFloat64(offset, checkFloat(value, Infinity, slot), true);
    default:
      return integerWriter(Number(scalar.slice(1)), scalar.startsWith("i"), slot);
  }
}

export function bitFieldWriter(
  scalar: ScalarName,
  { first, count }: NonNullable<FieldType["bits"]>,
  slot: Slot,
): Writer {
  const { view, offset } = slot;
  const range = integerRange(count, scalar.startsWith("i"));
  const mask = ((1n << BigInt(count)) - 1n) << BigInt(first);
  return (value) => {
    const bits =
      checkInteger(scalar === "bool" ? checkBool(value, slot) : value, range, slot) << BigInt(first);
    for (let byte = first >> 3; byte * 8 < first + count; byte++) {
      const shift = BigInt(byte * 8);
      const kept = BigInt(view.getUint8(offset + byte)) & ~(mask >> shift);
      view.setUint8(offset + byte, Number((kept | ((bits & mask) >> shift)) & 0xffn));
    }
  };
}
