/** The WGSL back end: one variant of a kernel becomes a compute shader. `kernel-abi.ts` says how to run it. */
export { emitKernel } from "./emit.ts";
export { describeKernel } from "./prepare.ts";
export { decodeFault, decodePrints, type FaultedLaunch } from "./reports.ts";
