/** Loaded code. A module is loaded on each device when it is first needed there, and again after a reset. */
import {
  type HipErrorName,
  hipFunction_attribute,
  type KernelSignature,
  type ModuleSignature,
} from "@hipts/core";
import { fail, succeeds } from "../errors.ts";
import { addon } from "../native/addon.ts";
import { newHandle } from "../native/handles.ts";
import { addressOf, packWords } from "../native/library.ts";
import type { Session } from "../session.ts";
import { type Build, buildFor } from "./build.ts";

/** A kernel on one device. */
export interface LoadedKernel {
  readonly handle: number;
  readonly native: number;
  readonly maxThreads: number;
}

export interface Kernel {
  readonly module: Module;
  readonly signature: KernelSignature;
  /** Where a launch puts its arguments. */
  readonly staged: Uint8Array;
  /** A pointer to each argument in `staged`, and the address of the first pointer. */
  readonly pointers: Uint32Array;
  readonly parameters: number;
  readonly byDevice: (LoadedKernel | undefined)[];
}

export interface Module {
  readonly build: Build;
  readonly signature: ModuleSignature;
  /** The handle of each, by symbol. */
  readonly kernels: Map<string, number>;
  readonly byDevice: (number | undefined)[];
}

/** The gpus whose kernels may print. They share one standard output. */
const printers = new Set<Modules>();

export class Modules {
  mayPrint = false;
  readonly kernels = new Map<number, Kernel>();
  readonly #modules = new Map<number, Module>();

  constructor(
    private readonly session: Session,
    private readonly print: (text: string) => void,
  ) {}

  async load(image: Uint8Array): Promise<number> {
    const { session } = this;
    const { device, vendor } = session;
    // The zero ends PTX, which is text.
    const copy = new Uint8Array(image.length + 1);
    copy.set(image);
    const build = await session.waits.track(buildFor(vendor, device, copy));
    const loaded = (await session.onThread("hipModuleLoadData", [build.code], device)) as number;
    session.activate(device);
    const signature = build.signature ?? { kernels: vendor.kernelsOf(loaded, build.code), globals: [] };
    const module: Module = { build, signature, kernels: new Map(), byDevice: [] };
    module.byDevice[device] = loaded;
    for (const kernel of signature.kernels) this.#addKernel(module, kernel);
    if (Buffer.from(build.code.buffer, build.code.byteOffset, build.code.length).includes("printf"))
      this.#startPrinting();
    const handle = newHandle();
    this.#modules.set(handle, module);
    // Loading a kernel can wait for the device, which a launch must not do.
    session.onDevice(device, () => {
      for (const kernel of module.kernels.values()) succeeds(() => this.loaded(this.kernel(kernel)));
    });
    return handle;
  }

  async unload(handle: number): Promise<void> {
    const { allocations, releases, handles } = this.session;
    const module = this.get(handle);
    this.#modules.delete(handle);
    for (const kernel of module.kernels.values()) this.kernels.delete(kernel);
    const unloads = module.byDevice.map(async (loaded, device) => {
      if (!loaded) return;
      for (const variable of allocations.on(device))
        if (variable.source === loaded) allocations.remove(variable);
      await releases.add(device, "hipModuleUnload", [loaded]);
      handles.delete(loaded);
    });
    await Promise.all(unloads);
  }

  get(handle: number): Module {
    return (
      this.#modules.get(handle) ??
      fail(handle === 0 ? "hipErrorInvalidHandle" : "hipErrorNotFound", `${handle} is not a loaded module`)
    );
  }

  kernel(handle: number, error: HipErrorName = "hipErrorInvalidDeviceFunction"): Kernel {
    return (
      this.kernels.get(handle) ??
      fail(error, `${handle} is not a kernel`, "Its module was unloaded, or it belongs to another gpu.")
    );
  }

  loaded(kernel: Kernel, device = this.session.device): LoadedKernel {
    kernel.byDevice[device] ??= this.session.onDevice(device, () => {
      const { direct, handles } = this.session;
      const { symbol } = kernel.signature;
      const handle = direct.hipModuleGetFunction(
        this.#onDevice(kernel.module),
        kernel.module.build.symbols[symbol] ?? symbol,
      );
      const maxThreads = direct.hipFuncGetAttribute(
        hipFunction_attribute.HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
        handle,
      );
      return { handle, native: handles.native("hipFunction_t", handle), maxThreads };
    });
    return kernel.byDevice[device];
  }

  variable(handle: number, symbol: string): { dptr: number; bytes: number } {
    const { direct, allocations, device } = this.session;
    const module = this.get(handle);
    const source = this.#onDevice(module);
    const found = direct.hipModuleGetGlobal(source, module.build.symbols[symbol] ?? symbol);
    if (!allocations.find(found.dptr))
      allocations.add({ kind: "variable", address: found.dptr, size: found.bytes, device, source });
    return found;
  }

  flushOutput(): void {
    const text = this.mayPrint && addon().takeOutput();
    if (text) this.print(text);
  }

  /** Forgets the vendor's modules on a device, and returns them. */
  reset(device: number): number[] {
    for (const kernel of this.kernels.values()) kernel.byDevice[device] = undefined;
    return [...this.#modules.values()].flatMap(({ byDevice }) => {
      const loaded = byDevice[device];
      byDevice[device] = undefined;
      return loaded ?? [];
    });
  }

  close(): void {
    this.flushOutput();
    if (printers.delete(this) && printers.size === 0) addon().divertOutput(false);
  }

  #startPrinting(): void {
    this.mayPrint = true;
    printers.add(this);
    addon().divertOutput(true);
  }

  #onDevice(module: Module): number {
    const { device, binding } = this.session;
    this.session.activate();
    module.byDevice[device] ??= binding.call("hipModuleLoadData", module.build.code);
    return module.byDevice[device];
  }

  #addKernel(module: Module, signature: KernelSignature): void {
    const staged = new Uint8Array(new ArrayBuffer(signature.argumentBytes + 1), 0, signature.argumentBytes);
    const pointers = packWords(...signature.parameters.map(({ offset }) => addressOf(staged) + offset), 0);
    const handle = newHandle();
    this.kernels.set(handle, {
      module,
      signature,
      staged,
      pointers,
      parameters: addressOf(pointers),
      byDevice: [],
    });
    module.kernels.set(signature.symbol, handle);
  }
}
