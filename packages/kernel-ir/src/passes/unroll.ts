/**
 * Unrolls small counted loops, so that the loads of several rounds can be under way at once. A new loop does that
 * many rounds at a time, for as long as it can tell that they will all run. The original loop does the rest.
 */
import type { ValueId } from "../instructions.ts";
import type { Body, IrFunction, Label, Loop, Statement } from "../module.ts";
import { countStatements, forEachStatement } from "../statements.ts";
import { Builder } from "./builder.ts";
import { Copier } from "./copier.ts";
import { isPureStatement } from "./dead-code.ts";

export interface UnrollOptions {
  readonly rounds: number;
  /** Whether the loop is worth it, given the number of statements in one round. */
  isWanted(loop: Loop, size: number): boolean;
}

interface Counting {
  /** The place of the one statement that leaves the loop. */
  readonly exit: number;
  /** The pure statements that decide it, in this round or a later one. */
  readonly steps: Body;
}

export function unrollLoops(source: IrFunction, options: UnrollOptions): IrFunction {
  return new Unroller(source, options).copyFunction();
}

class Unroller extends Copier {
  constructor(
    source: IrFunction,
    private readonly options: UnrollOptions,
  ) {
    super(source, new Builder());
  }

  protected override copyLoop(loop: Loop, args: readonly ValueId[]): void {
    const counting = this.options.isWanted(loop, countStatements(loop.body)) ? findCounting(loop) : undefined;
    super.copyLoop(loop, counting ? this.copyManyRounds(loop, args, counting) : args);
  }

  /** Gives the values of the loop's variables for the rounds that are left. */
  private copyManyRounds(loop: Loop, args: readonly ValueId[], { exit, steps }: Counting): ValueId[] {
    const { builder } = this;
    const { at } = loop;
    const latch = loop.body.length - 1;
    const advance = (): void => this.bind(loop.results, this.copiesOf(loop.body[latch].args));
    const [done, again] = [builder.newLabel(), builder.newLabel()];
    const variables = this.bindFresh(loop.results);

    const body = builder.nestedBody(() => {
      let endsSoon = builder.constant("i1", 0);
      for (let round = 1; round < this.options.rounds; round++) {
        this.copyStatements(steps);
        endsSoon = builder.arithmetic("or", [endsSoon, this.copies[loop.body[exit].args[0]]]);
        advance();
      }
      const leave: Statement = { op: "branch", label: done, args: variables, results: [], at };
      builder.append({ op: "if", args: [endsSoon], body: [leave], results: [], at });
      this.bind(loop.results, variables);
      for (let round = 1; round < this.options.rounds; round++) {
        if (!this.copyStatements(loop.body, 0, exit) || !this.copyStatements(loop.body, exit + 1, latch))
          return;
        advance();
      }
      if (this.copyStatements(loop.body, 0, latch))
        builder.append({ ...leave, label: again, args: this.copiesOf(loop.body[latch].args) });
    });
    const results = this.bindFresh(loop.results);
    const unrolled: Statement = { op: "loop", label: again, body, args, results: variables, at };
    builder.append({ op: "block", label: done, body: [unrolled], args: [], results, at });
    return results;
  }
}

/** Nothing unless the loop has one way out, which depends on arithmetic alone. */
function findCounting(loop: Loop): Counting | undefined {
  const latch = loop.body[loop.body.length - 1];
  const exits = loop.body.slice(0, -1).filter(leaves);
  if (latch.op !== "branch" || latch.label !== loop.label || exits.length !== 1 || exits[0].op !== "if")
    return undefined;
  const definitions = new Map(
    loop.body.flatMap((step) => step.results.map((result) => [result, step] as const)),
  );
  const steps = new Set<Statement>();
  const needed = new Set(exits[0].args);
  for (const value of needed) {
    if (loop.results.includes(value)) needed.add(latch.args[loop.results.indexOf(value)]);
    const step = definitions.get(value);
    if (step === undefined) continue;
    if (!isPureStatement(step)) return undefined;
    steps.add(step);
    for (const arg of step.args) needed.add(arg);
  }
  return { exit: loop.body.indexOf(exits[0]), steps: loop.body.filter((step) => steps.has(step)) };
}

function leaves(statement: Statement): boolean {
  const inner = new Set<Label>();
  let found = false;
  forEachStatement([statement], (each) => {
    if (each.op === "block" || each.op === "loop") inner.add(each.label);
    found ||= each.op === "return" || each.op === "trap" || (each.op === "branch" && !inner.has(each.label));
  });
  return found;
}
