import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { type FileTable, FOLDERS, memoryFiles, mountFiles, noFiles } from "../src/clang/files.ts";
import { type DeviceOptions, deviceCommand } from "../src/clang/flags.ts";
import { diskFiles, loadToolchain } from "../src/clang/node.ts";
import type { Toolchain } from "../src/clang/toolchain.ts";

interface Options extends DeviceOptions {
  fileName?: string;
  headers?: FileTable;
  /** More flags for `clang -cc1`. */
  flags?: string[];
}

let toolchain: Promise<Toolchain> | undefined;

/** Runs Clang's device pass on this thread, with no cache. Rejects with Clang's messages. */
export async function runClang(source: string | Uint8Array, options: Options = {}) {
  toolchain ??= loadToolchain(dirname(createRequire(import.meta.url).resolve("@yowasp/clang")));
  const fileName = options.fileName ?? "kernel.hip";
  const mounts = {
    [FOLDERS.include]: diskFiles(fileURLToPath(new URL("../include", import.meta.url))),
    [FOLDERS.headers]: memoryFiles(options.headers ?? {}),
    [FOLDERS.working]: memoryFiles({ [fileName]: source }),
  };
  const command = [...deviceCommand(fileName, options), ...(options.flags ?? [])];
  const result = await (await toolchain).run(command, mountFiles(mounts, noFiles));
  if (!result.succeeded) throw new Error(result.stderr);
  return { llvm: result.stdout, log: result.stderr };
}
