import { describe, expect, test } from "vitest";
import {
  type FlowModule,
  forEachStatement,
  printFunction,
  type Statement,
  structureModule,
  UnsupportedError,
  validateModule,
} from "../src/index.ts";
import { FunctionBuilder, moduleOf } from "./support/build.ts";
import { interpret } from "./support/interpret.ts";

function structure(flow: FlowModule) {
  const module = validateModule(structureModule(flow));
  const statements: Statement[] = [];
  let depth = 0;
  forEachStatement(module.functions[0].body, (statement, at) => {
    statements.push(statement);
    depth = Math.max(depth, at);
  });
  const all = (op: string) => statements.filter((statement) => statement.op === op);
  return { module, kernel: module.functions[0], all, depth };
}

function kernelWithInput() {
  const f = new FunctionBuilder("main");
  return { f, input: f.load(f.emit("arguments", "ptr")) };
}

describe("control flow", () => {
  test("the code after a break runs outside the loop, with the values that it needs", () => {
    const { f, input } = kernelWithInput();
    const [header, next, found] = [f.block("i32"), f.block(), f.block()];
    f.jump(header, f.constant(0));
    const [index] = f.enter(header);
    const square = f.emit("mul", "i32", [index, index]);
    f.exit("fork", [f.emit("ult", "i1", [square, input])], [next, found]);
    f.enter(next);
    f.jump(header, f.emit("add", "i32", [index, f.constant(1)]));
    f.enter(found);
    f.store(f.output(), square);
    expect(printFunction(structure(moduleOf([f.finish()])).kernel)).toMatchInlineSnapshot(`
      "main()
        %2:i32 = const 0
        %4:i32 = argument [offset 0, 4 bytes]
        %6:i1 = const 1
        %8:i32 = const 1
        %10:ptr = global 0
        %0:i32 = block L0:
          %1:i32 = loop L1 %2:
            %3:i32 = mul %1, %1
            %5:i1 = ult %3, %4
            %7:i1 = xor %5, %6
            if %7:
              branch L0 %3
            %9:i32 = add %1, %8
            branch L1 %9
        store [4 bytes] %10, %0
        return"
    `);
  });

  test("an endless loop and an unused load stay", () => {
    const f = new FunctionBuilder("main");
    const loop = f.block();
    f.load(f.constant(0, "ptr"));
    f.jump(loop);
    f.enter(loop);
    f.jump(loop);
    const { all } = structure(moduleOf([f.finish()]));
    expect([all("load").length, all("loop").length]).toEqual([1, 1]);
  });

  test("a loop at one entry of an irreducible cycle stays a loop of its own", () => {
    const { f, input } = kernelWithInput();
    const [spin, other] = [f.block(), f.block()];
    f.exit("fork", [f.emit("eq", "i1", [input, f.constant(0)])], [spin, other]);
    f.enter(spin);
    f.exit("fork", [f.emit("ult", "i1", [f.load(f.output()), input])], [spin, other]);
    f.enter(other);
    f.log(input);
    f.jump(spin);
    expect(structure(moduleOf([f.finish()])).all("loop")).toHaveLength(2);
  });

  test("thousands of early exits stay flat", () => {
    const { f, input } = kernelWithInput();
    const end = f.block("i32");
    for (let index = 0; index < 5000; index++) {
      const [hit, miss] = [f.block(), f.block()];
      f.exit("fork", [f.emit("eq", "i1", [input, f.constant(index)])], [hit, miss]);
      f.enter(hit);
      f.jump(end, f.constant(index * 3));
      f.enter(miss);
    }
    f.jump(end, input);
    f.log(f.enter(end)[0]);
    const { module, depth } = structure(moduleOf([f.finish()]));
    expect(depth).toBe(2);
    expect(interpret(module, 4321).log).toEqual([12963n]);
  });

  test("a switch that falls through thousands of cases does not overflow the stack", () => {
    const { f, input } = kernelWithInput();
    const arms = Array.from({ length: 12_000 }, () => f.block());
    f.exit("switch", [input], arms, { cases: arms.slice(1).map((_, index) => BigInt(index)) });
    for (const [index, arm] of arms.slice(0, -1).entries()) {
      f.enter(arm);
      f.store(f.output(), input);
      f.jump(arms[index + 1]);
    }
    expect(structure(moduleOf([f.finish()])).all("store")).toHaveLength(11_999);
  }, 60_000);

  test("a variable that is set on one path only needs no block result", () => {
    const { f, input } = kernelWithInput();
    const [variable, set, after] = [f.local(4), f.block(), f.block()];
    f.exit("fork", [f.emit("ne", "i1", [input, f.constant(0)])], [set, after]);
    f.enter(set);
    f.store(variable, input);
    f.log(input);
    f.jump(after);
    f.enter(after);
    f.log(f.load(variable));
    expect(structure(moduleOf([f.finish()])).all("block")).toMatchObject([{ results: [] }]);
  });
});

