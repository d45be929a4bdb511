/** The WGSL expression for each pure operation that has operands. */
import type { ArithmeticOp, ValueType } from "@hipts/kernel-ir";
import type { AdapterTraits } from "../kernel-abi.ts";
import { FMA } from "./fused.ts";
import { pair, WGSL_TYPES } from "./values.ts";

type Forms = Partial<Record<ArithmeticOp, (a: string, b: string) => string>>;

const BITWISE: Forms = {
  and: (a, b) => `${a} & ${b}`,
  or: (a, b) => `${a} | ${b}`,
  xor: (a, b) => `${a} ^ ${b}`,
};

const BOOLEANS: Forms = {
  ...BITWISE,
  xor: (a, b) => (b === "true" ? `!${a}` : `${a} != ${b}`),
  eq: (a, b) => `${a} == ${b}`,
  ne: (a, b) => `${a} != ${b}`,
};

const WORDS: Forms = {
  ...BITWISE,
  add: (a, b) => `${a} + ${b}`,
  sub: (a, b) => `${a} - ${b}`,
  mul: (a, b) => `${a} * ${b}`,
  udiv: (a, b) => (b === "0u" ? a : `${a} / ${b}`),
  urem: (a, b) => (b === "0u" ? a : `${a} % ${b}`),
  sdiv: (a, b) => (b === "0u" ? a : `u32(i32(${a}) / i32(${b}))`),
  srem: (a, b) => `i32_srem(${a}, ${b})`,
  shl: (a, b) => `${a} << ${shiftCount(b)}`,
  lshr: (a, b) => `${a} >> ${shiftCount(b)}`,
  ashr: (a, b) => `u32(i32(${a}) >> ${shiftCount(b)})`,
  umin: (a, b) => `min(${a}, ${b})`,
  umax: (a, b) => `max(${a}, ${b})`,
  smin: (a, b) => `u32(min(i32(${a}), i32(${b})))`,
  smax: (a, b) => `u32(max(i32(${a}), i32(${b})))`,

  ctz: (a) => `countTrailingZeros(${a})`,
  popcount: (a) => `countOneBits(${a})`,
  eq: (a, b) => `${a} == ${b}`,
  ne: (a, b) => `${a} != ${b}`,
  ult: (a, b) => `${a} < ${b}`,
  ule: (a, b) => `${a} <= ${b}`,
  slt: (a, b) => `i32(${a}) < i32(${b})`,
  sle: (a, b) => `i32(${a}) <= i32(${b})`,
};

/** The others are library functions of the same name. */
const PAIRS: Forms = {
  ...BITWISE,
  ptradd: (a, b) => `i64_add(${a}, ${b})`,
  shl: (a, b) => `i64_shl(${a}, ${b}.x)`,
  lshr: (a, b) => `i64_lshr(${a}, ${b}.x)`,
  ashr: (a, b) => `i64_ashr(${a}, ${b}.x)`,
  umin: (a, b) => `select(${b}, ${a}, i64_ult(${a}, ${b}))`,
  umax: (a, b) => `select(${a}, ${b}, i64_ult(${a}, ${b}))`,
  smin: (a, b) => `select(${b}, ${a}, i64_slt(${a}, ${b}))`,
  smax: (a, b) => `select(${a}, ${b}, i64_slt(${a}, ${b}))`,
  clz: (a) => `vec2u(i64_clz(${a}), 0u)`,
  ctz: (a) => `vec2u(i64_ctz(${a}), 0u)`,
  popcount: (a) => `vec2u(i64_popcount(${a}), 0u)`,
  eq: (a, b) => `all(${a} == ${b})`,
  ne: (a, b) => `any(${a} != ${b})`,
  ule: (a, b) => `!i64_ult(${b}, ${a})`,
  sle: (a, b) => `!i64_slt(${b}, ${a})`,
  trunc: (a) => `${a}.x`,
  ptrtoint: (a) => a,
  inttoptr: (a) => a,
};

const FLOATS: Forms = {
  fadd: (a, b) => `${a} + ${b}`,
  fsub: (a, b) => `${a} - ${b}`,
  fmul: (a, b) => `${a} * ${b}`,
  floor: (a) => `floor(${a})`,
  ceil: (a) => `ceil(${a})`,
  ftrunc: (a) => `trunc(${a})`,
  nearest: (a) => `round(${a})`,
  fpext: (a) => `f64_from_f32(${a})`,
};

const ROUNDED_FLOATS: Forms = { fdiv: (a, b) => `${a} / ${b}`, sqrt: (a) => `sqrt(${a})` };

