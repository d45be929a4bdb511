import { expect, test } from "vitest";
import { InvalidModuleError, type KernelModule, validateModule } from "../src/index.ts";
import { moduleOf } from "./support/build.ts";

const statement = (op: string, results: number[] = [], args: number[] = [], rest = {}) => ({
  op,
  results,
  args,
  at: 0,
  ...rest,
});
const one = statement("const", [0], [], { bits: 1n });
const end = statement("return");
const leave = (...args: number[]) => statement("branch", [], args, { label: 0 });
const block = (results: number[], ...body: unknown[]) => statement("block", results, [], { label: 0, body });

function moduleWith(body: unknown[]) {
  const main = { name: "main", params: [], returns: [], types: ["i32", "i32", "ptr"], locals: [], body };
  return { ...moduleOf([]), functions: [main] } as KernelModule;
}

test("a value may leave a block as its result", () => {
  const module = moduleWith([block([1], one, leave(0)), statement("inttoptr", [2], [1]), end]);
  expect(() => validateModule(module)).toThrow("types i32>ptr are not among [i64>ptr]");
  const sound = moduleWith([block([1], one, leave(0)), end]);
  expect(validateModule(sound)).toBe(sound);
});

test.each([
  ["%0 is not in scope", [block([], one, leave()), statement("clz", [1], [0]), end]],
  ["%1 is not in scope", [block([1], leave(1)), end]],
  ["defined twice", [one, { ...one }, end]],
  ["only terminator", [one]],
  ["only terminator", [{ ...end }, end]],
  ["a body is empty", [block([]), end]],
  ["does not enclose", [block([], leave()), leave()]],
  ["label is used twice", [block([], leave()), block([], leave()), end]],
  ["types > are not among [i32>]", [block([1], leave()), end]],
  ["types i32>i32 are not among", [one, statement("add", [1], [0]), end]],
  ["not among []", [statement("undefined", [0]), end]],
  ["does not fit", [{ ...one, bits: 1n << 32n }, end]],
  ["no such global", [statement("global", [2], [], { index: 1 }), end]],
  ["no such local", [statement("local", [2], [], { index: 0 }), end]],
  ["no such function", [statement("call", [], [], { callee: 1 }), end]],
  ["no such place", [statement("argument", [0], [], { offset: 14, bytes: 4 }), end]],
  ["no such location", [{ ...end, at: 10 }]],
])("refuses a function where: %s", (problem, body) => {
  const run = () => validateModule(moduleWith(body));
  expect(run).toThrow(InvalidModuleError);
  expect(run).toThrow(problem);
});
