import { hipMemcpyKind, type KernelSignature, type ModuleSignature } from "@hipts/core";
import { type CodeObject, CodeObjectError, decodeCodeObject, type Global } from "@hipts/kernel-ir";
import type { Context } from "../context.ts";
import type { DeviceModule } from "../device.ts";
import { fail, invalidValue } from "../errors.ts";
import { newHandle } from "../handles.ts";
import { ALIGNMENT } from "../memory/address-space.ts";
import type { Allocation, AllocationOwner } from "../memory/allocation.ts";
import { HOST_PAGE_BYTES } from "../memory/memory.ts";
import { line } from "../streams/pieces.ts";
import { type KernelResources, kernelResources } from "./resources.ts";

export class Kernel {
  readonly handle = newHandle();
  readonly signature: KernelSignature;
  /** Set by `hipFuncSetAttribute`. As on AMD's devices, they are reported but limit no launch. */
  maxDynamicSharedBytes: number | undefined = undefined;
  sharedCarveout = 0;
  #resources: KernelResources | undefined;

  constructor(
    readonly module: Module,
    readonly index: number,
  ) {
    this.signature = module.object.module.kernels[index].signature;
  }

  get resources(): KernelResources {
    this.#resources ??= kernelResources(this.module.object.module, this.index);
    return this.#resources;
  }
}

/** A module on one device, with that device's own copy of the variables. */
interface Instance {
  readonly loaded: DeviceModule;
  readonly globalAddresses: readonly number[];
}

export class Module implements AllocationOwner {
  readonly handle = newHandle();
  readonly object: CodeObject;
  readonly kernels: readonly Kernel[];
  live = true;

  readonly #code: Uint8Array;
  /** By ordinal. Each is made when its device first uses the module. */
  readonly #instances: Instance[] = [];
  /** All devices share these. By the index of the global. */
  readonly #managed = new Map<number, Allocation>();
  readonly #allocations: Allocation[] = [];

  constructor(
    private readonly context: Context,
    code: Uint8Array,
  ) {
    try {
      this.object = decodeCodeObject(code);
    } catch (error) {
      if (!(error instanceof CodeObjectError)) throw error;
      fail("hipErrorInvalidImage", "the image cannot be loaded", error.message);
    }
    this.#code = new Uint8Array(code);
    this.kernels = this.object.module.kernels.map((_, index) => new Kernel(this, index));
  }

  get globals(): readonly Global[] {
    return this.object.module.globals;
  }

  get signature(): ModuleSignature {
    return {
      kernels: this.kernels.map((kernel) => kernel.signature),
      globals: this.globals.flatMap(({ symbol, name, type }) => (type ? [{ symbol, name, type }] : [])),
      loweredNames: this.object.loweredNames,
    };
  }

  /** By its symbol, or else by its C++ name if no other kernel has that. */
  findKernel(name: string): Kernel | undefined {
    return findNamed(this.kernels, name, (kernel) => kernel.signature);
  }

  /** The index of a variable, found as a kernel is. */
  findGlobal(name: string): number | undefined {
    const found = findNamed(this.globals.filter(isInMemory), name, (global) => global);
    return found && this.globals.indexOf(found);
  }

  on(ordinal: number): Instance {
    this.#instances[ordinal] ??= this.#instantiate(ordinal);
    return this.#instances[ordinal];
  }

  free(): never {
    return invalidValue("a module's variable cannot be freed", "Unload the module instead.");
  }

  /** Queued launches still run. */
  unload(): void {
    const { scheduler } = this.context;
    this.live = false;
    for (const allocation of this.#allocations) this.context.discard(allocation);
    void scheduler.after(scheduler.outstanding(), () =>
      this.#instances.forEach(({ loaded }) => void loaded.unload()),
    );
  }

  #instantiate(ordinal: number): Instance {
    const fresh = new Map<number, Allocation>();
    try {
      const globalAddresses = this.globals.map((global, index) => {
        if (!isInMemory(global)) return 0;
        const allocation = this.#managed.get(index) ?? this.#allocate(global, ordinal);
        if (!this.#managed.has(index)) fresh.set(index, allocation);
        return allocation.address;
      });
      const loaded = this.context.device.load({
        code: this.#code,
        module: this.object.module,
        globalAddresses,
      });
      for (const [index, allocation] of fresh) this.#initialise(index, allocation, globalAddresses);
      return { loaded, globalAddresses };
    } catch (error) {
      for (const allocation of fresh.values()) this.context.discard(allocation);
      throw error;
    }
  }

  #allocate({ space, size, align }: Global, ordinal: number): Allocation {
    const managed = space === "managed";
    const alignment = Math.max(align, managed ? HOST_PAGE_BYTES : ALIGNMENT);
    return this.context.memory.allocate(managed ? "managed" : "device", size || 1, ordinal, alignment);
  }

  #initialise(index: number, allocation: Allocation, globalAddresses: readonly number[]): void {
    const { address, size } = allocation;
    const bytes = this.#initialBytes(this.globals[index], size, globalAddresses);
    allocation.owner = this;
    this.#allocations.push(allocation);
    if (allocation.kind === "managed") {
      this.#managed.set(index, allocation);
      this.context.device.hostView(address, size).set(bytes);
      return;
    }
    const pitches = { rowPitch: size, slicePitch: size };
    const to = { memory: allocation, address, ...pitches };
    const from = { bytes, registered: false, ...pitches };
    this.context.scheduler.control.replay([
      { kind: "copy", to, from, extent: line(size), direction: hipMemcpyKind.hipMemcpyHostToDevice },
    ]);
  }

  #initialBytes(global: Global, size: number, globalAddresses: readonly number[]): Uint8Array {
    const bytes = new Uint8Array(size);
    bytes.set(global.initial ?? []);
    const view = new DataView(bytes.buffer);
    for (const { offset, global: target } of global.relocations ?? []) {
      const address = globalAddresses[target];
      if (this.object.module.pointerBytes === 4)
        view.setUint32(offset, view.getUint32(offset, true) + address, true);
      else view.setBigUint64(offset, view.getBigUint64(offset, true) + BigInt(address), true);
    }
    return bytes;
  }
}

function isInMemory({ space }: Global): boolean {
  return space !== "shared" && space !== "dynamicShared";
}

function findNamed<T>(
  items: readonly T[],
  name: string,
  namesOf: (item: T) => { readonly symbol: string; readonly name: string },
): T | undefined {
  const named = items.filter((item) => namesOf(item).name === name);
  return items.find((item) => namesOf(item).symbol === name) ?? (named.length === 1 ? named[0] : undefined);
}
