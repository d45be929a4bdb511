/** Seeded programs in the style of unoptimised IR: any control flow, over variables in memory. */
import type { ValueType } from "../../src/index.ts";
import { FunctionBuilder, moduleOf } from "./build.ts";

const FUNCTIONS = 4;
const OBJECT_BYTES = 96;
const SCALARS: [ValueType, number][] = [
  ["i32", 1],
  ["i32", 2],
  ["i32", 4],
  ["f32", 4],
  ["i64", 8],
  ["f64", 8],
];

export function randomProgram(seed: number) {
  let state = seed * 7919 + 1;
  const below = (limit: number) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 12) % limit;
  };
  const pick = <Item>(items: Item[]) => items[below(items.length)];
  const pointerBytes = seed % 4 === 0 ? 4 : 8;

  function randomFunction(index: number) {
    const f =
      index === 0 ? new FunctionBuilder("main") : new FunctionBuilder(`f${index}`, ["i32", "ptr"], ["i32"]);
    const input = f.params[0] ?? f.load(f.emit("arguments", "ptr"));
    const outside = f.params[1] ?? f.load(f.offset(f.emit("arguments", "ptr"), 8), "ptr", pointerBytes);
    const variables = [f.local(4), f.local(4), f.local(4)];
    const objects = [f.local(OBJECT_BYTES), f.local(OBJECT_BYTES)];
    const holders = [f.local(8), f.local(8)];
    for (const variable of variables) f.store(variable, below(2) ? input : f.constant(below(9)));
    for (const object of objects)
      f.emit("fill", null, [object, input, f.constant(OBJECT_BYTES, "i64")], { align: 8 });
    f.store(holders[0], objects[0], pointerBytes);
    f.copy(holders[1], holders[0], pointerBytes, pick([1, 4, 8]));

    const number = () => f.load(pick(variables));
    const small = (limit: number) => f.emit("urem", "i32", [number(), f.constant(limit)]);
    const object = () =>
      pick([() => pick(objects), () => outside, () => f.load(pick(holders), "ptr", pointerBytes)])();
    const mix = (value = number()) => {
      const scaled = f.emit("mul", "i32", [number(), f.constant(2 * below(50) + 1)]);
      const sum = f.emit("add", "i32", [
        f.emit(pick(["add", "xor", "sub"]), "i32", [scaled, value]),
        f.constant(1),
      ]);
      f.store(pick(variables), sum);
    };
    const logScalar = () => {
      const [type, bytes] = pick(SCALARS);
      const value = f.load(f.offset(object(), bytes * below(3)), type, bytes);
      f.log(type.startsWith("f") ? f.emit("bitcast", bytes === 8 ? "i64" : "i32", [value]) : value);
    };
    const storeScalar = () => {
      const [type, bytes] = pick(SCALARS);
      let value = f.emit("mul", "i32", [number(), f.constant(0x9e3779b1)]);
      if (bytes === 8) value = f.emit("sext", "i64", [value]);
      if (type.startsWith("f")) value = f.emit("bitcast", type, [value]);
      f.store(f.offset(object(), bytes * below(3)), value, bytes);
    };
    const transfer = () => {
      const align = pick([1, 2, 4, 8]);
      const place = () => f.offset(object(), align * below(3));
      const length = below(8) ? f.constant(below(pick([20, 80])), "i64") : f.emit("zext", "i64", [small(80)]);
      const kind = below(3);
      if (kind === 0)
        f.emit("fill", null, [place(), below(2) ? small(256) : f.constant(below(256)), length], { align });
      else if (kind === 1) f.emit("copy", null, [place(), place(), length], { align, mayOverlap: true });
      else f.emit("copy", null, [f.offset(f.output(), 128), place(), length], { align, mayOverlap: false });
    };
    const call = () => {
      const callee = index + 1 + below(FUNCTIONS);
      if (callee < FUNCTIONS) return mix(f.emit("call", "i32", [number(), object()], { callee }));
      if (index > 0 || below(2)) return;
      const address = f.emit("inttoptr", "ptr", [f.emit("zext", "i64", [small(FUNCTIONS)])]);
      mix(f.emit("callIndirect", "i32", [f.offset(address, below(8) ? 1 : 0), number(), object()]));
    };
    const repoint = () => below(4) || f.store(pick(holders), object(), pointerBytes);
    const statements = [
      mix,
      mix,
      mix,
      () => f.log(number()),
      logScalar,
      storeScalar,
      transfer,
      call,
      repoint,
    ];

    const blocks = Array.from({ length: 2 + below(index === 0 ? 24 : 6) }, () => f.block());
    f.jump(blocks[0]);
    for (const [position, block] of blocks.entries()) {
      f.enter(block);
      for (let count = below(4); count > 0; count--) pick(statements)();
      const target = () =>
        below(5) ? blocks[Math.min(blocks.length - 1, position + 1 + below(3))] : pick(blocks);
      const kind = position === blocks.length - 1 ? 0 : below(20);
      if (kind === 0) f.exit("return", index === 0 ? [] : [number()]);
      else if (kind === 1 && index === 0) f.exit("trap", [], [], { reason: "abort" });
      else if (kind < 6) f.jump(target());
      else if (kind < 17)
        f.exit("fork", [f.emit("ult", "i1", [small(7), f.constant(3)])], [target(), target()]);
      else {
        const cases = [7n, 0n, 1n, 2n, 9n, 4n, 5n, 8n].filter(() => below(4));
        f.exit("switch", [small(11)], [...cases.map(target), target()], { cases });
      }
    }
    return f.finish(index === 0 ? {} : { address: index, noInline: below(4) === 0 });
  }

  return moduleOf(
    Array.from({ length: FUNCTIONS }, (_, index) => randomFunction(index)),
    pointerBytes,
  );
}
