/** Accesses in which each lane has a row of its own, as `matrix[row * width + k]` has with any `width`. */
import type { ValueId } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Bounds } from "./bounds.ts";
import type { Gang } from "./gang.ts";
import { ramp } from "./lanes.ts";
import type { Place } from "./place.ts";

/** Small enough that no gang's indices can wrap around and come back into range. */
const MAX_PITCH = 2 ** 24;
const MAX_DEPTH = 8;

/** The place, which needs no further check if all the tests pass. */
export function pitchedPlace(bounds: Bounds): { tests: Value[]; place: Place } | undefined {
  const { gang, extent, offset, index } = bounds;
  const { fn } = gang;
  const rows = index && extent.laneStride === 0 ? pitchOf(gang, index.value, 0) : undefined;
  if (index === undefined || rows === undefined) return undefined;
  const { least, count } = bounds.indices(index, bounds.bytes);
  const first = fn.op("i32.sub", rows.first, least);
  const last = fn.op("i32.add", first, fn.op("i32.mul", rows.pitch, gang.lanes - 1));
  const moderate = fn.op("i32.lt_u", fn.op("i32.add", rows.pitch, MAX_PITCH), 2 * MAX_PITCH);
  const allowed = fn.select(moderate, count, fn.integer("i32", 0));
  const tests = [first, last].map((end) => fn.op("i32.lt_u", end, allowed));

  const origin = fn.op(
    "i32.add",
    extent.start,
    fn.op("i32.wrap_i64", fn.op("i64.add", extent.lead, offset.constant)),
  );
  const base = fn.op("i32.add", origin, fn.op("i32.mul", rows.first, index.scale));
  const pitch = fn.op("i32.mul", rows.pitch, index.scale);
  const steps = ramp(fn, gang.lanes, 4, 1).map((lanes) =>
    fn.op("i32x4.mul", lanes, fn.op("i32x4.splat", pitch)),
  );
  return { tests, place: { base, offset: 0, steps, pitch, exclusive: extent.exclusive } };
}

/** An `i32` as `first + lane * pitch`, modulo 2^32. */
function pitchOf(gang: Gang, value: ValueId, depth: number): { first: Value; pitch: Value } | undefined {
  const { fn, facts } = gang;
  if (!gang.varies(value))
    return { first: gang.scalar(value), pitch: fn.integer("i32", facts.shapes[value].stride) };
  const definition = facts.definitions[value];
  if (definition === undefined || depth > MAX_DEPTH || !/^(add|sub|mul|shl)$/.test(definition.op))
    return undefined;
  const { op, args } = definition;
  const scales = op === "mul" || op === "shl";
  const operands = op === "mul" && gang.isUniform(args[0]) ? args.toReversed() : args;
  if (scales && !gang.isUniform(operands[1])) return undefined;
  const [a, b] = operands.map((operand) => pitchOf(gang, operand, depth + 1));
  return (
    a &&
    b && {
      first: fn.op(`i32.${op}`, a.first, b.first),
      pitch: fn.op(`i32.${op}`, a.pitch, scales ? b.first : b.pitch),
    }
  );
}
