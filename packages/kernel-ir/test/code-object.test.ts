import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  CODE_OBJECT_HEADER_BYTES,
  CodeObjectError,
  codeObjectLength,
  decodeCodeObject,
  encodeCodeObject,
  structureModule,
} from "../src/index.ts";
import { interpret } from "./support/interpret.ts";
import { randomProgram } from "./support/random-program.ts";

const structured = structureModule(randomProgram(3));
const object = {
  module: { ...structured, globals: [{ ...structured.globals[0], initial: Uint8Array.of(1, 0, 255) }] },
  source: {
    text: Uint8Array.of(0xef, 0xbb, 0xbf, 0xe9),
    options: { defines: { N: 4 }, headers: { "é.h": "// ü", "raw.h": Uint8Array.of(0xff) } },
  },
  loweredNames: { "gemm<32>": "_Z4gemmILi32EEvv" },
};
const code = encodeCodeObject(object);

test("decoding gives back what was encoded", () => {
  expect(decodeCodeObject(code)).toEqual(object);
  expect(decodeCodeObject(encodeCodeObject({ module: structured }))).toEqual({ module: structured });
});

test("an object can be read from the middle of shared memory, given only its start", () => {
  const memory = new Uint8Array(new SharedArrayBuffer(code.length + 100));
  memory.set(code, 3);
  expect(codeObjectLength(memory.subarray(3, 3 + CODE_OBJECT_HEADER_BYTES))).toBe(code.length);
  expect(decodeCodeObject(memory.subarray(3))).toEqual(object);
});

test("an object stored in format 1 still opens and runs", () => {
  const stored = decodeCodeObject(readFileSync(new URL("fixtures/format-1.bin", import.meta.url)));
  expect(stored.source).toEqual(object.source);
  expect(interpret(stored.module, 5)).toMatchSnapshot();
});

test.each([
  ["not a hipts code object", new TextEncoder().encode("\x7fELF")],
  ["not a hipts code object", new Uint8Array()],
  ["truncated", code.subarray(0, 12)],
  [`truncated: it has 100 of ${code.length} bytes`, code.subarray(0, 100)],
  ["has format 2", code.with(8, 2)],
  ["checksum", code.with(-1, 0)],
  ["damaged: there is no file 0", encodeCodeObject({ module: { ...structured, files: [] } })],
])("says: %s", (message, bytes) => {
  expect(() => decodeCodeObject(bytes)).toThrow(CodeObjectError);
  expect(() => decodeCodeObject(bytes)).toThrow(message);
});

test("a change to any byte of the header is noticed", () => {
  for (let index = 0; index < CODE_OBJECT_HEADER_BYTES; index++) {
    expect(() => decodeCodeObject(code.with(index, code[index] ^ 1))).toThrow(CodeObjectError);
  }
});
