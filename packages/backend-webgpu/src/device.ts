import { type BackendOptions, type GpuBufferRange, HipError } from "@hipts/core";
import type {
  Device,
  DeviceHost,
  DeviceInfo,
  DeviceModule,
  Mapping,
  ModuleImage,
  Queue,
  Region,
} from "@hipts/runtime";
import type { Adapter, WebGpuOptions } from "./adapter.ts";
import { FIRST_ADDRESS, RESERVED_SHARED_BYTES } from "./kernel-abi.ts";
import { Machine } from "./machine.ts";
import { Block } from "./memory.ts";
import { Mirror } from "./mirror.ts";
import { WebGpuModule } from "./module.ts";
import { WebGpuQueue } from "./queue.ts";

const PAGE_BYTES = 65536;
const GIBIBYTE = 2 ** 30;
/** WebGPU tells neither, so these are nominal. */
const HARDWARE = { memoryBytes: 16 * GIBIBYTE, multiprocessors: 64 };
const SOFTWARE = { memoryBytes: 4 * GIBIBYTE, multiprocessors: 4 };
/** What programs take for granted, and all that NVIDIA's driver offers. */
const USUAL_SHARED_BYTES = 49152;

const ADDRESSES = { firstAddress: FIRST_ADDRESS, addressLimit: 2 ** 40 };
/** A whole program has 32-bit pointers, and takes all that is below `FIRST_ADDRESS` for its stack. */
const PROGRAM_ADDRESSES = { firstAddress: PAGE_BYTES, addressLimit: 65535 * PAGE_BYTES };

export class WebGpuDevice implements Device {
  readonly info: DeviceInfo;
  readonly #machine: Machine;
  #programMemory: WebAssembly.Memory | undefined;

  constructor(host: DeviceHost, adapter: Adapter, options: BackendOptions & WebGpuOptions) {
    const { devices = 1, warpSize = 32, wholeProgram } = options;
    this.#machine = new Machine(host, adapter, warpSize);
    const nominal = adapter.device.adapterInfo.isFallbackAdapter ? SOFTWARE : HARDWARE;
    const addresses = wholeProgram ? PROGRAM_ADDRESSES : ADDRESSES;
    const allBytes = Math.min(
      options.memoryBytes ?? nominal.memoryBytes,
      addresses.addressLimit - GIBIBYTE / 4,
    );
    const memoryBytes = Math.floor(allBytes / devices);
    const { maxWorkgroupBytes } = adapter.traits;
    this.info = {
      ...addresses,
      name: `${adapter.name} (WebGPU)`,
      architecture: "wgsl",
      count: devices,
      warpSize,
      multiprocessors: nominal.multiprocessors,
      maxThreadsPerBlock: 1024,
      maxSharedBytesPerBlock:
        maxWorkgroupBytes === USUAL_SHARED_BYTES
          ? USUAL_SHARED_BYTES
          : maxWorkgroupBytes - RESERVED_SHARED_BYTES,
      memoryBytes,
      maxAllocationBytes: Math.min(this.#machine.memory.maxBufferBytes, memoryBytes),
      maxCooperativeThreads: 0,
      coherentHostMemory: false,
      serial: true,
    };
  }

  allocate(region: Region): boolean {
    const { memory, table } = this.#machine;
    if (region.kind === "pageable") return this.#hostBytes(region) !== undefined;
    const block = new Block(region);
    if (block.paddedSize > memory.maxBufferBytes) return false;
    if (region.kind === "pinned" || region.kind === "managed" || region.kind === "registered") {
      const bytes = this.#hostBytes(region);
      if (!bytes) return false;
      block.mirror = new Mirror(this.#machine, block, bytes);
    }
    memory.add(block);
    table.invalidate();
    return true;
  }

  free(region: Region): void {
    if (region.kind === "pageable") return;
    this.#machine.memory.remove(region).mirror?.free();
  }

  map(mapping: Mapping): void {
    this.#machine.table.map(mapping);
  }

  unmap(mapping: Mapping): void {
    this.#machine.table.unmap(mapping);
  }

  hostView(address: number, size: number): Uint8Array {
    if (this.#programMemory) return new Uint8Array(this.#programMemory.buffer, address, size);
    const { mirror, region } = this.#machine.memory.find(address) as Block;
    const start = address - region.address;
    return (mirror as Mirror).host.subarray(start, start + size);
  }

  shareHostMemory(): WebAssembly.Memory | undefined {
    if (globalThis.crossOriginIsolated === false) return undefined;
    this.#programMemory = new WebAssembly.Memory({ initial: 1, maximum: 65535, shared: true });
    return this.#programMemory;
  }

  load(image: ModuleImage): DeviceModule {
    return new WebGpuModule(this.#machine, image);
  }

  createQueue(ordinal: number): Queue {
    return new WebGpuQueue(this.#machine, ordinal);
  }

  /** Submits the work so far, so that what the user submits next comes after it. */
  lendBuffer(address: number, size: number): GpuBufferRange {
    const { memory, adapter } = this.#machine;
    const block = memory.find(address);
    if (block?.region.kind !== "device") {
      const detail = "only an array of device memory that is not empty has a GPUBuffer";
      throw new HipError("hipErrorInvalidValue", { call: "gpuBuffer", detail });
    }
    memory.lend(block);
    const { buffer, start } = memory.placeOf(block, address);
    return { device: adapter.device, buffer, offset: start, size };
  }

  close(): Promise<void> {
    return this.#machine.timeline.close();
  }

  /** Gives undefined if the host has no memory left. */
  #hostBytes({ address, size }: Region): Uint8Array | undefined {
    const shared = this.#programMemory;
    try {
      if (!shared) return new Uint8Array(size);
      const missing = address + size - shared.buffer.byteLength;
      if (missing > 0) shared.grow(Math.ceil(missing / PAGE_BYTES));
      return this.hostView(address, size);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }
}
