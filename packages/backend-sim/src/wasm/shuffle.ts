/** Wavefront shuffles. A kernel that has one runs each wavefront as one gang. */
import type { Instruction } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";
import { pick, ramp, times } from "./lanes.ts";
import { spillArea } from "./layout.ts";

type Shuffle = Instruction & { readonly op: "shuffle" };

export function emitShuffle(gang: Gang, shuffle: Shuffle): void {
  const { fn, facts, lanes } = gang;
  const [, value, operand, width] = shuffle.args;
  const [result] = shuffle.results;
  const source = gang.zeroIdleLanes(gang.vectors(value));
  const [distance, group] = [facts.constantOf(operand), facts.constantOf(width)];
  if (!gang.varies(result)) {
    gang.define(result, [gang.spill(0, "i32", source)(fn.op("i32.and", gang.scalar(operand), lanes - 1))]);
  } else if (distance !== undefined && group !== undefined) {
    const from = times(
      lanes,
      (lane) => sourceLane(shuffle.mode, lane, Number(distance), Number(group)) & (lanes - 1),
    );
    gang.define(result, permute(gang, source, from));
  } else {
    gang.define(result, shuffleAtRunTime(gang, shuffle, source));
  }
}

/** A lane that would read outside its group keeps its own value. */
function sourceLane(mode: Shuffle["mode"], lane: number, operand: number, width: number): number {
  const start = lane & ~(width - 1);
  if (mode === "index") return start + (operand & (width - 1));
  if (mode === "up") return operand <= lane - start ? lane - operand : lane;
  if (mode === "down") return operand < start + width - lane ? lane + operand : lane;
  return (lane ^ operand) >>> 0 < start + width ? lane ^ operand : lane;
}

function permute({ fn }: Gang, source: readonly Value[], from: readonly number[]): Value[] {
  return source.map((_, vector) => {
    const wanted = from.slice(4 * vector, 4 * vector + 4);
    const [first, ...others] = new Set(wanted.map((lane) => lane >> 2));
    let picks = wanted.map((lane) => lane & 3);
    let lanes = source[first];
    if (others.length === 0)
      return picks.every((lane, index) => lane === index) ? lanes : pick(fn, picks, lanes);
    for (const other of others) {
      const merged = picks.map((own, index) =>
        wanted[index] >> 2 === other ? 4 + (wanted[index] & 3) : own,
      );
      lanes = pick(fn, merged, lanes, source[other]);
      picks = [0, 1, 2, 3];
    }
    return lanes;
  });
}

/** `sourceLane` on vectors, and then a read through memory. */
function shuffleAtRunTime(gang: Gang, { mode, args }: Shuffle, source: readonly Value[]): Value[] {
  const { fn, context, lanes } = gang;
  const [operands, widths] = [gang.vectors(args[2]), gang.vectors(args[3])];
  gang.spill(1, "i32", source);
  const area = fn.op("i32.add", context.scratch, spillArea(1));
  return ramp(fn, lanes, 4, 1).map((own, vector) => {
    const operand = operands[vector];
    const low = fn.op("i32x4.sub", widths[vector], fn.vector(4, [1]));
    let from = fn.op("v128.bitselect", operand, own, low);
    if (mode !== "index") {
      const other = fn.op({ up: "i32x4.sub", down: "i32x4.add", xor: "v128.xor" }[mode], own, operand);
      const inside =
        mode === "xor"
          ? fn.op("i32x4.le_u", other, fn.op("v128.or", own, low))
          : fn.op("i32x4.le_u", operand, fn.op(mode === "up" ? "v128.and" : "v128.andnot", low, own));
      if (mode !== "xor" && gang.isUniform(args[2])) {
        const bytes = fn.op(
          "i32.mul",
          fn.op("i32.and", gang.scalar(args[2]), lanes - 1),
          mode === "up" ? -4 : 4,
        );
        const slid = fn.access("v128.load", fn.op("i32.add", area, bytes), 16 * vector);
        return fn.op("v128.bitselect", slid, source[vector], inside);
      }
      from = fn.op("v128.bitselect", other, own, inside);
    }
    const offsets = fn.op("i32x4.shl", fn.op("v128.and", from, fn.vector(4, [lanes - 1])), 2);
    const addresses = fn.op("i32x4.add", offsets, fn.op("i32x4.splat", area));
    const read = (partial: Value, lane: number): Value =>
      fn.access("v128.load32_lane", fn.opOnLane("i32x4.extract_lane", lane, addresses), 0, [partial], lane);
    return [0, 1, 2, 3].reduce(read, source[vector]);
  });
}
