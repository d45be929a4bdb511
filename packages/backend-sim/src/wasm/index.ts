/** The Wasm back end: one variant of a kernel becomes a module with the exports of `KernelExports`. */
import { type KernelModule, UnsupportedError } from "@hipts/kernel-ir";
import type { KernelVariant, WasmKernel } from "../kernel-abi.ts";
import { FunctionTooLargeError } from "./assembler/module.ts";
import type { Signature } from "./assembler/nodes.ts";
import { suspends } from "./block.ts";
import { AXES, writeBlocks } from "./grid.ts";
import { times } from "./lanes.ts";
import { SPILL_BYTES } from "./layout.ts";
import { type KernelPlan, planKernel } from "./plan.ts";
import { Program } from "./program.ts";

export function emitKernel(module: KernelModule, kernelIndex: number, variant: KernelVariant): WasmKernel {
  try {
    return emitPlan(planKernel(module, kernelIndex, variant));
  } catch (error) {
    // Statements that are nested many thousands deep overflow the stack.
    if (!(error instanceof FunctionTooLargeError || error instanceof RangeError)) throw error;
    const { signature, function: entry } = module.kernels[kernelIndex];
    const { file, ...position } =
      module.locations[module.functions[entry].body.find(({ at }) => at > 0)?.at ?? 0];
    const advice = "Split it, unroll less, or mark large functions that take no pointers __noinline__.";
    throw new UnsupportedError(`the kernel ${signature.name} is too large for the simulator. ${advice}`, {
      ...position,
      file: module.files[file],
    });
  }
}

function emitPlan(plan: KernelPlan): WasmKernel {
  const { variant } = plan;
  const program = new Program(plan);
  const words = (count: number): Signature => ({
    params: times(count, () => "i32"),
    results: ["i32"],
  });
  const blocks = program.module.define("blocks", words(7), (fn) => writeBlocks(program, fn));
  const run = program.module.define("run", words(6), (fn) => fn.return(...fn.call(blocks, ...fn.params, 0)));
  const resume = program.module.define("resume", words(2), (fn) => {
    const [launch, scratch] = fn.params;
    fn.return(
      ...fn.call(blocks, launch, scratch, ...AXES.map((axis) => fn.access("i32.load", scratch, axis)), 1, 1),
    );
  });
  const bytes = program.module.encode({ run, resume }, variant.sharedMemory);
  return {
    bytes,
    // A store to shared memory may write back what idle lanes just past its end already hold.
    scratchBytes: plan.shared.dynamic + SPILL_BYTES,
    pointerArguments: [...program.pointerArguments],
    suspends: suspends(plan),
    usesHeap: plan.uses.has("heap"),
  };
}
