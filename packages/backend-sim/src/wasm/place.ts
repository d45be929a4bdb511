import type { Value } from "./assembler/nodes.ts";
import type { ExactOffsets } from "./bounds.ts";
import type { Gang } from "./gang.ts";
import { times } from "./lanes.ts";

/**
 * Lane `n` is at `base + offset`, plus `n * stride` or plus lane `n` of `steps`. Idle lanes can be read.
 * Addresses are computed modulo 2^32, which is right for every access that passes its check.
 */
export type Place = { readonly base: Value; readonly offset: number; readonly exclusive: boolean } & (
  | { readonly stride: number; readonly steps?: undefined; readonly slow?: undefined }
  | {
      readonly steps: readonly Value[];
      readonly stride?: undefined;
      /** Set if the steps are the multiples of this scalar. */
      readonly pitch?: Value;
      /** Getting here was slow anyway, so a loop over the lanes is good enough, and much less code. */
      readonly slow?: boolean;
    }
);

/** A place, with the test that has to come before its use. */
export interface Candidate {
  readonly place: Place;
  /** False only if every active lane is within the extent. */
  readonly suspect: Value;
  readonly exactOffsets: ExactOffsets;
}

/** Spill areas that are free once an access has been checked. */
export const AREAS = { addresses: 0, values: 1, results: 3 } as const;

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
  const { pitch } = place;
  if (pitch !== undefined) {
    return [
      times(lane, () => pitch).reduce((address, step) => fn.op("i32.add", address, step), place.base),
      place.offset,
    ];
  }
  const addresses = place.steps[lane >> 2];
  const absolute =
    place.base.constant === 0n ? addresses : fn.op("i32x4.add", addresses, fn.op("i32x4.splat", place.base));
  return [fn.opOnLane("i32x4.extract_lane", lane & 3, absolute), place.offset];
}
