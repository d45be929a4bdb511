/**
 * The kernel IR: SSA values in structured control flow.
 *
 * Scope is lexical. A value is visible to the rest of the body that defines it, nested bodies included,
 * and leaves a body only as an argument of a branch. Threads that part ways meet again where a block ends.
 */
import type { CType, KernelSignature } from "@hipts/core";
import type { Instruction, LocationId, Operands, TrapReason, ValueId, ValueType } from "./instructions.ts";

/** Unique in its function. */
export type Label = number;

/** A branch to `label` goes on after the block, with its arguments as the block's results. */
export interface Block extends Operands {
  readonly op: "block";
  readonly label: Label;
  readonly body: Body;
}

/** Runs `body` if its one argument is true. A body never falls through, so what follows is the other arm. */
export interface If extends Operands {
  readonly op: "if";
  readonly body: Body;
}

/**
 * `results` are the loop's variables, visible in its body, and `args` their first values.
 * A branch to `label` starts the next round. The way out is a branch to an enclosing label.
 */
export interface Loop extends Operands {
  readonly op: "loop";
  readonly label: Label;
  readonly body: Body;
}

export interface Branch extends Operands {
  readonly op: "branch";
  readonly label: Label;
}

export interface Return extends Operands {
  readonly op: "return";
}

/** Ends the launch with a fault. */
export interface Trap extends Operands {
  readonly op: "trap";
  readonly reason: TrapReason;
}

export type Terminator = Loop | Branch | Return | Trap;
export type Statement = Instruction | Block | If | Terminator;

/** The last statement, and no other, is a terminator. */
export type Body = readonly Statement[];

export interface Variable {
  /** The name in the source, for messages. */
  readonly name: string;
  readonly size: number;
  readonly align: number;
}

export interface IrFunction {
  readonly name: string;
  /** Empty for a kernel, which reads its argument buffer instead. */
  readonly params: readonly ValueId[];
  readonly returns: readonly ValueType[];
  readonly types: readonly ValueType[];
  /** Private memory: the arrays and structs that could not become values. */
  readonly locals: readonly Variable[];
  readonly body: Body;
}

/** Adds the address of a global to the pointer stored at `offset`. */
export interface Relocation {
  readonly offset: number;
  readonly global: number;
}

export interface Global extends Variable {
  readonly symbol: string;
  /** All `dynamicShared` variables start at one address, and the launch gives their size. */
  readonly space: "device" | "managed" | "constant" | "shared" | "dynamicShared";
  /** Set for the user's own variables, which host code can look up. */
  readonly type?: CType;
  /** The leading bytes; the rest is zero. Shared memory has none. */
  readonly initial?: Uint8Array;
  readonly relocations?: readonly Relocation[];
}

export interface Kernel {
  readonly signature: KernelSignature;
  /** An index into `functions`. */
  readonly function: number;
}

export interface SourceLocation {
  /** An index into `files`. */
  readonly file: number;
  readonly line: number;
  readonly column: number;
}

/** Code from the device headers carries the location of the user's call. */
export interface KernelModule<Fn = IrFunction> {
  readonly pointerBytes: 4 | 8;
  readonly kernels: readonly Kernel[];
  readonly functions: readonly Fn[];
  readonly globals: readonly Global[];
  readonly files: readonly string[];
  /** The first entry has line 0 and stands for an unknown place. */
  readonly locations: readonly SourceLocation[];
}

export const UNKNOWN_LOCATION: LocationId = 0;

/** Source that is valid C++ but that hipts, or one of its back ends, cannot run. */
export class UnsupportedError extends Error {
  override readonly name = "UnsupportedError";

  constructor(
    message: string,
    readonly where: { readonly file: string; readonly line: number; readonly column: number },
  ) {
    super(message);
  }
}
