/**
 * Large uploads. `writeBuffer` gets fresh memory for each, and touching that costs more than the copy. These go
 * through buffers that are mapped again after each use.
 */
import { MAP_WRITE, USAGE } from "./flags.ts";
import type { Place } from "./memory.ts";
import type { Timeline } from "./timeline.ts";

export const UPLOAD_BYTES = 4 * 2 ** 20;
const UPLOAD_USAGE = USAGE.mapWrite | USAGE.copySource;

/** Takes `UPLOAD_BYTES`, and submits them, so that the GPU fetches one piece while the host copies the next. */
export function uploadPiece(timeline: Timeline, to: Place, piece: Uint8Array): void {
  const stage = timeline.staging.take(UPLOAD_BYTES, UPLOAD_USAGE);
  new Uint8Array(stage.getMappedRange()).set(piece);
  stage.unmap();
  timeline.runAhead((encoder) => encoder.copyBufferToBuffer(stage, 0, to.buffer, to.start, UPLOAD_BYTES));
  stage.mapAsync(MAP_WRITE).then(
    () => timeline.staging.giveBack(stage),
    () => stage.destroy(),
  );
}
