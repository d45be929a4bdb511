/**
 * Folds what stands between an access and its place: integer constants, chains of `ptradd`, and pointers
 * that pass through integers. Afterwards a constant offset is one `ptradd` away from its base.
 */

import type { Operation, ValueId } from "../instructions.ts";
import { evaluate } from "../passes/evaluate.ts";
import { Cursor } from "./cursor.ts";
import { isRemovable } from "./dead-code.ts";
import { type Draft, jump, mapArgs } from "./draft.ts";
import type { BasicBlock, FlowInstruction } from "./graph.ts";
import { placeOf } from "./places.ts";

/** Returns whether an exit changed, after which the blocks need sorting. */
export function fold(draft: Draft): boolean {
  const folder = new Folder(draft);
  let exitChanged = false;
  for (const block of draft.blocks) {
    folder.foldInstructions(block);
    exitChanged = foldExit(draft, block) || exitChanged;
  }
  draft.applyReplacements();
  return exitChanged;
}

class Folder {
  readonly #definitions: (FlowInstruction | undefined)[];

  constructor(readonly draft: Draft) {
    this.#definitions = new Array(draft.types.length);
  }

  foldInstructions(block: BasicBlock): void {
    const kept: FlowInstruction[] = [];
    for (const original of block.instructions) {
      const instruction = this.#joinOffsets(mapArgs(original, this.draft.resolve));
      const value = instruction.results.length === 1 ? this.#knownValue(instruction) : undefined;
      if (value !== undefined) {
        this.draft.replace(instruction.results[0], value);
        continue;
      }
      kept.push(instruction);
      for (const result of instruction.results) this.#definitions[result] = instruction;
    }
    block.instructions = kept;
  }

  #joinOffsets(instruction: FlowInstruction): FlowInstruction {
    if (instruction.op !== "ptradd") return instruction;
    const inner = this.#definitions[instruction.args[0]];
    if (inner?.op !== "ptradd") return instruction;
    const [first, second] = [this.draft.bitsOf(inner.args[1]), this.draft.bitsOf(instruction.args[1])];
    if (first === undefined || second === undefined) return instruction;
    return {
      ...instruction,
      args: [inner.args[0], this.draft.constant("i64", BigInt.asUintN(64, first + second))],
    };
  }

  /** The operand of `value`, if `op` made it. */
  #under(op: Operation["op"], value: ValueId | undefined): ValueId | undefined {
    const definition = value === undefined ? undefined : this.#definitions[value];
    return definition?.op === op ? definition.args[0] : undefined;
  }

  #knownValue(instruction: FlowInstruction): ValueId | undefined {
    const { draft } = this;
    const { op, args } = instruction;
    const type = draft.types[instruction.results[0]];
    if (args.length === 0)
      return isRemovable(instruction) ? draft.leaf(instruction as Operation, type) : undefined;

    const bits = args.map((value) => draft.bitsOf(value));
    if (bits.every((each) => each !== undefined)) {
      const result = evaluate(op, bits, draft.types[args[0]], type);
      if (result !== undefined) return draft.constant(type, result);
    }
    switch (instruction.op) {
      case "ptradd":
        return bits[1] === 0n ? args[0] : undefined;
      case "select":
        if (args[1] === args[2]) return args[1];
        return bits[0] === undefined ? undefined : args[bits[0] ? 1 : 2];
      case "bitcast":
        return this.#under("bitcast", args[0]);
      case "ptrtoint":
        return this.#under("inttoptr", args[0]);
      case "inttoptr":
        return this.#pointerBehind(args[0]);
      case "eq":
      case "ne": {
        // C++ tests `this` for null in casts to a base class, and a local is never null.
        if (bits[1] !== 0n) return undefined;
        const { base, offset } = placeOf(draft, this.#definitions, args[0]);
        const isLocal = draft.leaves.get(base)?.op === "local" && offset >= 0;
        return isLocal ? draft.constant("i1", op === "ne" ? 1 : 0) : undefined;
      }
      case "load": {
        const { base, offset } = placeOf(draft, this.#definitions, args[0]);
        const { bytes } = instruction.access;
        const fits = offset >= 0 && offset + bytes <= draft.argumentBytes;
        const isArgument = fits && draft.leaves.get(base)?.op === "arguments";
        return isArgument ? draft.leaf({ op: "argument", offset, bytes }, type) : undefined;
      }
      default:
        return undefined;
    }
  }

  #pointerBehind(integer: ValueId): ValueId | undefined {
    const { draft } = this;
    const isNarrow = draft.pointerBytes === 4;
    const stored = isNarrow ? this.#under("zext", integer) : integer;
    const leaf = stored === undefined ? undefined : draft.leaves.get(stored);
    if (leaf?.op === "argument" && leaf.bytes === draft.pointerBytes) return draft.leaf(leaf, "ptr");
    const whole = (isNarrow ? this.#under("trunc", stored) : undefined) ?? integer;
    return this.#under("ptrtoint", whole);
  }
}

/** A fork becomes a jump if its condition is known, or if both edges lead to one block. */
function foldExit(draft: Draft, block: BasicBlock): boolean {
  const { exit } = block;
  if (exit.op !== "fork") return false;
  const condition = draft.resolve(exit.args[0]);
  const [ifTrue, ifFalse] = exit.edges;
  const bits = draft.bitsOf(condition);
  if (bits !== undefined) {
    const { target, args } = bits ? ifTrue : ifFalse;
    block.exit = jump(target, args, exit.at);
    return true;
  }
  if (ifTrue.target !== ifFalse.target) return false;
  const cursor = new Cursor(draft, block, exit.at);
  const args = ifTrue.args.map((value, index) => {
    const other = ifFalse.args[index];
    return value === other ? value : cursor.compute("select", draft.types[value], condition, value, other);
  });
  block.exit = jump(ifTrue.target, args, exit.at);
  return true;
}
