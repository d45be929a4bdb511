import { type ArithmeticOp, type Instruction, isPure, type ValueId } from "../instructions.ts";
import type { Block, Body, IrFunction, Label, Loop, Statement } from "../module.ts";
import type { Builder } from "./builder.ts";
import { removeDeadCode } from "./dead-code.ts";

interface Target {
  readonly label: Label;
  /** The arguments of each branch that has been copied. */
  readonly arrivals: (readonly ValueId[])[];
}

/** Copies statements through a builder, dropping what can no longer be reached. Passes override its steps. */
export class Copier {
  /** The latest copy of each of the source's values. */
  protected readonly copies: ValueId[] = [];
  private readonly targets = new Map<Label, Target>();

  constructor(
    protected readonly source: IrFunction,
    protected readonly builder: Builder,
  ) {}

  copyFunction(): IrFunction {
    const params = this.bindFresh(this.source.params);
    const body = this.builder.outermostBody(() => this.copyStatements(this.source.body));
    const { bodies } = removeDeadCode([{ params, body }]);
    return { ...this.source, params, types: this.builder.types, body: bodies[0] };
  }

  /** Returns whether control goes on after the statements. */
  protected copyStatements(body: Body, start = 0, end = body.length): boolean {
    for (let index = start; index < end; index++) {
      this.builder.at = body[index].at;
      if (!this.copyStatement(body[index])) return false;
    }
    return true;
  }

  protected copiesOf(values: readonly ValueId[]): ValueId[] {
    return values.map((value) => this.copies[value]);
  }

  protected bind(values: readonly ValueId[], copies: readonly ValueId[]): void {
    values.forEach((value, index) => {
      this.copies[value] = copies[index];
    });
  }

  protected bindFresh(values: readonly ValueId[]): ValueId[] {
    const fresh = values.map((value) => this.builder.newValue(this.source.types[value]));
    this.bind(values, fresh);
    return fresh;
  }

  protected copyInstruction(instruction: Instruction): boolean {
    const args = this.copiesOf(instruction.args);
    if (!isPure(instruction)) {
      this.builder.append({ ...instruction, args, results: this.bindFresh(instruction.results) });
      return true;
    }
    const [result] = instruction.results;
    const type = this.source.types[result];
    this.copies[result] =
      args.length === 0
        ? this.builder.pure(instruction, args, type)
        : this.builder.arithmetic(instruction.op as ArithmeticOp, args, type);
    return true;
  }

  /** Wraps what `write` emits in a block that its branches to `original` leave, with the same results. */
  protected copyBlock(original: Block | Loop, write: () => void): boolean {
    const { builder } = this;
    const firstInner = builder.types.length;
    const { label, arrivals } = this.openTarget(original.label);
    const body = builder.nestedBody(write);
    const last = body[body.length - 1];
    const onlyFallsOut = arrivals.length === 1 && last.op === "branch" && last.label === label;
    if (arrivals.length === 0 || onlyFallsOut) {
      for (const statement of onlyFallsOut ? body.slice(0, -1) : body) builder.append(statement);
      if (onlyFallsOut) this.bind(original.results, last.args);
      return onlyFallsOut;
    }
    builder.append({
      op: "block",
      label,
      body,
      args: [],
      results: this.bindFresh(original.results),
      at: original.at,
    });
    original.results.forEach((result, index) => {
      const first = arrivals[0][index];
      const visible = first < firstInner || builder.definitionOf(first)?.args.length === 0;
      if (visible && arrivals.every((args) => args[index] === first)) this.copies[result] = first;
    });
    return true;
  }

  protected copyLoop(loop: Loop, args: readonly ValueId[]): void {
    const { label } = this.openTarget(loop.label);
    const results = this.bindFresh(loop.results);
    const body = this.builder.nestedBody(() => this.copyStatements(loop.body));
    this.builder.append({ op: "loop", label, body, args, results, at: loop.at });
  }

  private openTarget(original: Label): Target {
    const target = { label: this.builder.newLabel(), arrivals: [] };
    this.targets.set(original, target);
    return target;
  }

  private copyStatement(statement: Statement): boolean {
    const { builder } = this;
    switch (statement.op) {
      case "block":
        return this.copyBlock(statement, () => this.copyStatements(statement.body));
      case "if": {
        const args = this.copiesOf(statement.args);
        const known = builder.bitsOf(args[0]);
        if (known !== undefined) return known === 0n || this.copyStatements(statement.body);
        const body = builder.nestedBody(() => this.copyStatements(statement.body));
        builder.append({ ...statement, args, body });
        return true;
      }
      case "loop":
        this.copyLoop(statement, this.copiesOf(statement.args));
        return false;
      case "branch": {
        const { label, arrivals } = this.targets.get(statement.label) as Target;
        const args = this.copiesOf(statement.args);
        arrivals.push(args);
        builder.append({ ...statement, label, args });
        return false;
      }
      case "return":
      case "trap":
        builder.append({ ...statement, args: this.copiesOf(statement.args) });
        return false;
      default:
        return this.copyInstruction(statement);
    }
  }
}
