/**
 * Functions that were not inlined. Values go in and out through private variables, which drivers keep in
 * registers. WGSL has no recursion, so functions that call each other are cut into regions at those calls, and a
 * loop runs them with a slot for each level.
 */
import {
  type Body,
  type IrFunction,
  rewriteBody,
  type Statement,
  splitRegions,
  type ValueId,
} from "@hipts/kernel-ir";
import { type FunctionContext, writeStatements } from "./function.ts";
import { intrinsic } from "./intrinsics.ts";
import type { Cycle } from "./prepare.ts";
import { writeRegions } from "./regions.ts";
import type { Shader } from "./shader.ts";
import { WGSL_TYPES } from "./values.ts";

const RETURNED = "0xffffffffu";

/** Afterwards the function has no parameters, results or calls. A call within its cycle is a stop. */
export function lowerCalls(
  shader: Shader,
  fn: number,
  source: IrFunction,
  cycle: Cycle | undefined,
): IrFunction {
  const variables = (prefix: string, values: readonly ValueId[]): string[] =>
    values.map((value, index) => shader.variable(`${prefix}_${index}`, WGSL_TYPES[source.types[value]]));
  const send = (prefix: string, values: readonly ValueId[], then = ""): Statement => {
    const names = variables(prefix, values);
    return intrinsic(
      (args) => [...args.map((arg, index) => `${names[index]} = ${arg};`), then].join("\n"),
      values,
      [],
      0,
    );
  };
  const receive = (prefix: string, values: readonly ValueId[]): Statement => {
    const names = variables(prefix, values);
    return intrinsic(
      (_, results) => results.map((result, index) => `let ${result} = ${names[index]};`).join("\n"),
      [],
      values,
      0,
    );
  };

  const body = rewriteBody(source.body, (statement): Statement | Body => {
    const { args, results, at } = statement;
    if (statement.op === "return") return [send(`result${fn}`, args), { ...statement, args: [] }];
    if (statement.op !== "call") return statement;
    const { callee } = statement;
    const after = receive(`result${callee}`, results);
    if (!cycle?.members.includes(callee))
      return [send(`input${callee}`, args, `function${callee}();`), after];
    const descend = `check(${cycle.name}_depth < ${cycle.limit - 1}u, ${shader.site({ kind: "stackOverflow", at })}, 0u);
      ${cycle.name}_callee = ${cycle.members.indexOf(callee)}u;`;
    return [send(`input${callee}`, args, descend), { op: "barrier", args: [], results: [], at }, after];
  });
  return { ...source, params: [], returns: [], body: [receive(`input${fn}`, source.params), ...body] };
}

type ContextOf = (fn: number) => FunctionContext;

export function writeFunction(fn: number, { body }: IrFunction, context: FunctionContext): void {
  context.shader.declare(`function${fn}`, () => `fn function${fn}() {\n${writeStatements(body, context)}\n}`);
}

export function writeCycle(
  shader: Shader,
  { name, members, limit }: Cycle,
  functions: ReadonlyMap<number, IrFunction>,
  contextOf: ContextOf,
): void {
  const [depth, next, callee] = ["depth", "next", "callee"].map((part) =>
    shader.variable(`${name}_${part}`, "u32"),
  );
  const variable = (slot: string, type: string): string =>
    `${shader.variable(slot, `array<${type}, ${limit}>`)}[${depth}]`;
  const regions: string[] = [];
  const entries = members.map((fn) => {
    const first = regions.length;
    const code = splitRegions(functions.get(fn) as IrFunction, new Map());
    regions.push(...writeRegions(code, { name: `function${fn}`, first, next, variable }, contextOf(fn)));
    shader.declare(`function${fn}`, () => `fn function${fn}() {\n${name}(${first}u);\n}`);
    return `${first}u`;
  });
  const resume = variable(`${name}_resume`, "u32");
  shader.declare(
    name,
    () => `fn ${name}(entry: u32) {
      var region = entry;
      ${depth} = 0u;
      loop {
        ${next} = ${RETURNED};
        switch region {
          ${regions.map((region, index) => `case ${index}u: { ${region}(); }`).join("\n")}
          default: {}
        }
        if (!clean || (${next} == ${RETURNED} && ${depth} == 0u)) { break; }
        if (${next} == ${RETURNED}) {
          ${depth}--;
          region = ${resume};
        } else {
          ${resume} = ${next};
          ${depth}++;
          region = array(${entries.join(", ")})[${callee}];
        }
      }
    }`,
  );
}
