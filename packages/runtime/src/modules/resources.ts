import { forEachStatement, type KernelModule, type Variable } from "@hipts/kernel-ir";
import { alignUp } from "../memory/numbers.ts";

/** The memory that a kernel and the functions that it calls declare. */
export interface KernelResources {
  readonly sharedBytes: number;
  readonly constantBytes: number;
  /** For each thread. */
  readonly localBytes: number;
}

export function kernelResources(module: KernelModule, kernel: number): KernelResources {
  const functions = new Set([module.kernels[kernel].function]);
  const indices = new Set<number>();
  for (const index of functions) {
    forEachStatement(module.functions[index].body, (statement) => {
      if (statement.op === "call") functions.add(statement.callee);
      else if (statement.op === "global") indices.add(statement.index);
    });
  }
  const globals = [...indices].map((index) => module.globals[index]);
  return {
    sharedBytes: packedBytes(globals.filter(({ space }) => space === "shared")),
    constantBytes: packedBytes(globals.filter(({ space }) => space === "constant")),
    localBytes: packedBytes([...functions].flatMap((index) => module.functions[index].locals)),
  };
}

function packedBytes(variables: readonly Variable[]): number {
  const widestFirst = variables.toSorted((a, b) => b.align - a.align);
  return widestFirst.reduce((bytes, { size, align }) => alignUp(bytes, align) + size, 0);
}
