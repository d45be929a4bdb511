import { checkSourceSize } from "../limits.ts";
import type { FileEntry, FileSystem } from "./files.ts";

/** The disk, with relative paths taken from `folder`. Each file is read once. Needs Node. */
export function diskFiles(folder: string): FileSystem {
  const { readFileSync, realpathSync, statSync } = process.getBuiltinModule("node:fs");
  const { isAbsolute } = process.getBuiltinModule("node:path");
  const entries = new Map<string, FileEntry>();

  const read = (path: string, realPath: string): FileEntry => {
    const status = statSync(realPath);
    if (!status.isFile()) return {};
    checkSourceSize(path, status.size);
    return { bytes: readFileSync(realPath) };
  };

  return (path) => {
    let realPath: string;
    try {
      // `join` would apply `..` before following a symbolic link.
      realPath = realpathSync.native(isAbsolute(path) ? path : `${folder}/${path}`);
    } catch {
      return undefined;
    }
    if (!entries.has(realPath)) entries.set(realPath, read(path, realPath));
    return entries.get(realPath);
  };
}
