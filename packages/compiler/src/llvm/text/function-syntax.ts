/** The outer syntax of a function: its header, and the division of its body into blocks. */
import { MalformedIrError } from "../errors.ts";
import type { Outline } from "./outline.ts";
import { type Modifiers, NAME, Scanner } from "./scanner.ts";
import { alignOf, type LlvmType, TYPE_WORD, type TypeReader } from "./types.ts";

export interface StructByValue {
  readonly type: LlvmType;
  readonly align: number;
  readonly written: boolean;
}

export interface Parameter {
  readonly name: string;
  readonly type: LlvmType;
  /** Set if the parameter points to the function's own copy of a struct. */
  readonly byValue?: StructByValue;
}

export interface FunctionHeader {
  readonly returns: LlvmType;
  readonly parameters: readonly Parameter[];
  readonly attributes: string;
}

/** The name of the parameter that points to a function's variable arguments. */
export const VARIABLE_ARGUMENTS = "...";

const LABEL = new RegExp(`^(${NAME}):`);
const NEVER = /^$/;

export function isKernel(header: string): boolean {
  return /^define [^@]*\bptx_kernel /.test(header);
}

export function byValueOf(attributes: Modifiers, types: TypeReader): StructByValue | undefined {
  const pointee = attributes.get("byval");
  if (pointee === undefined) return undefined;
  const type = types.read(new Scanner(pointee));
  const written = !["readonly", "readnone", '"nvvm.grid_constant"'].some((word) => attributes.has(word));
  return { type, align: Number(attributes.get("align") ?? alignOf(type)), written };
}

function readParameter(scanner: Scanner, types: TypeReader): Parameter {
  if (scanner.accept(VARIABLE_ARGUMENTS)) return { name: VARIABLE_ARGUMENTS, type: types.pointer };
  const type = types.read(scanner);
  const byValue = byValueOf(scanner.modifiers(NEVER), types);
  return { name: scanner.name("%"), type, byValue };
}

export function readHeader(header: string, outline: Outline, types: TypeReader): FunctionHeader {
  const scanner = new Scanner(header);
  scanner.modifiers(TYPE_WORD);
  const returns = types.read(scanner);
  scanner.name("@");
  scanner.expect("(");
  const parameters = scanner.list(")", () => readParameter(scanner, types));
  const group = / #(\d+)/.exec(scanner.rest())?.[1] ?? "";
  return {
    returns,
    parameters,
    attributes: outline.attributeGroups.get(group) ?? "",
  };
}

/** Each block's instructions by its label, the entry first. */
export function splitBlocks(body: string, parameters: readonly Parameter[]): Map<string, string[]> {
  const blocks = new Map<string, string[]>();
  let instructions: string[] | undefined;
  let inSwitch = false;
  for (const line of body.split("\n")) {
    const text = line.trim();
    if (text === "" || text[0] === "#" || text[0] === ";") continue;
    const label = line[0] === " " ? undefined : LABEL.exec(text)?.[1];
    if (label !== undefined || !instructions) {
      instructions = [];
      // An entry with no label takes the number after the last unnamed parameter's.
      blocks.set(label ?? String(parameters.filter(({ name }) => /^\d+$/.test(name)).length), instructions);
      if (label !== undefined) continue;
    }
    if (inSwitch) instructions[instructions.length - 1] += ` ${text}`;
    else instructions.push(text);
    inSwitch = inSwitch ? text[0] !== "]" : text.endsWith("[");
  }
  if (blocks.size === 0) throw new MalformedIrError("a function has an empty body");
  return blocks;
}
