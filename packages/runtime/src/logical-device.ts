import { hipDeviceScheduleSpin } from "@hipts/core";
import { newHandle } from "./handles.ts";
import type { Allocation } from "./memory/allocation.ts";
import type { Pool } from "./memory/pool.ts";
import type { Stream } from "./streams/stream.ts";

/** What HIP keeps for each device number. */
export class LogicalDevice {
  readonly ordinal: number;
  /** A device has one context. */
  readonly contextHandle = newHandle();
  flags = hipDeviceScheduleSpin;
  stackBytes = 8 * 1024;
  heapBytes = 8 * 1024 * 1024;
  heap: Allocation | undefined = undefined;
  perThreadStream: Stream | undefined = undefined;
  pool: Pool;
  readonly enabledPeers = new Set<number>();

  constructor(
    readonly nullStream: Stream,
    readonly defaultPool: Pool,
  ) {
    this.ordinal = nullStream.ordinal;
    this.pool = defaultPool;
  }
}
