import type { ArithmeticOp, LocationId, ValueId, ValueType } from "../instructions.ts";
import type { Draft } from "./draft.ts";
import type { BasicBlock, Edge, FlowExit, FlowInstruction } from "./graph.ts";

/** Appends code to a block. */
export class Cursor {
  constructor(
    readonly draft: Draft,
    public block: BasicBlock,
    public at: LocationId,
  ) {}

  append(instruction: FlowInstruction): void {
    this.block.instructions.push(instruction);
  }

  compute(op: ArithmeticOp, type: ValueType, ...args: ValueId[]): ValueId {
    const result = this.draft.addValue(type);
    this.append({ op, args, results: [result], at: this.at });
    return result;
  }

  /** An operation whose second operand is a constant, and whose result has the type of its first. */
  withConstant(op: ArithmeticOp, value: ValueId, bits: bigint | number): ValueId {
    const type = this.draft.types[value];
    return this.compute(op, type, value, this.draft.constant(op === "ptradd" ? "i64" : type, bits));
  }

  fork(condition: ValueId, ifTrue: Edge, ifFalse: Edge): FlowExit {
    return { op: "fork", args: [condition], edges: [ifTrue, ifFalse], at: this.at };
  }

  /** Ends the current block and goes on in the block `next`. */
  end(exit: FlowExit, next: number): void {
    this.block.exit = exit;
    this.block = this.draft.blocks[next];
  }
}

/** Replaces each instruction with what `rewrite` appends, which may span new blocks. */
export function rewriteInstructions(
  draft: Draft,
  rewrite: (instruction: FlowInstruction, cursor: Cursor) => void,
): void {
  for (const block of [...draft.blocks]) {
    const { instructions, exit } = block;
    const cursor = new Cursor(draft, block, exit.at);
    block.instructions = [];
    for (const instruction of instructions) {
      cursor.at = instruction.at;
      rewrite(instruction, cursor);
    }
    cursor.block.exit = exit;
  }
}
