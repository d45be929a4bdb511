/** A Wasm function before encoding: instructions that name their operands, in nested lists. */
import type { WasmType } from "./opcodes.ts";

export interface Value {
  readonly id: number;
  readonly type: WasmType;
  /** The number of loops around its definition. */
  readonly depth: number;
  /** An integer constant is written wherever it is used. It is kept signed. */
  readonly constant?: bigint;
}

/** Storage that can be set again. It is not a `Value`, so that code which reads it is never moved. */
export interface Variable {
  readonly storage: Value;
}

export interface Operation {
  readonly kind: "operation";
  /** What follows the operands. Empty for a copy. */
  readonly bytes: readonly number[];
  readonly args: readonly Value[];
  readonly results: readonly Value[];
  /** `pure` can be moved and dropped, `read` only dropped. */
  readonly effect: "pure" | "read" | "write";
  readonly cold: boolean;
}

/** A jump to a loop goes to its start; to any other scope, to its end. */
export interface Scope {
  readonly kind: "block" | "loop" | "if";
  readonly args: readonly Value[];
  /** Code moved out of a loop. */
  readonly before: Node[];
  readonly body: Node[];
  readonly otherwise: Node[];
  /** For an `if`: its condition is seldom true. */
  readonly rare: boolean;
  readonly cold: boolean;
}

export interface Jump {
  readonly kind: "jump";
  readonly target: Scope;
  /** The condition, if there is one. */
  readonly args: readonly Value[];
  readonly rare: boolean;
  readonly cold: boolean;
}

export type Node = Operation | Scope | Jump;

export interface Signature {
  readonly params: readonly WasmType[];
  readonly results: readonly WasmType[];
}

export interface Callee extends Signature {
  readonly index: number;
}
