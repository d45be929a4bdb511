/** The module's table of source locations. Only places in the user's own files get an entry. */
import { type LocationId, type SourceLocation, UNKNOWN_LOCATION, UnsupportedError } from "@hipts/kernel-ir";
import { Untranslatable } from "../errors.ts";
import type { MetadataNode } from "./metadata.ts";

/** The device headers, and the C and C++ headers that come with Clang. */
const LIBRARY_PATH = /^\/hipts\/(?:include|sysroot)\//;

function pathOf(node: MetadataNode): string {
  const file = node.child("file");
  const name = file?.text("filename") ?? "";
  const directory = file?.text("directory") ?? "";
  return directory === "" || directory === "." || name.startsWith("/")
    ? name
    : `${directory.replace(/\/$/, "")}/${name}`;
}

/** `declaration` is a function, a variable or a lexical block. */
export function isLibrary(declaration: MetadataNode): boolean {
  return LIBRARY_PATH.test(pathOf(declaration));
}

export class Locations {
  readonly files: string[] = [];
  readonly entries: SourceLocation[] = [{ file: 0, line: 0, column: 0 }];
  private readonly byNode = new Map<MetadataNode, LocationId>();
  private readonly byPlace = new Map<string, LocationId>();

  /** The place of a declaration, or the innermost frame of a `DILocation` that is in the user's code. */
  of(node: MetadataNode | undefined): LocationId {
    if (!node) return UNKNOWN_LOCATION;
    let id = this.byNode.get(node);
    if (id === undefined) {
      id = this.find(node);
      this.byNode.set(node, id);
    }
    return id;
  }

  /** Runs `translate`, and reports what it cannot translate at the place that `at` then gives. */
  blaming<Result>(at: () => LocationId, translate: () => Result): Result {
    try {
      return translate();
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      const { file, line, column } = this.entries[at()];
      throw new UnsupportedError(error.message, { file: this.files[file] ?? "", line, column });
    }
  }

  private find(node: MetadataNode): LocationId {
    const declaration = node.kind === "DILocation" ? node.child("scope") : node;
    if (!declaration || isLibrary(declaration)) return this.of(node.child("inlinedAt"));
    const line = node.number("line");
    // The optimiser gives line 0 to code that it merged from several lines; their scope is the next best.
    if (line === 0) return this.of(node.child("scope"));
    const path = pathOf(declaration);
    const column = node.number("column");
    const key = `${line}:${column}:${path}`;
    let id = this.byPlace.get(key);
    if (id === undefined) {
      if (!this.files.includes(path)) this.files.push(path);
      id = this.entries.push({ file: this.files.indexOf(path), line, column }) - 1;
      this.byPlace.set(key, id);
    }
    return id;
  }
}
