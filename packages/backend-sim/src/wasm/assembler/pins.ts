/**
 * V8 forgets where pure code stood, and runs it as late as it can. That sinks invariants into any loop with
 * several exits, and puts a long run of loads before all the arithmetic on them, which spills every one.
 * Writing a value to a global that nothing reads keeps it where it is, for the price of a store.
 */
import type { Operation, Value } from "./nodes.ts";
import type { WasmType } from "./opcodes.ts";
import type { Lifetime, Step } from "./steps.ts";

/** The module's globals. */
export const PIN_TYPES: readonly WasmType[] = ["i32", "i64", "f32", "f64", "v128"];

/** About half of the vector registers. */
const MAX_WAITING_LOADS = 8;

export function addPins(steps: readonly Step[], lifetimes: readonly Lifetime[]): Step[] {
  const pinned: Step[] = [];
  const pin = (value: Value): void => {
    const bytes = [0x24, PIN_TYPES.indexOf(value.type)];
    pinned.push({ kind: "operation", bytes, args: [value], results: [], effect: "write", cold: false });
  };
  /** Vectors that were loaded, or computed from loads, and that nothing has pinned down yet. */
  let waiting = new Map<number, Waiting>();
  let depth = 0;

  const settle = (position: number): void => {
    const live = [...waiting.values()].filter(({ value }) => lifetimes[value.id].end >= position);
    const computed = live.filter(({ computed }) => computed);
    const loads = new Set(computed.flatMap(({ loads }) => loads));
    if (loads.size >= MAX_WAITING_LOADS && computed.length < loads.size) {
      for (const { value } of computed) pin(value);
      waiting = new Map(live.filter(({ computed }) => !computed).map((entry) => [entry.value.id, entry]));
    } else waiting = new Map(live.slice(-64).map((entry) => [entry.value.id, entry]));
  };

  steps.forEach((step, position) => {
    if (typeof step === "string" || step.kind === "jump") {
      if (typeof step === "string")
        for (const [id, entry] of waiting) if (entry.depth >= depth) waiting.delete(id);
      if (step === "end") depth--;
    } else if (step.kind !== "operation") {
      depth++;
      if (step.kind === "loop" && !step.cold) waiting.clear();
    } else if (isVectorLoad(step)) {
      settle(position);
      const [value] = step.results;
      waiting.set(value.id, { value, loads: [value.id], computed: false, depth });
    } else {
      const inputs = step.cold ? [] : step.args.flatMap(({ id }) => waiting.get(id) ?? []);
      const [value] = step.results;
      if (step.effect === "write") for (const { value } of inputs) waiting.delete(value.id);
      else if (value.type === "v128" && inputs.length > 0) {
        const loads = [...new Set(inputs.flatMap(({ loads }) => loads))];
        waiting.set(value.id, { value, loads, computed: step.bytes.length > 0 || inputs[0].computed, depth });
      }
    }
    pinned.push(step);
    if (typeof step === "object" && step.kind === "operation" && step.effect === "pure") {
      const { usedInLoop, usedBeside } = lifetimes[step.results[0].id];
      if (usedInLoop && !usedBeside) pin(step.results[0]);
    }
  });
  return pinned;
}

interface Waiting {
  readonly value: Value;
  /** The ids of the loads behind it. */
  readonly loads: readonly number[];
  readonly computed: boolean;
  readonly depth: number;
}

function isVectorLoad({ effect, bytes, results, cold }: Operation): boolean {
  return effect === "read" && bytes.length > 0 && results[0].type === "v128" && !cold;
}
