/** Atomic updates, lane by lane in order. One worker runs a block, so its own memory needs no lock. */
import type { AtomicOperation, ValueType } from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
import type { Value } from "./assembler/nodes.ts";
import type { MemoryInstruction } from "./bounds.ts";
import { emitFault } from "./faults.ts";
import type { Gang } from "./gang.ts";
import { combine, pick, scalarType } from "./lanes.ts";
import { AREAS, addressReader, laneAddress, type Place } from "./place.ts";
import { withPlace } from "./placement.ts";
import { scalarArithmetic } from "./scalar.ts";

type Atomic = MemoryInstruction & { readonly op: "atomic" };

const NATIVE: Partial<Record<AtomicOperation, string>> = {
  add: "add",
  sub: "sub",
  and: "and",
  or: "or",
  xor: "xor",
  exchange: "xchg",
  compareExchange: "cmpxchg",
};

export function emitAtomic(gang: Gang, atomic: Atomic): void {
  const [result] = atomic.results;
  const members = [{ instruction: atomic, delta: 0 }];
  if (!gang.facts.used.has(result)) withPlace(gang, members, (place) => update(gang, atomic, place, false));
  else
    gang.defineByCases([result], (give) =>
      withPlace(gang, members, (place) => give([update(gang, atomic, place, true)])),
    );
}

function update(gang: Gang, atomic: Atomic, place: Place, wanted: boolean): Value[] {
  const { fn } = gang;
  const { operation } = atomic;
  const operands = atomic.args.slice(1, -1);
  const type = gang.typeOf(operands[0]);
  const scalar = scalarType(type);
  const plainly = (address: Value, offset: number, values: readonly Value[]): Value => {
    const old = fn.access(`${scalar}.load`, address, offset);
    fn.access(`${scalar}.store`, address, offset, [apply(fn, operation, type, old, values)]);
    return old;
  };
  const eachLane = (step: (lane: Value, values: Value[]) => Value): Value[] => {
    const readers = operands.map((operand, index) => gang.laneReader(AREAS.values + index, operand));
    const run = (lane: Value): Value =>
      step(
        lane,
        readers.map((read) => read(lane)),
      );
    if (wanted) return gang.mapLanes(AREAS.results, type, run);
    gang.forEachLane(run);
    return [];
  };
  const one = (address: Value, values: readonly Value[], lane?: Value): Value => {
    if (place.exclusive) return plainly(address, place.offset, values);
    const aligned = checkAlignment(gang, atomic, fn.op("i32.add", address, place.offset), lane);
    return atomically(fn, operation, type, aligned, values);
  };

  if (place.stride === 0 && !wanted && operation === "add" && type === "i32") {
    one(place.base, [sumOfLanes(gang, gang.vectors(operands[0]))]);
    return [];
  }
  if (place.stride === 0 && !place.exclusive && gang.program.plan.threads > 1) {
    // The whole gang's turn at one address is a single exchange.
    let olds: Value[] = [];
    const address = checkAlignment(gang, atomic, fn.op("i32.add", place.base, place.offset));
    exchangeLoop(fn, type, address, (initial) => {
      const current = fn.variable(initial);
      eachLane((_, values) => {
        const old = fn.get(current);
        fn.set(current, apply(fn, operation, type, old, values));
        return old;
      });
      return fn.get(current);
    });
    if (wanted) olds = gang.unspill(AREAS.results, type);
    return olds;
  }
  const inLoop = (): Value[] => {
    const addressAt = addressReader(gang, place);
    return eachLane((lane, values) => one(addressAt(lane), values, lane));
  };
  if (wanted || !place.exclusive) return inLoop();
  gang.splitOnKnownLanes((lanes) => {
    for (const lane of lanes) {
      const values = operands.map((operand) => gang.laneOf(operand, lane));
      plainly(...laneAddress(gang, place, lane), values);
    }
  }, inLoop);
  return [];
}

function sumOfLanes(gang: Gang, vectors: readonly Value[]): Value {
  const { fn } = gang;
  const four = combine(fn, "i32x4.add", gang.zeroIdleLanes(vectors));
  const two = fn.op("i32x4.add", four, pick(fn, [2, 3, 0, 1], four));
  return fn.opOnLane("i32x4.extract_lane", 0, fn.op("i32x4.add", two, pick(fn, [1, 0, 3, 2], two)));
}

function checkAlignment(gang: Gang, { access: { bytes }, at }: Atomic, address: Value, lane?: Value): Value {
  const { fn } = gang;
  fn.rarely(fn.op("i32.and", address, bytes - 1), () => {
    const pointer = fn.op("i64.extend_i32_u", address);
    emitFault(gang, { kind: "misaligned", at, lane, address: pointer, bytes, origin: pointer });
  });
  return address;
}

function atomically(
  fn: WasmFunction,
  operation: AtomicOperation,
  type: ValueType,
  address: Value,
  values: readonly Value[],
): Value {
  const native = NATIVE[operation];
  if (native !== undefined && type.startsWith("i"))
    return fn.access(`${type}.atomic.rmw.${native}`, address, 0, values);
  return exchangeLoop(fn, type, address, (old) => apply(fn, operation, type, old, values));
}

/** Replaces the value at the address with `next` of it, trying again if another worker came between. */
function exchangeLoop(fn: WasmFunction, type: ValueType, address: Value, next: (old: Value) => Value): Value {
  const integer = integerFor(type);
  const seen = fn.variable(fn.access(`${integer}.atomic.load`, address));
  fn.cold(() =>
    fn.loop((again) => {
      const old = fn.get(seen);
      const updated = bitcast(fn, next(bitcast(fn, old, integer, type)), type, integer);
      // Leaving the cache line alone is much cheaper, and most rounds of a maximum or a spin lock can.
      fn.if(fn.op(`${integer}.ne`, old, updated), () => {
        const found = fn.access(`${integer}.atomic.rmw.cmpxchg`, address, 0, [old, updated]);
        fn.set(seen, found);
        fn.jump(again, fn.op(`${integer}.ne`, found, old));
      });
    }),
  );
  return bitcast(fn, fn.get(seen), integer, type);
}

function integerFor(type: ValueType): "i32" | "i64" {
  return scalarType(type).endsWith("64") ? "i64" : "i32";
}

function bitcast(fn: WasmFunction, value: Value, from: ValueType, to: ValueType): Value {
  return scalarArithmetic(fn, "bitcast", [value], from, to);
}

function apply(
  fn: WasmFunction,
  operation: AtomicOperation,
  type: ValueType,
  old: Value,
  [operand, replacement]: readonly Value[],
): Value {
  switch (operation) {
    case "exchange":
      return operand;
    case "compareExchange": {
      const integer = integerFor(type);
      const same = fn.op(
        `${integer}.eq`,
        bitcast(fn, old, type, integer),
        bitcast(fn, operand, type, integer),
      );
      return fn.select(same, replacement, old);
    }
    case "incrementWrap":
      return fn.select(fn.op(`${type}.ge_u`, old, operand), fn.zero(old.type), fn.op(`${type}.add`, old, 1));
    case "decrementWrap": {
      const less = fn.op(`${type}.sub`, old, 1);
      return fn.select(fn.op(`${type}.ge_u`, less, operand), operand, less);
    }
    default:
      return scalarArithmetic(fn, operation, [old, operand], type, type);
  }
}
