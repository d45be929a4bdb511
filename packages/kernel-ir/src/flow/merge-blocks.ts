import type { Draft } from "./draft.ts";
import { edgesOf, incomingEdges, sortBlocks } from "./edges.ts";

/** Skips blocks that only jump, and joins blocks that always run in a row. Returns whether any went. */
export function mergeBlocks(draft: Draft): boolean {
  const before = draft.blocks.length;
  if (before === 1) return false;
  skipEmptyBlocks(draft);
  sortBlocks(draft);
  joinStraightBlocks(draft);
  sortBlocks(draft);
  draft.applyReplacements();
  return draft.blocks.length < before;
}

function skipEmptyBlocks({ blocks }: Draft): void {
  // Skipping an outer loop's header would fuse two loops, and threads would no longer meet between them.
  const isHeader = incomingEdges(blocks).map((edges, block) => edges.some(({ from }) => from >= block));
  for (const block of blocks.toReversed()) {
    for (const edge of edgesOf(block)) {
      const { params, instructions, exit } = blocks[edge.target];
      if (isHeader[edge.target] || params.length + instructions.length > 0 || exit.op !== "jump") continue;
      edge.target = exit.edges[0].target;
      edge.args = [...exit.edges[0].args];
    }
  }
}

function joinStraightBlocks(draft: Draft): void {
  const { blocks } = draft;
  const incoming = incomingEdges(blocks);
  const joined = new Uint8Array(blocks.length);
  for (const [index, block] of blocks.entries()) {
    while (!joined[index] && block.exit.op === "jump") {
      const [{ target, args }] = block.exit.edges;
      if (incoming[target].length > 1) break;
      const { params, instructions, exit } = blocks[target];
      for (const [position, param] of params.entries()) draft.replace(param, args[position]);
      for (const instruction of instructions) block.instructions.push(instruction);
      block.exit = exit;
      joined[target] = 1;
    }
  }
}
