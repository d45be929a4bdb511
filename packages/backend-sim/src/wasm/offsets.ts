/** A pointer's distance from its origin as a sum, which shows how the lanes' addresses lie. */
import type { Range, ValueId } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";

/** `scale` times an `i64`, or times an `i32` that is first extended. */
export interface Term {
  readonly value: ValueId;
  readonly scale: bigint;
  readonly extend?: "s" | "u";
  /** Of the extended value. */
  readonly range: Range | undefined;
}

export interface Offset {
  readonly constant: bigint;
  readonly terms: readonly Term[];
}

const MAX_STEPS = 24;

export function offsetOf({ facts }: Gang, pointer: ValueId, origin: ValueId): Offset {
  let constant = 0n;
  let steps = 0;
  const terms = new Map<ValueId, Term>();
  const addTerm = (whole: ValueId, scale: bigint, narrow?: Pick<Term, "value" | "extend">): void => {
    const sum = BigInt.asIntN(64, scale + (terms.get(whole)?.scale ?? 0n));
    if (sum === 0n) terms.delete(whole);
    else terms.set(whole, { value: whole, ...narrow, scale: sum, range: facts.ranges[whole] });
  };
  const add = (value: ValueId, scale: bigint): void => {
    const definition = facts.definitions[value];
    if (definition?.op === "const") {
      constant += scale * definition.bits;
      return;
    }
    const [a, b] = definition?.args ?? [];
    const factor = b === undefined ? undefined : facts.constantOf(b);
    const op = value === origin || steps++ > MAX_STEPS ? undefined : definition?.op;
    if (op === "ptradd" || op === "add" || op === "sub") {
      add(a, scale);
      add(b, op === "sub" ? -scale : scale);
    } else if (op === "mul" && factor !== undefined) add(a, scale * factor);
    else if (op === "shl" && factor !== undefined) add(a, scale << (factor % 64n));
    else if ((op === "sext" || op === "zext") && facts.types[a] === "i32") {
      addTerm(value, scale, { value: a, extend: op === "sext" ? "s" : "u" });
    } else addTerm(value, scale);
  };
  add(pointer, 1n);
  add(origin, -1n);
  return { constant: BigInt.asIntN(64, constant), terms: [...terms.values()] };
}

export function rangeOfOffset({ constant, terms }: Offset): Range | undefined {
  let [low, high] = [Number(constant), Number(constant)];
  for (const { range, scale } of terms) {
    if (range === undefined) return undefined;
    const ends = range.map((end) => end * Number(scale));
    low += Math.min(...ends);
    high += Math.max(...ends);
  }
  return Math.max(-low, high) < 2 ** 52 ? [low, high] : undefined;
}

/** Adds up terms, given one lane of each. Those that are known earliest go first, so that a loop can share them. */
export function sumTerms(
  { fn }: Gang,
  start: Value,
  terms: readonly Term[],
  laneOf: (term: Term) => Value,
): Value {
  const scaled = terms.map((term) => {
    const value = laneOf(term);
    return fn.op("i64.mul", term.extend ? fn.op(`i64.extend_i32_${term.extend}`, value) : value, term.scale);
  });
  return [start, ...scaled]
    .sort((a, b) => a.depth - b.depth)
    .reduce((sum, value) => fn.op("i64.add", sum, value));
}

const MAX_GUESS_DEPTH = 12;

/**
 * The step between lanes that a varying integer probably has, as an index that is clamped, wrapped around,
 * or split into a row and a column does in most gangs. Code that relies on it checks it first.
 */
export function guessStride(gang: Gang, value: ValueId, depth = 0): number | undefined {
  const { facts } = gang;
  if (!gang.varies(value)) return facts.shapes[value].stride;
  if (depth > MAX_GUESS_DEPTH) return undefined;
  return gang.fn.once(`guess ${value}`, () => {
    const inputs = facts.inflows.get(value);
    const definition = facts.definitions[value];
    const guessAll = (values: readonly ValueId[]): (number | undefined)[] =>
      values.map((input) => guessStride(gang, input, depth + 1));
    const either = (guesses: (number | undefined)[]): number | undefined =>
      guesses.includes(undefined) ? undefined : (guesses.find((guess) => guess !== 0) ?? 0);
    if (inputs !== undefined)
      return either(guessAll(definition?.op === "block" ? inputs : inputs.slice(0, 1)));
    if (definition === undefined || definition.op === "call" || definition.op === "atomic") return undefined;
    if (definition.op === "select") return either(guessAll(definition.args.slice(1)));
    const [a, b = 0] = guessAll(definition.args).map((guess) => guess ?? Number.NaN);
    const guess = combineGuesses(definition.op, a, b, facts.constantOf(definition.args[1]));
    return Number.isFinite(guess) ? guess : undefined;
  });
}

function combineGuesses(op: string, a: number, b: number, constant: bigint | undefined): number {
  if (a === 0 && b === 0) return 0;
  const factor = constant === undefined ? Number.NaN : Number(BigInt.asIntN(32, constant));
  // Fewer lanes than this in a row would seldom fill a gang.
  const coarse = b === 0 && !(factor < 16);
  switch (op) {
    case "add":
    case "ptradd":
      return a + b;
    case "sub":
      return a - b;
    case "mul":
      return a * factor;
    case "shl":
      return a * 2 ** factor;
    case "lshr":
    case "ashr":
      return b === 0 && !(factor < 4) ? a * 0 : Number.NaN;
    case "udiv":
    case "sdiv":
      return coarse ? a * 0 : Number.NaN;
    case "urem":
    case "srem":
      return coarse ? a : Number.NaN;
    case "and":
      return b !== 0
        ? Number.NaN
        : constant === undefined || (factor & 15) === 15
          ? a
          : factor & 15
            ? Number.NaN
            : a * 0;
    case "or":
    case "xor":
    case "smin":
    case "smax":
    case "umin":
    case "umax":
      return a === 0 || b === 0 ? a + b : Number.NaN;
    case "sext":
    case "zext":
    case "trunc":
      return a;
    default:
      return Number.NaN;
  }
}
