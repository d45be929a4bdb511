import { fileURLToPath } from "node:url";
import { diskFiles } from "../src/clang/disk.ts";
import { type FileTable, noFiles, sourceFiles } from "../src/clang/files.ts";
import { type DeviceOptions, deviceCommand } from "../src/clang/flags.ts";
import { installedClang } from "../src/clang/location.ts";
import { Toolchain } from "../src/clang/toolchain.ts";
import { withHostApi } from "../src/host-api/index.ts";

interface Options extends DeviceOptions {
  fileName?: string;
  headers?: FileTable;
  /** More flags for `clang -cc1`. */
  flags?: string[];
}

let toolchain: Promise<Toolchain> | undefined;

/** Runs Clang's device pass on this thread, with no cache. Rejects with Clang's messages. */
export async function runClang(source: string | Uint8Array, options: Options = {}) {
  toolchain ??= Toolchain.load(installedClang());
  const fileName = options.fileName ?? "kernel.hip";
  const include = withHostApi(diskFiles(fileURLToPath(new URL("../include", import.meta.url))));
  const files = sourceFiles({ ...options, include, disk: noFiles, sources: { [fileName]: source } });
  const command = [...deviceCommand(fileName, options), ...(options.flags ?? [])];
  const result = await (await toolchain).run(command, files);
  if (!result.succeeded) throw new Error(result.stderr);
  return { llvm: result.stdout, log: result.stderr };
}
