import type { Compilation, CompileOptions } from "@hipts/core";
import { encodeCodeObject, structureModule, UnsupportedError, validateModule } from "@hipts/kernel-ir";
import {
  type FileEntry,
  type FileSystem,
  type FileTable,
  FOLDERS,
  normalizePath,
  sourceFiles,
} from "../clang/files.ts";
import { type DeviceOptions, deviceCommand } from "../clang/flags.ts";
import type { ToolResult } from "../clang/toolchain.ts";
import { compileError, describeUnsupported, presentLog } from "../diagnostics.ts";
import { readLlvm } from "../llvm/index.ts";
import { takeLoweredNames, withNameExpressions } from "../name-expressions.ts";
import { dialectDefines, omissionDefines } from "../prelude.ts";
import type { DiskReads, JobContext } from "./protocol.ts";

export interface KernelOptions extends CompileOptions, DeviceOptions {}

export interface KernelRequest {
  readonly source: Uint8Array;
  readonly options: KernelOptions & { readonly fileName: string };
}

/** Runs Clang. Rejects with its messages if it fails. */
export async function runClang(
  command: readonly string[],
  files: FileSystem,
  { toolchain }: JobContext,
): Promise<ToolResult & { readonly log: string }> {
  const result = await toolchain.run(command, files);
  const log = presentLog(result.stderr);
  if (!result.succeeded) throw compileError(log);
  return { ...result, log };
}

function runDevicePass(
  { source, options }: KernelRequest,
  files: FileSystem,
  context: JobContext,
): ReturnType<typeof runClang> {
  const texts = { ...options.headers, [options.fileName]: source };
  const defines = { ...dialectDefines(texts), ...options.defines };
  const omissions = omissionDefines(texts, Object.values(defines).map(String));
  const run = (more: typeof defines): ReturnType<typeof runClang> =>
    runClang(
      deviceCommand(options.fileName, { ...options, defines: { ...defines, ...more } }),
      files,
      context,
    );
  const attempt = run(omissions);
  return Object.keys(omissions).length > 0 ? attempt.catch(() => run({})) : attempt;
}

/** The whole way from C++ to a code object. */
export async function compileKernels(
  { source, options }: KernelRequest,
  context: JobContext,
  toLlvm = runDevicePass,
): Promise<Compilation> {
  const { include, disk, diskReads } = context;
  const { fileName, headers, instantiate = [] } = options;
  const sources = { [fileName]: withNameExpressions(source, instantiate) };
  const files = sourceFiles({ ...options, include, disk, sources });
  const { stdout, log } = await toLlvm({ source: sources[fileName], options }, files, context);

  const { llvm, loweredNames } = takeLoweredNames(stdout, instantiate);
  try {
    const module = validateModule(structureModule(readLlvm(llvm)));
    const code = encodeCodeObject({
      module: { ...module, files: module.files.map((file) => file.replace(`${FOLDERS.headers}/`, "")) },
      source: {
        text: source,
        options: { ...options, headers: { ...includedFiles(diskReads), ...headers } },
      },
      loweredNames,
    });
    return { code, loweredNames, log };
  } catch (error) {
    if (!(error instanceof UnsupportedError)) throw error;
    const sourceAt: typeof files = (path) => files(`${FOLDERS.working}/${path}`) ?? files(path);
    throw compileError(presentLog(describeUnsupported(error, sourceAt)));
  }
}

/** The files that came from the disk, as headers that let the source compile again without it. */
function includedFiles(diskReads: DiskReads): FileTable {
  const firstPaths = new Map<FileEntry, string>();
  const headers = new Map<string, string | Uint8Array>();
  for (const [spelling, file] of diskReads) {
    const path = normalizePath(spelling);
    if (!file?.bytes || headers.has(path)) continue;
    // A second path to a file must not become a second file, or `#pragma once` would let it in twice.
    const firstPath = firstPaths.get(file);
    headers.set(path, firstPath === undefined ? file.bytes : `#include "${firstPath}"\n`);
    firstPaths.set(file, firstPath ?? path);
  }
  return Object.fromEntries(headers);
}
