/** Accesses whose lanes may be anywhere in one extent. Their offsets are computed and tested as vectors. */
import { exactLog2, type Range } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import { type Bounds, EXACT_OFFSET_AREAS, type ExactOffsets } from "./bounds.ts";
import type { Gang } from "./gang.ts";
import { combine, extendLanes, highHalves, laneShape, lowHalves, ramp } from "./lanes.ts";
import { sumTerms, type Term } from "./offsets.ts";
import type { Candidate, Place } from "./place.ts";
import { asWords } from "./words.ts";

type Vectors = readonly Value[];

interface LaneOffsets {
  /** The low 32 bits. */
  readonly words: Vectors;
  /** All zero only if the words cannot have wrapped around into the extent. */
  readonly excess: Vectors;
  readonly exactOffsets: ExactOffsets;
}

export function scatteredCandidate(bounds: Bounds): Candidate {
  const { gang, extent, offset, index } = bounds;
  const { fn } = gang;
  const fixed = offset.terms.filter(({ value }) => gang.isUniform(value));
  const moving = offset.terms.filter(({ value }) => !gang.isUniform(value));
  const sum = sumTerms(gang, extent.lead, fixed, ({ value }) => gang.scalar(value));
  const common = fn.op("i64.add", sum, offset.constant);
  if (index !== undefined && moving.length === 1) return byIndex(bounds, common, index);

  const fitsWords = ({ extend, scale }: Term): boolean =>
    extend !== undefined && scale > 0n && scale < 2n ** 28n;
  const narrow = bounds.proven || (moving.length <= EXACT_OFFSET_AREAS && moving.every(fitsWords));
  const { words, excess, exactOffsets } = (narrow ? inWords : inFull)(gang, common, moving);
  const active = gang.zeroIdleLanes(words);
  const limit = bounds.limit(bounds.bytes);
  const capped = fn.select(fn.op("i64.lt_u", limit, 2 ** 31), limit, fn.integer("i64", 2 ** 31));
  const beyond = anyAtLeast(gang, active, fn.op("i32.wrap_i64", capped));
  const suspect = fn.op("v128.any_true", combine(fn, "v128.or", [beyond, ...excess]));
  const steps = active.map((lanes) => scaleLanes(gang, "i32", lanes, BigInt(extent.scale)));
  return { suspect, exactOffsets, place: scatteredPlace(bounds, extent.start, steps) };
}

export function scatteredPlace({ gang, extent }: Bounds, base: Value, steps: Vectors): Place {
  const { fn } = gang;
  const own = extent.laneStride === 0 ? undefined : ramp(fn, gang.lanes, 4, extent.laneStride);
  const withOwn = steps.map((lanes, index) => (own ? fn.op("i32x4.add", lanes, own[index]) : lanes));
  return { base, offset: 0, steps: withOwn, exclusive: extent.exclusive };
}

function byIndex(bounds: Bounds, common: Value, index: Term): Candidate {
  const { gang, extent } = bounds;
  const { fn } = gang;
  const { least, count } = bounds.indices(index, bounds.bytes);
  const fromLeast = gang.zeroIdleLanes(
    addUp(gang, "i32", fn.integer("i32", -least), [gang.vectors(index.value)]),
  );
  const first = fn.op("i32.add", fn.op("i32.wrap_i64", common), BigInt(least) * index.scale);
  const steps = fromLeast.map((lanes) => scaleLanes(gang, "i32", lanes, index.scale * BigInt(extent.scale)));
  return {
    suspect: fn.op("v128.any_true", anyAtLeast(gang, fromLeast, count)),
    exactOffsets: readTerms(gang, common, [index]),
    place: scatteredPlace(
      bounds,
      fn.op("i32.add", extent.start, fn.op("i32.mul", first, extent.scale)),
      steps,
    ),
  };
}

function inWords(gang: Gang, common: Value, terms: readonly Term[]): LaneOffsets {
  const { fn } = gang;
  const scaled = terms.map(({ value, scale }) =>
    asWords(gang, value).map((lanes) => scaleLanes(gang, "i32", lanes, scale)),
  );
  const word = fn.op("i32.wrap_i64", common);
  const share = 2 ** 31 / 2 ** Math.ceil(Math.log2(terms.length));
  const fits = (range: Range | undefined, most: number): boolean =>
    range !== undefined && range[0] >= 0 && range[1] < most;
  const excess = terms.flatMap(({ value, scale, range }) => {
    const most = 2 ** Math.floor(Math.log2(share / Math.abs(Number(scale))));
    if (fits(range, most)) return [];
    const bits = combine(fn, "v128.or", gang.zeroIdleLanes(gang.vectors(value)));
    return fn.op("v128.and", bits, fn.vector(4, [-Math.ceil(most)]));
  });
  const wraps = fn.op("i64.ne", common, fn.op("i64.extend_i32_s", word));
  if (wraps.constant !== 0n) excess.push(fn.op("i32x4.splat", wraps));
  return { words: addUp(gang, "i32", word, scaled), excess, exactOffsets: readTerms(gang, common, terms) };
}

function inFull(gang: Gang, common: Value, terms: readonly Term[]): LaneOffsets {
  const { fn } = gang;
  const scaled = terms.map(({ value, scale, extend }) => {
    const lanes = extend ? extendLanes(fn, gang.vectors(value), extend === "s") : gang.vectors(value);
    return lanes.map((vector) => scaleLanes(gang, "i64", vector, scale));
  });
  const offsets = addUp(gang, "i64", common, scaled);
  const excess = gang.zeroIdleLanes(highHalves(fn, offsets));
  return { words: lowHalves(fn, offsets), excess, exactOffsets: () => gang.spill(0, "i64", offsets) };
}

function readTerms(gang: Gang, common: Value, terms: readonly Term[]): ExactOffsets {
  return () => {
    const readers = terms.map((term, area) => gang.laneReader(area, term.value));
    return (lane) => sumTerms(gang, common, terms, (term) => readers[terms.indexOf(term)](lane));
  };
}

/** A vector that is not zero if any lane is at least `bound`, unsigned. */
function anyAtLeast(gang: Gang, words: Vectors, bound: Value): Value {
  return gang.fn.op("i32x4.ge_u", combine(gang.fn, "i32x4.max_u", words), gang.spread("i32", bound)[0]);
}

function addUp(gang: Gang, type: "i32" | "i64", common: Value, addends: readonly Vectors[]): Vectors {
  const all =
    common.constant === 0n && addends.length > 0 ? addends : [gang.spread(type, common), ...addends];
  return all.reduce((sum, next) =>
    sum.map((lanes, index) => gang.fn.op(`${laneShape(type)}.add`, lanes, next[index])),
  );
}

function scaleLanes({ fn }: Gang, type: "i32" | "i64", lanes: Value, scale: bigint): Value {
  const log2 = scale < 2n ** 31n ? exactLog2(scale) : undefined;
  if (log2 === undefined)
    return fn.op(`${laneShape(type)}.mul`, lanes, fn.vector(type === "i32" ? 4 : 8, [scale]));
  return log2 === 0 ? lanes : fn.op(`${laneShape(type)}.shl`, lanes, log2);
}
