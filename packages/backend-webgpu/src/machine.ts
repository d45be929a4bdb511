/** What the queues and modules of one gpu have in common. */
import type { DeviceHost } from "@hipts/runtime";
import type { Adapter } from "./adapter.ts";
import { AddressTable } from "./address-table.ts";
import { type Clock, HostClock, QueryClock } from "./clock.ts";
import { Memory } from "./memory.ts";
import { Timeline } from "./timeline.ts";
import { Transfers } from "./transfer.ts";

export class Machine {
  readonly timeline: Timeline;
  readonly memory: Memory;
  readonly table: AddressTable;
  readonly transfers: Transfers;
  readonly clock: Clock;

  constructor(
    readonly host: DeviceHost,
    readonly adapter: Adapter,
    readonly warpSize: 32 | 64,
  ) {
    this.timeline = new Timeline(host, adapter);
    this.memory = new Memory(this.timeline);
    this.table = new AddressTable(this.timeline, this.memory);
    this.transfers = new Transfers(this.timeline);
    this.clock = adapter.hasTimestamps ? new QueryClock(this.timeline) : new HostClock(this.timeline);
  }
}
