import { isPure, type Operation, type ValueId } from "../instructions.ts";
import type { Draft } from "./draft.ts";
import { filterParameters, incomingEdges } from "./edges.ts";
import type { FlowInstruction } from "./graph.ts";

/** A load never is: the sanitizer wants to see it even when nothing uses its value. */
export function isRemovable(instruction: FlowInstruction): boolean {
  const { op } = instruction;
  return op !== "copy" && op !== "fill" && op !== "callIndirect" && isPure(instruction as Operation);
}

/** Removes the pure instructions and the block parameters on which no effect and no exit depends. */
export function removeDeadCode(draft: Draft): void {
  const { blocks } = draft;
  const definitions = draft.definitions();
  const homes = draft.homeBlocks();
  const incoming = incomingEdges(blocks);
  const positions = new Int32Array(draft.types.length);
  const live = new Uint8Array(draft.types.length);
  const pending: ValueId[] = [];
  const mark = (value: ValueId): void => {
    if (!live[value]) pending.push(value);
    live[value] = 1;
  };

  for (const { params, instructions, exit } of blocks) {
    for (const [position, param] of params.entries()) positions[param] = position;
    for (const instruction of instructions) if (!isRemovable(instruction)) instruction.args.forEach(mark);
    if ("args" in exit) exit.args.forEach(mark);
  }
  for (const value of pending) {
    const definition = definitions[value];
    if (definition) definition.args.forEach(mark);
    else if (homes[value] >= 0)
      for (const { edge } of incoming[homes[value]]) mark(edge.args[positions[value]]);
  }

  filterParameters(blocks, (param) => live[param] === 1);
  for (const block of blocks) {
    block.instructions = block.instructions.filter((each) => !isRemovable(each) || live[each.results[0]]);
  }
}
