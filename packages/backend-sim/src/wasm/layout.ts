/** Where things are in a block's scratch memory. */
import type { Global, Variable } from "@hipts/kernel-ir";
import { SCRATCH } from "../kernel-abi.ts";

/** The header goes on after the block's indices with the state of a suspended block. */
export const BARRIER_PARITY = SCRATCH.blockZ + 4;
const HEADER_BYTES = 16;

/** The lanes of a vector are written to a spill area so that a loop or a helper can index them. */
export const SPILL_AREAS = 6;
export const SPILL_BYTES = 64 * 8;

export function spillArea(index: number): number {
  return HEADER_BYTES + index * SPILL_BYTES;
}

/** Where idle lanes load from when they have no address. */
export const NOWHERE = spillArea(SPILL_AREAS);

/** Hands out offsets in order. */
export class Packer {
  constructor(public end = 0) {}

  place({ size, align }: Pick<Variable, "size" | "align">): number {
    const offset = Math.ceil(this.end / align) * align;
    this.end = offset + size;
    return offset;
  }

  /** Keeps vectors from straddling cache lines. */
  placeVectors(size: number): number {
    return this.place({ size, align: 64 });
  }
}

export interface Frame {
  readonly offsets: readonly number[];
  readonly size: number;
}

export function packFrame(locals: readonly (Variable | undefined)[]): Frame {
  const packer = new Packer();
  const offsets = locals.map((local) => (local === undefined ? 0 : packer.place(local)));
  return {
    offsets,
    size: packer.place({ size: 0, align: Math.max(16, ...locals.map((local) => local?.align ?? 1)) }),
  };
}

export interface SharedLayout {
  readonly start: number;
  /** By the index of the global. */
  readonly offsets: ReadonlyMap<number, number>;
  /** Dynamic shared memory comes last. */
  readonly dynamic: number;
}

export function packShared(
  packer: Packer,
  globals: readonly Global[],
  used: ReadonlySet<number>,
): SharedLayout {
  const start = packer.placeVectors(0);
  const offsets = new Map<number, number>();
  for (const index of used) {
    const { space, size, align } = globals[index];
    if (space === "shared") offsets.set(index, packer.place({ size, align: Math.max(align, 64) }));
  }
  const dynamic = packer.place({ size: 0, align: 256 });
  for (const index of used) if (globals[index].space === "dynamicShared") offsets.set(index, dynamic);
  return { start, offsets, dynamic };
}
