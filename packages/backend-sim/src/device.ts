import type { DeviceOptions } from "@hipts/core";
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
import { FIRST_ADDRESS, PAGE_BYTES } from "./layout.ts";
import { Machine } from "./machine.ts";
import { MAX_PAGES } from "./memory.ts";
import { SimModule } from "./module.ts";
import { SimQueue } from "./queue.ts";

/** For all logical devices together. The rest of the 4 GiB is for the simulator's own needs. */
const MEMORY_BYTES = 3840 * 2 ** 20;

export class SimDevice implements Device {
  readonly info: DeviceInfo;
  readonly #machine: Machine;

  constructor(host: DeviceHost, { devices = 1, warpSize = 32 }: DeviceOptions) {
    this.#machine = new Machine(host, warpSize);
    const { sharesMemory, workers } = this.#machine;
    const memoryBytes = Math.floor(MEMORY_BYTES / devices / PAGE_BYTES) * PAGE_BYTES;
    this.info = {
      name: "hipts simulator",
      architecture: "wasm32-simd128",
      count: devices,
      warpSize,
      multiprocessors: workers.limit,
      maxThreadsPerBlock: 1024,
      maxSharedBytesPerBlock: 65536,
      memoryBytes,
      maxAllocationBytes: memoryBytes,
      firstAddress: FIRST_ADDRESS,
      // The last page is there for vector loads that read past an allocation.
      addressLimit: (MAX_PAGES - 1) * PAGE_BYTES,
      maxCooperativeThreads: Math.max(1 << 18, 2048 * workers.limit),
      coherentHostMemory: sharesMemory,
      serial: !sharesMemory,
    };
  }

  allocate(region: Region): boolean {
    const { arena, table, workers } = this.#machine;
    const { kind, address, size } = region;
    if (!arena.back(address + size) || !table.prepare()) return false;
    if (kind === "registered") table.register(region);
    else if (kind !== "physical" && kind !== "pageable") table.add(region);
    if (kind === "heap") workers.write(address, new Uint8Array(size));
    if (hasHostBytes(region)) workers.addHostRegion(region);
    return true;
  }

  free(region: Region): void {
    const { table, workers } = this.#machine;
    if (region.kind === "registered") table.unregister(region);
    else if (region.kind !== "physical" && region.kind !== "pageable") table.remove(region);
    if (hasHostBytes(region)) workers.removeHostRegion(region);
  }

  map(mapping: Mapping): void {
    this.#machine.table.map(mapping);
  }

  unmap(mapping: Mapping): void {
    this.#machine.table.unmap(mapping);
  }

  hostView(address: number, size: number): Uint8Array {
    return this.#machine.workers.hostView(address, size);
  }

  shareHostMemory(): WebAssembly.Memory | undefined {
    return this.#machine.sharesMemory ? this.#machine.memory.wasm : undefined;
  }

  load(image: ModuleImage): DeviceModule {
    return new SimModule(this.#machine, image);
  }

  createQueue(ordinal: number): Queue {
    return new SimQueue(this.#machine, ordinal);
  }

  close(): Promise<void> {
    return this.#machine.close();
  }
}

function hasHostBytes({ kind }: Region): boolean {
  return kind === "pinned" || kind === "managed" || kind === "pageable";
}
