import type { IrFunction, KernelModule } from "../module.ts";
import { inlineModule } from "./call-graph.ts";
import { expandCopies } from "./copies.ts";
import type { Draft } from "./draft.ts";
import { emitFunction } from "./emit.ts";
import type { FlowModule } from "./graph.ts";
import { normalizeGraph } from "./normalize.ts";
import { makeReducible } from "./reducible.ts";
import { simplify } from "./simplify.ts";

/**
 * Turns a front end's graphs into the kernel IR. Only the functions that kernels still call remain.
 * Back ends may count on this shape: each loop has one branch back, as the last statement of its body,
 * and pure instructions without operands all stand at the start of their function.
 */
export function structureModule(flow: FlowModule): KernelModule {
  const drafts = inlineModule(flow);
  const newIndices = new Map<number, number>();
  const renumber = (index: number): number => {
    if (!newIndices.has(index)) newIndices.set(index, newIndices.size);
    return newIndices.get(index) as number;
  };
  const kernels = flow.kernels.map((kernel) => ({ ...kernel, function: renumber(kernel.function) }));

  const functions: IrFunction[] = [];
  for (const index of newIndices.keys()) {
    const draft = drafts.get(index) as Draft;
    // Copies wait until all inlining is done, when the most is known about what they hold.
    expandCopies(draft);
    if (makeReducible(draft)) simplify(draft);
    normalizeGraph(draft);
    functions.push(emitFunction(draft, renumber));
  }
  return { ...flow, kernels, functions };
}
