/** The read-only files that Clang sees. They are asked for one by one, so only those in use are read. */

export interface FileEntry {
  /** The same for every path that leads here, which `#pragma once` relies on. */
  readonly identity: string;
  /** Absent for a folder. */
  readonly bytes?: Uint8Array;
}

export type FileSystem = (path: string) => FileEntry | undefined;

/** Files by their path, with `/` between folders. */
export type FileTable = Readonly<Record<string, string | Uint8Array>>;

export const FOLDERS = {
  /** The device headers. */
  include: "/hipts/include",
  /** The C and C++ libraries, and Clang's own headers. */
  sysroot: "/hipts/sysroot",
  /** Headers that the user gave as text. */
  headers: "/hipts/headers",
  /** Where relative paths start. */
  working: "/hipts/working",
} as const;

export const noFiles: FileSystem = () => undefined;

export function toBytes(contents: string | Uint8Array): Uint8Array {
  return typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
}

/** Drops `.` and empty parts, and applies `..` as far as the path reaches. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function memoryFiles(table: FileTable): FileSystem {
  const files = new Map(Object.entries(table).map(([path, contents]) => [normalizePath(path), contents]));
  const folders = new Set([""]);
  for (const path of files.keys()) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return (path) => {
    const identity = normalizePath(path);
    const contents = files.get(identity);
    if (contents !== undefined) return { identity, bytes: toBytes(contents) };
    return folders.has(identity) ? { identity } : undefined;
  };
}

/** Joins file systems, each under its folder. Paths under none of the folders go to `rest`. */
export function mountFiles(mounts: Readonly<Record<string, FileSystem>>, rest: FileSystem): FileSystem {
  return (path) => {
    for (const [folder, files] of Object.entries(mounts)) {
      if (path !== folder && !path.startsWith(`${folder}/`)) continue;
      const entry = files(path.slice(folder.length + 1));
      return entry && { ...entry, identity: files === rest ? entry.identity : `${folder}:${entry.identity}` };
    }
    return rest(path);
  };
}
