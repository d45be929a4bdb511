/**
 * WGSL lets a driver treat floats as real numbers. That undoes compensated sums, rounding by a large constant and
 * the exact products that the math library is built on. Hiding a few results from the optimiser keeps them.
 * A product that is only added to something may still be fused, as the vendors' compilers do.
 */
import {
  type Body,
  FLOAT_COMPARE_OPS,
  forEachStatement,
  type LocationId,
  type Statement,
  type ValueId,
  type ValueType,
} from "@hipts/kernel-ir";

import { FMA } from "./fused.ts";

const SUMS: ReadonlySet<string> = new Set(["fadd", "fsub"]);
const PRODUCTS: ReadonlySet<string> = new Set(["fmul", "fdiv"]);
const COMPARISONS: ReadonlySet<string> = new Set(FLOAT_COMPARE_OPS);
const SEARCH_DEPTH = 2;

/** The `f32` results that must be rounded and then taken as they are. */
export function findProtectedFloats(
  body: Body,
  types: readonly ValueType[],
  definitions: readonly (Statement | undefined)[],
  /** Whether the driver may regroup any sum or product, and not only those in which something cancels. */
  regroupsFreely: boolean,
): Set<ValueId> {
  const protectedFloats = new Set<ValueId>();
  const opOf = (value: ValueId): string => definitions[value]?.op ?? "";
  const operandsOf = (value: ValueId): readonly ValueId[] => definitions[value]?.args ?? [];
  const withoutSign = (value: ValueId): ValueId => (opOf(value) === "fneg" ? operandsOf(value)[0] : value);

  /** What an optimiser could regroup the value into. All constants count as one, since it would combine them. */
  const partsOf = (signed: ValueId, family: ReadonlySet<string>, depth: number): ValueId[] => {
    const value = withoutSign(signed);
    if (opOf(value) === "const") return [-1];
    if (depth === 0 || !family.has(opOf(value))) return [value];
    return [value, ...operandsOf(value).flatMap((operand) => partsOf(operand, family, depth - 1))];
  };

  const sums = new Map<ValueId, LocationId[]>();
  const otherwiseUsed = new Set<ValueId>();
  forEachStatement(body, ({ op, args, results, at }) => {
    if (!SUMS.has(op) && op !== "fneg") for (const arg of args) otherwiseUsed.add(arg);
    for (const arg of args) {
      // A comparison would have the constant in a sum moved to its other side.
      const isCompared =
        COMPARISONS.has(op) && SUMS.has(opOf(arg)) && operandsOf(arg).some((each) => opOf(each) === "const");
      if (types[arg] === "f32" && (isCompared || (opOf(arg) === FMA && op !== FMA && op !== "printf")))
        protectedFloats.add(arg);
    }
    const family = SUMS.has(op) ? SUMS : PRODUCTS.has(op) ? PRODUCTS : undefined;
    if (family === undefined || types[results[0]] !== "f32") return;
    const [left, right] = args.map((arg) => partsOf(arg, family, SEARCH_DEPTH));
    const common = left.filter((part) => right.includes(part));
    // Regrouping a power cancels nothing.
    const hasConstant = args.some((arg) => opOf(arg) === "const");
    const cancels = common.some((part) => (part === -1 ? hasConstant : op !== "fmul"));
    for (const operand of args.map(withoutSign)) {
      if (cancels && (SUMS.has(opOf(operand)) || PRODUCTS.has(opOf(operand)))) protectedFloats.add(operand);
      if (regroupsFreely && family.has(opOf(operand))) protectedFloats.add(operand);
      if (family === SUMS && opOf(operand) === "fmul") sums.set(operand, [...(sums.get(operand) ?? []), at]);
    }
  });
  // Fusing a product in one place and not in another gives it two values. The user's own sums may see that, as
  // with the vendors' compilers, but not those of a library function, which all have one place in the source.
  for (const [product, places] of sums) {
    if (places.length > 1 && (otherwiseUsed.has(product) || new Set(places).size < places.length))
      protectedFloats.add(product);
  }
  return protectedFloats;
}
