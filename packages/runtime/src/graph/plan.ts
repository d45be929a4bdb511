import { hipGraphExecUpdateResult } from "@hipts/core";
import { invalidValue } from "../errors.ts";
import type { Content } from "./content.ts";
import type { Graph, GraphNode } from "./graph.ts";
import type { UserObject } from "./user-object.ts";

/** A node as an executable has it. */
export interface PlanStep {
  /** The handle of the node that the user names it by. */
  node: number;
  content: Content;
  enabled: boolean;
  readonly dependencyCount: number;
  /** For a child graph node. Its content's graph may be gone by now. */
  child: Plan | undefined;
}

export interface Mismatch {
  readonly result: hipGraphExecUpdateResult;
  readonly node: number;
  readonly problem: string;
}

function mayWaitForOthers({ content }: GraphNode): boolean {
  return content.kind === "waitEvent" || content.kind === "batch";
}

/**
 * A snapshot of a graph, in the order in which it runs. Branches run one after another, which HIP allows; a
 * node that waits goes as late as it can, in case another branch is what it waits for.
 */
export class Plan {
  readonly ordinal: number;
  readonly runOrder: readonly PlanStep[];
  readonly userObjects: readonly UserObject[];
  /** The order that pairs the nodes of two graphs in an update. */
  readonly #steps: readonly PlanStep[];

  constructor(graph: Graph) {
    const nodes = graph.sorted() ?? invalidValue("the graph has a cycle");
    this.ordinal = graph.ordinal;
    this.userObjects = [...graph.userObjects.keys()];
    this.#steps = nodes.map(({ handle, content, dependencies }) => ({
      node: handle,
      content,
      enabled: true,
      dependencyCount: dependencies.size,
      child: content.kind === "child" ? new Plan(content.graph) : undefined,
    }));
    this.runOrder = this.#steps;
    if (nodes.some(mayWaitForOthers)) {
      const stepOf = new Map(nodes.map((node, index) => [node, this.#steps[index]]));
      this.runOrder = (graph.sorted(mayWaitForOthers) as GraphNode[]).map(
        (node) => stepOf.get(node) as PlanStep,
      );
    }
  }

  /** In running order, with a child graph's steps just after its node's. */
  forEachStep(visit: (step: PlanStep) => void): void {
    for (const step of this.runOrder) {
      visit(step);
      step.child?.forEachStep(visit);
    }
  }

  /** Why this plan cannot take the place of `earlier`, if it cannot. */
  mismatch(earlier: Plan): Mismatch | undefined {
    const [count, earlierCount] = [this.#steps.length, earlier.#steps.length];
    if (count !== earlierCount) {
      const problem = `the graph has ${count} nodes in place of ${earlierCount}`;
      return { result: hipGraphExecUpdateResult.hipGraphExecUpdateErrorTopologyChanged, node: 0, problem };
    }
    for (const [index, step] of this.#steps.entries()) {
      const found = stepMismatch(step, earlier.#steps[index], this.ordinal === earlier.ordinal);
      if (found) return found;
    }
    return undefined;
  }

  /** The user goes on naming nodes as before, and disabled nodes stay so. */
  succeed(earlier: Plan): void {
    for (const [index, step] of this.#steps.entries()) {
      const { node, enabled, child } = earlier.#steps[index];
      Object.assign(step, { node, enabled });
      if (child) step.child?.succeed(child);
    }
  }
}

function stepMismatch(step: PlanStep, earlier: PlanStep, sameDevice: boolean): Mismatch | undefined {
  const { node, content } = step;
  const before = earlier.content;
  const results = hipGraphExecUpdateResult;
  const found = (result: hipGraphExecUpdateResult, problem: string): Mismatch => ({ result, node, problem });
  if (content.kind !== before.kind) {
    return found(
      results.hipGraphExecUpdateErrorNodeTypeChanged,
      `a ${before.kind} node became a ${content.kind} node`,
    );
  }
  if (!sameDevice && content.kind !== "host" && content.kind !== "empty") {
    return found(
      results.hipGraphExecUpdateErrorUnsupportedFunctionChange,
      "the graph belongs to another device",
    );
  }
  if (content.kind === "copy" && before.kind === "copy" && content.direction !== before.direction) {
    return found(results.hipGraphExecUpdateErrorParametersChanged, "a copy's kind has changed");
  }
  if (step.dependencyCount !== earlier.dependencyCount) {
    const problem = `a node has ${step.dependencyCount} dependencies in place of ${earlier.dependencyCount}`;
    return found(results.hipGraphExecUpdateErrorTopologyChanged, problem);
  }
  return earlier.child && step.child?.mismatch(earlier.child);
}
