/** Stores, once `placement.ts` has said where. */
import type { ValueId } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Member, MemoryInstruction } from "./bounds.ts";
import type { Gang } from "./gang.ts";
import { bitsToMask, laneBytes, lowHalves, mapPairs, pick, scalarAccess, times, transpose } from "./lanes.ts";
import { NOWHERE } from "./layout.ts";
import { AREAS, addressReader, laneAddress, type Place } from "./place.ts";
import { withPlace } from "./placement.ts";

export function emitStores(gang: Gang, members: readonly Member[]): void {
  const fields = members.toSorted((a, b) => a.delta - b.delta);
  const adjoin = fields.length > 1 && fields.every(({ delta }, index) => delta === 4 * index);
  withPlace(gang, members, (place) => {
    if (adjoin && Math.abs(place.stride ?? Infinity) >= 4 * fields.length) {
      const values = fields.map(({ instruction }) => instruction.args[1]);
      storeRecords(gang, ...activeOrHarmless(gang, place), values);
      return;
    }
    for (const { instruction, delta } of members)
      store(gang, instruction, { ...place, offset: place.offset + delta });
  });
  if (members[0].instruction.access.atomic?.order === "acquireRelease") gang.fn.perform("atomic.fence", [0]);
}

function store(gang: Gang, { args: [, value], access: { bytes } }: MemoryInstruction, place: Place): void {
  const { fn, mask } = gang;
  const type = gang.typeOf(value);
  const name = scalarAccess("store", type, bytes);
  const inLoop = (): void => {
    const [addressAt, valueAt] = [addressReader(gang, place), gang.laneReader(AREAS.values, value)];
    gang.forEachLane((lane) => fn.access(name, addressAt(lane), place.offset, [valueAt(lane)]));
  };
  if (place.slow) inLoop();
  else if (place.stride === 0) {
    const last = (): Value => fn.op("i32.wrap_i64", fn.op("i64.sub", 63, fn.op("i64.clz", mask.bits)));
    const known = gang.knownLanes()?.at(-1);
    const scalar =
      known === undefined ? gang.laneReader(AREAS.values, value)(last()) : gang.laneOf(value, known);
    fn.access(name, place.base, place.offset, [scalar]);
  } else if (place.stride !== bytes) {
    storeLanes(gang, ...activeOrHarmless(gang, place), value, bytes);
  } else if (place.exclusive && bytes === laneBytes(type) && gang.knownLanes() === undefined) {
    const before = times(gang.vectorCount(type), (index) =>
      fn.access("v128.load", place.base, place.offset + 16 * index),
    );
    storeVectors(gang, place, gang.blend(type, gang.vectors(value), before));
  } else {
    gang.splitOnKnownLanes(
      (lanes) =>
        lanes.length === gang.lanes
          ? storeRun(gang, place, value, bytes)
          : storeLanes(gang, place, lanes, value, bytes),
      inLoop,
    );
  }
}

/** The lanes to store. If the active ones are not known, that is all, with the idle sent where nothing is. */
function activeOrHarmless(gang: Gang, place: Place): [Place, readonly number[]] {
  const { fn, lanes } = gang;
  const known = gang.knownLanes();
  if (known !== undefined) return [place, known];
  const bases = gang.spread("i32", fn.op("i32.add", place.base, place.offset), place.stride);
  const [nowhere] = gang.spread("i32", fn.op("i32.add", gang.context.scratch, NOWHERE));
  const steps = bitsToMask(fn, gang.mask.bits, lanes, 4).map((mask, index) => {
    const own = place.steps ? fn.op("i32x4.add", bases[index], place.steps[index]) : bases[index];
    return fn.op("v128.bitselect", own, nowhere, mask);
  });
  return [{ base: fn.integer("i32", 0), offset: 0, steps, exclusive: false }, times(lanes, (lane) => lane)];
}

function storeVectors({ fn }: Gang, { base, offset }: Place, vectors: readonly Value[]): void {
  for (const [index, lanes] of vectors.entries()) fn.access("v128.store", base, offset + 16 * index, [lanes]);
}

function storeRun(gang: Gang, place: Place, value: ValueId, bytes: number): void {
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
  if (total < 16) fn.access(`v128.store${8 * total}_lane`, place.base, place.offset, vectors, 0);
  else storeVectors(gang, place, vectors);
}

function storeLanes(gang: Gang, place: Place, lanes: readonly number[], value: ValueId, bytes: number): void {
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

/** Stores two to four words side by side for each lane. */
function storeRecords(gang: Gang, place: Place, lanes: readonly number[], fields: readonly ValueId[]): void {
  const { fn } = gang;
  const columns = times(4, (field) => gang.vectors(fields[Math.min(field, fields.length - 1)]));
  for (const lane of lanes) {
    const vectors = columns.map((column) => column[lane >> 2]);
    const [address, offset] = laneAddress(gang, place, lane);
    if (fields.length === 4) {
      fn.access("v128.store", address, offset, [transpose(fn, vectors)[lane & 3]]);
      continue;
    }
    const pairs = pick(fn, lane & 2 ? [2, 6, 3, 7] : [0, 4, 1, 5], vectors[0], vectors[1]);
    if (place.stride === 8 && lanes.length === gang.lanes) {
      if (lane % 2 === 0) fn.access("v128.store", address, offset, [pairs]);
    } else fn.access("v128.store64_lane", address, offset, [pairs], lane & 1);
    if (fields.length === 3) fn.access("v128.store32_lane", address, offset + 8, [vectors[2]], lane & 3);
  }
}
