/**
 * The table's notation is C, with marks for what C leaves unsaid. A function is `marks returnType (parameters)`,
 * and has no return type if it returns a status. A struct or union is written as in C.
 *
 * | Mark | Meaning |
 * |---|---|
 * | `@blocking`, `@symbol(name)` | the call can block; the vendor's library exports it under another name |
 * | `@out`, `@inout`, `@optional` | the direction of a pointer; it may be null |
 * | `@count(n)` | a pointer to `n` elements |
 * | `@reads`, `@writes`, `@memory` | memory that the call uses, maybe with `(width)` or `(width,pitch,height)` |
 * | `@image`, `@text`, `@function` | the `ApiType` of that kind |
 * | `@arguments(kernel)`, `@extra(kernel)` | a launch's arguments |
 * | `@attribute(selector)` | a value whose type depends on `selector` |
 * | `@as(type)` | the type that the pointer really has |
 * | `@capacity`, `@queried`, `@counted`, `@borrowed`, `@sized`, `@scattered` | that kind of `OutputBuffer` |
 * | `@reserved`, `@selector(field)`, `@when(value)` | as in `ApiField` |
 */

export type Marks = ReadonlyMap<string, readonly string[]>;

export interface WrittenDeclaration {
  readonly marks: Marks;
  readonly cType: string;
  readonly name: string;
  readonly length?: number;
  readonly bits?: number;
  readonly initialiser?: string;
}

export interface WrittenFunction {
  readonly marks: Marks;
  readonly returnType: string;
  readonly parameters: readonly WrittenDeclaration[];
}

export interface WrittenStruct {
  readonly kind: "struct" | "union";
  readonly fields: readonly (WrittenDeclaration & { readonly body?: WrittenStruct })[];
}

const MARK = /^\s*@(\w+)(?:\(([^)]*)\))?/;
const DECLARATOR = /^(.*?)\s*\b(\w+)(?:\[(\d+)\])?(?: : (\d+))?(?: = (\w+))?$/;

function takeMarks(text: string): [Marks, string] {
  const marks = new Map<string, string[]>();
  let rest = text;
  for (let match = MARK.exec(rest); match; match = MARK.exec(rest)) {
    marks.set(match[1], match[2]?.split(",") ?? []);
    rest = rest.slice(match[0].length);
  }
  return [marks, rest.trim()];
}

/** Splits at each `separator` that is outside all brackets. */
function split(text: string, separator: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    if ("({".includes(text[index])) depth++;
    else if (")}".includes(text[index])) depth--;
    else if (text[index] === separator && depth === 0) {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, text.slice(start)].filter((part) => part !== "");
}

function readDeclaration(text: string): WrittenDeclaration {
  const [marks, rest] = takeMarks(text);
  const match = DECLARATOR.exec(rest);
  if (!match) throw new Error(`The API table has a malformed declaration: ${text}`);
  const [, cType, name, length, bits, initialiser] = match;
  return {
    marks,
    cType,
    name,
    length: Number(length) || undefined,
    bits: Number(bits) || undefined,
    initialiser,
  };
}

export function readFunction(text: string): WrittenFunction {
  const [marks, rest] = takeMarks(text);
  const open = rest.indexOf("(");
  const parameters = split(rest.slice(open + 1, -1), ",").map(readDeclaration);
  return { marks, returnType: rest.slice(0, open).trim(), parameters };
}

function readFields(text: string): WrittenStruct["fields"] {
  if (text.includes("{")) {
    const [marks, rest] = takeMarks(text);
    const end = rest.lastIndexOf("}") + 1;
    const body = readStruct(rest.slice(0, end));
    return [{ marks, cType: body.kind, name: rest.slice(end).trim(), body }];
  }
  const declarations = split(text, ",").map(readDeclaration);
  const { marks, cType } = declarations[0];
  return declarations.map((declaration) => ({ ...declaration, marks, cType }));
}

export function readStruct(text: string): WrittenStruct {
  const members = split(text.slice(text.indexOf("{") + 1, -1), ";");
  return { kind: text.startsWith("union") ? "union" : "struct", fields: members.flatMap(readFields) };
}
