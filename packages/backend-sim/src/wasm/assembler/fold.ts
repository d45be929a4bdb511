/** The result of an integer instruction whose operands are constants, which are kept signed. */
export function fold(
  name: string,
  a: bigint | undefined,
  b: bigint | undefined,
): bigint | boolean | undefined {
  if (a === undefined || !/^i(32|64)\./.test(name)) return undefined;
  const width = name.startsWith("i64") ? 64 : 32;
  const unsigned = (value: bigint): bigint => BigInt.asUintN(width, value);
  const operation = name.slice(4);
  if (operation === "wrap_i64" || operation === "extend_i32_s") return a;
  if (operation === "extend_i32_u") return BigInt.asUintN(32, a);
  if (operation === "eqz") return a === 0n;
  if (b === undefined) return undefined;
  const [left, right] = operation.endsWith("_u") ? [unsigned(a), unsigned(b)] : [a, b];
  switch (operation.replace(/_[su]$/, "")) {
    case "add":
      return a + b;
    case "sub":
      return a - b;
    case "mul":
      return a * b;
    case "div":
      return right > 0n ? left / right : undefined;
    case "and":
      return a & b;
    case "or":
      return a | b;
    case "xor":
      return a ^ b;
    case "shl":
      return a << (b & BigInt(width - 1));
    case "shr":
      return left >> (b & BigInt(width - 1));
    case "eq":
      return a === b;
    case "ne":
      return a !== b;
    case "lt":
      return left < right;
    case "le":
      return left <= right;
    case "gt":
      return left > right;
    case "ge":
      return left >= right;
    default:
      return undefined;
  }
}
