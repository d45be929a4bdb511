import { isNode } from "@hipts/threads";

/** Where the two large files of `@yowasp/clang` are: paths in Node, and absolute URLs in a browser. */
export interface ClangLocation {
  /** `gen/llvm.core.wasm` */
  readonly program: string;
  /** `gen/llvm-resources.tar` */
  readonly sysroot: string;
}

export function installedClang(): ClangLocation {
  if (isNode) {
    const { createRequire } = process.getBuiltinModule("node:module");
    const folder = `${createRequire(import.meta.url).resolve("@yowasp/clang")}/..`;
    const { join } = process.getBuiltinModule("node:path");
    return { program: join(folder, "llvm.core.wasm"), sysroot: join(folder, "llvm-resources.tar") };
  }
  // The package does not export these files, so bundlers need literal paths. The build adjusts them.
  return {
    program: new URL("../../node_modules/@yowasp/clang/gen/llvm.core.wasm", import.meta.url).href,
    sysroot: new URL("../../node_modules/@yowasp/clang/gen/llvm-resources.tar", import.meta.url).href,
  };
}
