/**
 * The device library makes `fmaf` from doubles, and redoes it the long way if the sum is a tie. Here doubles are
 * slow and the adapter may have the instruction. The test for a tie tells that code from a user's own doubles.
 */
import {
  type ArithmeticOp,
  Builder,
  Copier,
  findDefinitions,
  forEachStatement,
  type Instruction,
  type IrFunction,
  type Statement,
  type ValueId,
} from "@hipts/kernel-ir";

/** The bits of a double that a float has no room for. */
const DROPPED_BITS = 0x1fffffffn;

/** Only this back end has it. The shared passes treat it as any pure operation that they cannot fold. */
export const FMA = "fma" as ArithmeticOp;

const scratch = new DataView(new ArrayBuffer(8));

export function fuseMultiplyAdds(source: IrFunction): IrFunction {
  return source.types.includes("f64") ? new Fuser(source).copyFunction() : source;
}

class Fuser extends Copier {
  private readonly definitions: readonly (Statement | undefined)[];
  /** The doubles whose dropped bits are tested. */
  private readonly tested = new Set<ValueId>();
  private readonly fused = new Set<string>();

  constructor(source: IrFunction) {
    super(source, new Builder());
    this.definitions = findDefinitions([source.body]);
    forEachStatement(source.body, (statement) => {
      const sum = this.testedSum(statement);
      if (sum !== undefined) this.tested.add(sum);
    });
  }

  protected override copyInstruction(instruction: Instruction): boolean {
    const { builder } = this;
    const { op, args, results, at } = instruction;
    const sum = op === "fptrunc" && this.tested.has(args[0]) ? args[0] : this.testedSum(instruction);
    const operands = sum === undefined ? undefined : this.operandsOf(sum);
    if (op === "call" && results.length === 2 && this.fused.has(`${at} ${this.copiesOf(args)}`)) {
      this.bind(results, [builder.arithmetic(FMA, this.copiesOf(args)), builder.constant("f32", 0)]);
    } else if (operands === undefined) return super.copyInstruction(instruction);
    else if (op === "and") this.bind(results, [builder.constant("i64", 0)]);
    else {
      this.bind(results, [builder.arithmetic(FMA, operands)]);
      this.fused.add(`${at} ${operands}`);
    }
    return true;
  }

  private testedSum({ op, args }: Statement): ValueId | undefined {
    const [bits, mask] = args.map((arg) => this.definitions[arg]);
    const matches =
      op === "and" && bits?.op === "bitcast" && mask?.op === "const" && mask.bits === DROPPED_BITS;
    return matches && this.source.types[bits.args[0]] === "f64" ? bits.args[0] : undefined;
  }

  private operandsOf(sum: ValueId): ValueId[] | undefined {
    const { op, args = [] } = this.definitions[sum] ?? {};
    const side = args.findIndex((arg) => this.definitions[arg]?.op === "fmul");
    if ((op !== "fadd" && op !== "fsub") || side < 0) return undefined;
    const operands = [...(this.definitions[args[side]]?.args ?? []), args[1 - side]].map((arg) =>
      this.asFloat(arg),
    );
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    const negated = op === "fadd" ? -1 : side === 0 ? 2 : 0;
    return operands.map((operand, index) =>
      index === negated ? this.builder.arithmetic("fneg", [operand]) : operand,
    );
  }

  private asFloat(double: ValueId): ValueId | undefined {
    const definition = this.definitions[double];
    if (definition?.op === "fpext") return this.copies[definition.args[0]];
    if (definition?.op !== "const") return undefined;
    scratch.setBigUint64(0, definition.bits);
    const value = scratch.getFloat64(0);
    scratch.setFloat32(0, value);
    return Math.fround(value) === value ? this.builder.constant("f32", scratch.getUint32(0)) : undefined;
  }
}
