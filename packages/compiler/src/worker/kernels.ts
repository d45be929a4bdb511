import type { Compilation, CompileOptions } from "@hipts/core";
import { encodeCodeObject, structureModule, UnsupportedError, validateModule } from "@hipts/kernel-ir";
import type { Defines } from "../clang/defines.ts";
import { type FileEntry, type FileTable, FOLDERS, normalizePath, sourceFiles } from "../clang/files.ts";
import { type DeviceOptions, deviceCommand } from "../clang/flags.ts";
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

/** The whole way from C++ to a code object. */
export async function compileKernels(
  { source, options }: KernelRequest,
  { toolchain, include, disk, diskReads }: JobContext,
): Promise<Compilation> {
  const { fileName, headers, instantiate = [] } = options;
  const sources = { [fileName]: withNameExpressions(source, instantiate) };
  const files = sourceFiles({ ...options, include, disk, sources });
  const texts = { ...headers, ...sources };
  const defines = { ...dialectDefines(texts), ...options.defines };
  const omissions = omissionDefines(texts, Object.values(defines).map(String));
  const run = (more: Defines): ReturnType<typeof toolchain.run> =>
    toolchain.run(deviceCommand(fileName, { ...options, defines: { ...defines, ...more } }), files);
  let result = await run(omissions);
  if (!result.succeeded && Object.keys(omissions).length > 0) result = await run({});
  const { succeeded, stdout, stderr } = result;
  const log = presentLog(stderr);
  if (!succeeded) throw compileError(log);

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
