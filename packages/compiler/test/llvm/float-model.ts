/** IEEE 754 formats of 16, 32 and 64 bits, in exact arithmetic. */
import { ANY_NAN } from "./differential.ts";

export type Width = 16 | 32 | 64;

export const FRACTION_BITS = { 16: 10, 32: 23, 64: 52 };

export function biasOf(width: Width) {
  return 2 ** (width - FRACTION_BITS[width] - 2) - 1;
}

export function decode(width: Width, bits: bigint) {
  const [precision, bias] = [FRACTION_BITS[width], biasOf(width)];
  const field = Number(BigInt.asUintN(width - 1, bits) >> BigInt(precision));
  const fraction = Number(BigInt.asUintN(precision, bits)) / 2 ** precision;
  const sign = BigInt.asIntN(width, bits) < 0n ? -1 : 1;
  if (field > 2 * bias) return fraction === 0 ? sign * Infinity : Number.NaN;
  return sign * (field === 0 ? fraction : 1 + fraction) * 2 ** (Math.max(field, 1) - bias);
}

/** The bits of the float nearest to `integer * 2 ** exponent`. */
export function roundScaled(width: Width, integer: bigint, exponent = 0, negative = integer < 0n) {
  const [precision, bias] = [FRACTION_BITS[width], biasOf(width)];
  const magnitude = integer < 0n ? -integer : integer;
  const sign = BigInt(negative) << BigInt(width - 1);
  if (magnitude === 0n) return sign;
  const leading = Math.max(magnitude.toString(2).length - 1 + exponent, 1 - bias);
  const dropped = BigInt(leading - precision - exponent);
  let kept = magnitude >> dropped;
  const twiceRest = 2n * (magnitude - (kept << dropped)) + (kept & 1n);
  if (dropped > 0n && twiceRest > 1n << dropped) kept++;
  const bits = (BigInt(leading + bias - 1) << BigInt(precision)) + kept;
  const infinity = BigInt(2 * bias + 1) << BigInt(precision);
  return sign | (bits < infinity ? bits : infinity);
}

/** The bits of the float nearest to `value * 2 ** exponent`. */
export function encode(width: Width, value: number, exponent = 0) {
  if (Number.isNaN(value)) return ANY_NAN;
  const [bits] = new BigInt64Array(Float64Array.of(value).buffer);
  const field = Number(BigInt.asUintN(11, bits >> 52n));
  const significand = BigInt.asUintN(52, bits) + (field === 0 ? 0n : 1n << 52n);
  const scale = Math.max(field, 1) - 1075 + (Number.isFinite(value) ? exponent : 0);
  return roundScaled(width, significand, scale, bits < 0n);
}
