/** A function as a graph of basic blocks: what a front end builds, and what `structureModule` takes. */
import type { Instruction, LocationId, Operands, TrapReason, ValueId } from "../instructions.ts";
import type { IrFunction, KernelModule } from "../module.ts";

/** Operations that exist only until the module is structured. */
export type FlowOnlyInstruction = Operands &
  (
    | { readonly op: "undefined" }
    /** (to, from, bytes: i64) */
    | { readonly op: "copy"; readonly align: number; readonly mayOverlap: boolean }
    /** (to, byte: i32, bytes: i64) */
    | { readonly op: "fill"; readonly align: number }
    /** (address, arguments...) */
    | { readonly op: "callIndirect" }
  );

export type FlowInstruction = Instruction | FlowOnlyInstruction;

export interface Edge {
  /** An index into the function's `blocks`. */
  target: number;
  /** One value for each of the target's `params`. */
  args: ValueId[];
}

export type FlowExit = { readonly at: LocationId } & (
  | { readonly op: "jump"; readonly edges: [Edge] }
  /** The first edge is taken if `args[0]` is true. */
  | { readonly op: "fork"; readonly args: [ValueId]; readonly edges: [Edge, Edge] }
  /** `edges` has one edge for each of `cases` (unsigned), and then the default. */
  | { readonly op: "switch"; readonly args: [ValueId]; readonly cases: bigint[]; readonly edges: Edge[] }
  | { readonly op: "return"; readonly args: ValueId[] }
  | { readonly op: "trap"; readonly reason: TrapReason; readonly args: ValueId[] }
);

export interface BasicBlock {
  params: ValueId[];
  instructions: FlowInstruction[];
  exit: FlowExit;
}

/** In SSA form: a definition dominates its uses. The first block is the entry, and no edge leads to it. */
export interface FlowFunction extends Omit<IrFunction, "body"> {
  blocks: BasicBlock[];
  /** Set if the function's address is taken: the nonzero `ptr` constant that stands for it. */
  readonly address?: number;
  /** From the device headers: once inlined, code with an unknown location takes its caller's. */
  readonly library: boolean;
  readonly noInline: boolean;
}

export type FlowModule = KernelModule<FlowFunction>;
