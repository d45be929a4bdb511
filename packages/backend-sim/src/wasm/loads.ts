/** Loads, once `placement.ts` has said where. */
import type { ValueType } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Member, MemoryInstruction } from "./bounds.ts";
import { firstLane } from "./faults.ts";
import type { Gang } from "./gang.ts";
import { laneBytes, lowHalves, scalarAccess, times, transpose } from "./lanes.ts";
import { AREAS, addressReader, laneAddress, type Place } from "./place.ts";
import { withPlace } from "./placement.ts";

export function emitLoads(gang: Gang, members: readonly Member[]): void {
  const read = (place: Place): (readonly Value[])[] => {
    const records =
      members.length > 1 &&
      Math.abs(place.stride ?? Infinity) > 8 &&
      gang.varies(members[0].instruction.results[0]);
    if (!records)
      return members.map(({ instruction, delta }) =>
        load(gang, instruction, { ...place, offset: place.offset + delta }),
      );
    const fields = times(gang.lanes / 4, (vector) =>
      transpose(
        gang.fn,
        times(4, (lane) => gang.fn.access("v128.load", ...laneAddress(gang, place, 4 * vector + lane))),
      ),
    );
    return members.map(({ delta }) => fields.map((vectors) => vectors[delta / 4]));
  };
  gang.defineByCases(
    members.map(({ instruction }) => instruction.results[0]),
    (give) => withPlace(gang, members, (place) => give(read(place))),
  );
}

function load(gang: Gang, { results: [result], access }: MemoryInstruction, place: Place): readonly Value[] {
  const { fn } = gang;
  const type = gang.typeOf(result);
  const { bytes } = access;
  if (place.slow && gang.varies(result)) {
    const addressAt = addressReader(gang, place);
    return gang.mapLanes(AREAS.results, type, (lane) =>
      fn.access(scalarAccess("load", type, bytes), addressAt(lane), place.offset),
    );
  }
  if (place.stride !== 0 && gang.varies(result)) {
    return place.stride === bytes ? loadRun(gang, place, type, bytes) : gather(gang, place, type, bytes);
  }
  const address = place.steps ? addressReader(gang, place)(firstLane(gang)) : place.base;
  const scalar = fn.access(scalarAccess("load", type, bytes), address, place.offset);
  if (gang.varies(result)) return gang.spread(type, scalar);
  // Only the form that is used will be loaded. A value that others may be writing has to be read just once.
  const twice = type.startsWith("f") && !access.atomic && !access.volatile;
  return twice ? [scalar, fn.access(`v128.load${8 * bytes}_splat`, address, place.offset)] : [scalar];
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
