/** Writes a normalized graph as nested statements, with its values, labels and locals numbered afresh. */
import type { Instruction, LocationId, ValueId, ValueType } from "../instructions.ts";
import type { IrFunction, Label, Statement, Variable } from "../module.ts";
import type { Draft } from "./draft.ts";
import type { Edge, FlowExit, FlowInstruction } from "./graph.ts";
import { threadLoopResults } from "./loop-results.ts";
import { Nesting } from "./nesting.ts";

/** A block that is still to be written, at the end of `body`. */
interface Task {
  readonly block: number;
  readonly body: Statement[];
  /** For a loop's header, the first values of its variables. */
  readonly args: readonly ValueId[];
}

/** `renumberCallee` gives the index that a called function has in the new module. */
export function emitFunction(draft: Draft, renumberCallee: (callee: number) => number): IrFunction {
  const nesting = new Nesting(draft.blocks);
  threadLoopResults(draft, nesting);
  return new Emitter(draft, nesting, renumberCallee).emit();
}

class Emitter {
  readonly #types: ValueType[] = [];
  readonly #locals: Variable[] = [];
  readonly #values = new Map<ValueId, ValueId>();
  /** They open the function, so they are in scope everywhere and never pass through a branch. */
  readonly #leaves: Statement[] = [];
  readonly #labels = new Map<number, Label>();
  readonly #tasks: Task[] = [];

  constructor(
    readonly draft: Draft,
    readonly nesting: Nesting,
    readonly renumberCallee: (callee: number) => number,
  ) {}

  emit(): IrFunction {
    const { name, returns } = this.draft.source;
    const params = this.draft.source.params.map(this.#value);
    const body: Statement[] = [];
    for (let task: Task | undefined = { block: 0, body, args: [] }; task; task = this.#tasks.pop()) {
      this.#emitBlock(task);
    }
    return {
      name,
      params,
      returns,
      types: this.#types,
      locals: this.#locals,
      body: this.#leaves.concat(body),
    };
  }

  readonly #value = (value: ValueId): ValueId => {
    const known = this.#values.get(value);
    if (known !== undefined) return known;
    const type = this.draft.types[value];
    const leaf = this.draft.leaves.get(value);
    if (leaf?.op === "undefined") return this.#value(this.draft.constant(type, 0));
    const renumbered = this.#types.push(type) - 1;
    this.#values.set(value, renumbered);
    if (leaf) this.#leaves.push(this.#renumber(leaf));
    return renumbered;
  };

  #renumber(instruction: FlowInstruction): Instruction {
    const args = instruction.args.map(this.#value);
    const copy = { ...instruction, args, results: instruction.results.map(this.#value) } as Instruction;
    if (copy.op === "call") return { ...copy, callee: this.renumberCallee(copy.callee) };
    if (copy.op === "local") return { ...copy, index: this.#locals.push(this.draft.locals[copy.index]) - 1 };
    return copy;
  }

  #label(block: number): Label {
    if (!this.#labels.has(block)) this.#labels.set(block, this.#labels.size);
    return this.#labels.get(block) as Label;
  }

  #emitBlock({ block, body: outer, args }: Task): void {
    const { params, instructions, exit } = this.draft.blocks[block];
    const { at } = exit;
    let body = outer;
    if (this.nesting.loopOf[block] === block) {
      const around = this.#openBlocks(this.nesting.afterLoop[block], outer, at);
      const [label, results] = [this.#label(block), params.map(this.#value)];
      body = [];
      around.push({ op: "loop", label, args: args.map(this.#value), results, body, at });
    }
    for (const instruction of instructions) body.push(this.#renumber(instruction));
    this.#emitExit(block, exit, this.#openBlocks(this.nesting.afterExit[block], body, at));
  }

  /** Opens a labelled block for each follower, one inside the other, and returns the innermost body. */
  #openBlocks(followers: readonly number[], outer: Statement[], at: LocationId): Statement[] {
    let body = outer;
    for (const block of followers) {
      const inner: Statement[] = [];
      const results = this.draft.blocks[block].params.map(this.#value);
      body.push({ op: "block", label: this.#label(block), args: [], results, body: inner, at });
      this.#tasks.push({ block, body, args: [] });
      body = inner;
    }
    return body;
  }

  #emitExit(block: number, exit: FlowExit, body: Statement[]): void {
    if (exit.op === "return" || exit.op === "trap") {
      body.push({ ...exit, args: exit.args.map(this.#value), results: [] });
      return;
    }
    const { at } = exit;
    if (exit.op !== "fork") {
      this.#emitEdge(block, exit.edges[0], body, at);
      return;
    }
    const [ifTrue, ifFalse] = exit.edges;
    const negates = this.#nestingCost(block, ifFalse) < this.#nestingCost(block, ifTrue);
    let condition = this.#value(exit.args[0]);
    if (negates) {
      const args = [condition, this.#value(this.draft.constant("i1", 1))];
      condition = this.#types.push("i1") - 1;
      body.push({ op: "xor", args, results: [condition], at });
    }
    const arm: Statement[] = [];
    body.push({ op: "if", args: [condition], results: [], body: arm, at });
    this.#emitEdge(block, negates ? ifTrue : ifFalse, body, at);
    this.#emitEdge(block, negates ? ifFalse : ifTrue, arm, at);
  }

  /** The cheaper arm goes inside the `if`. A way out of the loop always does, so the branch back comes last. */
  #nestingCost(from: number, { target }: Edge): number {
    const { nesting } = this;
    if (!nesting.contains(nesting.loopOf[from], target)) return -1;
    return nesting.isInline[target] ? nesting.weight[target] : 0;
  }

  #emitEdge(from: number, { target, args }: Edge, body: Statement[], at: LocationId): void {
    if (target > from && this.nesting.isInline[target]) this.#tasks.push({ block: target, body, args });
    else
      body.push({ op: "branch", label: this.#label(target), args: args.map(this.#value), results: [], at });
  }
}
