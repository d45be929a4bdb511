/** Clang says what a source's kernels take, and the vendor's compiler makes the code that runs. */
import {
  type Compilation,
  CompileError,
  type CompileOptions,
  type Compiler,
  HipError,
  type ModuleSignature,
} from "@hipts/core";
import { CodeObjectError, decodeCodeObject, isCodeObject } from "@hipts/kernel-ir";
import { fail } from "../errors.ts";
import type { Vendor } from "../vendors/vendor.ts";
import type { VendorCompiler } from "./vendor-compiler.ts";

export interface Build {
  readonly code: Uint8Array;
  /** Absent for a vendor's own code object. */
  readonly signature?: ModuleSignature;
  /** The vendor's symbol for each of Clang's. They differ where their headers name a type differently. */
  readonly symbols: Readonly<Record<string, string>>;
}

export async function buildFromSource(compiler: VendorCompiler, image: Uint8Array): Promise<Build> {
  const { module, source, loweredNames } = decodeCodeObject(image);
  if (!source)
    fail(
      "hipErrorNoBinaryForGpu",
      "the code object has no source for the vendor's compiler",
      "Compile it again with its source.",
    );
  const signature = {
    kernels: module.kernels.map((kernel) => kernel.signature),
    globals: module.globals.flatMap(({ symbol, name, type }) => (type ? [{ symbol, name, type }] : [])),
    loweredNames,
  };
  const entries = [...signature.kernels, ...signature.globals];
  const nameable = entries.filter(
    ({ name, symbol }) => name !== symbol && entries.filter((other) => other.name === name).length === 1,
  );
  const expressions = nameable.map(({ name }) => `&${name.replaceAll("(anonymous namespace)::", "")}`);
  const compile = (added: string[]): Promise<Compilation> =>
    compiler.compile(source.text, {
      ...source.options,
      instantiate: [...(source.options.instantiate ?? []), ...added],
    });
  // Not every name can be written as an expression: that of a function's static variable, for one.
  const { code, loweredNames: lowered } = await compile(expressions).catch(() => compile([]));
  const symbols = nameable.map(({ symbol }, index) => [symbol, lowered[expressions[index]] ?? symbol]);
  return { code, signature, symbols: Object.fromEntries(symbols) };
}

export async function buildFor(vendor: Vendor, device: number, image: Uint8Array): Promise<Build> {
  if (!isCodeObject(image)) {
    vendor.checkImage(image.subarray(0, -1));
    return { code: image, symbols: {} };
  }
  try {
    return await buildFromSource(vendor.compiler(device), image);
  } catch (cause) {
    if (cause instanceof CodeObjectError)
      throw new HipError("hipErrorInvalidImage", {
        detail: "the code object cannot be read",
        hint: cause.message,
        cause,
      });
    if (!(cause instanceof CompileError)) throw cause;
    throw new HipError("hipErrorInvalidSource", {
      detail: "the vendor's compiler refuses the source",
      hint: `The log is:\n${cause.message}`,
      cause,
    });
  }
}

/** Source that only the vendor accepts gives the vendor's own code object. */
export function compilerFor(vendorCompiler: () => VendorCompiler, clang: Compiler | undefined): Compiler {
  return {
    async compile(source: string | Uint8Array, options?: CompileOptions): Promise<Compilation> {
      if (!clang) return vendorCompiler().compile(source, options);
      try {
        return await clang.compile(source, options);
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        return vendorCompiler()
          .compile(source, options)
          .catch(() => Promise.reject(error));
      }
    },
    close: async () => clang?.close(),
  };
}
