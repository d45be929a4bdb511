import type { Ending } from "../protocol.ts";

/** What a shell reports for the signal that would end a native program. */
export const EXIT_CODES = { unsupported: 1, abort: 134, arithmetic: 136, segmentation: 139, brokenPipe: 141 };

/** Thrown through the program's frames to end it. */
export class Stop {
  constructor(readonly ending: Ending) {}
}
