/** Reads a thrown C++ object, by the Itanium ABI's type information. */
import type { ProgramMemory } from "../memory.ts";

const BUILT_IN_TYPES: Readonly<Record<string, string>> = {
  b: "bool",
  c: "char",
  d: "double",
  f: "float",
  i: "int",
  j: "unsigned",
  l: "long",
  m: "unsigned long",
  x: "long long",
  y: "unsigned long long",
  PKc: "const char*",
  Pc: "char*",
};

const WHAT_SLOT = 2;

/** Leaves out template arguments. */
function typeName(mangled: string): string {
  const parts: string[] = [];
  let rest = mangled.replace(/^N/, "").replace(/^St/, "3std");
  for (let length = /^\d+/.exec(rest)?.[0]; length; length = /^\d+/.exec(rest)?.[0]) {
    parts.push(rest.slice(length.length, length.length + Number(length)));
    rest = rest.slice(length.length + Number(length));
  }
  const name = parts.filter((part) => !/^(__\d|_GLOBAL__N)/.test(part)).join("::");
  return BUILT_IN_TYPES[mangled] ?? (name || mangled);
}

/** Where the `std::exception` is in an object of that type, if it has one. */
function exceptionOffset(memory: ProgramMemory, typeInfo: number): number | undefined {
  const nameOf = (info: number): string => memory.string(memory.word(info + 4));
  if (nameOf(typeInfo) === "St9exception") return 0;
  const kind = nameOf(memory.word(memory.word(typeInfo) - 4));
  if (kind.includes("__si_class")) return exceptionOffset(memory, memory.word(typeInfo + 8));
  const baseCount = kind.includes("__vmi_class") ? memory.word(typeInfo + 12) : 0;
  for (let base = typeInfo + 16; base < typeInfo + 16 + 8 * baseCount; base += 8) {
    const placement = memory.word(base + 4);
    const isVirtual = placement & 1;
    const inner = isVirtual ? undefined : exceptionOffset(memory, memory.word(base));
    if (inner !== undefined) return inner + (placement >> 8);
  }
  return undefined;
}

/** The type, and the message if there is one. */
export function describeException(
  memory: ProgramMemory,
  table: WebAssembly.Table,
  object: number,
  typeInfo: number,
): string {
  const name = typeName(memory.string(memory.word(typeInfo + 4)));
  if (name.endsWith("char*")) return `${name}: ${memory.string(memory.word(object))}`;
  if (name === "int") return `int: ${memory.word(object) | 0}`;
  if (name === "std::basic_string") {
    const isLong = memory.bytes[object + 11] & 0x80;
    return `std::string: ${memory.string(isLong ? memory.word(object) : object)}`;
  }
  const offset = exceptionOffset(memory, typeInfo);
  if (offset === undefined) return name;
  const what = table.get(memory.word(memory.word(object + offset) + 4 * WHAT_SLOT));
  return `${name}: ${memory.string(what(object + offset) >>> 0)}`;
}