describe("locals", () => {
  test.each([4, 8] as const)("a %i-byte pointer passes whole through copies of a struct", (pointerBytes) => {
    const f = new FunctionBuilder("main");
    const [first, second] = [f.local(16), f.local(16)];
    f.copy(first, f.emit("arguments", "ptr"), 16, 8);
    f.copy(second, first, 16, 8);
    f.store(f.load(f.offset(second, 8), "ptr", pointerBytes), f.load(second, "f32"));
    const { kernel } = structure(moduleOf([f.finish()], pointerBytes));
    expect(kernel.body).toMatchObject([
      { op: "argument", offset: 8, bytes: pointerBytes },
      { op: "argument", offset: 0, bytes: 4 },
      { op: "store" },
      { op: "return" },
    ]);
  });

  test("a variable that a copied closure captures by reference becomes a value", () => {
    const { f, input } = kernelWithInput();
    const [variable, closure, copy] = [f.local(4), f.local(8), f.local(8)];
    f.store(closure, variable, 8);
    f.copy(copy, closure, 8, 8);
    f.store(f.load(copy, "ptr", 8), input);
    f.log(f.load(variable));
    const { module, kernel } = structure(moduleOf([f.finish()]));
    expect(kernel.locals).toEqual([]);
    expect(interpret(module, 7).log).toEqual([7n]);
  });

  test.each([-4, 16])("an access at offset %i of 16 bytes stays for the sanitizer", (offset) => {
    const { f, input } = kernelWithInput();
    f.store(
      f.emit("ptradd", "ptr", [f.local(16), f.constant(BigInt.asUintN(64, BigInt(offset)), "i64")]),
      input,
    );
    const { kernel, all } = structure(moduleOf([f.finish()]));
    expect([kernel.locals.length, all("store").length]).toEqual([1, 1]);
  });
});

describe("calls", () => {
  function callTwice(callee: FunctionBuilder, attributes = {}) {
    const { f, input } = kernelWithInput();
    const args = callee.params.map((param) => (callee.types[param] === "ptr" ? f.output() : input));
    for (const line of [3, 4]) {
      f.at = line;
      f.emit("call", null, args, { callee: 2 });
    }
    return moduleOf([f.finish(), new FunctionBuilder("unused").finish(), callee.finish(attributes)]);
  }

  function large(paramType: "i32" | "ptr") {
    const f = new FunctionBuilder("large", [paramType]);
    for (let index = 0; index < 200; index++) f.store(f.output(), f.constant(index));
    return f;
  }

  const names = (flow: FlowModule) => structure(flow).module.functions.map(({ name }) => name);

  test("a large or noinline function stays a call unless it takes a pointer", () => {
    expect(names(callTwice(large("i32")))).toEqual(["main", "large"]);
    expect(names(callTwice(new FunctionBuilder("small"), { noInline: true }))).toEqual(["main", "small"]);
    expect(names(callTwice(large("ptr"), { noInline: true }))).toEqual(["main"]);
  });

  test("a barrier is always inlined, and takes the line of each call", () => {
    const callee = large("i32");
    callee.emit("barrier", null);
    expect(structure(callTwice(callee, { noInline: true })).all("barrier")).toMatchObject([
      { at: 3 },
      { at: 4 },
    ]);
  });

  test("a barrier in recursion is refused with its line", () => {
    const callee = new FunctionBuilder("descend");
    callee.at = 7;
    callee.emit("barrier", null);
    callee.emit("call", null, [], { callee: 2 });
    const run = () => structureModule(callTwice(callee));
    expect(run).toThrow(UnsupportedError);
    expect(run).toThrow(expect.objectContaining({ where: { file: "main.hip", line: 7, column: 1 } }));
  });

  test("copies of a function share its large arrays", () => {
    const callee = new FunctionBuilder("scratch", ["i32"]);
    const index = callee.emit("zext", "i64", callee.params);
    for (const size of [16, 4096]) callee.load(callee.emit("ptradd", "ptr", [callee.local(size), index]));
    expect(structure(callTwice(callee)).kernel.locals.map(({ size }) => size)).toEqual([16, 4096, 16]);
  });

  test("a kernel that must inline too much is refused", () => {
    const [f, callee] = [new FunctionBuilder("main"), new FunctionBuilder("wait")];
    for (let count = 0; count < 1000; count++) {
      f.emit("call", null, [], { callee: 1 });
      callee.emit("barrier", null);
    }
    expect(() => structureModule(moduleOf([f.finish(), callee.finish()]))).toThrow("main has over 500000");
  });

  test("recursion stays a call", () => {
    const f = new FunctionBuilder("countDown", ["i32"]);
    const [again, done] = [f.block(), f.block()];
    f.exit("fork", [f.emit("eq", "i1", [f.params[0], f.constant(0)])], [done, again]);
    f.enter(again);
    f.emit("call", null, [f.emit("sub", "i32", [f.params[0], f.constant(1)])], { callee: 2 });
    f.log(f.params[0]);
    expect(interpret(structure(callTwice(f)).module, 2).log).toEqual([1n, 2n, 1n, 2n]);
  });

  test("calls that double at each level do not grow without bound", () => {
    const levels = Array.from({ length: 20 }, (_, level) => {
      const f = new FunctionBuilder(`level${level}`, level === 0 ? [] : ["ptr"]);
      const pointer = f.params[0] ?? f.output();
      f.load(pointer);
      for (let call = 0; call < 2 && level < 19; call++)
        f.emit("call", null, [pointer], { callee: level + 1 });
      return f.finish();
    });
    expect(structure(moduleOf(levels)).all("load").length).toBeLessThan(100_000);
  }, 60_000);
});
