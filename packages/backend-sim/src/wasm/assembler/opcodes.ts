/** The Wasm instructions that we emit, by their names in the text format. */

export type WasmType = "i32" | "i64" | "f32" | "f64" | "v128";

export interface Opcode {
  readonly name: string;
  readonly bytes: readonly number[];
  readonly result: WasmType | undefined;
}

const INTEGER_COMPARISONS = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const FLOAT_COMPARISONS = "eq ne lt gt le ge";
const INTEGER_ARITHMETIC = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u";
const FLOAT_ARITHMETIC = "abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign";
const FLOAT_LANES = "abs neg - sqrt add sub mul div min max pmin pmax";
const CONVERSIONS = "convert_i32_s convert_i32_u convert_i64_s convert_i64_u";
const SATURATIONS = "trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u";
const widenings = (verb: string, from: string): string =>
  `${verb}_low_${from}_s ${verb}_high_${from}_s ${verb}_low_${from}_u ${verb}_high_${from}_u`;

/** Runs of consecutive codes: the first code, the names' prefix, and the names, with `-` for a gap. */
type Run = readonly [number, string, string];

const PLAIN: readonly Run[] = [
  [0x28, "i32", "load"],
  [0x29, "i64", "load"],
  [0x2a, "f32", "load"],
  [0x2b, "f64", "load"],
  [0x2d, "i32", "load8_u - load16_u"],
  [0x35, "i64", "load32_u"],
  [0x36, "i32", "store - - - store8 store16"],
  [0x37, "i64", "store - - - - - - store32"],
  [0x38, "f32", "store"],
  [0x39, "f64", "store"],
  [0x45, "i32", `eqz ${INTEGER_COMPARISONS}`],
  [0x50, "i64", `eqz ${INTEGER_COMPARISONS}`],
  [0x5b, "f32", FLOAT_COMPARISONS],
  [0x61, "f64", FLOAT_COMPARISONS],
  [0x67, "i32", INTEGER_ARITHMETIC],
  [0x79, "i64", INTEGER_ARITHMETIC],
  [0x8b, "f32", FLOAT_ARITHMETIC],
  [0x99, "f64", FLOAT_ARITHMETIC],
  [0xa7, "i32", "wrap_i64"],
  [0xac, "i64", "extend_i32_s extend_i32_u"],
  [0xb2, "f32", `${CONVERSIONS} demote_f64`],
  [0xb7, "f64", `${CONVERSIONS} promote_f32`],
  [0xbc, "i32", "reinterpret_f32"],
  [0xbd, "i64", "reinterpret_f64"],
  [0xbe, "f32", "reinterpret_i32"],
  [0xbf, "f64", "reinterpret_i64"],
];

const MISCELLANEOUS: readonly Run[] = [
  [0, "i32", SATURATIONS],
  [4, "i64", SATURATIONS],
  [10, "memory", "copy fill"],
];

const SIMD: readonly Run[] = [
  [0, "v128", "load - load8x8_u - load16x4_u - load32x2_u - - load32_splat load64_splat store const"],
  [13, "i8x16", "shuffle swizzle"],
  [17, "i32x4", "splat"],
  [18, "i64x2", "splat"],
  [19, "f32x4", "splat"],
  [20, "f64x2", "splat"],
  [27, "i32x4", "extract_lane replace_lane"],
  [29, "i64x2", "extract_lane replace_lane"],
  [31, "f32x4", "extract_lane replace_lane"],
  [33, "f64x2", "extract_lane replace_lane"],
  [55, "i32x4", INTEGER_COMPARISONS],
  [65, "f32x4", FLOAT_COMPARISONS],
  [71, "f64x2", FLOAT_COMPARISONS],
  [77, "v128", "not and andnot or xor bitselect any_true load8_lane load16_lane load32_lane load64_lane"],
  [88, "v128", "store8_lane store16_lane store32_lane store64_lane load32_zero load64_zero"],
  [94, "f32x4", "demote_f64x2_zero"],
  [95, "f64x2", "promote_low_f32x4"],
  [98, "i8x16", "popcnt - bitmask narrow_i16x8_s narrow_i16x8_u"],
  [103, "f32x4", "ceil floor trunc nearest"],
  [113, "i8x16", "sub"],
  [116, "f64x2", "ceil floor - - - - trunc"],
  [125, "i16x8", "extadd_pairwise_i8x16_u"],
  [127, "i32x4", "extadd_pairwise_i16x8_u"],
  [132, "i16x8", "bitmask narrow_i32x4_s narrow_i32x4_u"],
  [148, "f64x2", "nearest"],
  [
    160,
    "i32x4",
    `abs neg - all_true bitmask - - ${widenings("extend", "i16x8")} shl shr_s shr_u add - - sub`,
  ],
  [181, "i32x4", "mul min_s min_u max_s max_u"],
  [199, "i64x2", `${widenings("extend", "i32x4")} shl shr_s shr_u add - - sub`],
  [213, "i64x2", `mul eq ne lt_s gt_s le_s ge_s ${widenings("extmul", "i32x4")}`],
  [224, "f32x4", FLOAT_LANES],
  [236, "f64x2", FLOAT_LANES],
  [248, "i32x4", "trunc_sat_f32x4_s trunc_sat_f32x4_u - - trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero"],
  [250, "f32x4", "convert_i32x4_s convert_i32x4_u"],
  [254, "f64x2", "convert_low_i32x4_s convert_low_i32x4_u"],
];

const ATOMIC_UPDATES = "add sub and or xor xchg cmpxchg".replaceAll(" ", " - - - - - - ");
const ATOMIC: readonly Run[] = [
  [0x03, "atomic", "fence"],
  [0x10, "i32.atomic", "load"],
  [0x1e, "i32.atomic.rmw", ATOMIC_UPDATES],
  [0x11, "i64.atomic", "load"],
  [0x1f, "i64.atomic.rmw", ATOMIC_UPDATES],
];

export function unsignedLeb(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsignedLeb(value >>> 7)];
}

function resultOf(prefix: string, name: string): WasmType | undefined {
  const type = prefix.slice(0, 3) as WasmType;
  if (name.startsWith("store") || prefix === "memory" || prefix === "atomic") return undefined;
  if (/_true|bitmask/.test(name)) return "i32";
  if (name === "extract_lane") return type;
  if (prefix.includes("x") || prefix === "v128") return "v128";
  return /^(eqz?|ne|[lg][te](_[su])?)$/.test(name) ? "i32" : type;
}

const OPCODES = new Map<string, Opcode>();
for (const [lead, runs] of [
  [[], PLAIN],
  [[0xfc], MISCELLANEOUS],
  [[0xfd], SIMD],
  [[0xfe], ATOMIC],
] as const) {
  for (const [first, prefix, names] of runs) {
    names.split(" ").forEach((short, index) => {
      const name = `${prefix}.${short}`;
      const bytes = lead.length === 0 ? [first + index] : [...lead, ...unsignedLeb(first + index)];
      if (short !== "-") OPCODES.set(name, { name, bytes, result: resultOf(prefix, short) });
    });
  }
}

export function opcodeNamed(name: string): Opcode {
  const opcode = OPCODES.get(name);
  if (opcode === undefined) throw new Error(`The Wasm back end has no instruction "${name}".`);
  return opcode;
}
