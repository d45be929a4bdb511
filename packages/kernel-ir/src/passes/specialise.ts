import type { ArithmeticOp, Instruction, ValueId } from "../instructions.ts";
import type { IrFunction, Loop } from "../module.ts";
import { forEachStatement } from "../statements.ts";
import { Builder } from "./builder.ts";
import { Copier } from "./copier.ts";
import { isPureStatement } from "./dead-code.ts";
import { evaluate } from "./evaluate.ts";

export interface LaunchShape {
  readonly block: readonly [number, number, number];
  readonly warpSize: number;
  readonly pointerBytes?: 4 | 8;
}

const MAX_UNROLLED_ROUNDS = 12;
const MAX_UNROLLED_STATEMENTS = 600;

/**
 * Makes the block and warp sizes constants and folds what follows. Afterwards `threadIdx` has the x axis
 * alone and counts through the whole block; the source's three indices and its lane are computed from that.
 */
export function specialise(source: IrFunction, shape: LaunchShape): IrFunction {
  return new Specialiser(source, shape).copyFunction();
}

class Specialiser extends Copier {
  constructor(
    source: IrFunction,
    private readonly shape: LaunchShape,
  ) {
    super(source, new Builder());
  }

  protected override copyInstruction(instruction: Instruction): boolean {
    const value = instruction.op === "ptradd" ? this.joinIndices(instruction) : this.launchValue(instruction);
    if (value === undefined) return super.copyInstruction(instruction);
    this.bind(instruction.results, [value]);
    return true;
  }

  /** Unrolls the loops that halve a block or a warp, so that their steps become constants. */
  protected override copyLoop(loop: Loop, args: readonly ValueId[]): void {
    if (!this.isWorthUnrolling(loop, args)) {
      super.copyLoop(loop, args);
      return;
    }
    const latch = loop.body.length - 1;
    this.bind(loop.results, args);
    while (this.copyStatements(loop.body, 0, latch))
      this.bind(loop.results, this.copiesOf(loop.body[latch].args));
  }

  /** With 32-bit pointers LLVM turns `p[a + b]` into two steps. One index is cheaper to check and to predict. */
  private joinIndices({ args }: Instruction): ValueId | undefined {
    const { builder } = this;
    const [pointer, bytes] = this.copiesOf(args);
    const inner = builder.definitionOf(pointer);
    if (this.shape.pointerBytes !== 4 || inner?.op !== "ptradd") return undefined;
    const [first, second] = [inner.args[1], bytes].map((offset) => {
      const scaling = builder.definitionOf(offset);
      const scaled =
        (scaling?.op === "shl" || scaling?.op === "mul") && builder.bitsOf(scaling.args[1]) !== undefined;
      const extension = scaled ? builder.definitionOf(scaling.args[0]) : scaling;
      if (extension?.op !== "sext" || builder.types[extension.args[0]] !== "i32") return undefined;
      return {
        index: extension.args[0],
        op: scaled ? scaling.op : undefined,
        by: scaled ? scaling.args[1] : undefined,
      };
    });
    if (!first || !second || first.op !== second.op || first.by !== second.by) return undefined;
    const index = builder.arithmetic("sext", [builder.arithmetic("add", [first.index, second.index])], "i64");
    const offset =
      first.by === undefined ? index : builder.arithmetic(first.op as ArithmeticOp, [index, first.by]);
    return builder.arithmetic("ptradd", [inner.args[0], offset]);
  }

  private launchValue(instruction: Instruction): ValueId | undefined {
    const { builder } = this;
    const { block, warpSize } = this.shape;
    const number = (value: number): ValueId => builder.constant("i32", value);
    const thread = (): ValueId => builder.pure({ op: "threadIdx", axis: 0 }, [], "i32");
    switch (instruction.op) {
      case "blockDim":
        return number(block[instruction.axis]);
      case "warpSize":
        return number(warpSize);
      case "laneId":
        return builder.arithmetic("urem", [thread(), number(warpSize)]);
      case "threadIdx": {
        const { axis } = instruction;
        if (block[axis] === 1) return number(0);
        const step = block.slice(0, axis).reduce((product, size) => product * size, 1);
        const index = builder.arithmetic("udiv", [thread(), number(step)]);
        const outermost = block.slice(axis + 1).every((size) => size === 1);
        return outermost ? index : builder.arithmetic("urem", [index, number(block[axis])]);
      }
      default:
        return undefined;
    }
  }

  private isWorthUnrolling(loop: Loop, args: readonly ValueId[]): boolean {
    const latch = loop.body[loop.body.length - 1];
    if (latch.op !== "branch" || latch.label !== loop.label) return false;
    let size = 0;
    let backEdges = 0;
    let synchronises = false;
    forEachStatement(loop.body, (statement) => {
      size++;
      if (statement.op === "branch" && statement.label === loop.label) backEdges++;
      synchronises ||= statement.op === "barrier" || statement.op === "shuffle";
    });
    if (!synchronises || backEdges > 1) return false;
    const rounds = Math.min(MAX_UNROLLED_ROUNDS, MAX_UNROLLED_STATEMENTS / size);
    return this.endsWithin(loop, args, rounds);
  }

  /** Runs the loop's outermost statements on the constants alone. */
  private endsWithin(loop: Loop, args: readonly ValueId[], rounds: number): boolean {
    const { types } = this.source;
    const known = new Map<ValueId, bigint | undefined>();
    const bitsOf = (value: ValueId): bigint | undefined =>
      known.has(value) ? known.get(value) : this.builder.bitsOf(this.copies[value]);
    let carried = args.map((arg) => this.builder.bitsOf(arg));
    for (let round = 1; round <= rounds; round++) {
      for (const [index, param] of loop.results.entries()) known.set(param, carried[index]);
      for (const statement of loop.body) {
        const operands = statement.args.map(bitsOf);
        if (statement.op === "if" && operands[0] === 1n) return true;
        if (statement.op === "branch") carried = operands;
        for (const result of statement.results) known.set(result, undefined);
        if (!isPureStatement(statement) || !operands.every((bits) => bits !== undefined)) continue;
        const [result] = statement.results;
        if (operands.length > 0) {
          known.set(result, evaluate(statement.op, operands, types[statement.args[0]], types[result]));
        } else {
          this.copyInstruction(statement as Instruction);
          known.delete(result);
        }
      }
    }
    return false;
  }
}
