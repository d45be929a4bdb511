/** SIMD is poor at 64-bit integers, and most of those in a kernel are 32-bit values that were widened. */
import type { ValueId } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";
import { lowHalves } from "./lanes.ts";

/** Whether the value is its low 32 bits, extended in that way. */
export function fitsWord({ facts }: Gang, value: ValueId, signed: boolean): boolean {
  const range = facts.ranges[value];
  if (range === undefined) return false;
  return signed ? range[0] >= -(2 ** 31) && range[1] < 2 ** 31 : range[0] >= 0 && range[1] < 2 ** 32;
}

/** The low 32 bits of each lane of an integer. */
export function asWords(gang: Gang, value: ValueId): readonly Value[] {
  const { fn, facts } = gang;
  if (gang.typeOf(value) === "i32") return gang.vectors(value);
  if (!gang.varies(value)) {
    return gang.spread("i32", fn.op("i32.wrap_i64", gang.scalar(value)), facts.shapes[value].stride);
  }
  const definition = facts.definitions[value];
  const widened = definition?.op === "zext" || definition?.op === "sext";
  if (widened && gang.typeOf(definition.args[0]) === "i32") return gang.vectors(definition.args[0]);
  return lowHalves(fn, gang.vectors(value));
}
