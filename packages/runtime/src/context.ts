import {
  type BackendOptions,
  type HipErrorName,
  type hipMemLocation,
  hipMemLocationType,
  hipStreamLegacy,
  hipStreamPerThread,
} from "@hipts/core";
import type { Device, DeviceFactory, DeviceHost, DeviceInfo, Region } from "./device.ts";
import { fail, invalidValue } from "./errors.ts";
import { Faults, faultError } from "./faults.ts";
import { HandleTable } from "./handles.ts";
import { LogicalDevice } from "./logical-device.ts";
import type { Allocation } from "./memory/allocation.ts";
import { Memory } from "./memory/memory.ts";
import { Mirrors } from "./memory/mirrors.ts";
import { Pool } from "./memory/pool.ts";
import { Modules } from "./modules/modules.ts";
import type { CaptureRules } from "./streams/capture-hooks.ts";
import type { Event } from "./streams/event.ts";
import type { Marker } from "./streams/marker.ts";
import { Scheduler } from "./streams/scheduler.ts";
import { Stream } from "./streams/stream.ts";

/** The state of one opened gpu, which all of HIP's functions work on. */
export class Context {
  readonly device: Device;
  readonly info: DeviceInfo;
  readonly memory: Memory;
  readonly mirrors: Mirrors;
  readonly faults = new Faults();
  readonly scheduler: Scheduler;
  readonly modules: Modules;
  readonly streams = new HandleTable<Stream>("stream", "hipErrorContextIsDestroyed");
  readonly events = new HandleTable<Event>("event", "hipErrorInvalidHandle");
  readonly pools = new HandleTable<Pool>("memory pool", "hipErrorInvalidValue");
  readonly devices: readonly LogicalDevice[];
  current: LogicalDevice;
  /** Whether the host is a whole C++ program. */
  hostsProgram = false;
  /** The end of the latest asynchronous copy to memory that only the host reaches. */
  lastHostCopy: Marker | undefined = undefined;
  /** What has been freed while queued work may still use it, oldest first. */
  readonly #discarded = new Set<Allocation>();

  constructor(
    createDevice: DeviceFactory,
    readonly options: BackendOptions,
  ) {
    this.device = createDevice(this.#deviceHost());
    this.info = this.device.info;
    this.memory = new Memory(this.device, () => this.#reclaim());
    this.mirrors = new Mirrors(this.memory);
    this.scheduler = new Scheduler(this.device, this.faults, this.mirrors);
    this.modules = new Modules(this);
    this.devices = this.scheduler.nullStreams.map(
      (nullStream) => new LogicalDevice(nullStream, this.createPool(nullStream.ordinal)),
    );
    this.current = this.devices[0];
  }

  get captures(): CaptureRules | undefined {
    return this.scheduler.captures;
  }

  deviceAt(ordinal: number, error: HipErrorName = "hipErrorInvalidDevice"): LogicalDevice {
    return this.devices[ordinal] ?? fail(error, `there is no device ${ordinal}, only ${this.devices.length}`);
  }

  /** The ordinal of a location that must be a device. */
  ordinalOf({ type, id }: hipMemLocation, noSuchDevice: HipErrorName = "hipErrorInvalidValue"): number {
    if (type !== hipMemLocationType.hipMemLocationTypeDevice) invalidValue("the location must be a device");
    return this.deviceAt(id, noSuchDevice).ordinal;
  }

  deviceWithContext(handle: number, error: HipErrorName = "hipErrorInvalidContext"): LogicalDevice {
    const device = this.devices.find(({ contextHandle }) => contextHandle === handle);
    return device ?? fail(error, `${handle} is not a context of this gpu`);
  }

  /** Also takes the null, legacy and per-thread streams, as those of the current device. */
  stream(handle: number, error?: HipErrorName): Stream {
    if (handle === 0 || handle === hipStreamLegacy) return this.current.nullStream;
    if (handle !== hipStreamPerThread) return this.streams.get(handle, error);
    this.current.perThreadStream ??= new Stream(this.scheduler, this.current.ordinal, "blocking");
    return this.current.perThreadStream;
  }

  createPool(ordinal: number, maxBytes = 0): Pool {
    const pool = new Pool(this.memory, this.scheduler, ordinal, maxBytes);
    this.pools.add(pool);
    return pool;
  }

  /** Pointers to the allocation fail from now on. Its memory goes once all work so far has finished. */
  discard(allocation: Allocation): void {
    this.memory.retire(allocation);
    this.#discarded.add(allocation);
    void this.scheduler.after(this.scheduler.outstanding(), () => {
      if (this.#discarded.delete(allocation)) this.memory.release(allocation);
    });
  }

  /**
   * Memory on the current device. In C, a free waits and so makes room at once. Ours cannot, so when the device is
   * full this takes a freed block that is still in use, and later work waits in the host's stead.
   */
  allocateOnDevice(size: number): Allocation {
    const { memory, device } = this;
    const { ordinal } = this.current;
    const fresh = memory.tryAllocate("device", size, ordinal);
    if (fresh) return fresh;
    const previous = this.#discardedBlock(size, ordinal);
    if (!previous) return memory.allocate("device", size, ordinal);
    this.#discarded.delete(previous);
    const allocation = memory.succeed(previous, size);
    this.scheduler.betweenAllWork(() => {
      device.free(previous);
      if (!device.allocate(allocation)) fail("hipErrorOutOfMemory", `cannot allocate ${size} bytes`);
    });
    return allocation;
  }

  /** The host waits for the markers. A fault in queued work rejects this. */
  async wait(markers: readonly Marker[]): Promise<void> {
    const since = this.faults.delivered;
    await this.waitQuietly(markers);
    this.finishWait(since);
  }

  /** For calls that free something. They leave a fault to the next true wait, as nobody checks them. */
  async waitQuietly(markers: readonly Marker[]): Promise<void> {
    for (const marker of markers) await marker.wait();
    this.checkOpen();
    this.scheduler.collect();
  }

  checkOpen(): void {
    if (this.scheduler.closed) fail("hipErrorDeinitialized", "the gpu was closed before the work finished");
  }

  /** The host has learnt that some work has finished. */
  finishWait(since = this.faults.delivered): void {
    this.mirrors.exchange();
    for (const pool of this.pools.values()) pool.trim(pool.releaseThreshold);
    this.faults.deliver(since);
  }

  close(): Promise<void> {
    this.scheduler.close();
    return this.device.close();
  }

  #discardedBlock(size: number, ordinal: number): Allocation | undefined {
    let smallest: Allocation | undefined;
    for (const block of this.#discarded) {
      if (block.kind !== "device" || block.ordinal !== ordinal || block.room < size) continue;
      if (block.room <= 2 * size) return block;
      if (!smallest || block.room < smallest.room) smallest = block;
    }
    return smallest;
  }

  #reclaim(): void {
    this.scheduler.collect();
    for (const pool of this.pools.values()) pool.trim(0);
  }

  #heap(ordinal: number): Region | undefined {
    const device = this.devices[ordinal];
    if (device.heapBytes > 0) device.heap ??= this.memory.tryAllocate("heap", device.heapBytes, ordinal);
    return device.heap;
  }

  #deviceHost(): DeviceHost {
    return {
      borrow: (bytes) => this.memory.borrow(bytes),
      giveBack: (address) => this.memory.giveBack(address),
      heap: (ordinal) => this.#heap(ordinal),
      stackBytes: (ordinal) => this.devices[ordinal].stackBytes,
      fault: (fault) => this.faults.add(faultError(fault, this.memory)),
      print: (text) => this.options.print(text),
    };
  }
}
