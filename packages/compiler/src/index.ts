export { defaultCacheFolder } from "./cache.ts";
export type { DataModel } from "./clang/flags.ts";
export type { ClangLocation } from "./clang/location.ts";
export { type ClangCompiler, type CompilerSettings, createCompiler } from "./compiler.ts";
export { buildProgram, type Program, type ProgramOptions, type ProgramSource } from "./program/build.ts";
export { PROGRAM_LAYOUT, type RunnerImport } from "./program/layout.ts";
export type { KernelOptions } from "./worker/kernels.ts";
