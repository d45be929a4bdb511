import { type Draft, jump } from "./draft.ts";
import { type IncomingEdge, incomingEdges, sortBlocks } from "./edges.ts";
import { removeTrivialParameters } from "./parameters.ts";

/**
 * Prepares a reducible graph for nesting. Each loop gets one edge in and one edge back, the latter from a
 * block of its own where the lanes of a round meet. Each edge to a bare `return` gets its own copy of it.
 */
export function normalizeGraph(draft: Draft): void {
  const funnel = (edges: readonly IncomingEdge[], target: number): void => {
    const params = draft.blocks[target].params.map((param) => draft.addValue(draft.types[param]));
    const block = draft.addBlock(params, jump(target, params, draft.blocks[edges[0].from].exit.at));
    for (const { edge } of edges) edge.target = block;
  };

  for (const [block, edges] of incomingEdges(draft.blocks).entries()) {
    const { params, instructions, exit } = draft.blocks[block];
    const forwardCount = edges.findIndex(({ from }) => from >= block);
    if (forwardCount > 0) {
      funnel(edges.slice(0, forwardCount), block);
      funnel(edges.slice(forwardCount), block);
    } else if (exit.op === "return" && params.length + instructions.length + exit.args.length === 0) {
      for (const { edge } of edges.slice(1)) edge.target = draft.addBlock([], exit);
    }
  }
  sortBlocks(draft);
  removeTrivialParameters(draft);
}
