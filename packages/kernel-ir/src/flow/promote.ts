/** Turns locals into values, with block parameters on the iterated dominance frontier of their stores. */
import type { ValueId } from "../instructions.ts";
import { Cursor } from "./cursor.ts";
import { Dominators } from "./dominators.ts";
import type { Draft } from "./draft.ts";
import { edgesOf, incomingEdges } from "./edges.ts";
import type { FlowInstruction } from "./graph.ts";
import { findSplittableLocals, placeOf } from "./places.ts";
import { accessedField, cutIntoSlots, extractSlot, type Field, joinSlots } from "./slots.ts";

interface LocalAccess {
  readonly instruction: FlowInstruction;
  readonly block: number;
  readonly field: Field;
}

/** Returns whether it promoted any. */
export function promoteLocals(draft: Draft): boolean {
  const accessesByLocal = findAccesses(draft);
  if (accessesByLocal.length === 0) return false;

  const rewrites = new Map<FlowInstruction, { field: Field; slots: Field[] }>();
  const accessesBySlot = new Map<Field, LocalAccess[]>();
  for (const accesses of accessesByLocal) {
    for (const [index, slots] of cutIntoSlots(accesses.map(({ field }) => field)).entries()) {
      const access = accesses[index];
      rewrites.set(access.instruction, { field: access.field, slots });
      for (const slot of slots) addTo(accessesBySlot, slot, access);
    }
  }

  const dominators = new Dominators(incomingEdges(draft.blocks));
  const frontiers = dominators.frontiers();
  const mergedSlots = draft.blocks.map((): Field[] => []);
  for (const [slot, accesses] of accessesBySlot) {
    for (const block of findMerges(accesses, dominators, frontiers)) mergedSlots[block].push(slot);
  }

  // Blocks come in the tree's preorder, so a value that does not dominate one is of no use to the rest.
  const history = new Map<Field, { block: number; value: ValueId }[]>();
  const read = (slot: Field, block: number): ValueId => {
    const values = history.get(slot) ?? [];
    while (values.length > 0 && !dominators.dominates(values[values.length - 1].block, block)) values.pop();
    return values.at(-1)?.value ?? draft.undefinedValue(slot.type);
  };
  for (const index of dominators.preorder) {
    const block = draft.blocks[index];
    const { instructions } = block;
    block.instructions = [];
    for (const slot of mergedSlots[index]) {
      const value = draft.addValue(slot.type);
      block.params.push(value);
      addTo(history, slot, { block: index, value });
    }
    for (const instruction of instructions) {
      const rewrite = rewrites.get(instruction);
      if (!rewrite) {
        block.instructions.push(instruction);
        continue;
      }
      const cursor = new Cursor(draft, block, instruction.at);
      const { field, slots } = rewrite;
      if (instruction.op === "load") {
        const values = slots.map((slot) => read(slot, index));
        draft.replace(instruction.results[0], joinSlots(cursor, slots, values, field));
        continue;
      }
      for (const slot of slots) {
        addTo(history, slot, { block: index, value: extractSlot(cursor, instruction.args[1], field, slot) });
      }
    }
    for (const edge of edgesOf(block)) {
      for (const slot of mergedSlots[edge.target]) edge.args.push(read(slot, index));
    }
  }
  draft.applyReplacements();
  return true;
}

/** The loads and stores of each local that can be promoted, in the order of the blocks. */
function findAccesses(draft: Draft): LocalAccess[][] {
  const definitions = draft.definitions();
  const locals = findSplittableLocals(draft, definitions, "escape");
  const accesses = new Map<ValueId, LocalAccess[]>();
  for (const [block, { instructions }] of draft.blocks.entries()) {
    for (const instruction of instructions) {
      if (instruction.op !== "load" && instruction.op !== "store") continue;
      const { base, offset } = placeOf(draft, definitions, instruction.args[0]);
      if (!locals.has(base)) continue;
      addTo(accesses, base, { instruction, block, field: accessedField(draft.types, instruction, offset) });
    }
  }
  return [...accesses.values()];
}

/** The blocks where different stores to one slot meet. */
function findMerges(
  accesses: readonly LocalAccess[],
  dominators: Dominators,
  frontiers: readonly number[][],
): Set<number> {
  // A variable that starts with a store is dead outside that store's subtree, and most variables do.
  const [first] = accesses;
  const isInitialized =
    first.instruction.op === "store" &&
    accesses.every(({ block }) => dominators.dominates(first.block, block));
  const scope = isInitialized ? first.block : 0;

  const merges = new Set<number>();
  const writers = new Set(
    accesses.filter(({ instruction }) => instruction.op === "store").map(({ block }) => block),
  );
  for (const writer of writers) {
    for (const block of frontiers[writer]) {
      if (!dominators.strictlyDominates(scope, block)) continue;
      merges.add(block);
      writers.add(block);
    }
  }
  return merges;
}

function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
