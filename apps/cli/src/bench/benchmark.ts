import type { Gpu } from "@hipts/core";
import type { Peer } from "./side.ts";

/** Less is better in every unit. */
export interface Figure {
  readonly name: string;
  readonly detail: string;
  readonly unit: "ms" | "µs" | "MB";
  readonly hipts: number;
  /** It measures a type that the backend emulates, so it is summed up apart. */
  readonly emulated?: boolean;
  readonly peer?: { readonly name: string; readonly value: number };
}

export interface Rig {
  readonly gpu: Gpu;
  readonly peer: Peer | undefined;
  /** Whether the backend runs on a GPU, and not on the CPU. */
  readonly isHardware: boolean;
}

export interface Benchmark {
  /** What `--filter` matches: a group, a slash and a name. */
  readonly id: string;
  /** The one backend that it is for, if not for all. */
  readonly backend?: string;
  /** Rejects if a result is wrong. */
  measure(rig: Rig): Promise<Figure[]>;
}
