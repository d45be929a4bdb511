import type { FunctionContext } from "../function-context.ts";
import type { Value } from "../lower/values.ts";
import type { Modifiers, Scanner } from "../text/scanner.ts";

export interface InstructionText {
  /** Stands after the opcode and its flags. */
  readonly scanner: Scanner;
  readonly flags: Modifiers;
  /** The name of the result, or "". */
  readonly result: string;
}

export type InstructionReader = (context: FunctionContext, instruction: InstructionText) => Value | undefined;
export type InstructionReaders = Readonly<Record<string, InstructionReader>>;

/** A comparison's predicate, or an atomic's operation. */
export function lastFlag(flags: Modifiers): string {
  return [...flags.keys()].at(-1) ?? "";
}
