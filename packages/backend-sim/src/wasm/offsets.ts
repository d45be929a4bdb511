/** A pointer's distance from its origin as a sum, which shows how the lanes' addresses lie. */
import type { Range, ValueId } from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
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
  const terms = new Map<string, Term>();
  const addTerm = (term: Term): void => {
    const key = `${term.value} ${term.extend}`;
    const scale = BigInt.asIntN(64, term.scale + (terms.get(key)?.scale ?? 0n));
    if (scale === 0n) terms.delete(key);
    else terms.set(key, { ...term, scale });
  };
  const addWord = (value: ValueId, scale: bigint, signed: boolean): void => {
    const range = facts.ranges[value];
    const exact = range !== undefined && (signed || range[0] >= 0);
    const definition = facts.definitions[value];
    const addend = definition?.op === "add" ? facts.constantOf(definition.args[1]) : undefined;
    // A sum that has a range did not wrap around, so its constant can come out.
    if (exact && definition && addend !== undefined) {
      constant += scale * BigInt.asIntN(32, addend);
      addWord(definition.args[0], scale, true);
    } else if (signed || exact)
      addTerm({ value, scale, extend: "s", range: range ?? [-(2 ** 31), 2 ** 31 - 1] });
    else addTerm({ value, scale, extend: "u", range: [0, 2 ** 32 - 1] });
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
      addWord(a, scale, op === "sext");
    } else addTerm({ value, scale, range: facts.ranges[value] });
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

/** Adds up terms in 64 bits, given one lane of each. */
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
  return sumByDepth(fn, [start, ...scaled]);
}

/** Adds those first that are known earliest, so that their sum can move out of a loop. */
export function sumByDepth(fn: WasmFunction, values: readonly Value[]): Value {
  return values
    .toSorted((a, b) => a.depth - b.depth)
    .reduce((sum, value) => fn.op(`${sum.type}.add`, sum, value));
}
