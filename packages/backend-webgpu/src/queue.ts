/** One logical device's share of the timeline. */
import {
  type Extent,
  forEachRun,
  type Launch,
  type Pitched,
  type Queue,
  spanBytes,
  type Timestamp,
} from "@hipts/runtime";
import type { Batch } from "./batch.ts";
import { dispatch } from "./dispatch.ts";
import type { Machine } from "./machine.ts";
import type { Block } from "./memory.ts";
import type { WebGpuModule } from "./module.ts";
import { type PitchedPlace, TRANSFER_INBOX_BYTES } from "./transfer.ts";

const REPEATERS = { 1: 0x01010101, 2: 0x00010001, 4: 1 } as const;

export class WebGpuQueue implements Queue {
  #commands = 0;
  #finished = 0;
  /** The batches that hold unfinished commands, each with the count that its end brings. */
  readonly #marks: { readonly batch: Batch; count: number }[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly ordinal: number,
  ) {}

  launch(launch: Launch): void {
    dispatch(this.machine, (launch.module as WebGpuModule).planFor(launch, this.ordinal), launch);
    this.#count();
  }

  copy(to: Pitched, from: Pitched, extent: Extent): void {
    const source = this.#blockAt(from.address);
    const { mirror, region } = source;
    if (mirror && !mirror.settled && source !== this.#blockAt(to.address)) {
      const bytes = mirror.host.subarray(from.address - region.address);
      forEachRun(extent, to, from, (target, at, size) =>
        this.write(to.address + target, bytes.subarray(at, at + size)),
      );
    } else {
      this.machine.timeline.reserveInbox(TRANSFER_INBOX_BYTES);
      this.machine.transfers.copy(
        this.#prepare(to, extent, true),
        this.#prepare(from, extent, false),
        extent,
      );
    }
    this.#count();
  }

  fill(to: Pitched, extent: Extent, value: number, elementBytes: 1 | 2 | 4): void {
    const element = (value << (32 - 8 * elementBytes)) >>> (32 - 8 * elementBytes);
    this.machine.timeline.reserveInbox(TRANSFER_INBOX_BYTES);
    this.machine.transfers.fill(this.#prepare(to, extent, true), extent, element * REPEATERS[elementBytes]);
    this.#count();
  }

  timestamp(into: Timestamp): void {
    this.machine.clock.take(into);
    this.#count();
  }

  finished(): number {
    return this.#finished;
  }

  async wait(count: number): Promise<void> {
    if (count > this.#finished) await this.#marks.find((mark) => mark.count >= count)?.batch.retired;
  }

  write(address: number, bytes: Uint8Array): void {
    const block = this.#blockAt(address);
    if (block.mirror) block.mirror.write(address - block.region.address, bytes);
    else this.machine.transfers.write(this.machine.memory.placeOf(block, address), bytes);
  }

  read(address: number, into: Uint8Array): undefined | Promise<void> {
    const block = this.#blockAt(address);
    const { mirror, region } = block;
    if (!mirror) return this.machine.transfers.read(this.machine.memory.placeOf(block, address), into);
    const start = address - region.address;
    const take = (): undefined => void into.set(mirror.host.subarray(start, start + into.length));
    return mirror.settled?.then(take) ?? take();
  }

  destroy(): void {}

  #blockAt(address: number): Block {
    return this.machine.memory.find(address) as Block;
  }

  /** Where one side of a transfer lies. Host memory is told, so that it is carried over. */
  #prepare(side: Pitched, extent: Extent, writes: boolean): PitchedPlace {
    const block = this.#blockAt(side.address);
    const start = side.address - block.region.address;
    const span = spanBytes(extent, side);
    if (writes && span === extent.width * extent.height * extent.depth)
      block.mirror?.overwrite(start, start + span);
    else block.mirror?.use(writes, start, start + span);
    const { rowPitch, slicePitch } = side;
    return { ...this.machine.memory.placeOf(block, side.address), rowPitch, slicePitch };
  }

  #count(): void {
    const { timeline } = this.machine;
    const { batch } = timeline;
    let mark = this.#marks.at(-1);
    if (mark?.batch !== batch) {
      mark = { batch, count: 0 };
      this.#marks.push(mark);
      batch.whenRetired.push(() => {
        this.#finished = this.#marks.shift()?.count ?? this.#commands;
      });
    }
    mark.count = ++this.#commands;
    timeline.endCommand();
  }
}
