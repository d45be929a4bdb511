/** The bits of a 16-bit float with the given number of fraction bits, rounded to nearest, ties to even. */
export function smallFloatBits(value: number, fractionBits: 7 | 10): number {
  const infinity = 0x8000 - 2 ** fractionBits;
  if (Number.isNaN(value)) return infinity + 2 ** (fractionBits - 1);
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.abs(value);
  if (magnitude === Infinity) return sign + infinity;
  const minExponent = 2 - 2 ** (14 - fractionBits);
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), minExponent);
  const scaled = magnitude / 2 ** (exponent - fractionBits);
  const rounded = scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled);
  // The leading 1 of `rounded`, and a carry out of it, add to the exponent field.
  return sign + Math.min((exponent - minExponent) * 2 ** fractionBits + rounded, infinity);
}
