/** Emits a module's kernels when they are first launched, and puts the code where the workers find it. */
import { UnsupportedError } from "@hipts/kernel-ir";
import {
  type DeviceModule,
  type Dimensions,
  type Fault,
  isLargeGrid,
  type Launch,
  type ModuleImage,
  wordAt,
} from "@hipts/runtime";
import { isLargeKernel } from "./emitter/size.ts";
import type { KernelVariant, WasmKernel } from "./kernel-abi.ts";
import { ADDRESS_TABLE, CODE, CONTROL } from "./layout.ts";
import type { Machine } from "./machine.ts";
import type { FaultReport } from "./messages.ts";
import { emitKernel } from "./wasm/index.ts";

export interface Code extends Omit<WasmKernel, "bytes"> {
  readonly id: number;
  readonly address: number;
  readonly image: ModuleImage;
  readonly kernel: number;
  readonly block: Dimensions;
  readonly stackBytes: number;
  readonly largeGrid: boolean;
}

export class SimModule implements DeviceModule {
  readonly #variants = new Map<string, Code>();
  /** Variants that are on their way. One that is refused stays, so that each launch need not find out again. */
  readonly #emitting = new Map<string, Promise<void>>();
  /** Each kernel's latest direct variant, which spares most launches the making of a key. */
  readonly #latest: (Code | undefined)[];

  constructor(
    private readonly machine: Machine,
    private readonly image: ModuleImage,
  ) {
    this.#latest = image.module.kernels.map(() => undefined);
  }

  /** For a large kernel that has no code yet, gives a promise after which to ask again. */
  codeFor(launch: Launch, stackBytes: number): Code | Promise<void> {
    const { x, y, z } = launch.block;
    let code = this.#latest[launch.kernel];
    const fitsBlock = code?.block.x === x && code.block.y === y && code.block.z === z;
    if (!code || !fitsBlock || code.stackBytes !== stackBytes || code.largeGrid !== isLargeGrid(launch)) {
      const found = this.#variant(launch, stackBytes, false);
      if (found instanceof Promise) return found;
      code = this.#latest[launch.kernel] = found;
    }
    return this.#areDirect(code.pointerArguments, launch.args)
      ? code
      : this.#variant(launch, stackBytes, true);
  }

  unload(): void {
    const { memory, workers, arena, codes } = this.machine;
    for (const { id, address } of this.#variants.values()) {
      memory.words[(address >>> 2) + CODE.id] = 0;
      workers.publish(address, 4 * CODE.bytes);
      arena.giveBack(address);
      codes.delete(id);
    }
    this.#variants.clear();
    this.#latest.fill(undefined);
    Atomics.add(memory.control, CONTROL.unloads, 1);
    workers.publish(4 * CONTROL.unloads, 4);
  }

  #areDirect(offsets: readonly number[], args: Uint8Array): boolean {
    const isWide = this.image.module.pointerBytes === 8;
    for (const offset of offsets) {
      if (isWide && wordAt(args, offset + 4) !== 0) return false;
      const pointer = wordAt(args, offset);
      if (pointer !== 0 && !this.machine.table.isDirect(pointer)) return false;
    }
    return true;
  }

  #variant(launch: Launch, stackBytes: number, indirect: boolean): Code | Promise<void> {
    const { kernel } = launch;
    const { x, y, z } = launch.block;
    const largeGrid = isLargeGrid(launch);
    const key = `${kernel} ${x} ${y} ${z} ${stackBytes} ${indirect} ${largeGrid}`;
    const known = this.#variants.get(key) ?? this.#emitting.get(key);
    if (known) return known;
    const { machine, image } = this;
    const variant: KernelVariant = {
      block: [x, y, z],
      warpSize: machine.warpSize,
      globalAddresses: image.globalAddresses,
      addressTable: ADDRESS_TABLE,
      stackBytes,
      sharedMemory: machine.sharesMemory,
      indirect,
      largeGrid,
    };
    if (!isLargeKernel(image.module, kernel)) {
      return this.#install(key, kernel, variant, emitKernel(image.module, kernel, variant));
    }
    const emitting = this.#emitInBackground(key, kernel, variant);
    this.#emitting.set(key, emitting);
    return emitting;
  }

  async #emitInBackground(key: string, kernel: number, variant: KernelVariant): Promise<void> {
    const { machine, image } = this;
    let isRefused = false;
    try {
      const { emitInBackground } = await import("./emitter/background.ts");
      const emitted = await emitInBackground({ code: image.code, kernel, variant }, machine.lifetime.signal);
      this.#install(key, kernel, variant, emitted);
    } catch (error) {
      isRefused = error instanceof UnsupportedError;
      throw machine.stopped ? machine.whyStopped() : error;
    } finally {
      if (!isRefused) this.#emitting.delete(key);
    }
  }

  #install(key: string, kernel: number, variant: KernelVariant, { bytes, ...traits }: WasmKernel): Code {
    const { machine, image } = this;
    const { stackBytes, largeGrid } = variant;
    const [x, y, z] = variant.block;
    const size = 4 * CODE.bytes + bytes.length;
    const address = machine.arena.borrow(size, "kernel code");
    const id = ++machine.codeCount;
    const header = machine.memory.words.subarray(address >>> 2);
    header[CODE.id] = id;
    header[CODE.length] = bytes.length;
    header[CODE.suspends] = Number(traits.suspends);
    header[CODE.pointerBytes] = image.module.pointerBytes;
    machine.memory.bytes.set(bytes, address + 4 * CODE.bytes);
    machine.workers.publish(address, size);
    const code = { ...traits, id, address, image, kernel, block: { x, y, z }, stackBytes, largeGrid };
    this.#variants.set(key, code);
    machine.codes.set(id, code);
    return code;
  }
}

/** Turns a worker's numbers into names and places. */
export function describeFault(report: FaultReport, code: Code, ordinal: number): Fault {
  const { kernels, locations, files } = code.image.module;
  const { cause, thread, assertion } = report;
  const location = locations[report.at ?? 0];
  const [x, y, z] = report.block;
  const { x: width, y: height } = code.block;
  return {
    cause,
    ordinal,
    kernel: kernels[code.kernel].signature.name,
    where: location?.line
      ? { ...location, file: files[location.file] }
      : assertion && { ...assertion, column: 0 },
    block: { x, y, z },
    thread:
      thread === undefined
        ? undefined
        : {
            x: thread % width,
            y: Math.floor(thread / width) % height,
            z: Math.floor(thread / (width * height)),
          },
  };
}
