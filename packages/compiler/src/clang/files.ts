/** The read-only files that Clang sees. They are asked for one by one, so only those in use are read. */
import { DEFINES_FILE, type Defines, definesFile } from "./defines.ts";

export interface FileEntry {
  /** Absent for a folder. */
  readonly bytes?: Uint8Array;
}

/** Every path that leads to one file gives the same object, which `#pragma once` relies on. */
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
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), path.startsWith("/") ? 1 : 0));
}

export function memoryFiles(table: FileTable): FileSystem {
  const entries = new Map<string, FileEntry>([["", {}]]);
  for (const [name, contents] of Object.entries(table)) {
    const path = normalizePath(name);
    entries.set(path, { bytes: toBytes(contents) });
    for (let folder = folderOf(path); !entries.has(folder); folder = folderOf(folder))
      entries.set(folder, {});
  }
  return (path) => entries.get(normalizePath(path));
}

/** The files of `upper` hide those of `lower`, and their folders are merged. */
export function overlayFiles(upper: FileSystem, lower: FileSystem): FileSystem {
  return (path) => {
    const entry = upper(path);
    return entry?.bytes ? entry : (lower(path) ?? entry);
  };
}

/** Joins file systems, each under its folder. Paths under none of the folders go to `rest`. */
export function mountFiles(mounts: Readonly<Record<string, FileSystem>>, rest: FileSystem): FileSystem {
  return (path) => {
    for (const [folder, files] of Object.entries(mounts)) {
      if (path === folder || path.startsWith(`${folder}/`)) return files(path.slice(folder.length + 1));
    }
    return rest(path);
  };
}

export interface SourceFiles {
  /** The headers that come with hipts. */
  readonly include: FileSystem;
  readonly disk: FileSystem;
  /** By path, relative or absolute. They hide what the disk has there. */
  readonly sources: FileTable;
  /** Like `sources`, and on the search path too. */
  readonly headers?: FileTable;
  readonly defines?: Defines;
}

/** Lays out one compilation's files as the flags of `languageFlags` expect them. */
export function sourceFiles({ include, disk, sources, headers = {}, defines = {} }: SourceFiles): FileSystem {
  const givenHeaders = memoryFiles(headers);
  const user = overlayFiles(memoryFiles(sources), overlayFiles(givenHeaders, disk));
  const builtIn = memoryFiles({ [DEFINES_FILE]: definesFile(defines) });
  return mountFiles(
    { [FOLDERS.include]: include, [FOLDERS.headers]: givenHeaders, [FOLDERS.working]: user },
    (path) => builtIn(path) ?? user(path),
  );
}
