import { readFileSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { FileSystem } from "./files.ts";
import { Toolchain } from "./toolchain.ts";

/** `folder` holds the files of `@yowasp/clang`. */
export async function loadToolchain(folder: string): Promise<Toolchain> {
  const [program, sysroot] = await Promise.all([
    readFile(join(folder, "llvm.core.wasm")).then((bytes) => WebAssembly.compile(bytes)),
    readFile(join(folder, "llvm-resources.tar")),
  ]);
  return new Toolchain(program, sysroot);
}

/** The disk, with relative paths taken from `folder`. */
export function diskFiles(folder: string): FileSystem {
  return (path) => {
    try {
      // `join` would apply `..` before following a symbolic link.
      const identity = realpathSync.native(/^(\/|\w:)/.test(path) ? path : `${folder}/${path}`);
      return statSync(identity).isFile() ? { identity, bytes: readFileSync(identity) } : { identity };
    } catch {
      return undefined;
    }
  };
}
