/**
 * A varying `i1` is wanted as a bit mask by branches, and as lanes of 4 or 8 bytes by selects. Each form is
 * worked out from the comparisons behind it when it is first asked for.
 */

import { type ArithmeticOp, type Instruction, neverWraps, type ValueId } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";
import { bitsToMask, extendLanes, laneBytes, laneShape, lowHalves, maskToBits, times } from "./lanes.ts";
import { DIRECT } from "./scalar.ts";
import { asWords, fitsWord } from "./words.ts";

const LOGIC: ReadonlySet<string> = new Set(["and", "or", "xor", "select"]);

export function predicateBits(gang: Gang, value: ValueId): Value {
  const { fn } = gang;
  if (!gang.varies(value)) {
    const negated = fn.op("i64.sub", 0, fn.op("i64.extend_i32_u", gang.scalar(value)));
    return fn.op("i64.and", negated, gang.allLanes);
  }
  return (
    gang.definedParts(value)?.[0] ??
    fn.once(`bits ${value}`, () => {
      const definition = gang.facts.definitions[value] as Instruction;
      if (!LOGIC.has(definition.op))
        return steppedComparison(gang, definition) ?? comparisonBits(gang, definition);
      const [a, b, c] = definition.args.map((arg) => predicateBits(gang, arg));
      if (definition.op !== "select") return fn.op(`i64.${definition.op}`, a, b);
      return fn.op("i64.xor", c, fn.op("i64.and", a, fn.op("i64.xor", b, c)));
    })
  );
}

export function predicateLanes(gang: Gang, value: ValueId, bytes: 4 | 8): readonly Value[] {
  const { fn } = gang;
  if (!gang.varies(value)) {
    const [lanes] = gang.spread("i32", fn.op("i32.sub", 0, gang.scalar(value)));
    return times((gang.lanes * bytes) / 16, () => lanes);
  }
  const bits = gang.definedParts(value)?.[0];
  if (bits !== undefined) return bitsToMask(fn, bits, gang.lanes, bytes);
  return fn.once(`lanes ${value} ${bytes}`, () => {
    const definition = gang.facts.definitions[value] as Instruction;
    if (LOGIC.has(definition.op)) {
      const [a, b, c] = definition.args.map((arg) => predicateLanes(gang, arg, bytes));
      return a.map((lanes, index) =>
        c
          ? fn.op("v128.bitselect", b[index], c[index], lanes)
          : fn.op(`v128.${definition.op}`, lanes, b[index]),
      );
    }
    const { lanes, negated } = compareLanes(gang, definition, bytes);
    return negated ? lanes.map((mask) => fn.op("v128.not", mask)) : lanes;
  });
}

function comparisonBits(gang: Gang, comparison: Instruction): Value {
  const { lanes, negated } = compareLanes(gang, comparison, 4);
  return gang.fn.op("i64.xor", maskToBits(gang.fn, lanes), negated ? gang.allLanes : 0);
}

/** Processors lack these comparisons, and have their opposites with the operands swapped. */
const CHEAPER_OPPOSITES: Readonly<Record<string, string | undefined>> = {
  ne: "eq",
  le_s: "lt_s",
  lt_u: "le_u",
};

function compareLanes(
  gang: Gang,
  { op, args }: Instruction,
  bytes: 4 | 8,
): { lanes: readonly Value[]; negated: boolean } {
  const { fn } = gang;
  const type = gang.typeOf(args[0]);
  const narrow = type === "i32" || (type === "i64" && args.every((arg) => fitsWord(gang, arg, true)));
  const [a, b] = args.map((arg) => (narrow ? asWords(gang, arg) : gang.vectors(arg)));
  const natural = args.every((arg) => (gang.facts.ranges[arg]?.[0] ?? -1) >= 0);
  const name = (DIRECT[op as ArithmeticOp] as string).replace("_u", natural ? "_s" : "_u");
  const opposite = narrow ? CHEAPER_OPPOSITES[name] : undefined;
  const shape = laneShape(narrow ? "i32" : type);
  let lanes = opposite
    ? compareVectors(gang, shape, opposite, b, a)
    : compareVectors(gang, shape, name, a, b);
  if (lanes.length !== (gang.lanes * bytes) / 16)
    lanes = bytes === 4 ? lowHalves(fn, lanes) : extendLanes(fn, lanes, true);
  return { lanes, negated: opposite !== undefined };
}

