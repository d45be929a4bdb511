import type { Draft } from "./draft.ts";
import type { BasicBlock, Edge } from "./graph.ts";

export interface IncomingEdge {
  readonly from: number;
  readonly edge: Edge;
}

export function edgesOf({ exit }: BasicBlock): readonly Edge[] {
  return "edges" in exit ? exit.edges : [];
}

/** For each block, in the order of their sources. */
export function incomingEdges(blocks: readonly BasicBlock[]): IncomingEdge[][] {
  const incoming = blocks.map((): IncomingEdge[] => []);
  for (const [from, block] of blocks.entries()) {
    for (const edge of edgesOf(block)) incoming[edge.target].push({ from, edge });
  }
  return incoming;
}

/**
 * Drops unreachable blocks and puts the rest in reverse postorder, which the other passes assume:
 * a block follows its dominators, and only an edge that closes a cycle leads backwards.
 */
export function sortBlocks(draft: Draft): void {
  const { blocks } = draft;
  const order: number[] = [];
  const seen = new Uint8Array(blocks.length);
  const path = [{ block: 0, remaining: edgesOf(blocks[0]).length }];
  while (path.length > 0) {
    const top = path[path.length - 1];
    if (top.remaining === 0) {
      order.push(top.block);
      path.pop();
      continue;
    }
    const { target } = edgesOf(blocks[top.block])[--top.remaining];
    if (!seen[target]) path.push({ block: target, remaining: edgesOf(blocks[target]).length });
    seen[target] = 1;
  }
  order.reverse();

  const newIndex = new Int32Array(blocks.length);
  for (const [index, block] of order.entries()) newIndex[block] = index;
  draft.blocks = order.map((block) => blocks[block]);
  for (const block of draft.blocks) for (const edge of edgesOf(block)) edge.target = newIndex[edge.target];
}

/** Removes the parameters that fail `keep`, and what edges pass to them. */
export function filterParameters(blocks: readonly BasicBlock[], keep: (param: number) => boolean): void {
  const shrinks = blocks.map(({ params }) => !params.every(keep));
  for (const block of blocks) {
    for (const edge of edgesOf(block)) {
      const { params } = blocks[edge.target];
      if (shrinks[edge.target]) edge.args = edge.args.filter((_, position) => keep(params[position]));
    }
  }
  for (const [index, block] of blocks.entries()) if (shrinks[index]) block.params = block.params.filter(keep);
}
