import { DEFINES_FILE, type Defines, defineFlags } from "./defines.ts";
import { FOLDERS } from "./files.ts";

/** Kernels launched from TypeScript are LP64, as on a real GPU. Whole programs are ILP32 on both sides. */
export type DataModel = "LP64" | "ILP32";

export interface LanguageOptions {
  readonly defines?: Defines;
  readonly includeDirs?: readonly string[];
  readonly std?: string;
  /** For the plain C files of a whole program, which get none of HIP. */
  readonly isC?: boolean;
}

export interface DeviceOptions extends LanguageOptions {
  readonly dataModel?: DataModel;
  /** False keeps every access as written, for finding bugs that the optimiser would delete. */
  readonly optimize?: boolean;
}

/** Clang crashes when the two sides differ in pointer width. */
export const TRIPLES = {
  LP64: { device: "nvptx64-nvidia-cuda", host: "wasm64-unknown-wasip1" },
  ILP32: { device: "nvptx-nvidia-cuda", host: "wasm32-unknown-wasip1" },
} as const;

const SYSTEM_INCLUDE_DIRS = [
  FOLDERS.include,
  `${FOLDERS.sysroot}/include/cuda_wrappers`,
  `${FOLDERS.sysroot}/include/wasm32-wasip1/c++/v1`,
  `${FOLDERS.sysroot}/include/c++/v1`,
  `${FOLDERS.sysroot}/include`,
  `${FOLDERS.sysroot}/include/wasm32-wasip1`,
];

/** What the host and device passes share: the language, macros, search paths and the form of messages. */
export function languageFlags(options: LanguageOptions): string[] {
  const { defines = {}, includeDirs = [], isC, std = isC ? "gnu17" : "c++17" } = options;
  const systemDirs = SYSTEM_INCLUDE_DIRS.filter((folder) => !isC || !folder.includes("c++"));
  return [
    ...["-x", isC ? "c" : "hip", `-std=${std}`],
    ...["-fgnuc-version=4.2.1", "-fhip-new-launch-api", "-fforce-enable-int128"],
    ...["-fcxx-exceptions", "-fexceptions", "-fignore-exceptions"],
    ...["-ffp-contract=off", "-fno-finite-loops", "-fno-delete-null-pointer-checks"],
    // As on a GPU, a float that does not fit an integer type saturates.
    "-fno-strict-float-cast-overflow",
    // GPU code copies floats through `int4` and the like, and expects that to work.
    "-relaxed-aliasing",
    ...["SIGNAL", "MMAN", "PROCESS_CLOCKS", "GETPID"].map((feature) => `-D_WASI_EMULATED_${feature}`),
    ...["-working-directory", FOLDERS.working, "-fdebug-compilation-dir=."],
    ...["-ferror-limit", "20", "-disable-free"],
    ...defineFlags(defines),
    ...[FOLDERS.headers, ...includeDirs].flatMap((folder) => ["-I", folder]),
    ...systemDirs.flatMap((folder) => ["-internal-isystem", folder]),
    ...(isC ? [] : ["-include", `${FOLDERS.include}/hip/hip_runtime.h`]),
    ...["-include", DEFINES_FILE],
  ];
}

export function deviceOptimiserFlags(options: DeviceOptions): string[] {
  return [
    "-O2",
    // Threads become the SIMD lanes later, so unrolling by parts only makes the code larger.
    ...["-mllvm", "-unroll-runtime=false", "-mllvm", "-unroll-allow-partial=false"],
    // A loop counter that is widened to 64 bits takes twice the vectors, and WGSL has no such type.
    ...["-mllvm", "-indvars-widen-indvars=false"],
    ...(options.optimize === false ? ["-disable-llvm-passes"] : []),
  ];
}

/** The command that prints the device side of `fileName` as LLVM text. */
export function deviceCommand(fileName: string, options: DeviceOptions): string[] {
  const { device, host } = TRIPLES[options.dataModel ?? "LP64"];
  return [
    ...["clang", "-cc1", "-triple", device, "-aux-triple", host, "-fcuda-is-device"],
    ...["-fcuda-allow-variadic-functions", "-fconvergent-functions", "-fno-threadsafe-statics"],
    // Lanes pass a shuffle a variable that only one has set. Clang would conclude that all of them set it.
    "-no-enable-noundef-analysis",
    // There is no run-time library to multiply or divide a `std::complex`.
    "-complex-range=improved",
    ...["-debug-info-kind=standalone", "-fno-jump-tables", ...deviceOptimiserFlags(options)],
    ...languageFlags(options),
    ...["-emit-llvm", "-o", "-", fileName],
  ];
}
