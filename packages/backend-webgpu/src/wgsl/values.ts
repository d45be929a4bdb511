/** How the IR's values are written in WGSL. Everything of 64 bits is a `vec2u` with its low word first. */
import type { ValueType } from "@hipts/kernel-ir";

export const WGSL_TYPES: Readonly<Record<ValueType, string>> = {
  i1: "bool",
  i32: "u32",
  i64: "vec2u",
  f32: "f32",
  f64: "vec2u",
  ptr: "vec2u",
};

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

export function word(value: number | bigint): string {
  const bits = Number(BigInt.asUintN(32, BigInt(value)));
  return bits < 0x10000 ? `${bits}u` : `0x${bits.toString(16)}u`;
}

export function pair(value: number | bigint): string {
  return `vec2u(${word(value)}, ${word(BigInt(value) >> 32n)})`;
}

/** Hides a float from the optimiser, and from WGSL's rule that a constant must be finite. */
export function opaqueFloat(bits: string): string {
  return `bitcast<f32>(${bits} ^ launch.zero)`;
}

export function literal(type: ValueType, bits: bigint): string {
  if (type === "i1") return bits === 0n ? "false" : "true";
  if (type === "i32") return word(bits);
  if (type !== "f32") return pair(bits);
  floatBits[0] = Number(bits);
  const [value] = float;
  const isNormal = Number.isFinite(value) && Math.abs(value) >= 2 ** -126;
  if (!isNormal && bits !== 0n) return opaqueFloat(word(bits));
  return value < 0 ? `(${value}f)` : `${value}f`;
}

/** The words that hold a value in memory. A pointer may take only the first. */
export function toWords(type: ValueType, value: string): string[] {
  if (type === "i32") return [value];
  return type === "f32" ? [`bitcast<u32>(${value})`] : [`${value}.x`, `${value}.y`];
}

export function fromWords(type: ValueType, [low, high = "0u"]: readonly string[]): string {
  if (type === "i32") return low;
  return type === "f32" ? `bitcast<f32>(${low})` : `vec2u(${low}, ${high})`;
}

export function lowBytes(bytes: number): number {
  return 2 ** (8 * Math.min(bytes, 4)) - 1;
}
