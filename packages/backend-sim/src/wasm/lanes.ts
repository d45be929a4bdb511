/** Moving lanes between vectors, widths and bit masks. */
import type { ValueType } from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
import type { Value } from "./assembler/nodes.ts";
import type { WasmType } from "./assembler/opcodes.ts";

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

export function scalarType(type: ValueType): WasmType {
  return type === "i1" ? "i32" : type === "ptr" ? "i64" : type;
}

export function laneShape(type: ValueType): string {
  const scalar = scalarType(type);
  return `${scalar}x${scalar.endsWith("64") ? 2 : 4}`;
}

/** Combines neighbours, then their results, so that the steps do not wait for each other. */
export function combine(fn: WasmFunction, name: string, values: readonly Value[]): Value {
  if (values.length === 1) return values[0];
  const half = values.length >> 1;
  return fn.op(name, combine(fn, name, values.slice(0, half)), combine(fn, name, values.slice(half)));
}

export function mapPairs(vectors: readonly Value[], join: (low: Value, high: Value) => Value): Value[] {
  return times(Math.ceil(vectors.length / 2), (pair) =>
    join(vectors[2 * pair], vectors[2 * pair + 1] ?? vectors[2 * pair]),
  );
}

/** The constant vectors for `lane * stride`. */
export function ramp(fn: WasmFunction, lanes: number, bytes: number, stride: number): Value[] {
  const perVector = 16 / bytes;
  return times(lanes / perVector, (vector) =>
    fn.vector(
      bytes,
      times(perVector, (lane) => (vector * perVector + lane) * stride),
    ),
  );
}

/** Picks 32-bit lanes: 0 to 3 from `a`, 4 to 7 from `b`. */
export function pick(fn: WasmFunction, lanes: readonly number[], a: Value, b: Value = a): Value {
  const byteIndices = lanes.map((lane) => 0x03020100 + 0x04040404 * lane);
  return fn.opWithLanes("i8x16.shuffle", 4, byteIndices, a, b);
}

export function lowHalves(fn: WasmFunction, vectors: readonly Value[]): Value[] {
  return mapPairs(vectors, (a, b) => pick(fn, [0, 2, 4, 6], a, b));
}

export function highHalves(fn: WasmFunction, vectors: readonly Value[]): Value[] {
  return mapPairs(vectors, (a, b) => pick(fn, [1, 3, 5, 7], a, b));
}

export function extendLanes(fn: WasmFunction, vectors: readonly Value[], signed: boolean): Value[] {
  const sign = signed ? "s" : "u";
  return vectors.flatMap((vector) =>
    ["low", "high"].map((half) => fn.op(`i64x2.extend_${half}_i32x4_${sign}`, vector)),
  );
}

/** Applies an instruction that turns the two low 32-bit lanes into 64-bit ones. */
export function widenWith(fn: WasmFunction, name: string, vectors: readonly Value[]): Value[] {
  return vectors.flatMap((vector) => [fn.op(name, vector), fn.op(name, pick(fn, [2, 3, 2, 3], vector))]);
}

/** Applies an instruction that turns two 64-bit lanes into the low 32-bit ones. */
export function narrowWith(fn: WasmFunction, name: string, vectors: readonly Value[]): Value[] {
  return mapPairs(vectors, (a, b) => pick(fn, [0, 1, 4, 5], fn.op(name, a), fn.op(name, b)));
}

/** From 32-bit lanes of all ones or all zeros to an `i64` with a bit for each. */
export function maskToBits(fn: WasmFunction, masks: readonly Value[]): Value {
  const widen = (bits: Value): Value => fn.op("i64.extend_i32_u", bits);
  if (masks.length === 1) return widen(fn.op("i32x4.bitmask", masks[0]));
  const words = mapPairs(masks, (a, b) => fn.op("i16x8.narrow_i32x4_s", a, b));
  if (words.length === 1) return widen(fn.op("i16x8.bitmask", words[0]));
  const groups = mapPairs(words, (a, b) =>
    widen(fn.op("i8x16.bitmask", fn.op("i8x16.narrow_i16x8_s", a, b))),
  );
  return combine(
    fn,
    "i64.or",
    groups.map((bits, group) => fn.op("i64.shl", bits, 16 * group)),
  );
}

export function bitsToMask(fn: WasmFunction, bits: Value, lanes: number, bytes: number): Value[] {
  const perVector = 16 / bytes;
  return times(lanes / perVector, (vector) => {
    const first = vector * perVector;
    const { constant } = bits;
    if (constant !== undefined) {
      return fn.vector(
        bytes,
        times(perVector, (lane) => -((constant >> BigInt(first + lane)) & 1n)),
      );
    }
    const word = fn.op("i32x4.splat", fn.op("i32.wrap_i64", fn.op("i64.shr_u", bits, first & 32)));
    const own = fn.vector(
      4,
      times(4, (quarter) => 2 ** ((first + Math.floor((quarter * 4) / bytes)) % 32)),
    );
    return fn.op("i32x4.eq", fn.op("v128.and", word, own), own);
  });
}

/** The size of a lane of the type in a vector. */
export function laneBytes(type: ValueType): 4 | 8 {
  return type === "i64" || type === "f64" || type === "ptr" ? 8 : 4;
}

export function scalarAccess(kind: "load" | "store", type: ValueType, bytes: number): string {
  const part = bytes === laneBytes(type) ? "" : `${8 * bytes}${kind === "load" ? "_u" : ""}`;
  return `${scalarType(type)}.${kind}${part}`;
}

/** Turns four vectors of 32-bit lanes from rows into columns. */
export function transpose(fn: WasmFunction, [a, b, c, d]: readonly Value[]): Value[] {
  return [
    [0, 4, 1, 5],
    [2, 6, 3, 7],
  ].flatMap((half) => {
    const [upper, lower] = [pick(fn, half, a, b), pick(fn, half, c, d)];
    return [pick(fn, [0, 1, 4, 5], upper, lower), pick(fn, [2, 3, 6, 7], upper, lower)];
  });
}
