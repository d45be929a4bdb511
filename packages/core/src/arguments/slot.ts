import type { Connection } from "../connection.ts";
import { describeValue } from "../describe-value.ts";
import { HipError } from "../error.ts";

/** Checks one value and stores it in the argument buffer. */
export type Writer = (value: unknown) => void;

/** Where a parameter, or a part of one, goes in a kernel's argument buffer. */
export interface Slot {
  readonly view: DataView;
  readonly offset: number;
  readonly connection: Connection;
  readonly kernel: string;
  /** The parameter's number, from 1. */
  readonly position: number;
  /** Such as `options.scale[2]`. */
  readonly path: string;
  readonly spelling: string;
}

export function slotError(
  { kernel, position, path, spelling }: Slot,
  problem: string,
  hint?: string,
): HipError {
  const detail = `argument ${position} of ${kernel}, "${path}" (${spelling}), ${problem}`;
  return new HipError("hipErrorInvalidValue", { detail, hint });
}

export function mismatch(slot: Slot, expected: string, value: unknown, hint?: string): HipError {
  return slotError(slot, `must be ${expected}, but got ${describeValue(value)}`, hint);
}
