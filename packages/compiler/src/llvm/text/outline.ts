/** Finds a module's top-level entities without parsing them, so that only those in use cost time. */
import { MalformedIrError } from "../errors.ts";
import { NAME } from "./scanner.ts";

export interface FunctionText {
  readonly header: string;
  readonly body: string;
}

/** Each entity's text is what follows its `=`. */
export interface Outline {
  readonly pointerBytes: 4 | 8;
  readonly types: ReadonlyMap<string, string>;
  readonly variables: ReadonlyMap<string, string>;
  /** Those that have a body. */
  readonly functions: ReadonlyMap<string, FunctionText>;
  readonly declaredFunctions: ReadonlySet<string>;
  readonly attributeGroups: ReadonlyMap<string, string>;
  readonly metadata: readonly (string | undefined)[];
}

const ASSIGNMENT = new RegExp(`^(?:[%@]|attributes #)(${NAME}) = (.*)`);
const FUNCTION_NAME = new RegExp(` @(${NAME})\\(`);
const IRRELEVANT = /^(?:\s*$|;|\$|source_filename |target |module asm |uselistorder)/;

function parts(pattern: RegExp, line: string): RegExpExecArray {
  const found = pattern.exec(line);
  if (!found) throw new MalformedIrError(`unexpected line: ${line.slice(0, 200)}`);
  return found;
}

function pointerBytesOf(text: string): 4 | 8 {
  const architecture = /^target triple = "(\w+)/m.exec(text)?.[1];
  if (architecture === "nvptx64") return 8;
  if (architecture === "nvptx") return 4;
  throw new MalformedIrError(`expected the target nvptx or nvptx64 but found ${architecture ?? "none"}`);
}

export function outlineOf(text: string): Outline {
  const outline = {
    pointerBytes: pointerBytesOf(text),
    types: new Map<string, string>(),
    variables: new Map<string, string>(),
    functions: new Map<string, FunctionText>(),
    declaredFunctions: new Set<string>(),
    attributeGroups: new Map<string, string>(),
    metadata: [] as string[],
  };
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const line = text.slice(start, end);
    if (line[0] === "!") {
      const id = Number.parseInt(line.slice(1, 11), 10);
      if (id >= 0) outline.metadata[id] = line;
    } else if (line.startsWith("define ")) {
      const [, name] = parts(FUNCTION_NAME, line);
      const close = text.indexOf("\n}", end);
      if (close < 0) throw new MalformedIrError(`the body of @${name} does not end`);
      outline.functions.set(name, { header: line, body: text.slice(end + 1, close) });
      end = close + 1;
    } else if (line.startsWith("declare ")) {
      outline.declaredFunctions.add(parts(FUNCTION_NAME, line)[1]);
    } else if (!IRRELEVANT.test(line)) {
      const [, name, definition] = parts(ASSIGNMENT, line);
      if (line[0] === "%") outline.types.set(name, definition);
      else if (line[0] === "@") outline.variables.set(name, definition);
      else outline.attributeGroups.set(name, definition);
    }
  }
  return outline;
}
