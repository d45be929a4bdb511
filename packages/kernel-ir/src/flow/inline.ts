import type { LocationId, Operation, ValueId } from "../instructions.ts";
import { UNKNOWN_LOCATION } from "../module.ts";
import { type Cursor, rewriteInstructions } from "./cursor.ts";
import { copyExit, type Draft, jump } from "./draft.ts";
import type { FlowInstruction } from "./graph.ts";

export type Call = Extract<FlowInstruction, { op: "call" }>;

/**
 * Copies of one function never run at once, so they share its locals from this size up. Smaller ones stay
 * apart, because each copy has its own chance to be promoted.
 */
const SHARED_LOCAL_BYTES = 256;

/** Replaces each call for which `choose` gives a function with that function's code. */
export function inlineCalls(draft: Draft, choose: (call: Call) => Draft | undefined): void {
  const sharedLocals = new Map<Draft, number[]>();
  const placeLocal = (callee: Draft, index: number): number => {
    const local = callee.locals[index];
    const shared = sharedLocals.get(callee) ?? [];
    sharedLocals.set(callee, shared);
    if (shared[index] === undefined || local.size < SHARED_LOCAL_BYTES)
      shared[index] = draft.locals.push(local) - 1;
    return shared[index];
  };
  rewriteInstructions(draft, (instruction, cursor) => {
    const callee = instruction.op === "call" && choose(instruction);
    if (callee) inlineCall(instruction, callee, cursor, (index) => placeLocal(callee, index));
    else cursor.append(instruction);
  });
}

function inlineCall(
  call: FlowInstruction,
  callee: Draft,
  cursor: Cursor,
  placeLocal: (index: number) => number,
): void {
  const { draft } = cursor;
  const values = new Map(callee.source.params.map((param, index) => [param, call.args[index]]));
  const copyValue = (value: ValueId): ValueId => {
    const type = callee.types[value];
    const leaf = callee.leaves.get(value);
    if (!leaf) return draft.addValue(type);
    if (leaf.op !== "local") return draft.leaf(leaf as Operation, type);
    return draft.leaf({ op: "local", index: placeLocal(leaf.index) }, type);
  };
  const map = (value: ValueId): ValueId => {
    const copy = values.get(value) ?? copyValue(value);
    values.set(value, copy);
    return copy;
  };
  const locate = (at: LocationId): LocationId => (at === UNKNOWN_LOCATION ? call.at : at);

  const after = draft.addBlock([...call.results]);
  const entry = draft.blocks.length;
  for (const { params, instructions, exit } of callee.blocks) {
    draft.blocks.push({
      params: params.map(map),
      instructions: instructions.map((instruction) => ({
        ...instruction,
        args: instruction.args.map(map),
        results: instruction.results.map(map),
        at: locate(instruction.at),
      })),
      exit:
        exit.op === "return"
          ? jump(after, exit.args.map(map), locate(exit.at))
          : copyExit({ ...exit, at: locate(exit.at) }, map, entry),
    });
  }
  cursor.end(jump(entry, [], call.at), after);
}
