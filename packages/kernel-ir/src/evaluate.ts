/** Integer operations on constants. */
import type { Operation, ValueType } from "./instructions.ts";

export const VALUE_BITS: Readonly<Record<ValueType, number>> = {
  i1: 1,
  i32: 32,
  f32: 32,
  i64: 64,
  f64: 64,
  ptr: 64,
};

/** Takes and gives unsigned bit patterns. Gives nothing for other operations, or for a division by zero. */
export function evaluateInteger(
  op: Operation["op"],
  operands: readonly bigint[],
  operandType: ValueType,
  resultType: ValueType,
): bigint | undefined {
  const result = evaluate(op, operands[0], operands[1] ?? 0n, VALUE_BITS[operandType]);
  return result === undefined ? undefined : BigInt.asUintN(VALUE_BITS[resultType], BigInt(result));
}

function evaluate(
  op: Operation["op"],
  left: bigint,
  right: bigint,
  width: number,
): bigint | boolean | undefined {
  const [signedLeft, signedRight] = [BigInt.asIntN(width, left), BigInt.asIntN(width, right)];
  const count = right % BigInt(width);
  switch (op) {
    case "add":
    case "ptradd":
      return left + right;
    case "sub":
      return left - right;
    case "mul":
      return left * right;
    case "udiv":
      return right === 0n ? undefined : left / right;
    case "urem":
      return right === 0n ? undefined : left % right;
    case "sdiv":
      return right === 0n ? undefined : signedLeft / signedRight;
    case "srem":
      return right === 0n ? undefined : signedLeft % signedRight;
    case "and":
      return left & right;
    case "or":
      return left | right;
    case "xor":
      return left ^ right;
    case "shl":
      return left << count;
    case "lshr":
      return left >> count;
    case "ashr":
      return signedLeft >> count;
    case "umin":
      return left < right ? left : right;
    case "umax":
      return left > right ? left : right;
    case "smin":
      return signedLeft < signedRight ? left : right;
    case "smax":
      return signedLeft > signedRight ? left : right;
    case "eq":
      return left === right;
    case "ne":
      return left !== right;
    case "ult":
      return left < right;
    case "ule":
      return left <= right;
    case "slt":
      return signedLeft < signedRight;
    case "sle":
      return signedLeft <= signedRight;
    case "sext":
      return signedLeft;
    case "zext":
    case "trunc":
    case "bitcast":
    case "ptrtoint":
    case "inttoptr":
      return left;
    default:
      return undefined;
  }
}