export function compareVectors(
  { fn }: Gang,
  shape: string,
  name: string,
  a: readonly Value[],
  b: readonly Value[],
): Value[] {
  const biased = shape === "i64x2" && name.endsWith("_u");
  const bias = (lanes: Value): Value =>
    biased ? fn.op("v128.xor", lanes, fn.vector(8, [1n << 63n])) : lanes;
  const available = biased ? name.replace("_u", "_s") : name;
  return a.map((lanes, index) => fn.op(`${shape}.${available}`, bias(lanes), bias(b[index])));
}

/** Compares a thread index with a bound by counting lanes, with no vectors. */
function steppedComparison(gang: Gang, { op, args }: Instruction): Value | undefined {
  const { fn, facts, lanes, allLanes } = gang;
  if (args.some((arg) => gang.varies(arg)) || facts.types[args[0]] === "ptr") return undefined;
  const strides = args.map((arg) => facts.shapes[arg].stride);
  if (strides[0] * strides[1] !== 0 || strides[0] + strides[1] !== 1) return undefined;
  const rising = strides[0] === 1;
  const [index, bound] = rising ? args : args.toReversed();
  const [first, limit] = [gang.scalar(index), gang.scalar(bound)];
  const wide = (value: Value, sign: string): Value =>
    value.type === "i64" ? value : fn.op(`i64.extend_i32_${sign}`, value);
  const [none, all] = [fn.integer("i64", 0), fn.integer("i64", allLanes)];
  const distance = wide(fn.op(`${first.type}.sub`, limit, first), "u");
  const inGang = fn.op("i64.lt_u", distance, lanes);
  if (op === "eq" || op === "ne") {
    const equal = fn.select(inGang, fn.op("i64.shl", 1, distance), none);
    return op === "eq" ? equal : fn.op("i64.xor", equal, all);
  }
  const sign = op[0];
  if (!neverWraps(facts, index, sign === "s")) return undefined;
  // `bound < index` is the opposite of `index <= bound`.
  const inclusive = op.endsWith("le") === rising;
  const below = fn.select(inGang, fn.op("i64.sub", fn.op("i64.shl", inclusive ? 2 : 1, distance), 1), all);
  const bits = fn.select(fn.op(`${first.type}.le_${sign}`, first, limit), below, none);
  return rising ? bits : fn.op("i64.xor", bits, all);
}

export function selectLanes(gang: Gang, { args: [condition, ...choices], results }: Instruction): Value[] {
  const { fn, facts } = gang;
  const bytes = laneBytes(gang.typeOf(results[0]));
  const definition = facts.definitions[condition] as Instruction;
  const compares = gang.definedParts(condition) === undefined && !LOGIC.has(definition.op);
  const { lanes, negated } = compares
    ? compareLanes(gang, definition, bytes)
    : { lanes: predicateLanes(gang, condition, bytes), negated: false };
  const [ifSet, ifClear] = negated ? choices.toReversed() : choices;
  const [a, b] = [gang.vectors(ifSet), gang.vectors(ifClear)];
  return lanes.map((mask, index) => {
    if (facts.constantOf(ifClear) === 0n) return fn.op("v128.and", a[index], mask);
    if (facts.constantOf(ifSet) === 0n) return fn.op("v128.andnot", b[index], mask);
    return fn.op("v128.bitselect", a[index], b[index], mask);
  });
}
