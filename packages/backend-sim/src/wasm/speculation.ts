/**
 * Cheap tests on a gang's first and last lanes that, where they pass, settle something for all its lanes.
 * A test may fail when the thing is true; the code that uses one always has a general path to fall back on.
 */
import {
  type ArithmeticOp,
  type Instruction,
  isPureStatement,
  neverWraps,
  type Statement,
  type ValueId,
} from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";
import { combine } from "./lanes.ts";
import { scalarArithmetic } from "./scalar.ts";
import { guessStride } from "./strides.ts";

/** Lane `n` is `first + n * stride`. */
export interface Stepped {
  readonly first: Value;
  readonly stride: number;
}

const ORDERINGS: ReadonlySet<string> = new Set(["slt", "sle", "ult", "ule"]);
const MAX_DEPTH = 12;

export function steppedOf(gang: Gang, value: ValueId): Stepped {
  return { first: gang.scalar(value), stride: gang.facts.shapes[value].stride };
}

/** Whether a condition compares thread indices with bounds, so that whole gangs usually agree on it. */
export function comparesIndices(gang: Gang, condition: ValueId, depth = 0): boolean {
  if (!gang.varies(condition)) return true;
  const definition = gang.facts.definitions[condition];
  if (definition === undefined || depth > MAX_DEPTH) return false;
  if (ORDERINGS.has(definition.op)) return !definition.args.some((arg) => gang.varies(arg));
  return asLogic(gang, definition)?.inputs.every((input) => comparesIndices(gang, input, depth + 1)) ?? false;
}

/** For a condition that `comparesIndices`: tests that all pass only if every lane has the wanted value. */
export function agreement(gang: Gang, condition: ValueId, wanted: boolean): Value[] {
  const { fn, facts } = gang;
  const be = (truth: Value): Value => (wanted ? truth : fn.op("i32.eqz", truth));
  if (!gang.varies(condition)) return [be(gang.scalar(condition))];
  const definition = facts.definitions[condition] as Instruction;
  const logic = asLogic(gang, definition);
  if (logic !== undefined) {
    const each = logic.inputs.map((input) => agreement(gang, input, wanted !== (logic.op === "not")));
    if (logic.op === "not" || wanted === (logic.op === "and")) return each.flat();
    return [
      combine(
        fn,
        "i32.or",
        each.map((tests) => combine(fn, "i32.and", tests)),
      ),
    ];
  }
  const { op, args } = definition;
  const tests: Value[] = [];
  const [a, b] = args.map((arg) =>
    ends(gang, steppedOf(gang, arg), op[0], neverWraps(facts, arg, op[0] === "s") ? [] : tests),
  );
  const hardest = wanted ? [a.highest, b.lowest] : [a.lowest, b.highest];
  return [...tests, be(scalarArithmetic(fn, op as ArithmeticOp, hardest, gang.typeOf(args[0]), "i1"))];
}

function asLogic(
  { facts }: Gang,
  { op, args }: Statement,
): { op: "and" | "or" | "not"; inputs: ValueId[] } | undefined {
  const [a, b, c] = args;
  if (op === "and" || op === "or") return { op, inputs: [a, b] };
  if (op === "xor" && facts.constantOf(b) === 1n) return { op: "not", inputs: [a] };
  if (op === "select" && facts.constantOf(c) === 0n) return { op: "and", inputs: [a, b] };
  return op === "select" && facts.constantOf(b) === 1n ? { op: "or", inputs: [a, c] } : undefined;
}

/** The least and greatest lanes, provided that the test which this adds passes. */
function ends(
  gang: Gang,
  { first, stride }: Stepped,
  sign: string,
  tests: Value[],
): { lowest: Value; highest: Value } {
  const last = gang.fn.op(`${first.type}.add`, first, stride * (gang.lanes - 1));
  const [lowest, highest] = stride < 0 ? [last, first] : [first, last];
  if (stride !== 0) tests.push(gang.fn.op(`${first.type}.le_${sign}`, lowest, highest));
  return { lowest, highest };
}

/** The steps that the active lanes of an integer have if the tests which this adds pass. */
export function speculate(gang: Gang, value: ValueId, tests: Value[], depth = 0): Stepped | undefined {
  const { fn, facts } = gang;
  if (!gang.varies(value)) return steppedOf(gang, value);
  const stride = guessStride(facts, value);
  if (stride === undefined) return undefined;
  const definition = facts.definitions[value];
  const isInteger = (arg: ValueId): boolean => ["i32", "i64"].includes(gang.typeOf(arg));
  if (definition && isPureStatement(definition) && definition.args.every(isInteger) && depth < MAX_DEPTH) {
    const own: Value[] = [];
    const operands = definition.args.map((arg) => speculate(gang, arg, own, depth + 1));
    const first =
      operands.every((operand) => operand !== undefined) && firstLane(gang, definition, operands, own);
    if (first) {
      tests.push(...own);
      return { first, stride };
    }
  }
  const first = gang.laneOf(value, 0);
  const expected = gang.spread(gang.typeOf(value), first, stride);
  const differences = gang.vectors(value).map((lanes, index) => fn.op("v128.xor", lanes, expected[index]));
  tests.push(
    fn.op("i32.eqz", fn.op("v128.any_true", combine(fn, "v128.or", gang.zeroIdleLanes(differences)))),
  );
  return { first, stride };
}

/** Applies an operation to the first lanes alone, where tests can show that the others follow as guessed. */
function firstLane(
  gang: Gang,
  definition: Statement,
  operands: readonly Stepped[],
  tests: Value[],
): Value | undefined {
  const { fn } = gang;
  const op = definition.op as ArithmeticOp;
  const [from, to] = [gang.typeOf(definition.args[0]), gang.typeOf(definition.results[0])];
  const apply = (name: ArithmeticOp, ...args: Value[]): Value => scalarArithmetic(fn, name, args, from, to);
  const plain = (): Value => apply(op, ...operands.map(({ first }) => first));
  const [a, b] = operands;
  if (operands.every(({ stride }) => stride === 0)) return plain();
  switch (op) {
    case "add":
    case "sub":
    case "mul":
    case "shl":
    case "trunc":
      return plain();
    case "sext":
    case "zext":
      ends(gang, a, op === "sext" ? "s" : "u", tests);
      return plain();
    case "smin":
    case "smax":
    case "umin":
    case "umax": {
      const [moving, bound] = a.stride === 0 ? [b, a] : [a, b];
      const { lowest, highest } = ends(gang, moving, op[0], tests);
      const inOrder = op.endsWith("min") ? [highest, bound.first] : [bound.first, lowest];
      tests.push(fn.op(`${from}.le_${op[0]}`, ...inOrder));
      return moving.first;
    }
    case "udiv":
    case "urem":
    case "sdiv":
    case "srem": {
      if (a.stride < 0) return undefined;
      const { lowest, highest } = ends(gang, a, op[0], tests);
      if (op[0] === "s") tests.push(fn.op(`${from}.ge_s`, fn.op(`${from}.or`, lowest, b.first), 0));
      const quotient = apply("udiv", lowest, b.first);
      const rowStart = apply("mul", quotient, b.first);
      tests.push(fn.op(`${from}.lt_u`, apply("sub", highest, rowStart), b.first));
      return op.endsWith("div") ? quotient : apply("sub", lowest, rowStart);
    }
    default:
      return undefined;
  }
}
