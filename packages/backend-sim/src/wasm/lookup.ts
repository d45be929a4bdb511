/** Wasm helpers that check pointers of unknown origin against the address table. */
import { FAULTS, GRANULE_SHIFT, LAUNCH, PAGE_SHIFT, RANGE } from "../kernel-abi.ts";
import type { Operand, WasmFunction } from "./assembler/function.ts";
import type { Callee, Value } from "./assembler/nodes.ts";
import { NOWHERE, spillArea } from "./layout.ts";
import type { Program } from "./program.ts";

/** `resolveLanes` reads the first two spill areas, and writes the third. */
export const RESOLVE_AREAS = { pointers: 4, origins: 5, addresses: 0 } as const;

/** The range whose entry covers an `i64` address, or 0. The address may lie just outside it. */
function rangeAt(fn: WasmFunction, { plan }: Program, address: Value): Value {
  const low = fn.op("i32.wrap_i64", address);
  const entryAt = (table: Operand, index: Value): Value =>
    fn.access("i32.load", fn.op("i32.add", table, fn.op("i32.shl", index, 2)));
  const page = entryAt(plan.variant.addressTable, fn.op("i32.shr_u", low, PAGE_SHIFT));
  const range = fn.variable(page);
  fn.if(fn.op("i32.and", page, 1), () => {
    const granule = fn.op(
      "i32.and",
      fn.op("i32.shr_u", low, GRANULE_SHIFT),
      2 ** (PAGE_SHIFT - GRANULE_SHIFT) - 1,
    );
    fn.set(range, entryAt(fn.op("i32.sub", page, 1), granule));
  });
  return fn.select(fn.op("i64.lt_u", address, 2 ** 32), fn.get(range), fn.integer("i32", 0));
}

/** Whether `bytes` bytes at an `i64` address lie within `size` bytes at `start`. */
function within(fn: WasmFunction, address: Value, bytes: Operand, start: Value, size: Value): Value {
  const wide = (value: Operand): Value =>
    fn.op("i64.extend_i32_u", typeof value === "object" ? value : fn.integer("i32", value));
  const offset = fn.op("i64.sub", address, wide(start));
  const ends = fn.op("i64.le_u", fn.op("i64.add", offset, wide(bytes)), wide(size));
  return fn.op("i32.and", fn.op("i64.le_u", offset, wide(size)), ends);
}

function sharedSegment(
  fn: WasmFunction,
  { plan: { shared } }: Program,
  launch: Value,
  scratch: Value,
): [Value, Value] {
  const dynamicBytes = fn.access("i32.load", launch, LAUNCH.dynamicSharedBytes);
  return [
    fn.op("i32.add", scratch, shared.start),
    fn.op("i32.add", dynamicBytes, shared.dynamic - shared.start),
  ];
}

function bounds(fn: WasmFunction, range: Value): [Value, Value] {
  return [fn.access("i32.load", range, RANGE.start), fn.access("i32.load", range, RANGE.size)];
}

/** (launch, scratch, origin) gives the start and size of the memory around it that needs no translation. */
export function findExtent(program: Program): Callee {
  const signature = { params: ["i32", "i32", "i64"], results: ["i32", "i32"] } as const;
  return program.module.define("findExtent", signature, (fn) => {
    const [launch, scratch, origin] = fn.params;
    const returnIfInside = (extent: [Value, Value]): void =>
      fn.if(within(fn, origin, 0, ...extent), () => fn.return(...extent));
    returnIfInside(sharedSegment(fn, program, launch, scratch));
    const range = rangeAt(fn, program, origin);
    fn.if(range, (end) => {
      fn.jump(end, fn.access("i32.load", range, RANGE.reservation));
      returnIfInside(bounds(fn, range));
    });
    fn.return(scratch, fn.integer("i32", 0));
  });
}

