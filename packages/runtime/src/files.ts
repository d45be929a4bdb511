import { fail } from "./errors.ts";

/** Node's file system. Asking the process for it keeps the import out of browser bundles. */
export function fileSystem(): typeof import("node:fs/promises") {
  return (
    globalThis.process?.getBuiltinModule?.("node:fs/promises") ??
    fail("hipErrorNotSupported", "this call uses files, and so needs Node 20.16 or later")
  );
}
