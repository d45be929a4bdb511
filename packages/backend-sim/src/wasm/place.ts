import type { Value } from "./assembler/nodes.ts";
import type { ExactOffsets } from "./bounds.ts";

/**
 * Lane `n` is at `base + offset`, plus `n * stride` or plus lane `n` of `steps`. Idle lanes can be read.
 * Addresses are computed modulo 2^32, which is right for every access that passes its check.
 */
export type Place = { readonly base: Value; readonly offset: number; readonly exclusive: boolean } & (
  | { readonly stride: number; readonly steps?: undefined }
  | { readonly steps: readonly Value[]; readonly stride?: undefined }
);

/** A place, with the test that has to come before its use. */
export interface Candidate {
  readonly place: Place;
  /** False only if every active lane is within the extent. */
  readonly suspect: Value;
  readonly exactOffsets: ExactOffsets;
}
