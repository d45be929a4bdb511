/** What threads carry from one region to the next. */

import { type Region, type Shape, Spread, type ValueId, type ValueType } from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
import type { Value, Variable } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";
import { laneBytes, scalarType } from "./lanes.ts";
import type { KernelPlan } from "./plan.ts";

export class Slots {
  /** The slots that the whole block shares. */
  private readonly variables = new Map<number, Variable>();

  constructor(
    private readonly fn: WasmFunction,
    private readonly plan: KernelPlan,
  ) {
    const { regions, types } = plan.kernel.code;
    for (const { slots, params } of regions) {
      slots.forEach((slot, index) => {
        if (plan.slots.has(slot) || this.variables.has(slot)) return;
        this.variables.set(slot, fn.variable(fn.zero(scalarType(types[params[index]]))));
      });
    }
  }

  /** Reads the shared slots. It has to come before the loop over gangs, which sets them for the next region. */
  restoreShared({ slots, params }: Region): [ValueId, Value][] {
    return slots.flatMap((slot, index): [ValueId, Value][] => {
      const variable = this.variables.get(slot);
      return variable === undefined ? [] : [[params[index], this.fn.get(variable)]];
    });
  }

  restoreOwn(gang: Gang, { slots, params }: Region): void {
    slots.forEach((slot, index) => {
      if (!this.variables.has(slot))
        gang.define(params[index], this.load(gang, slot, gang.typeOf(params[index])));
    });
  }

  save(gang: Gang, from: Region, to: Region, args: readonly ValueId[]): void {
    const { fn } = this;
    to.slots.forEach((slot, index) => {
      const value = args[index];
      if (from.params[from.slots.indexOf(slot)] === value) return;
      const variable = this.variables.get(slot);
      if (variable !== undefined) {
        fn.set(variable, gang.scalar(value));
        return;
      }
      const type = gang.typeOf(value);
      let parts = gang.parts(value, gang.facts.slots.get(slot) as Shape);
      // Idle lanes may be waiting elsewhere with values of their own.
      if (gang.facts.regionSpread === Spread.Lane)
        parts = gang.blend(type, parts, this.load(gang, slot, type));
      const [address, offset] = this.placeOf(gang, slot, type);
      for (const [part, held] of parts.entries())
        fn.access(`${held.type}.store`, address, offset + 16 * part, [held]);
    });
  }

  private load(gang: Gang, slot: number, type: ValueType): Value[] {
    const [address, offset] = this.placeOf(gang, slot, type);
    const parts = gang.partTypes(type, gang.facts.slots.get(slot) as Shape);
    return parts.map((part, index) => this.fn.access(`${part}.load`, address, offset + 16 * index));
  }

  private placeOf(gang: Gang, slot: number, type: ValueType): [Value, number] {
    const varies = gang.facts.slots.get(slot)?.spread === Spread.Lane && type !== "i1";
    const { scratch, thread } = gang.context;
    const own = varies ? this.fn.op("i32.mul", thread, laneBytes(type)) : wordOfGang(gang);
    return [this.fn.op("i32.add", scratch, own), this.plan.slots.get(slot) as number];
  }
}

/** The gang's offset in an array that has 8 bytes for each. */
export function wordOfGang({ fn, context, lanes }: Gang): Value {
  return lanes < 8
    ? fn.op("i32.mul", context.thread, 8 / lanes)
    : fn.op("i32.shr_u", context.thread, Math.log2(lanes / 8));
}
