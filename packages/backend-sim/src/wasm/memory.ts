/** Loads and stores, once `placement.ts` has said where. */

import type { ValueId, ValueType } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { MemoryInstruction } from "./bounds.ts";
import { firstLane } from "./faults.ts";
import type { Gang } from "./gang.ts";
import { laneBytes, lowHalves, mapPairs, scalarType, times } from "./lanes.ts";
import type { Place } from "./place.ts";
import { withPlace } from "./placement.ts";

/** Spill areas that are free once an access has been checked. */
export const AREAS = { addresses: 0, values: 1, results: 3 } as const;

export function scalarAccess(kind: "load" | "store", type: ValueType, bytes: number): string {
  const part = bytes === laneBytes(type) ? "" : `${8 * bytes}${kind === "load" ? "_u" : ""}`;
  return `${scalarType(type)}.${kind}${part}`;
}

export function emitLoad(gang: Gang, load: MemoryInstruction): void {
  const { fn } = gang;
  const [result] = load.results;
  const type = gang.typeOf(result);
  const { bytes } = load.access;
  // Only the form that is used will be loaded. A value that others may be writing has to be read just once.
  const splats = !gang.varies(result) && type.startsWith("f") && !load.access.atomic && !load.access.volatile;
  const read = (place: Place): readonly Value[] => {
    if (place.stride !== 0 && gang.varies(result)) {
      return place.stride === bytes ? loadRun(gang, place, type, bytes) : gather(gang, place, type, bytes);
    }
    const address = place.steps ? firstActiveAddress(gang, place) : place.base;
    const scalar = fn.access(scalarAccess("load", type, bytes), address, place.offset);
    if (gang.varies(result)) return gang.spread(type, scalar);
    return splats ? [scalar, fn.access(`v128.load${8 * bytes}_splat`, address, place.offset)] : [scalar];
  };
  gang.defineByCases(result, (give) => withPlace(gang, load, (place) => give(read(place))), splats);
}

export function emitStore(gang: Gang, store: MemoryInstruction): void {
  const { fn, mask } = gang;
  const value = store.args[1];
  const { bytes, atomic } = store.access;
  const name = scalarAccess("store", gang.typeOf(value), bytes);
  withPlace(gang, store, (place) => {
    if (place.stride === 0) {
      const last = (): Value => fn.op("i32.wrap_i64", fn.op("i64.sub", 63, fn.op("i64.clz", mask.bits)));
      const known = gang.knownLanes()?.at(-1);
      const scalar =
        known === undefined ? gang.laneReader(AREAS.values, value)(last()) : gang.laneOf(value, known);
      fn.access(name, place.base, place.offset, [scalar]);
      return;
    }
    const known = (lanes: readonly number[]): void => {
      if (place.stride === bytes && lanes.length === gang.lanes) storeRun(gang, place, value, bytes);
      else storeLanes(gang, place, value, bytes, lanes);
    };
    gang.splitOnKnownLanes(known, () => {
      const [addressAt, valueAt] = [addressReader(gang, place), gang.laneReader(AREAS.values, value)];
      gang.forEachLane((lane) => fn.access(name, addressAt(lane), place.offset, [valueAt(lane)]));
    });
  });
  if (atomic !== undefined && atomic.order === "acquireRelease") fn.perform("atomic.fence", [0]);
}

/** Like `laneAddress`, for a lane that is chosen at run time. Add the place's offset. */
export function addressReader(gang: Gang, place: Place): (lane: Value) => Value {
  if (place.steps === undefined) return (lane) => gang.stepped(place.base, place.stride, lane);
  const stepAt = gang.spill(AREAS.addresses, "i32", place.steps);
  return (lane) => gang.fn.op("i32.add", place.base, stepAt(lane));
}

/** The address and the instruction's offset for one lane. */
export function laneAddress({ fn }: Gang, place: Place, lane: number): [Value, number] {
  if (place.steps === undefined) {
    const step = lane * place.stride;
    return step >= 0 ? [place.base, place.offset + step] : [fn.op("i32.add", place.base, step), place.offset];
  }
  const addresses = place.steps[lane >> 2];
  const absolute =
    place.base.constant === 0n ? addresses : fn.op("i32x4.add", addresses, fn.op("i32x4.splat", place.base));
  return [fn.opWith("i32x4.extract_lane", [lane & 3], absolute), place.offset];
}

function firstActiveAddress(gang: Gang, place: Place): Value {
  return addressReader(gang, place)(firstLane(gang));
}

