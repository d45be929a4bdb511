import type { Gpu } from "@hipts/core";
import type { Pocl } from "./pocl.ts";

/** Less is better in every unit. */
export interface Figure {
  readonly name: string;
  readonly detail: string;
  readonly unit: "ms" | "µs" | "MB";
  readonly hipts: number;
  readonly peer?: { readonly name: string; readonly value: number };
}

export interface Rig {
  readonly gpu: Gpu;
  readonly pocl: Pocl | undefined;
}

export interface Benchmark {
  /** What `--filter` matches: a group, a slash and a name. */
  readonly id: string;
  /** Rejects if a result is wrong. */
  measure(rig: Rig): Promise<Figure[]>;
}
