import { evaluate, widthOf } from "@hipts/kernel-ir";

/** The result of an integer instruction whose operands are constants, which are kept signed. */
export function fold(
  name: string,
  a: bigint | undefined,
  b: bigint | undefined,
): bigint | boolean | undefined {
  if (a === undefined || !/^i(32|64)\./.test(name)) return undefined;
  const operation = name.slice(4);
  if (operation === "wrap_i64" || operation === "extend_i32_s") return a;
  if (operation === "extend_i32_u") return BigInt.asUintN(32, a);
  if (operation === "eqz") return a === 0n;
  if (b === undefined) return undefined;
  // Wasm's `lt_u` is the IR's `ult`, and the IR has no `gt` or `ge`.
  const [stem, sign = ""] = operation.split("_");
  const op = stem === "shr" ? (sign === "u" ? "lshr" : "ashr") : sign + stem.replace(/^g/, "l");
  const type = name.startsWith("i64") ? "i64" : "i32";
  const operands = (stem[0] === "g" ? [b, a] : [a, b]).map((bits) => BigInt.asUintN(widthOf(type), bits));
  return evaluate(op, operands, type, type);
}