/** Optimisers take a value to equal itself even where the hardware knows better. */
const TRUSTED_FLOATS: Forms = {
  fdiv: (a, b) => `f32_quick_fdiv(${a}, ${b})`,
  fneg: (a) => `-${a}`,
  fabs: (a) => `abs(${a})`,
  fmin: (a, b) => `min(${a}, ${b})`,
  fmax: (a, b) => `max(${a}, ${b})`,
  feq: (a, b) => (a === b ? `!f32_is_nan(${a})` : `${a} == ${b}`),
  fne: (a, b) => (a === b ? `f32_is_nan(${a})` : `!(${a} == ${b})`),
  flt: (a, b) => `${a} < ${b}`,
  fle: (a, b) => (a === b ? `!f32_is_nan(${a})` : `${a} <= ${b}`),
};

const TESTED_FLOATS: Forms = {
  fneg: (a) => `bitcast<f32>(bitcast<u32>(${a}) ^ 0x80000000u)`,
  fabs: (a) => `bitcast<f32>(f32_magnitude(${a}))`,
  feq: (a, b) => `(${a} == ${b}) & f32_ordered(${a}, ${b})`,
  fne: (a, b) => `!((${a} == ${b}) & f32_ordered(${a}, ${b}))`,
  flt: (a, b) => `(${a} < ${b}) & f32_ordered(${a}, ${b})`,
  fle: (a, b) => `(${a} <= ${b}) & f32_ordered(${a}, ${b})`,
};

/** WGSL rejects a constant count of 32 or more. */
function shiftCount(count: string): string {
  return /^\d/.test(count) ? `${Number(count.slice(0, -1)) % 32}u` : count;
}

/** `args` are names or literals, and not all of them literals. `from` is the first one's type. */
export function arithmetic(
  op: ArithmeticOp,
  args: readonly string[],
  from: ValueType,
  to: ValueType,
  adapter: AdapterTraits,
): string {
  const [a, b, c] = args;
  if (op === "select") return `select(${c}, ${b}, ${a})`;
  if (op === FMA) return `fma(${a}, ${b}, ${c})`;
  const converted = convert(op, a, from, to);
  if (converted !== undefined) return converted;
  const form = formOf(op, from, adapter);
  return form ? form(a, b) : `${from === "ptr" ? "i64" : from}_${op}(${args.join(", ")})`;
}

function formOf(op: ArithmeticOp, type: ValueType, adapter: AdapterTraits): Forms[ArithmeticOp] {
  if (type === "i1") return BOOLEANS[op];
  if (type === "i32") return WORDS[op];
  if (type !== "f32") return PAIRS[op];
  if (adapter.inSoftware && op in ROUNDED_FLOATS) return ROUNDED_FLOATS[op];
  return FLOATS[op] ?? (adapter.followsIeee ? TRUSTED_FLOATS : TESTED_FLOATS)[op];
}

function convert(op: ArithmeticOp, a: string, from: ValueType, to: ValueType): string | undefined {
  const signed = op === "sext" || op === "sitofp" || op === "fptosi";
  const widen = (narrow: string): string => (signed ? `i64_sext(${narrow})` : `vec2u(${narrow}, 0u)`);
  const integer = from !== "i1" ? a : `select(0u, ${signed ? "0xffffffffu" : "1u"}, ${a})`;
  switch (op) {
    case "zext":
    case "sext":
      return to === "i32" ? integer : widen(integer);
    case "bitcast":
      return WGSL_TYPES[from] === WGSL_TYPES[to] ? a : `bitcast<${WGSL_TYPES[to]}>(${a})`;
    case "fptrunc":
      return `f32_from_f64(${a})`;
    case "sitofp":
    case "uitofp": {
      if (from !== "i64" && to === "f32") return signed ? `f32(i32(${integer}))` : `f32(${integer})`;
      const wide = from === "i64" ? a : widen(integer);
      return `${to}_from_u64(${signed ? `i64_with_sign(${wide}, ${wide}.y), ${wide}.y` : `${wide}, 0u`})`;
    }
    case "fptosi":
    case "fptoui": {
      if (from === "f32" && to === "i32") return `f32_to_${signed ? "i32" : "u32"}(${a})`;
      const greatest = pair((1n << BigInt((to === "i32" ? 32 : 64) - Number(signed))) - 1n);
      const double = from === "f64" ? a : `f64_from_f32(${a})`;
      return `f64_to_${signed ? "signed" : "unsigned"}(${double}, ${greatest})${to === "i32" ? ".x" : ""}`;
    }
    default:
      return undefined;
  }
}
