/** Pieces of WGSL that travel through the shared passes as instructions. */
import type { Builder, Instruction, LocationId, Statement, ValueId, ValueType } from "@hipts/kernel-ir";

/** Gives statements that declare `results`. It runs once for each copy of the instruction. */
export type Writer = (args: readonly string[], results: readonly string[]) => string;

/** The passes take it for a `printf`: an effect whose results differ between threads. */
export function intrinsic(
  write: Writer,
  args: readonly ValueId[],
  results: readonly ValueId[],
  at: LocationId,
): Instruction {
  const instruction: Instruction & { write: Writer } = { op: "printf", write, args, results, at };
  return instruction;
}

export function appendIntrinsic(
  builder: Builder,
  write: Writer,
  args: readonly ValueId[] = [],
  types: readonly ValueType[] = [],
): ValueId[] {
  const results = types.map((type) => builder.newValue(type));
  builder.append(intrinsic(write, args, results, builder.at));
  return results;
}

export function writerOf(statement: Statement): Writer | undefined {
  return (statement as { write?: Writer }).write;
}

/** The passes tell such values apart by their offsets, so each expression keeps one that no argument has. */
const offsets = new Map<string, number>();

/** A `u32` expression that keeps its value while a function runs. The passes take it for an `argument`. */
export function fixedValue(builder: Builder, expression: string): ValueId {
  if (!offsets.has(expression)) offsets.set(expression, -1 - offsets.size);
  const operation = {
    op: "argument",
    offset: offsets.get(expression) as number,
    bytes: 4,
    expression,
  } as const;
  return builder.pure(operation, [], "i32");
}

export function expressionOf(statement: Statement): string | undefined {
  return (statement as { expression?: string }).expression;
}