function loadRun(gang: Gang, { base, offset }: Place, type: ValueType, bytes: number): Value[] {
  const { fn } = gang;
  const count = gang.vectorCount(type);
  if (bytes === 1) {
    const pairs = times(Math.ceil(count / 2), (index) =>
      fn.access("v128.load8x8_u", base, offset + 8 * index),
    );
    return times(count, (index) =>
      fn.op(`i32x4.extend_${index & 1 ? "high" : "low"}_i16x8_u`, pairs[index >> 1]),
    );
  }
  const step = (16 * bytes) / laneBytes(type);
  const name = step === 16 ? "v128.load" : bytes === 2 ? "v128.load16x4_u" : "v128.load32x2_u";
  return times(count, (index) => fn.access(name, base, offset + step * index));
}

function gather(gang: Gang, place: Place, type: ValueType, bytes: number): Value[] {
  const { fn } = gang;
  const perVector = 16 / laneBytes(type);
  const spacing = laneBytes(type) / bytes;
  if (place.stride !== undefined && Math.abs(place.stride) * (perVector - 1) + bytes <= 16) {
    return loadNearby(gang, place, type, bytes);
  }
  if (place.stride === 8 && bytes === 4 && spacing === 1)
    return lowHalves(fn, loadRun(gang, place, "i64", 8));
  return times(gang.vectorCount(type), (vector) => {
    let lanes = fn.zero("v128");
    for (let lane = 0; lane < perVector; lane++) {
      const [address, offset] = laneAddress(gang, place, vector * perVector + lane);
      lanes =
        lane === 0 && bytes >= 4
          ? fn.access(`v128.load${8 * bytes}_zero`, address, offset)
          : fn.access(`v128.load${8 * bytes}_lane`, address, offset, [lanes], lane * spacing);
    }
    return lanes;
  });
}

/** For lanes so close together that one load covers those of a vector, as the channels of pixels are. */
function loadNearby(gang: Gang, place: Place & { stride: number }, type: ValueType, bytes: number): Value[] {
  const { fn } = gang;
  const size = laneBytes(type);
  const perVector = 16 / size;
  const lowest = place.stride < 0 ? perVector - 1 : 0;
  const sourceOf = (byte: number): number =>
    byte % size < bytes ? (Math.floor(byte / size) - lowest) * place.stride + (byte % size) : 0x80;
  const sources = fn.vector(1, times(16, sourceOf));
  return times(gang.vectorCount(type), (vector) => {
    const covering = fn.access("v128.load", ...laneAddress(gang, place, vector * perVector + lowest));
    return fn.op("i8x16.swizzle", covering, sources);
  });
}

function storeRun(gang: Gang, { base, offset }: Place, value: ValueId, bytes: number): void {
  const { fn } = gang;
  let vectors = gang.vectors(value);
  if (bytes === 4 && laneBytes(gang.typeOf(value)) === 8) vectors = lowHalves(fn, vectors);
  if (bytes < 4) {
    const [low, high] = gang.facts.ranges[value] ?? [-1, 0];
    const most = 256 ** bytes - 1;
    if (low < 0 || high > most)
      vectors = vectors.map((lanes) => fn.op("v128.and", lanes, fn.vector(4, [most])));
    vectors = mapPairs(vectors, (a, b) => fn.op("i16x8.narrow_i32x4_u", a, b));
    if (bytes === 1) vectors = mapPairs(vectors, (a, b) => fn.op("i8x16.narrow_i16x8_u", a, b));
  }
  const total = gang.lanes * bytes;
  if (total < 16) fn.access(`v128.store${8 * total}_lane`, base, offset, vectors, 0);
  else
    for (const [index, lanes] of vectors.entries())
      fn.access("v128.store", base, offset + 16 * index, [lanes]);
}

function storeLanes(gang: Gang, place: Place, value: ValueId, bytes: number, lanes: readonly number[]): void {
  const size = laneBytes(gang.typeOf(value));
  const perVector = 16 / size;
  gang.vectors(value).forEach((vector, index) => {
    const own = lanes.filter((lane) => Math.floor(lane / perVector) === index);
    const whole = own.length === perVector && place.stride === size && bytes === size;
    if (whole) gang.fn.access("v128.store", ...laneAddress(gang, place, own[0]), [vector]);
    for (const lane of whole ? [] : own) {
      const name = `v128.store${8 * bytes}_lane`;
      gang.fn.access(name, ...laneAddress(gang, place, lane), [vector], ((lane % perVector) * size) / bytes);
    }
  });
}
