/**
 * Gives every cycle a single entry. A cycle with several, as `goto` can make, gets a dispatcher: edges
 * to its entries go there instead, with the number of the entry that they meant. No code is copied.
 */
import type { ValueId, ValueType } from "../instructions.ts";
import { stronglyConnected } from "./components.ts";
import { Dominators } from "./dominators.ts";
import type { Draft } from "./draft.ts";
import { edgesOf, type IncomingEdge, incomingEdges } from "./edges.ts";
import { lowerSwitches } from "./switches.ts";

/** Returns whether anything changed. */
export function makeReducible(draft: Draft): boolean {
  const { blocks } = draft;
  const blockCount = blocks.length;
  const incoming = incomingEdges(blocks);
  const dominators = new Dominators(incoming);
  // A proper loop that starts at an entry stays a loop of its own, so threads still meet after it.
  const closesLoop = ({ from, edge }: IncomingEdge): boolean =>
    from < blockCount && dominators.dominates(edge.target, from);
  const regions = [new Set(blocks.keys())];
  for (let region = regions.pop(); region; region = regions.pop()) {
    const within = region;
    const successors = (block: number): number[] =>
      edgesOf(blocks[block]).flatMap(({ target }) => (within.has(target) ? [target] : []));
    for (const { members, isCycle } of stronglyConnected(region, successors)) {
      if (!isCycle) continue;
      const cycle = new Set(members);
      const entries = members.filter((block) => incoming[block].some(({ from }) => !cycle.has(from)));
      if (entries.length > 1) addDispatcher(draft, entries, incoming, closesLoop);
      else cycle.delete(entries[0]);
      // Without its one entry, what remains of the cycle is its inner cycles.
      regions.push(cycle);
    }
  }
  lowerSwitches(draft);
  return blocks.length > blockCount;
}

function addDispatcher(
  draft: Draft,
  entries: readonly number[],
  incoming: IncomingEdge[][],
  stays: (edge: IncomingEdge) => boolean,
): void {
  const selector = draft.addValue("i32");
  const params = [selector];
  // Entries share parameters of the same type, or each edge would carry those of every entry.
  const shared = new Map<ValueType, number[]>();
  const positions = entries.map((entry) => {
    const taken = new Map<ValueType, number>();
    return draft.blocks[entry].params.map((param) => {
      const type = draft.types[param];
      const ofType = shared.get(type) ?? [];
      const index = taken.get(type) ?? 0;
      ofType[index] ??= params.push(draft.addValue(type)) - 1;
      shared.set(type, ofType);
      taken.set(type, index + 1);
      return ofType[index];
    });
  });

  const edges = entries.map((target, index) => ({ target, args: positions[index].map((at) => params[at]) }));
  const cases = entries.slice(1).map((_, index) => BigInt(index));
  const { at } = draft.blocks[entries[0]].exit;
  const dispatcher = draft.addBlock(params, { op: "switch", args: [selector], cases, edges, at });
  for (const [index, entry] of entries.entries()) {
    const kept = incoming[entry].filter(stays);
    for (const { edge } of incoming[entry].filter((each) => !stays(each))) {
      const args: ValueId[] = params.map((param) => draft.undefinedValue(draft.types[param]));
      args[0] = draft.constant("i32", index);
      for (const [from, to] of positions[index].entries()) args[to] = edge.args[from];
      edge.target = dispatcher;
      edge.args = args;
    }
    incoming[entry] = [...kept, { from: dispatcher, edge: edges[index] }];
  }
}
