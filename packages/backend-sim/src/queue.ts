import { HipError } from "@hipts/core";
import { type Extent, type Launch, type Pitched, type Queue, type Timestamp, volume } from "@hipts/runtime";
import { alignUp, Scratch } from "./arena.ts";
import { CommandStream } from "./command-stream.ts";
import { LAUNCH } from "./kernel-abi.ts";
import {
  COMMAND_KIND,
  GRID_STATE_BYTES,
  LAUNCH_COMMAND,
  TIMESTAMP_COMMAND,
  TRANSFER_COMMAND,
} from "./layout.ts";
import type { Machine, MachineQueue } from "./machine.ts";
import type { Report } from "./messages.ts";
import { type Code, describeFault, type SimModule } from "./module.ts";
import { Patience } from "./patience.ts";
import { nextTurn, now } from "./platform.ts";
import { Printed } from "./printed.ts";

/** Sleeping and waking costs about this much, so a wait that may be shorter spins instead. */
const SPIN_MILLISECONDS = 0.06;
/** Waits that end without sleeping never reach the event loop, so one is sent there this often. */
const TURN_MILLISECONDS = 2;
/** What an ordinary launch may hold in suspended blocks, beyond `MIN_RESIDENT_BLOCKS` for each worker. */
const RESIDENT_BYTES = 64 << 20;
const MIN_RESIDENT_BLOCKS = 32;
const LARGE_LAUNCH_THREADS = 8192;
const SCRATCH_ALIGNMENT = 256;
const OVER = Promise.resolve();

let lastTurn = 0;

export class SimQueue implements Queue, MachineQueue {
  readonly #slot: number;
  readonly #commands: CommandStream;
  /** For blocks that can be suspended, which a worker keeps while it runs other queues. */
  readonly #residentScratch: Scratch;
  readonly #printed: Printed;
  #gridState = 0;
  #isWatched = false;
  readonly #timestamps: { readonly count: number; readonly double: number; readonly into: Timestamp }[] = [];
  #timestampsTaken = 0;
  #lastTime = 0;
  #settled = 0;
  readonly #patience = new Patience(SPIN_MILLISECONDS);
  #waits: { readonly count: number; readonly resolve: () => void }[] = [];

  constructor(
    private readonly machine: Machine,
    readonly ordinal: number,
  ) {
    this.#slot = machine.takeSlot(this);
    this.#printed = new Printed((text) => machine.host.print(text));
    this.#commands = new CommandStream(machine, this.#slot);
    this.#residentScratch = new Scratch(machine.arena);
  }

