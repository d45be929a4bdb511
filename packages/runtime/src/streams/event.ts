import type { Timestamp } from "../device.ts";
import { newHandle } from "../handles.ts";
import type { Marker } from "./marker.ts";
import type { StreamPosition } from "./stream.ts";

export interface EventRecord {
  readonly marker: Marker;
  readonly position: StreamPosition;
  /** Undefined for an event that keeps no time. */
  readonly time: Timestamp | undefined;
}

export class Event {
  readonly handle = newHandle();
  /** The latest record that was queued. A captured one does not count until its graph runs. */
  record: EventRecord | undefined = undefined;

  constructor(
    readonly ordinal: number,
    readonly timed: boolean,
  ) {}
}
