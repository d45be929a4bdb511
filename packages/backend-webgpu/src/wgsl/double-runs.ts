/**
 * Drivers inline every call, and one operation on doubles is over a hundred instructions, so a call to `pow` would
 * take minutes to compile. A run of additions and multiplications becomes data for a loop that holds one of each.
 */
import {
  type Body,
  forEachStatement,
  type IrFunction,
  isPureStatement,
  rewriteBody,
  type Statement,
  type ValueId,
} from "@hipts/kernel-ir";
import { intrinsic } from "./intrinsics.ts";
import { RUN_OPERATIONS, RUN_STEPS } from "./library/doubles.ts";

/** A function with fewer operations compiles soon enough, and runs faster as it is. */
const MANY_OPERATIONS = 16;
const SHORTEST_RUN = 3;

export function gatherDoubleRuns(source: IrFunction): IrFunction {
  const isStep = ({ op, results }: Statement): boolean =>
    RUN_OPERATIONS.includes(op) && source.types[results[0]] === "f64";
  const users = new Map<ValueId, Statement[]>();
  let steps = 0;
  forEachStatement(source.body, (statement) => {
    if (isStep(statement)) steps++;
    for (const arg of statement.args) {
      if (source.types[arg] === "f64") users.set(arg, [...(users.get(arg) ?? []), statement]);
    }
  });
  if (steps < MANY_OPERATIONS) return source;

  /** Takes every step that is ready, and lets other pure statements go before or after the run. */
  const schedule = (statements: Body): Statement[] => {
    const done: Statement[] = [];
    for (let waiting = statements; waiting.length > 0; ) {
      const run: Statement[] = [];
      const later: Statement[] = [];
      const [fromRun, fromLater] = [new Set<ValueId>(), new Set<ValueId>()];
      for (const statement of waiting) {
        const needs = (values: Set<ValueId>): boolean => statement.args.some((arg) => values.has(arg));
        if (needs(fromLater) || (isStep(statement) ? run.length === RUN_STEPS : needs(fromRun))) {
          later.push(statement);
          fromLater.add(statement.results[0]);
        } else if (isStep(statement)) {
          run.push(statement);
          fromRun.add(statement.results[0]);
        } else done.push(statement);
      }
      done.push(...(run.length < SHORTEST_RUN ? run : [asLoop(run, users)]));
      waiting = later;
    }
    return done;
  };

  const gather = (body: Body): Body => {
    let pure: Statement[] = [];
    return body.flatMap((statement) => {
      if (isPureStatement(statement)) {
        pure.push(statement);
        return [];
      }
      const before = schedule(pure);
      pure = [];
      return [...before, statement];
    });
  };
  const inner = rewriteBody(source.body, (each) =>
    "body" in each ? { ...each, body: gather(each.body) } : each,
  );
  return { ...source, body: gather(inner) };
}

/** A step's result goes to the register of the same number. The inputs come after those. */
function asLoop(run: readonly Statement[], users: ReadonlyMap<ValueId, readonly Statement[]>): Statement {
  const own = run.map(({ results }) => results[0]);
  const inputs = [...new Set(run.flatMap(({ args }) => args))].filter((arg) => !own.includes(arg));
  const outputs = own.filter((value) => users.get(value)?.some((user) => !run.includes(user)));
  const registers = [...own, ...inputs];
  const steps = run.map(({ op, args }, index) => {
    const [a, b] = args.map((arg) => registers.indexOf(arg));
    return `f64_steps[${index}] = ${a | (b << 8) | (RUN_OPERATIONS.indexOf(op) << 16)}u;`;
  });
  const write = (args: readonly string[], results: readonly string[]): string =>
    [
      ...args.map((arg, index) => `f64_registers[${own.length + index}] = ${arg};`),
      ...steps,
      `f64_run(${run.length}u);`,
      ...results.map((result, index) => `let ${result} = f64_registers[${own.indexOf(outputs[index])}];`),
    ].join("\n");
  return intrinsic(write, inputs, outputs, run[0].at);
}