  launch(launch: Launch): void | Promise<void> {
    const { host, memory, workers } = this.machine;
    const { grid, block, args, dynamicSharedBytes } = launch;
    if (volume(grid) * volume(block) >= LARGE_LAUNCH_THREADS) workers.expectLargeLaunch();
    const code = (launch.module as SimModule).codeFor(launch, host.stackBytes(this.ordinal));
    if (code instanceof Promise) return code;
    const heap = code.usesHeap ? host.heap(this.ordinal) : undefined;
    if (code.usesHeap && !heap) throw noRoomForHeap();
    const gridState = launch.cooperative ? this.#cooperativeState() : 0;

    const blockBytes = alignUp(code.scratchBytes + dynamicSharedBytes, SCRATCH_ALIGNMENT);
    const slots = workers.limit + this.#residentBlocks(launch, code, blockBytes);
    const scratch = code.suspends ? this.#residentScratch : this.machine.scratch;
    scratch.reserve(slots * blockBytes);
    // Launches on all queues use the machine's scratch at once, so they must divide it alike.
    const stride = code.suspends ? blockBytes : scratch.bytes / slots;

    const command = this.#begin(
      COMMAND_KIND.launch,
      4 * LAUNCH_COMMAND.record + LAUNCH.arguments + args.length,
    );
    const { words } = memory;
    words[command + LAUNCH_COMMAND.code] = code.address;
    words[command + LAUNCH_COMMAND.codeId] = code.id;
    words[command + LAUNCH_COMMAND.scratch] = scratch.address;
    words[command + LAUNCH_COMMAND.scratchStride] = stride;
    words[command + LAUNCH_COMMAND.scratchSlots] = slots;
    const record = command + LAUNCH_COMMAND.record;
    words[record + LAUNCH.gridX / 4] = grid.x;
    words[record + LAUNCH.gridY / 4] = grid.y;
    words[record + LAUNCH.gridZ / 4] = grid.z;
    words[record + LAUNCH.dynamicSharedBytes / 4] = dynamicSharedBytes;
    words[record + LAUNCH.heap / 4] = heap?.address ?? 0;
    words[record + LAUNCH.heapBytes / 4] = heap?.size ?? 0;
    words[record + LAUNCH.gridState / 4] = gridState;
    words[record + LAUNCH.deviceBit / 4] = 1 << this.ordinal;
    memory.bytes.set(args, 4 * record + LAUNCH.arguments);
    this.#submit();
  }

  copy(to: Pitched, from: Pitched, extent: Extent): void {
    const command = this.#beginTransfer(COMMAND_KIND.copy, to, extent);
    const overlaps = to.address < endOf(from, extent) && from.address < endOf(to, extent);
    this.#writePitched(command + TRANSFER_COMMAND.from, from);
    this.machine.memory.words[command + TRANSFER_COMMAND.overlaps] = Number(overlaps);
    this.#submit();
  }

  fill(to: Pitched, extent: Extent, value: number, elementBytes: 1 | 2 | 4): void {
    const command = this.#beginTransfer(COMMAND_KIND.fill, to, extent);
    const { words } = this.machine.memory;
    const half = elementBytes === 1 ? (value & 0xff) * 0x101 : value & 0xffff;
    words[command + TRANSFER_COMMAND.pattern] = elementBytes === 4 ? value : half * 0x10001;
    words[command + TRANSFER_COMMAND.overlaps] = 0;
    this.#submit();
  }

  timestamp(into: Timestamp): void {
    const command = this.#begin(COMMAND_KIND.timestamp, 4 * TIMESTAMP_COMMAND.words);
    this.#submit();
    const double = (command + TIMESTAMP_COMMAND.milliseconds) / 2;
    this.#timestamps.push({ count: this.#commands.count, double, into });
  }

  finished(): number {
    if (this.machine.stopped) {
      this.#printed.releaseAll();
      return this.#commands.count;
    }
    const finished = this.#commands.completed();
    this.machine.workers.deliverReports();
    this.#printed.releaseUpTo(this.#commands.slotCount(finished));
    if (this.#timestamps.length > 0) this.#takeTimestamps(finished);
    return finished;
  }

  wait(count: number): Promise<void> {
    const start = now();
    if (start - lastTurn > TURN_MILLISECONDS) {
      return nextTurn().then(() => {
        lastTurn = now();
        return this.wait(count);
      });
    }
    if (this.machine.workers.limit > 1) this.#spin(count, start + this.#patience.milliseconds);
    if (this.finished() >= count) return OVER;
    return new Promise((resolve) => {
      this.#waits.push({ count, resolve });
      this.settle();
    });
  }

  write(address: number, bytes: Uint8Array): void {
    this.machine.workers.write(address, bytes);
  }

  read(address: number, into: Uint8Array): undefined | Promise<void> {
    return this.machine.workers.read(address, into);
  }

  destroy(): void {
    this.settle();
    this.rest();
    if (this.#gridState !== 0) {
      this.machine.table.remove({ address: this.#gridState, size: GRID_STATE_BYTES });
      this.machine.arena.giveBack(this.#gridState);
    }
    this.machine.releaseSlot(this.#slot, this);
  }

  take(report: Report): void {
    const { host, codes } = this.machine;
    if ("text" in report) this.#printed.add(report);
    else host.fault(describeFault(report, codes.get(report.codeId) as Code, this.ordinal));
  }

  settle(): void {
    for (;;) {
      const finished = this.finished();
      let earliest = Number.POSITIVE_INFINITY;
      this.#waits = this.#waits.filter(({ count, resolve }) => {
        if (count <= finished) resolve();
        else earliest = Math.min(earliest, count);
        return count > finished;
      });
      this.#settled = finished;
      if (this.#waits.length === 0) return;
      this.#commands.wakeAt(earliest);
      if (this.#commands.completed() < earliest) return;
    }
  }

  isIdle(): boolean {
    return this.#settled === this.#commands.count && this.#waits.length === 0;
  }

  rest(): void {
    this.#isWatched = false;
    this.#commands.release();
    this.#residentScratch.release();
  }

  #spin(count: number, until: number): void {
    const commands = this.#commands;
    for (let round = 1; commands.completed() < count; round++) {
      if (round % 16 !== 0) continue;
      if (commands.isWide()) return;
      if (now() > until) break;
    }
    // A spin that ends late was interrupted, probably by the very worker that it waited for.
    this.#patience.record(now() <= until);
  }

  #residentBlocks({ grid, cooperative }: Launch, code: Code, blockBytes: number): number {
    if (!code.suspends) return 0;
    const blocks = volume(grid);
    const fitting = Math.max(
      Math.floor(RESIDENT_BYTES / blockBytes),
      MIN_RESIDENT_BLOCKS * this.machine.workers.limit,
    );
    return cooperative ? blocks : Math.min(blocks, fitting);
  }

  #cooperativeState(): number {
    if (this.#gridState === 0) {
      this.#gridState = this.machine.arena.borrow(GRID_STATE_BYTES, "state for a cooperative launch");
      this.machine.table.add({ address: this.#gridState, size: GRID_STATE_BYTES });
    }
    return this.#gridState;
  }

  #begin(kind: number, bytes: number): number {
    if (this.#commands.isFull(bytes)) {
      const completed = this.#commands.completed();
      this.#takeTimestamps(completed);
      this.#commands.recycle(completed);
    }
    return this.#commands.begin(kind, bytes);
  }

  #beginTransfer(kind: number, to: Pitched, { width, height, depth }: Extent): number {
    const command = this.#begin(kind, 4 * TRANSFER_COMMAND.words);
    const { words } = this.machine.memory;
    words[command + TRANSFER_COMMAND.width] = width;
    words[command + TRANSFER_COMMAND.height] = height;
    words[command + TRANSFER_COMMAND.depth] = depth;
    this.#writePitched(command + TRANSFER_COMMAND.to, to);
    return command;
  }

  #writePitched(word: number, { address, rowPitch, slicePitch }: Pitched): void {
    const { words } = this.machine.memory;
    words[word] = address;
    words[word + 1] = rowPitch;
    words[word + 2] = slicePitch;
  }

  #submit(): void {
    this.#commands.submit();
    if (this.machine.stopped) this.machine.reportDeath(this.ordinal);
    else if (!this.#isWatched) {
      this.#isWatched = true;
      this.machine.watch(this);
    }
  }

  #takeTimestamps(finished: number): void {
    const timestamps = this.#timestamps;
    while (this.#timestampsTaken < timestamps.length && timestamps[this.#timestampsTaken].count <= finished) {
      const { double, into } = timestamps[this.#timestampsTaken++];
      // Browsers blur each worker's clock in its own way.
      this.#lastTime = Math.max(this.#lastTime, this.machine.memory.doubles[double]);
      into.milliseconds = this.#lastTime;
    }
    if (2 * this.#timestampsTaken < timestamps.length) return;
    timestamps.splice(0, this.#timestampsTaken);
    this.#timestampsTaken = 0;
  }
}

function endOf({ address, rowPitch, slicePitch }: Pitched, { width, height, depth }: Extent): number {
  return address + (depth - 1) * slicePitch + (height - 1) * rowPitch + width;
}

function noRoomForHeap(): HipError {
  return new HipError("hipErrorOutOfMemory", {
    detail: "there is no room for the heap that malloc in kernels uses",
    hint: "Free some memory, or lower hipLimitMallocHeapSize.",
  });
}
