import { isNode } from "@hipts/threads";

type Flag = readonly [wanted: string, usual: string];

/** Most of Clang never runs, so validating all of it first is wasted time. */
const LAZY_VALIDATION: Flag = ["--wasm-lazy-validation", "--no-wasm-lazy-validation"];

/** V8 11, in Node 20, optimises so early that the optimiser takes the cores from Clang. */
const LATE_OPTIMISATION: Flag = ["--wasm-tiering-budget=100000000", "--wasm-tiering-budget=1800000"];

/**
 * Compiles Clang with V8 set up for a large program that runs briefly. The flags belong to the whole process,
 * where kernels want the usual ones, so they are changed only while V8 creates this module.
 */
export async function compileProgram(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  if (!isNode) return WebAssembly.compile(bytes);
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  const flags = process.versions.v8.startsWith("11.")
    ? [LAZY_VALIDATION, LATE_OPTIMISATION]
    : [LAZY_VALIDATION];
  for (const [wanted] of flags) setFlagsFromString(wanted);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    for (const [, usual] of flags) setFlagsFromString(usual);
  }
}
