/** Turns the table's notation into the schema's types. */
import { API_CALLBACKS, API_CONSTANTS, API_ENUMS, API_HANDLES, API_TYPE_ALIASES } from "./named-types.ts";
import type { Marks, WrittenDeclaration } from "./notation.ts";
import type { ApiParameter, ApiScalar, ApiType, OutputBuffer } from "./schema.ts";

const SCALARS: Readonly<Record<string, ApiScalar>> = {
  bool: "bool",
  char: "u8",
  "unsigned char": "u8",
  "unsigned short": "u16",
  int: "i32",
  unsigned: "u32",
  uint32_t: "u32",
  "long long": "i64",
  "unsigned long long": "u64",
  uint64_t: "exact64",
  size_t: "size",
  float: "f32",
};

const MEMORY_MARKS = { reads: "read", writes: "write", memory: "either" } as const;
const NO_MARKS: Marks = new Map();

function markedType(marks: Marks): ApiType | undefined {
  for (const [mark, [first, pitch, height]] of marks) {
    switch (mark) {
      case "reads":
      case "writes":
      case "memory":
        return {
          kind: "memory",
          access: MEMORY_MARKS[mark],
          extent: first ? { width: first, pitch, height } : undefined,
        };
      case "image":
      case "function":
        return { kind: mark };
      case "arguments":
      case "extra":
        return { kind: "arguments", form: mark === "extra" ? "extra" : "pointers", kernel: first };
    }
  }
  return undefined;
}

/** The type of a value that C spells `cType`. */
export function valueType(cType: string, marks: Marks = NO_MARKS): ApiType {
  const marked = markedType(marks);
  if (marked) return marked;
  const name = cType.replace(/^const /, "");
  if (name in API_TYPE_ALIASES) return valueType(API_TYPE_ALIASES[name]);
  if (name in SCALARS) return { kind: "scalar", scalar: SCALARS[name] };
  if (name === "void*") return { kind: "address" };
  if (name === "char*") return { kind: "string", nullable: marks.has("optional") };
  if (name.endsWith("*")) return { kind: "reference", target: pointeeType(name, marks) };
  const [, element, length] = /^(.*)\[(\d+)\]$/.exec(name) ?? [];
  if (element) return { kind: "array", element: valueType(element), length: Number(length) };
  if (name in API_HANDLES) return { kind: "handle", name };
  if (name in API_CALLBACKS) return { kind: "callback", name };
  return { kind: name in API_ENUMS ? "enum" : "struct", name };
}

function pointeeType(cType: string, marks: Marks): ApiType {
  const [selector] = marks.get("attribute") ?? [];
  return selector ? { kind: "attribute", selector } : valueType(cType.slice(0, -1), marks);
}

function realType({ marks, cType }: WrittenDeclaration): string {
  return marks.get("as")?.[0] ?? cType;
}

/** The type of a field, or of an input. */
export function declaredType(written: WrittenDeclaration): ApiType {
  const { marks, length } = written;
  const cType = realType(written);
  const [count] = marks.get("count") ?? [];
  if (count) return { kind: "list", element: pointeeType(cType, marks), count };
  if (marks.has("attribute")) return { kind: "reference", target: pointeeType(cType, marks) };
  if (!length) return valueType(cType, marks);
  return marks.has("text") ? { kind: "text", length } : { kind: "array", element: valueType(cType), length };
}

export function defaultValue({ initialiser, cType }: WrittenDeclaration): number | bigint | undefined {
  if (!initialiser) return undefined;
  if (/^\d/.test(initialiser))
    return SCALARS[cType] === "exact64" ? BigInt(initialiser) : Number(initialiser);
  return (API_ENUMS[cType] ?? API_CONSTANTS)[initialiser] as number;
}

function outputBuffer(marks: Marks): OutputBuffer | undefined {
  for (const [kind, [first, second]] of marks) {
    switch (kind) {
      case "capacity":
        return { kind, capacity: first };
      case "queried":
        return { kind, sizeFunction: first };
      case "counted":
      case "borrowed":
        return { kind, count: first };
      case "sized":
        return { kind, size: first, unit: second as "bytes" | "elements" };
      case "scattered":
        return { kind, count: first, bytes: second };
    }
  }
  return undefined;
}

function bufferType(written: WrittenDeclaration, buffer: OutputBuffer): ApiType {
  const { marks } = written;
  if (marks.has("image")) return { kind: "image" };
  if (buffer.kind === "capacity" || buffer.kind === "queried") return { kind: "string", nullable: false };
  const element = pointeeType(realType(written).replace("**", "*"), marks);
  if (buffer.kind === "sized") return { kind: "list", element, count: buffer.size };
  const nested = buffer.kind === "scattered" && buffer.bytes;
  return {
    kind: "list",
    element: nested ? { kind: "list", element, count: nested } : element,
    count: buffer.count,
  };
}

function lengthParameter(buffer: OutputBuffer | undefined): string | undefined {
  if (buffer?.kind === "capacity") return buffer.capacity;
  return buffer?.kind === "counted" || buffer?.kind === "borrowed" ? buffer.count : undefined;
}

export function resolveParameters(parameters: readonly WrittenDeclaration[]): ApiParameter[] {
  const lengths = parameters.map(({ marks }) => lengthParameter(outputBuffer(marks)));
  return parameters.map((written): ApiParameter => {
    const { name, cType, marks } = written;
    const common = { name, cType, default: defaultValue(written), optional: marks.has("optional") };
    const buffer = outputBuffer(marks);
    if (buffer) return { ...common, direction: "out", type: bufferType(written, buffer), buffer };
    const direction = marks.has("out") ? "out" : marks.has("inout") ? "inout" : undefined;
    if (direction) return { ...common, direction, type: pointeeType(realType(written), marks) };
    return { ...common, direction: lengths.includes(name) ? "length" : "in", type: declaredType(written) };
  });
}
