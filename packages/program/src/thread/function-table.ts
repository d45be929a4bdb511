/** A C function pointer is an index into the table, which takes only WebAssembly functions. */
import type { BridgedFunction } from "../protocol.ts";

const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d };
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION = { type: 1, import: 2, export: 7 };

function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >> 7)];
}

function vector(items: readonly (number | number[])[]): number[] {
  return [...unsigned(items.length), ...items.flat()];
}

function text(name: string): number[] {
  return vector([...new TextEncoder().encode(name)]);
}

/** Appends the functions, by way of a module that only exports its imports. Returns the first one's index. */
export function appendToTable(
  table: WebAssembly.Table,
  functions: readonly BridgedFunction[],
  env: WebAssembly.ModuleImports,
): number {
  const section = (id: number, entry: (bridged: BridgedFunction, index: number) => number[]): number[] => [
    id,
    ...vector(vector(functions.map(entry))),
  ];
  const bytes = new Uint8Array([
    ...HEADER,
    ...section(SECTION.type, ({ parameters, hasResult }) => [
      0x60,
      ...vector(parameters.map((type) => TYPE_CODES[type])),
      ...vector(hasResult ? [TYPE_CODES.i32] : []),
    ]),
    ...section(SECTION.import, ({ name }, index) => [...text("env"), ...text(name), 0, ...unsigned(index)]),
    ...section(SECTION.export, ({ name }, index) => [...text(name), 0, ...unsigned(index)]),
  ]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env });
  const first = table.grow(functions.length);
  for (const [index, { name }] of functions.entries()) table.set(first + index, exports[name]);
  return first;
}
