/** Writes each region as a function. It reads its values from slots, and leaves the next region's number behind. */
import type { RegionCode } from "@hipts/kernel-ir";
import { type FunctionContext, nameOf, writeStatements } from "./function.ts";
import { WGSL_TYPES } from "./values.ts";

export interface RegionFrame {
  readonly name: string;
  /** The number of the first region. The others follow on. */
  readonly first: number;
  /** Where the next region's number goes. */
  readonly next: string;
  /** Declares a variable of which each thread, or each call under way, has its own. */
  variable(name: string, type: string): string;
}

export function slotOf(code: RegionCode, frame: RegionFrame, region: number, index: number): string {
  const { slots, params } = code.regions[region];
  return frame.variable(`${frame.name}_slot${slots[index]}`, WGSL_TYPES[code.types[params[index]]]);
}

/** Gives the functions' names. */
export function writeRegions(
  code: RegionCode,
  frame: RegionFrame,
  context: Omit<FunctionContext, "types">,
): string[] {
  const numbers = new Map(code.regions.map(({ label }, region) => [label, region]));
  const handOver = (label: number, args: readonly string[]): string => {
    const region = numbers.get(label) as number;
    const saves = args.map((arg, index) => `${slotOf(code, frame, region, index)} = ${arg};`);
    return [...saves, `${frame.next} = ${frame.first + region}u;`].join("\n");
  };
  return code.regions.map(({ params, body }, region) => {
    const name = `${frame.name}_region${region}`;
    return context.shader.declare(
      name,
      () => `fn ${name}() {
        ${params.map((param, index) => `let ${nameOf(param)} = ${slotOf(code, frame, region, index)};`).join("\n")}
        ${writeStatements(body, { ...context, types: code.types, handOver })}
      }`,
    );
  });
}
