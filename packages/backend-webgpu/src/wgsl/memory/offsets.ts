/** Takes an address apart, so that it can be put together again as a 32-bit index. */
import { exactLog2, type Range, type RangeFinder, type Uniformity, type ValueId } from "@hipts/kernel-ir";

/** More trailing zeros than any access can use. */
const MANY_ZEROS = 12;
const MAX_DEPTH = 6;

export interface Term {
  readonly value: ValueId;
  /** An `i32` that is extended, an `i64`, or a pointer's distance from the origin. */
  readonly kind: "sext" | "zext" | "wide" | "pointer";
  readonly scale: bigint;
  /** The number of low bits of `value` that are zero. */
  readonly zeros: number;
  readonly range: Range | undefined;
}

/** A pointer's distance from its origin, in bytes: the sum of a constant and the terms. */
export interface Offset {
  readonly constant: bigint;
  readonly terms: readonly Term[];
}

export function trailingZeros(value: bigint): number {
  return Math.min(exactLog2(value & -value) ?? MANY_ZEROS, MANY_ZEROS);
}

/** The number of low bits that are zero in the sum of the terms. */
export function zerosOfTerms({ terms }: Offset): number {
  return Math.min(MANY_ZEROS, ...terms.map(({ scale, zeros }) => trailingZeros(scale) + zeros));
}

export function offsetOf(pointer: ValueId, origin: ValueId, facts: Uniformity, rangeOf: RangeFinder): Offset {
  const terms: Term[] = [];
  let constant = 0n;
  const zerosOf = (value: ValueId): number => facts.shapes[value]?.zeros ?? 0;

  const add = (value: ValueId, factor: bigint, depth: number): void => {
    const scale = BigInt.asIntN(64, factor);
    const { op, args } = facts.definitions[value] ?? { op: "", args: [] };
    const own = facts.constantOf(value);
    const operand = args.length === 2 ? facts.constantOf(args[1]) : undefined;
    const isDisjoint = op === "or" && operand !== undefined && operand >> BigInt(zerosOf(args[0])) === 0n;
    if (own !== undefined) constant += scale * own;
    else if ((op === "sext" || op === "zext") && facts.types[args[0]] === "i32") {
      terms.push({ value: args[0], kind: op, scale, zeros: zerosOf(value), range: rangeOf(value) });
    } else if (depth < MAX_DEPTH && (op === "add" || op === "sub" || isDisjoint)) {
      add(args[0], scale, depth + 1);
      add(args[1], op === "sub" ? -scale : scale, depth + 1);
    } else if (operand !== undefined && (op === "shl" || op === "mul")) {
      add(args[0], op === "shl" ? scale << (operand % 64n) : scale * operand, depth);
    } else terms.push({ value, kind: "wide", scale, zeros: zerosOf(value), range: rangeOf(value) });
  };

  let base = pointer;
  for (let step = facts.definitions[base]; step?.op === "ptradd"; step = facts.definitions[base]) {
    add(step.args[1], 1n, 0);
    base = step.args[0];
  }
  if (base !== origin) {
    terms.push({
      value: base,
      kind: "pointer",
      scale: 1n,
      zeros: zerosOfSteps(base, facts),
      range: undefined,
    });
  }
  return { constant: BigInt.asIntN(64, constant), terms: terms.filter(({ scale }) => scale !== 0n) };
}

/** The number of low bits that are zero in every step that leads from the origin to the pointer. */
function zerosOfSteps(pointer: ValueId, facts: Uniformity): number {
  let zeros = MANY_ZEROS;
  const pointers = new Set([pointer]);
  for (const value of pointers) {
    const { op, args } = facts.definitions[value] ?? { op: "", args: [] };
    if (op === "ptradd") zeros = Math.min(zeros, facts.shapes[args[1]]?.zeros ?? 0);
    const sources = op === "ptradd" ? [args[0]] : op === "select" ? args.slice(1) : facts.inflows.get(value);
    for (const source of sources ?? []) pointers.add(source);
  }
  return zeros;
}
