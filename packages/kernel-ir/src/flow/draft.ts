/** The form in which the passes of this folder edit a function. */
import type { LocationId, Operation, ValueId, ValueType } from "../instructions.ts";
import { UNKNOWN_LOCATION, type Variable } from "../module.ts";
import type { BasicBlock, FlowExit, FlowFunction, FlowInstruction } from "./graph.ts";

type LeafOperation = Operation | { readonly op: "undefined" };

/**
 * A leaf is a pure instruction without operands, such as a constant. A draft keeps one of each outside its
 * blocks, so equal leaves are one value, and that value is visible everywhere.
 */
export class Draft {
  readonly types: ValueType[];
  readonly locals: Variable[];
  blocks: BasicBlock[];
  readonly leaves = new Map<ValueId, FlowInstruction>();
  readonly #leafByKey = new Map<string, ValueId>();
  readonly #replacements = new Map<ValueId, ValueId>();

  constructor(
    readonly source: FlowFunction,
    readonly pointerBytes: 4 | 8,
    /** The size of the argument buffer, which is 0 outside a kernel. */
    readonly argumentBytes: number,
  ) {
    this.types = [...source.types];
    this.locals = [...source.locals];
    this.blocks = source.blocks.map(({ params, instructions, exit }) => ({
      params: [...params],
      instructions: [...instructions],
      exit: copyExit(exit, (value) => value),
    }));
  }

  addValue(type: ValueType): ValueId {
    return this.types.push(type) - 1;
  }

  /** Returns the block's index. It traps until it is given an exit. */
  addBlock(params: ValueId[] = [], exit: FlowExit = UNFINISHED): number {
    return this.blocks.push({ params, instructions: [], exit }) - 1;
  }

  leaf(operation: LeafOperation, type: ValueType): ValueId {
    const key = `${operation.op} ${type} ${leafAttributes(operation)}`;
    let value = this.#leafByKey.get(key);
    if (value === undefined) {
      value = this.addValue(type);
      this.#leafByKey.set(key, value);
      this.leaves.set(value, { ...operation, args: [], results: [value], at: UNKNOWN_LOCATION });
    }
    return value;
  }

  constant(type: ValueType, bits: bigint | number): ValueId {
    return this.leaf({ op: "const", bits: BigInt(bits) }, type);
  }

  undefinedValue(type: ValueType): ValueId {
    return this.leaf({ op: "undefined" }, type);
  }

  bitsOf(value: ValueId): bigint | undefined {
    const leaf = this.leaves.get(value);
    return leaf?.op === "const" ? leaf.bits : undefined;
  }

  /** Uses of `value` change at the next `applyReplacements`. */
  replace(value: ValueId, replacement: ValueId): void {
    this.#replacements.set(value, replacement);
  }

  readonly resolve = (value: ValueId): ValueId => {
    let final = value;
    for (let next = this.#replacements.get(final); next !== undefined; next = this.#replacements.get(final)) {
      final = next;
    }
    for (let step = value; step !== final; ) {
      const next = this.#replacements.get(step) as ValueId;
      this.#replacements.set(step, final);
      step = next;
    }
    return final;
  };

  /** Returns whether there were any. */
  applyReplacements(): boolean {
    if (this.#replacements.size === 0) return false;
    for (const block of this.blocks) mapUses(block, this.resolve);
    this.#replacements.clear();
    return true;
  }

  *instructions(): Generator<FlowInstruction> {
    for (const block of this.blocks) yield* block.instructions;
  }

  /** By value. Parameters have none. */
  definitions(): (FlowInstruction | undefined)[] {
    const definitions = new Array<FlowInstruction | undefined>(this.types.length);
    for (const [value, leaf] of this.leaves) definitions[value] = leaf;
    for (const { instructions } of this.blocks) {
      for (const instruction of instructions) {
        for (const result of instruction.results) definitions[result] = instruction;
      }
    }
    return definitions;
  }

  /** The index of the block that defines each value; -1 for leaves and the function's parameters. */
  homeBlocks(): Int32Array {
    const homes = new Int32Array(this.types.length).fill(-1);
    for (const [index, { params, instructions }] of this.blocks.entries()) {
      for (const param of params) homes[param] = index;
      for (const { results } of instructions) for (const result of results) homes[result] = index;
    }
    return homes;
  }
}

const UNFINISHED: FlowExit = { op: "trap", reason: "unreachable", args: [], at: UNKNOWN_LOCATION };

function leafAttributes(operation: LeafOperation): string | number | bigint {
  if (operation.op === "const") return operation.bits;
  if (operation.op === "argument") return `${operation.offset} ${operation.bytes}`;
  if ("axis" in operation) return operation.axis;
  return "index" in operation ? operation.index : "";
}

export function jump(target: number, args: readonly ValueId[], at: LocationId): FlowExit {
  return { op: "jump", edges: [{ target, args: [...args] }], at };
}

/** A copy that shares nothing, with its values mapped and its targets moved by `targetShift`. */
export function copyExit(exit: FlowExit, map: (value: ValueId) => ValueId, targetShift = 0): FlowExit {
  return {
    ...exit,
    ...("args" in exit && { args: exit.args.map(map) }),
    ...("edges" in exit && {
      edges: exit.edges.map(({ target, args }) => ({ target: target + targetShift, args: args.map(map) })),
    }),
  } as FlowExit;
}

export function mapArgs(instruction: FlowInstruction, map: (value: ValueId) => ValueId): FlowInstruction {
  const isSame = instruction.args.every((value) => map(value) === value);
  return isSame ? instruction : { ...instruction, args: instruction.args.map(map) };
}

/** Edges keep their identity. */
export function mapUses(block: BasicBlock, map: (value: ValueId) => ValueId): void {
  block.instructions = block.instructions.map((instruction) => mapArgs(instruction, map));
  for (const args of exitUses(block.exit)) {
    for (let index = 0; index < args.length; index++) args[index] = map(args[index]);
  }
}

/** The exit's own operands and those of its edges. */
export function exitUses(exit: FlowExit): ValueId[][] {
  const passed = "edges" in exit ? exit.edges.map((edge) => edge.args) : [];
  return "args" in exit ? [exit.args, ...passed] : passed;
}