/** (launch, scratch, thread, lanes, bytes, writes, at) finds each active lane's bytes, or faults. */
export function resolveLanes(program: Program): Callee {
  const signature = { params: ["i32", "i32", "i32", "i64", "i32", "i32", "i32"], results: [] } as const;
  return program.module.define("resolveLanes", signature, (fn) => {
    const [launch, scratch, thread, active, bytes, writes, at] = fn.params;
    const { plan } = program;
    const nowhere = fn.op("i32x4.splat", fn.op("i32.add", scratch, NOWHERE));
    for (let offset = 0; offset < 4 * plan.lanes; offset += 16) {
      fn.access("v128.store", scratch, spillArea(RESOLVE_AREAS.addresses) + offset, [nowhere]);
    }
    const shared = sharedSegment(fn, program, launch, scratch);
    const remaining = fn.variable(active);
    fn.loop((next) => {
      const lanes = fn.get(remaining);
      const lane = fn.op("i32.wrap_i64", fn.op("i64.ctz", lanes));
      const slot = (size: number): Value => fn.op("i32.add", scratch, fn.op("i32.mul", lane, size));
      const pointer = fn.access("i64.load", slot(8), spillArea(RESOLVE_AREAS.pointers));
      const origin = fn.access("i64.load", slot(8), spillArea(RESOLVE_AREAS.origins));
      const address = fn.variable(fn.op("i32.wrap_i64", pointer));
      const own = fn.op("i32.add", thread, lane);
      fn.block((found) => {
        fn.block((refused) => {
          const decideIfFrom = (extent: [Value, Value]): void =>
            fn.if(within(fn, origin, 0, ...extent), () => {
              fn.jump(found, within(fn, pointer, bytes, ...extent));
              fn.jump(refused);
            });
          const range = rangeAt(fn, program, origin);
          const reservation = fn.variable(fn.integer("i32", 0));
          fn.if(range, (end) => {
            fn.set(reservation, fn.access("i32.load", range, RANGE.reservation));
            fn.jump(end, fn.get(reservation));
            decideIfFrom(bounds(fn, range));
          });
          const stack = fn.op("i32.mul", plan.keepsAllThreads ? own : lane, plan.stackBytes);
          const inScratch = (offset: Operand, size: number): [Value, Value] => [
            fn.op("i32.add", scratch, offset),
            fn.integer("i32", size),
          ];
          // These three can touch, so an origin at the end of one does not settle which it belongs to.
          const allowIfFrom = (extent: [Value, Value]): void =>
            fn.jump(
              found,
              fn.op("i32.and", within(fn, origin, 0, ...extent), within(fn, pointer, bytes, ...extent)),
            );
          allowIfFrom(shared);
          allowIfFrom(inScratch(fn.op("i32.add", stack, plan.stacks), plan.stackBytes));
          fn.if(fn.op("i32.eqz", writes), () =>
            allowIfFrom(inScratch(plan.argumentCopy, plan.argumentBytes)),
          );
          fn.jump(refused, within(fn, origin, 0, scratch, fn.op("i32.add", shared[1], plan.shared.start)));
          fn.jump(refused, fn.op("i64.lt_u", origin, 2 ** PAGE_SHIFT));

          // The origin is virtual memory, or points outside its allocation: the address decides.
          const reached = rangeAt(fn, program, pointer);
          const field = (offset: Operand): Value => fn.access("i32.load", fn.op("i32.add", reached, offset));
          fn.jump(refused, fn.op("i32.eqz", reached));
          fn.jump(refused, fn.op("i32.eqz", within(fn, pointer, bytes, ...bounds(fn, reached))));
          fn.if(fn.get(reservation), () =>
            fn.jump(refused, fn.op("i32.ne", fn.get(reservation), field(RANGE.reservation))),
          );
          fn.jump(found, fn.op("i32.eqz", field(RANGE.reservation)));
          fn.update(address, "i32.add", field(RANGE.displacement));
          const devices = field(
            fn.select(writes, fn.integer("i32", RANGE.writers), fn.integer("i32", RANGE.readers)),
          );
          fn.jump(found, fn.op("i32.and", devices, fn.access("i32.load", launch, LAUNCH.deviceBit)));
        });
        const [read, write] = (["read", "write"] as const).map((kind) =>
          fn.integer("i32", FAULTS.indexOf(kind)),
        );
        fn.call(
          program.module.imports.fault,
          fn.select(writes, write, read),
          at,
          own,
          pointer,
          bytes,
          origin,
        );
        fn.unreachable();
      });
      fn.access("i32.store", slot(4), spillArea(RESOLVE_AREAS.addresses), [fn.get(address)]);
      fn.jump(next, fn.op("i64.ne", fn.update(remaining, "i64.and", fn.op("i64.sub", lanes, 1)), 0));
    });
  });
}
