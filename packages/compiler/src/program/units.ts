/** The two passes over one source file of a whole program. Each goes through LLVM text, to gain its checks. */
import type { Compilation } from "@hipts/core";
import { type FileSystem, memoryFiles, overlayFiles, sourceFiles } from "../clang/files.ts";
import { deviceCommand, deviceOptimiserFlags, languageFlags, TRIPLES } from "../clang/flags.ts";
import { fileError } from "../limits.ts";
import { compileKernels, type KernelRequest, runClang } from "../worker/kernels.ts";
import type { JobContext } from "../worker/protocol.ts";
import { withFittedFormats } from "./formats.ts";
import { withHostChecks } from "./host-checks.ts";
import { LONG_CHECK_FILES, LONG_CHECK_FLAGS, withLongChecks } from "./long-checks.ts";
import { refuseNarrowConstants } from "./long-constants.ts";

export interface HostRequest extends KernelRequest {
  /** The file's place among the program's. `__hipRegisterFatBinary` gets it, as text, for a binary. */
  readonly index: number;
}

const BINARY = "/hipts/<binary>";
const CHECKED_TEXT = "/hipts/checked.ll";
const OBJECT = "/hipts/host.o";

const HOST_FLAGS = ["-triple", TRIPLES.ILP32.host, "-O2", "-target-feature", "+simd128"];
const INLINE_ASSEMBLY = /^ {2}.*\bcall .* asm [a-z ]*"[^"]|^module asm/m;

/** The C++ library parses in half the time when its headers include only what they need. Some programs need more. */
const LEAN_HEADERS = "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES";
const MAY_LACK_A_HEADER =
  /\bstd\b|undeclared|unknown type|no template named|incomplete type|undefined template|no matching/;

/** Runs Clang as far as unoptimised text. */
async function translate(
  { source, options }: KernelRequest,
  command: readonly string[],
  files: FileSystem,
  context: JobContext,
): Promise<string> {
  const run = (...flags: string[]): ReturnType<typeof runClang> =>
    runClang(
      [...command, ...flags, ...LONG_CHECK_FLAGS, "-disable-llvm-passes", "-Wno-unused-value"],
      overlayFiles(memoryFiles(LONG_CHECK_FILES), files),
      context,
    );
  const { stdout, log } = await run(LEAN_HEADERS).catch((error: Error) =>
    MAY_LACK_A_HEADER.test(error.message) ? run() : Promise.reject(error),
  );
  const headers = [...context.diskReads].flatMap(([path, file]) =>
    file?.bytes ? [[path, file.bytes] as const] : [],
  );
  refuseNarrowConstants(log, [...headers, [options.fileName, source]]);
  return withFittedFormats(withLongChecks(stdout));
}

function optimise(llvm: string, flags: readonly string[], context: JobContext): ReturnType<typeof runClang> {
  const command = ["clang", "-cc1", ...flags, "-disable-free", "-x", "ir", CHECKED_TEXT];
  return runClang(command, memoryFiles({ [CHECKED_TEXT]: llvm }), context);
}

export function compileDevice(request: KernelRequest, context: JobContext): Promise<Compilation> {
  const flags = [
    "-triple",
    TRIPLES.ILP32.device,
    ...deviceOptimiserFlags(request.options),
    "-emit-llvm",
    "-o",
    "-",
  ];
  return compileKernels(request, context, async ({ options }, files) =>
    optimise(
      await translate(request, deviceCommand(options.fileName, options), files, context),
      flags,
      context,
    ),
  );
}

/** Gives a WebAssembly object file. */
export async function compileHost(
  { source, options, index }: HostRequest,
  context: JobContext,
): Promise<Uint8Array> {
  const { fileName } = options;
  const files = sourceFiles({
    ...options,
    ...context,
    sources: { [fileName]: source, [BINARY]: `${index}` },
  });
  const command = [
    ...["clang", "-cc1", ...HOST_FLAGS, "-aux-triple", TRIPLES.ILP32.device, "-fno-threadsafe-statics"],
    ...[
      `-cuid=${index}`,
      "-fcuda-include-gpubinary",
      BINARY,
      ...languageFlags(options),
      "-emit-llvm",
      "-o",
      "-",
      fileName,
    ],
  ];
  const llvm = await translate({ source, options }, command, files, context);
  if (INLINE_ASSEMBLY.test(llvm)) throw fileError(fileName, "inline assembly is not supported by hipts");
  const flags = [...HOST_FLAGS, "-emit-obj", "-o", OBJECT];
  return (await optimise(withHostChecks(llvm), flags, context)).outputs[OBJECT];
}
