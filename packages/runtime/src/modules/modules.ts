import type { HipErrorName } from "@hipts/core";
import type { Context } from "../context.ts";
import { fail, hex } from "../errors.ts";
import { HandleTable } from "../handles.ts";
import { type Kernel, Module } from "./module.ts";

export interface ModuleVariable {
  readonly name: string;
  readonly address: number;
  readonly size: number;
}

/** The loaded modules, and the ways in which a call can name one of their kernels or variables. */
export class Modules {
  readonly #modules = new HandleTable<Module>("module", "hipErrorNotFound");
  /** By handle, and by the host address that a whole program registered. */
  readonly #kernels = new Map<number, Kernel>();
  /** By the host address that a whole program registered. */
  readonly #registeredVariables = new Map<number, { readonly module: Module; readonly index: number }>();

  constructor(private readonly context: Context) {}

  load(code: Uint8Array): Module {
    const module = new Module(this.context, code);
    module.on(this.context.current.ordinal);
    this.#modules.add(module);
    for (const kernel of module.kernels) this.#kernels.set(kernel.handle, kernel);
    return module;
  }

  unload(module: Module): void {
    this.#modules.delete(module);
    for (const kernel of module.kernels) this.#kernels.delete(kernel.handle);
    module.unload();
  }

  get(handle: number): Module {
    return this.#modules.get(handle, handle === 0 ? "hipErrorInvalidHandle" : undefined);
  }

  /** Takes a `hipFunction_t`, or a registered host address. */
  findKernel(key: number): Kernel | undefined {
    const kernel = this.#kernels.get(key);
    return kernel?.module.live ? kernel : undefined;
  }

  kernel(key: number, error: HipErrorName = "hipErrorInvalidDeviceFunction"): Kernel {
    const kernel = this.findKernel(key);
    if (kernel) return kernel;
    if (key === 0) return fail(error, "the kernel is null");
    return fail(error, `${key} is not a kernel`, "Its module was unloaded, or it belongs to another gpu.");
  }

  /** Takes a variable's address on a device, or a registered host address, which means the current device. */
  variable(symbol: number): ModuleVariable {
    const registered = this.#registeredVariables.get(symbol);
    if (registered?.module.live) return this.variableOf(registered.module, registered.index);
    const allocation = this.context.memory.findAllocation(symbol);
    if (allocation?.address === symbol && allocation.owner instanceof Module) {
      const index = allocation.owner.on(allocation.ordinal).globalAddresses.indexOf(symbol);
      return this.variableOf(allocation.owner, index, allocation.ordinal);
    }
    return fail(
      "hipErrorInvalidSymbol",
      `${hex(symbol)} is not a __device__, __constant__ or __managed__ variable`,
    );
  }

  /** Whether this is the host's stand-in for a variable, which holds none of its bytes. */
  standsForVariable(address: number): boolean {
    return this.#registeredVariables.has(address);
  }

  variableOf(module: Module, index: number, ordinal = this.context.current.ordinal): ModuleVariable {
    const { name, size } = module.globals[index];
    return { name, size, address: module.on(ordinal).globalAddresses[index] };
  }

  registerKernel(hostAddress: number, kernel: Kernel): void {
    if (!this.findKernel(hostAddress)) this.#kernels.set(hostAddress, kernel);
  }

  registerVariable(hostAddress: number, module: Module, index: number): void {
    this.#registeredVariables.set(hostAddress, { module, index });
  }
}
