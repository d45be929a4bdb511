/** The Wasm module of one kernel variant while it is being written, and the functions that the kernel calls. */

import { VARYING, type ValueType } from "@hipts/kernel-ir";
import type { KernelImports } from "../kernel-abi.ts";
import type { WasmFunction } from "./assembler/function.ts";
import { WasmModule } from "./assembler/module.ts";
import type { Callee, Signature, Value } from "./assembler/nodes.ts";
import type { WasmType } from "./assembler/opcodes.ts";
import { emitBody } from "./control.ts";
import { emitFault } from "./faults.ts";
import { type Context, Gang } from "./gang.ts";
import { laneBytes, times } from "./lanes.ts";
import type { FunctionPlan, KernelPlan } from "./plan.ts";

const IMPORTS: Record<Exclude<keyof KernelImports, "memory">, Signature> = {
  fault: { params: ["i32", "i32", "i32", "i64", "i32", "i64"], results: [] },
  assertFail: { params: ["i32", "i32", "i32", "i32", "i32", "i32"], results: [] },
  printf: { params: ["i32", "i32"], results: ["i32"] },
  clock: { params: [], results: ["i64"] },
};

/** Before its own parameters a function takes: launch, scratch, thread, stack, the call's location, lanes. */
const CONTEXT_PARAMS: readonly WasmType[] = ["i32", "i32", "i32", "i32", "i32", "i64"];

export class Program {
  readonly module = new WasmModule(IMPORTS);
  /** The offsets of the arguments whose extents the code looks up just once. */
  readonly pointerArguments = new Set<number>();

  constructor(readonly plan: KernelPlan) {}

  callee(index: number): Callee {
    const plan = this.plan.callees.get(index) as FunctionPlan;
    const { params, types, returns } = plan.source;
    const signature = {
      params: [...CONTEXT_PARAMS, ...params.flatMap((param) => this.varyingParts(types[param]))],
      results: returns.flatMap((type) => this.varyingParts(type)),
    };
    return this.module.define(`function ${index}`, signature, (fn) => this.writeFunction(fn, plan));
  }

  /** The address of the outermost frame of a gang's first lane. */
  stackOf(fn: WasmFunction, scratch: Value, thread: Value): Value {
    const { stacks, stackBytes, keepsAllThreads } = this.plan;
    const first = fn.op("i32.add", scratch, stacks);
    return keepsAllThreads ? fn.op("i32.add", first, fn.op("i32.mul", thread, stackBytes)) : first;
  }

  private varyingParts(type: ValueType): WasmType[] {
    return type === "i1" ? ["i64"] : times((this.plan.lanes * laneBytes(type)) / 16, () => "v128");
  }

  private writeFunction(fn: WasmFunction, plan: FunctionPlan): void {
    const [launch, scratch, thread, stack, at, bits, ...parts] = fn.params;
    const context = { launch, scratch, thread, stack, read: fieldReader(fn, launch, scratch) };
    const gang = new Gang(this, plan, fn, context, bits);
    const { params, returns, body } = plan.source;
    for (const param of params)
      gang.define(param, parts.splice(0, this.varyingParts(gang.typeOf(param)).length));
    if (plan.frame.size > 0) {
      const used = fn.op("i32.sub", stack, this.stackOf(fn, scratch, thread));
      const overflows = fn.op("i32.gt_s", used, this.plan.stackBytes - plan.frame.size);
      fn.if(overflows, () => emitFault(gang, { kind: "stackOverflow", at }));
    }
    const results = returns.map((type) => this.varyingParts(type).map((part) => fn.variable(fn.zero(part))));
    emitBody(gang, body, ({ args }) => {
      results.forEach((variables, index) => {
        const previous = variables.map((variable) => fn.get(variable));
        const merged = gang.blend(returns[index], gang.parts(args[index], VARYING), previous);
        for (const [part, variable] of variables.entries()) fn.set(variable, merged[part]);
      });
    });
    fn.return(...results.flat().map((variable) => fn.get(variable)));
  }
}

/** A field is loaded where it is first read, and known from there on. */
export function fieldReader(fn: WasmFunction, launch: Value, scratch: Value): Context["read"] {
  return (from, offset, load = "i32.load") =>
    fn.once(`${from} ${offset} ${load}`, () => fn.access(load, from === "launch" ? launch : scratch, offset));
}
