import { open } from "@hipts/core";
import { createRuntime } from "../src/index.ts";

const MEMORY_BYTES = 16 * 2 ** 20;

/** A queue whose commands run only when the test says so, or when `flowing`. */
class ManualQueue {
  commands = [];
  waits = [];
  count = 0;

  constructor(device) {
    this.device = device;
  }

  add(command) {
    this.commands.push(command);
    if (this.device.flowing) setTimeout(() => this.run());
  }

  run() {
    for (const command of this.commands.splice(0)) command();
    for (const wait of this.waits.filter(({ count }) => count <= this.count)) wait.resolve();
  }

  counted(command) {
    this.add(() => {
      command();
      this.count++;
    });
  }

  copy(to, from, { width }) {
    this.counted(() => this.device.bytes.copyWithin(to.address, from.address, from.address + width));
  }

  fill(to, { width }, value) {
    this.counted(() => this.device.bytes.fill(value, to.address, to.address + width));
  }

  timestamp(into) {
    this.counted(() => Object.assign(into, { milliseconds: performance.now() }));
  }

  finished() {
    return this.count;
  }

  wait(count) {
    return new Promise((resolve) => (count <= this.count ? resolve() : this.waits.push({ count, resolve })));
  }

  write(address, bytes) {
    const taken = bytes.slice();
    this.access(() => this.device.bytes.set(taken, address));
  }

  read(address, into) {
    return this.access(() => into.set(this.device.bytes.subarray(address, address + into.length)));
  }

  access(action) {
    if (this.commands.length === 0) return void action();
    if (!this.device.info.serial) throw new Error("the runtime touched memory while the queue had work");
    return new Promise((resolve) => this.add(() => resolve(void action())));
  }

  destroy() {
    if (this.commands.length > 0) throw new Error("the runtime destroyed a queue that had work");
  }
}

class ManualDevice {
  bytes = new Uint8Array(MEMORY_BYTES);
  queues = [];
  regions = new Set();
  mappings = new Map();
  flowing = false;

  constructor(host, serial) {
    this.host = host;
    this.info = {
      name: "manual",
      architecture: "none",
      count: 2,
      warpSize: 32,
      multiprocessors: 1,
      maxThreadsPerBlock: 1024,
      maxSharedBytesPerBlock: 65536,
      memoryBytes: MEMORY_BYTES / 4,
      maxAllocationBytes: MEMORY_BYTES / 4,
      firstAddress: 65536,
      addressLimit: MEMORY_BYTES,
      maxCooperativeThreads: 0,
      coherentHostMemory: true,
      serial,
    };
  }

  /** Runs everything from now on. Later queues go first, which is the worst order for most programs. */
  flow() {
    this.flowing = true;
    for (const queue of this.queues.toReversed()) queue.run();
  }

  allocate(region) {
    return Boolean(this.regions.add(region));
  }

  free(region) {
    if (!this.regions.delete(region)) throw new Error("the runtime freed a region twice");
  }

  map(mapping) {
    this.mappings.set(mapping.address, mapping);
  }

  unmap(mapping) {
    this.mappings.delete(mapping.address);
  }

  hostView(address, size) {
    return this.bytes.subarray(address, address + size);
  }

  createQueue() {
    this.queues.push(new ManualQueue(this));
    return this.queues.at(-1);
  }

  async close() {
    for (const queue of this.queues) for (const wait of queue.waits) wait.resolve();
  }
}

export async function openManual(serial = false) {
  const opened = {};
  const createDevice = (host) => Object.assign(opened, { device: new ManualDevice(host, serial) }).device;
  const start = async (options) =>
    Object.assign(opened, { runtime: createRuntime(createDevice, options) }).runtime;
  const gpu = await open({ backend: { name: "manual", probe: async () => ({ usable: true }), open: start } });
  return { ...opened, gpu, hip: gpu.hip };
}
