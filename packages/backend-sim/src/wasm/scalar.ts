/** The IR's arithmetic on single values. */
import type { ArithmeticOp, ValueType } from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
import type { Value } from "./assembler/nodes.ts";
import { scalarType } from "./lanes.ts";

/** Operations that are one Wasm instruction, on scalars and on vectors alike. */
export const DIRECT: Partial<Record<ArithmeticOp, string>> = {
  add: "add",
  ptradd: "add",
  sub: "sub",
  mul: "mul",
  and: "and",
  or: "or",
  xor: "xor",
  shl: "shl",
  lshr: "shr_u",
  ashr: "shr_s",
  clz: "clz",
  ctz: "ctz",
  popcount: "popcnt",
  fadd: "add",
  fsub: "sub",
  fmul: "mul",
  fdiv: "div",
  copysign: "copysign",
  fneg: "neg",
  fabs: "abs",
  sqrt: "sqrt",
  floor: "floor",
  ceil: "ceil",
  ftrunc: "trunc",
  nearest: "nearest",
  eq: "eq",
  ne: "ne",
  ult: "lt_u",
  ule: "le_u",
  slt: "lt_s",
  sle: "le_s",
  feq: "eq",
  fne: "ne",
  flt: "lt",
  fle: "le",
};

export function scalarConstant(fn: WasmFunction, type: ValueType, bits: bigint): Value {
  if (type !== "f32" && type !== "f64") return fn.integer(scalarType(type), bits);
  const integer = type === "f32" ? "i32" : "i64";
  return fn.op(`${type}.reinterpret_${integer}`, fn.integer(integer, bits));
}

export function scalarArithmetic(
  fn: WasmFunction,
  op: ArithmeticOp,
  args: readonly Value[],
  operandType: ValueType,
  resultType: ValueType,
): Value {
  const [a, b] = args;
  const [from, to] = [scalarType(operandType), scalarType(resultType)];
  const direct = DIRECT[op];
  if (direct !== undefined) return fn.op(`${from}.${direct}`, ...args);
  switch (op) {
    case "select":
      return fn.select(a, b, args[2]);
    case "udiv":
    case "urem":
    case "sdiv":
    case "srem":
      return divide(fn, op, a, b);
    case "umin":
    case "umax":
    case "smin":
    case "smax":
      return fn.select(fn.op(`${from}.${op.endsWith("min") ? "lt" : "gt"}_${op[0]}`, a, b), a, b);
    case "fmin":
    case "fmax": {
      const better = fn.op(`${from}.${op === "fmin" ? "lt" : "gt"}`, b, a);
      return fn.select(fn.op("i32.or", better, fn.op(`${from}.ne`, a, a)), b, a);
    }
    case "zext":
      return from === to ? a : fn.op("i64.extend_i32_u", a);
    case "sext": {
      const word = operandType === "i1" ? fn.op("i32.sub", 0, a) : a;
      return from === to ? word : fn.op("i64.extend_i32_s", word);
    }
    case "trunc":
      return fn.op("i32.wrap_i64", a);
    case "sitofp":
    case "uitofp":
      return fn.op(`${to}.convert_${from}_${op[0]}`, a);
    case "fptosi":
    case "fptoui":
      return fn.op(`${to}.trunc_sat_${from}_${op[4]}`, a);
    case "fpext":
      return fn.op("f64.promote_f32", a);
    case "fptrunc":
      return fn.op("f32.demote_f64", a);
    default:
      return from === to ? a : fn.op(`${to}.reinterpret_${from}`, a);
  }
}

/** Wasm traps on a zero divisor and on signed overflow; a GPU does not. */
function divide(fn: WasmFunction, op: "udiv" | "urem" | "sdiv" | "srem", a: Value, b: Value): Value {
  const { type } = a;
  const name = `${type}.${op.slice(1)}_${op[0]}`;
  if (b.constant !== undefined && b.constant > 0n) return fn.op(name, a, b);
  const one = fn.integer(type, 1);
  if (op !== "sdiv") return fn.op(name, a, fn.select(fn.op(`${type}.eqz`, b), one, b));
  const awkward = fn.op(`${type}.le_u`, fn.op(`${type}.add`, b, 1), 1);
  return fn.select(awkward, fn.op(`${type}.sub`, 0, a), fn.op(name, a, fn.select(awkward, one, b)));
}
