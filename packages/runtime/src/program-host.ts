import type { HipError } from "@hipts/core";
import type { Context } from "./context.ts";
import { fail, hex } from "./errors.ts";
import { PAGE_BYTES, type Span } from "./memory/address-space.ts";

/**
 * What a whole C++ program needs beyond the API. Its own memory lies in the runtime's address space, so its
 * pointers go to HIP's functions as plain numbers, and the device's `hostView` must show that memory.
 */
export class ProgramHost {
  constructor(private readonly context: Context) {}

  /** Comes first. Sets aside the addresses that the program was linked for, and gives the memory that it runs in. */
  claimMemory(start: number, end: number): WebAssembly.Memory {
    const { device, info } = this.context;
    const memory =
      device.shareHostMemory?.() ??
      fail(
        "hipErrorNotSupported",
        `${info.name} cannot share memory with a program`,
        "A page needs COOP and COEP headers.",
      );
    const address = this.lendMemory(end - info.firstAddress);
    if (address === 0 || address > start)
      fail("hipErrorOutOfMemory", `there is no room for a program of ${end} bytes`);
    this.context.hostsProgram = true;
    return memory;
  }

  /** The allocation or reserved range that holds an address. */
  rangeAt(address: number): (Span & { readonly onHost: boolean }) | undefined {
    const found = this.context.memory.find(address);
    return (
      found && { address: found.address, size: found.size, onHost: found.kind !== "reserved" && found.onHost }
    );
  }

  /** Says for a message what lies at an address. */
  describe(address: number): string {
    const isOnDevice = this.rangeAt(address)?.onHost === false;
    return `${hex(address)}, ${this.context.memory.describe(address)}${isOnDevice ? ", which is device memory" : ""}`;
  }

  /** More memory for the program's heap, aligned to 64 KiB. Returns its address, or 0 if there is none. */
  lendMemory(size: number): number {
    return this.context.memory.tryAllocate("pageable", size, 0, PAGE_BYTES)?.address ?? 0;
  }

  /** `__hipRegisterFatBinary`. Returns a `hipModule_t`. */
  registerModule(code: Uint8Array): number {
    return this.context.modules.load(code).handle;
  }

  /** `__hipRegisterFunction`. A kernel that the module lacks stays unknown, and fails when it is launched. */
  registerFunction(module: number, hostAddress: number, symbol: string): void {
    const kernel = this.context.modules.get(module).findKernel(symbol);
    if (kernel) this.context.modules.registerKernel(hostAddress, kernel);
  }

  /**
   * `__hipRegisterVar` and `__hipRegisterManagedVar`. Returns the variable's address on the current device,
   * which is also the host's for a managed one, or 0 if the module lacks it.
   */
  registerVariable(moduleHandle: number, hostAddress: number, symbol: string): number {
    const { modules } = this.context;
    const module = modules.get(moduleHandle);
    const index = module.findGlobal(symbol);
    if (index === undefined) return 0;
    modules.registerVariable(hostAddress, module, index);
    return modules.variableOf(module, index).address;
  }

  /**
   * In C, an asynchronous copy to pageable memory has finished when it returns, and programs count on that.
   * Call this after each asynchronous copy, and wait for the promise if there is one.
   */
  finishHostCopy(): Promise<void> | undefined {
    const marker = this.context.lastHostCopy;
    this.context.lastHostCopy = undefined;
    return marker?.wait();
  }

  /** Waits for all devices, and gives the fault that no wait has reported yet, if there is one. */
  async unreportedFault(): Promise<HipError | undefined> {
    await this.context.waitQuietly(this.context.scheduler.outstanding());
    return this.context.faults.pending;
  }
}
