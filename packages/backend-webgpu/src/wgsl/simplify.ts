/** The first pass: makes constants of what this back end knows, and takes apart accesses that are not aligned. */
import {
  type Access,
  Builder,
  Copier,
  type Instruction,
  type IrFunction,
  type ValueId,
  type ValueType,
} from "@hipts/kernel-ir";

import type { KnownLaunch } from "../kernel-abi.ts";

export interface Knowledge {
  readonly launch?: KnownLaunch;
  /** For a recursive function: an `i32` that counts its calls under way, and the most that there can be. */
  readonly recursion?: { readonly depth: (builder: Builder) => ValueId; readonly limit: number };
}

export function simplify(source: IrFunction, knowledge: Knowledge): IrFunction {
  const calls = knowledge.recursion?.limit;
  const locals = source.locals.map((local) => (calls ? { ...local, size: strideOf(local) * calls } : local));
  return { ...new Simplifier(source, knowledge).copyFunction(), locals };
}

function strideOf({ size, align }: IrFunction["locals"][number]): number {
  return Math.ceil(size / align) * align;
}

class Simplifier extends Copier {
  constructor(
    source: IrFunction,
    private readonly knowledge: Knowledge,
  ) {
    super(source, new Builder());
  }

  protected override copyInstruction(instruction: Instruction): boolean {
    const { op, args, results } = instruction;
    if ((op === "load" || op === "store") && isUnaligned(instruction.access)) {
      const [pointer, value] = this.copiesOf(args);
      if (op === "store") this.storeInParts(pointer, value, instruction.access);
      else this.bind(results, [this.loadInParts(pointer, this.source.types[results[0]], instruction.access)]);
      return true;
    }
    const value = this.knownValue(instruction);
    if (value === undefined) return super.copyInstruction(instruction);
    this.bind(results, [value]);
    return true;
  }

  private knownValue(instruction: Instruction): ValueId | undefined {
    const { builder } = this;
    const { launch, recursion } = this.knowledge;
    const knownArguments = launch?.arguments;
    const type = this.source.types[instruction.results[0]];
    switch (instruction.op) {
      case "cooperative":
      case "gridState":
        return builder.constant(type, 0);
      case "gridDim":
        return launch && builder.constant(type, launch.grid[instruction.axis]);
      case "argument": {
        const { offset, bytes } = instruction;
        const [low, high] = [knownArguments?.get(offset), bytes === 8 ? knownArguments?.get(offset + 4) : 0];
        if (type === "ptr" || low === undefined || high === undefined) return undefined;
        return builder.constant(type, BigInt.asUintN(8 * bytes, BigInt(low >>> 0) | (BigInt(high) << 32n)));
      }
      case "local": {
        if (recursion === undefined) return undefined;
        const stride = builder.constant("i32", strideOf(this.source.locals[instruction.index]));
        const offset = builder.arithmetic(
          "zext",
          [builder.arithmetic("mul", [recursion.depth(builder), stride])],
          "i64",
        );
        return builder.arithmetic("ptradd", [builder.pure(instruction, [], "ptr"), offset]);
      }
      default:
        return undefined;
    }
  }

  private parts(pointer: ValueId, whole: Access): { address: ValueId; bits: number; access: Access }[] {
    const { builder } = this;
    const bytes = whole.align as 1 | 2;
    return Array.from({ length: whole.bytes / bytes }, (_, index) => ({
      address: builder.arithmetic("ptradd", [pointer, builder.constant("i64", index * bytes)]),
      bits: 8 * index * bytes,
      access: { ...whole, bytes },
    }));
  }

  private loadInParts(pointer: ValueId, type: ValueType, whole: Access): ValueId {
    const { builder } = this;
    const integer = integerFor(type);
    let total = builder.constant(integer, 0);
    for (const { address, bits, access } of this.parts(pointer, whole)) {
      const part = builder.newValue("i32");
      builder.append({ op: "load", access, args: [address], results: [part], at: builder.at });
      const wide = integer === "i32" ? part : builder.arithmetic("zext", [part], "i64");
      total = builder.arithmetic("or", [
        total,
        builder.arithmetic("shl", [wide, builder.constant(integer, bits)]),
      ]);
    }
    return type === integer
      ? total
      : builder.arithmetic(type === "ptr" ? "inttoptr" : "bitcast", [total], type);
  }

  private storeInParts(pointer: ValueId, value: ValueId, whole: Access): void {
    const { builder } = this;
    const type = builder.types[value];
    const integer = integerFor(type);
    const total =
      type === integer
        ? value
        : builder.arithmetic(type === "ptr" ? "ptrtoint" : "bitcast", [value], integer);
    for (const { address, bits, access } of this.parts(pointer, whole)) {
      const shifted = builder.arithmetic("lshr", [total, builder.constant(integer, bits)]);
      const part = integer === "i32" ? shifted : builder.arithmetic("trunc", [shifted], "i32");
      builder.append({ op: "store", access, args: [address, part], results: [], at: builder.at });
    }
  }
}

function isUnaligned({ bytes, align }: Access): boolean {
  return align < Math.min(bytes, 4);
}

function integerFor(type: ValueType): ValueType {
  return type === "i32" || type === "f32" ? "i32" : "i64";
}
