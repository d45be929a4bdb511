import { HipError, hipGraphInstantiateFlags } from "@hipts/core";
import type { Context } from "../context.ts";
import { fail, hex, invalidValue } from "../errors.ts";
import { newHandle } from "../handles.ts";
import { checked } from "../memory/transfers.ts";
import type { Marker } from "../streams/marker.ts";
import { isHostPlace, type Operation } from "../streams/operations.ts";
import { isVirtual, type Transfer } from "../streams/pieces.ts";
import type { Stream } from "../streams/stream.ts";
import { type Content, usesMemoryBlock } from "./content.ts";
import type { Graph, GraphNode } from "./graph.ts";
import type { MemoryBlock } from "./graph-memory.ts";
import { Plan, type PlanStep } from "./plan.ts";

interface Counted {
  retain(): void;
  release(): void;
}

/** A plan made ready to launch: all that a launch has to look at, with each thing listed once. */
class Replay {
  readonly operations: Operation[] = [];
  readonly memoryChanges: Content<"allocate" | "free">[] = [];
  /** Memory and modules, which the user may have freed since. */
  readonly #needs = new Set<{ readonly live: boolean; readonly address?: number }>();
  readonly #virtualTransfers: Transfer[] = [];

  constructor(plan: Plan) {
    plan.forEachStep(({ content, enabled }) => {
      if (usesMemoryBlock(content)) this.memoryChanges.push(content);
      else if (content.kind === "batch") for (const operation of content.operations) this.#add(operation);
      else if (enabled && "operation" in content && content.operation) this.#add(content.operation);
    });
  }

  check(): void {
    for (const { live, address } of this.#needs) {
      if (live) continue;
      invalidValue(
        address
          ? `the graph uses ${hex(address)}, which has been freed`
          : "a kernel's module has been unloaded",
      );
    }
    this.#virtualTransfers.forEach(checked);
  }

  #add(operation: Operation): void {
    this.operations.push(operation);
    if (operation.kind === "launch") this.#needs.add(operation.function.module);
    else if (operation.kind === "waitValue") this.#needs.add(operation.at.memory);
    else if (operation.kind === "copy" || operation.kind === "fill") {
      const places = operation.kind === "copy" ? [operation.to, operation.from] : [operation.to];
      for (const place of places) if (!isHostPlace(place)) this.#needs.add(place.memory);
      if (places.some(isVirtual)) this.#virtualTransfers.push(operation);
    }
  }
}

export class Executable {
  readonly handle = newHandle();
  #plan: Plan;
  #held: Counted[] = [];
  /** These two are worked out when they are first needed. */
  #replay: Replay | undefined;
  #stepOfNode: Map<number, PlanStep> | undefined;
  #lastLaunch: Marker | undefined;

  constructor(
    private readonly context: Context,
    private readonly graph: Graph,
    readonly flags: number,
  ) {
    if (graph.executables > 0 && graph.hasMemoryNodes) {
      fail(
        "hipErrorNotSupported",
        "a graph that allocates or frees memory can have one executable at a time",
      );
    }
    this.#plan = new Plan(graph);
    this.#planChanged();
    graph.executables++;
  }

  stepOf(node: GraphNode): Readonly<PlanStep> {
    if (!this.#stepOfNode) {
      const steps = new Map<number, PlanStep>();
      this.#plan.forEachStep((step) => steps.set(step.node, step));
      this.#stepOfNode = steps;
    }
    return (
      this.#stepOfNode.get(node.handle) ??
      invalidValue("the node was not in the graph when it was instantiated")
    );
  }

  /** The content has the node's kind. */
  setContent(node: GraphNode, content: Content): void {
    const step: PlanStep = this.stepOf(node);
    if (content.kind === "child" && step.child) {
      const plan = new Plan(content.graph);
      const mismatch = plan.mismatch(step.child);
      if (mismatch) fail("hipErrorUnknown", `the child graph does not fit: ${mismatch.problem}`);
      plan.succeed(step.child);
      step.child = plan;
      this.#planChanged();
    }
    step.content = content;
    this.#replay = undefined;
  }

  setEnabled(node: GraphNode, enabled: boolean): void {
    (this.stepOf(node) as PlanStep).enabled = enabled;
    this.#replay = undefined;
  }

  update(graph: Graph): void {
    const plan = new Plan(graph);
    const mismatch = plan.mismatch(this.#plan);
    if (mismatch) {
      throw new HipError("hipErrorGraphExecUpdateFailure", {
        detail: mismatch.problem,
        hint: "Instantiate the graph instead.",
        outputs: { hErrorNode_out: mismatch.node, updateResult_out: mismatch.result },
      });
    }
    plan.succeed(this.#plan);
    this.#plan = plan;
    this.#planChanged();
  }

  /** Does now what the first launch would otherwise have to. */
  prepare(): Replay {
    this.#replay ??= new Replay(this.#plan);
    return this.#replay;
  }

  launch(stream: Stream): void {
    const replay = this.prepare();
    replay.check();
    const { capture } = stream;
    if (capture) {
      if (replay.memoryChanges.length > 0)
        fail("hipErrorNotSupported", "a graph with memory nodes cannot be captured");
      for (const operation of replay.operations) capture.add(operation);
      return;
    }
    if (replay.memoryChanges.length > 0) this.#changeMemory(replay.memoryChanges);
    if (this.#lastLaunch) stream.waitFor(this.#lastLaunch);
    try {
      stream.replay(replay.operations);
    } finally {
      this.#lastLaunch = stream.mark();
    }
  }

  /** Queued launches still run. */
  destroy(): void {
    this.graph.executables--;
    this.#releaseAfterLaunches(this.#held);
  }

  #changeMemory(changes: readonly Content<"allocate" | "free">[]): void {
    const autoFree = this.flags & hipGraphInstantiateFlags.hipGraphInstantiateFlagAutoFreeOnLaunch;
    const allocated = new Map<MemoryBlock, boolean>();
    for (const { kind, block } of changes) {
      const before = allocated.get(block) ?? block.allocated;
      const address = hex(block.allocation.address);
      if (kind === "free" && !before) invalidValue(`the graph frees ${address}, which is not allocated`);
      if (kind === "allocate" && before && !autoFree) {
        const hint = "Free it, or instantiate with hipGraphInstantiateFlagAutoFreeOnLaunch.";
        invalidValue(`${address} is still allocated by an earlier launch`, hint);
      }
      allocated.set(block, kind === "allocate");
    }
    for (const { kind, block } of changes) block.allocated = kind === "allocate";
  }

  #planChanged(): void {
    const held: Counted[] = [...this.#plan.userObjects];
    this.#plan.forEachStep(({ content, child }) => {
      if (usesMemoryBlock(content)) held.push(content.block);
      else if (child) held.push(...child.userObjects);
    });
    for (const counted of held) counted.retain();
    this.#releaseAfterLaunches(this.#held);
    this.#held = held;
    this.#replay = undefined;
    this.#stepOfNode = undefined;
  }

  #releaseAfterLaunches(held: readonly Counted[]): void {
    if (held.length === 0) return;
    void this.context.scheduler.after(this.#lastLaunch ? [this.#lastLaunch] : [], () => {
      for (const counted of held) counted.release();
    });
  }
}
