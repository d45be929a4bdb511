/** Accesses whose lanes are evenly spaced, which one scalar address and one scalar test serve. */
import { OVERREAD_BYTES } from "../kernel-abi.ts";
import type { Value } from "./assembler/nodes.ts";
import type { Bounds, ExactOffsets } from "./bounds.ts";
import { sumByDepth, sumTerms, type Term } from "./offsets.ts";
import type { Candidate, Place } from "./place.ts";
import { scatteredPlace } from "./scattered.ts";
import type { Stepped } from "./speculation.ts";

/** `stride` is the distance between two lanes' offsets. */
export function stridedCandidate(
  bounds: Bounds,
  stepsOf: (term: Term) => Stepped,
  stride: number,
): Candidate {
  const { gang, extent, offset, index } = bounds;
  const { fn } = gang;
  const laneOf = (term: Term, lane: Value): Value =>
    gang.stepped(stepsOf(term).first, stepsOf(term).stride, lane);
  const offsetAt = (lane: Value): Value =>
    sumTerms(gang, fn.op("i64.add", extent.lead, offset.constant), offset.terms, (term) =>
      laneOf(term, lane),
    );

  const known = gang.knownLanes();
  const [first, last] = [known?.[0] ?? 0, known?.at(-1) ?? gang.lanes - 1];
  const lowest = fn.integer("i32", stride < 0 ? last : first);
  const span = Math.abs(stride) * (last - first) + bounds.bytes;
  let suspect: Value;
  if (index === undefined) suspect = fn.op("i64.ge_u", offsetAt(lowest), bounds.limit(span));
  else {
    const { least, count } = bounds.indices(index, span);
    suspect = fn.op("i32.ge_u", fn.op("i32.sub", laneOf(index, lowest), least), count);
  }
  const exactOffsets: ExactOffsets = () => offsetAt;
  return { suspect, exactOffsets, place: stridedPlace(bounds, stepsOf, stride * extent.scale) };
}

function stridedPlace(bounds: Bounds, stepsOf: (term: Term) => Stepped, step: number): Place {
  const { gang, extent, offset } = bounds;
  const { fn } = gang;
  const scaled = (value: Value, scale: bigint): Value =>
    fn.op(
      "i32.mul",
      value.type === "i64" ? fn.op("i32.wrap_i64", value) : value,
      scale * BigInt(extent.scale),
    );
  const parts = [
    scaled(extent.lead, 1n),
    ...offset.terms.map((term) => scaled(stepsOf(term).first, term.scale)),
  ];
  const constant = Number(BigInt.asIntN(32, offset.constant * BigInt(extent.scale)));
  if (!bounds.proven && !gang.mask.full && Math.abs(step) * gang.lanes > OVERREAD_BYTES) {
    const words = gang.spread("i32", fn.op("i32.add", sumByDepth(fn, parts), constant), step);
    return scatteredPlace(bounds, extent.start, gang.zeroIdleLanes(words));
  }
  // Wasm adds an instruction's offset without wrapping, so only a small one is safe to leave to it.
  const folded = constant >= 0 && constant <= OVERREAD_BYTES ? constant : 0;
  const base = fn.op("i32.add", sumByDepth(fn, [extent.start, ...parts]), constant - folded);
  return { base, offset: folded, stride: step + extent.laneStride, exclusive: extent.exclusive };
}
