import type { ValueType } from "../instructions.ts";

export function widthOf(type: ValueType): number {
  return type === "i1" ? 1 : type === "i32" || type === "f32" ? 32 : 64;
}

/** The bits of an integer operation on constants, or nothing if it is not one that we fold. */
export function evaluate(
  op: string,
  operands: readonly bigint[],
  operandType: ValueType,
  resultType: ValueType,
): bigint | undefined {
  const result = unwrapped(op, operands, widthOf(operandType));
  return result === undefined ? undefined : BigInt.asUintN(widthOf(resultType), BigInt(result));
}

function unwrapped(op: string, [a, b, c]: readonly bigint[], width: number): bigint | boolean | undefined {
  const signed = (bits: bigint): bigint => BigInt.asIntN(width, bits);
  const count = (): bigint => b % BigInt(width);
  switch (op) {
    case "add":
    case "ptradd":
      return a + b;
    case "sub":
      return a - b;
    case "mul":
      return a * b;
    case "udiv":
      return b === 0n ? undefined : a / b;
    case "urem":
      return b === 0n ? undefined : a % b;
    case "sdiv":
      return b === 0n ? undefined : signed(a) / signed(b);
    case "srem":
      return b === 0n ? undefined : signed(a) % signed(b);
    case "and":
      return a & b;
    case "or":
      return a | b;
    case "xor":
      return a ^ b;
    case "shl":
      return a << count();
    case "lshr":
      return a >> count();
    case "ashr":
      return signed(a) >> count();
    case "umin":
      return a < b ? a : b;
    case "umax":
      return a > b ? a : b;
    case "smin":
      return signed(a) < signed(b) ? a : b;
    case "smax":
      return signed(a) > signed(b) ? a : b;
    case "eq":
      return a === b;
    case "ne":
      return a !== b;
    case "ult":
      return a < b;
    case "ule":
      return a <= b;
    case "slt":
      return signed(a) < signed(b);
    case "sle":
      return signed(a) <= signed(b);
    case "sext":
      return signed(a);
    case "zext":
    case "trunc":
    case "bitcast":
    case "ptrtoint":
    case "inttoptr":
      return a;
    case "select":
      return a === 0n ? c : b;
    default:
      return undefined;
  }
}

/** The exponent, if `value` is a power of two. */
export function exactLog2(value: bigint): number | undefined {
  return value > 0n && (value & (value - 1n)) === 0n ? value.toString(2).length - 1 : undefined;
}
