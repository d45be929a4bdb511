import {
  type ElementType,
  type Gpu,
  type HipApi,
  hipMemcpyKind,
  type Kernel,
  type Module,
  open,
  type TypedArray,
} from "@hipts/core";
import { Assertions } from "./assertions.ts";
import type { Kernels } from "./case.ts";
import type { Workbench } from "./workbench.ts";

/**
 * What a case works with. Afterwards, memory, streams, events, graphs, pools and programs that it made are
 * destroyed, device 0 is made current, and the last error is cleared. Anything else needs `defer`.
 */
export class Fixture extends Assertions {
  readonly gpu: Gpu;
  readonly hip: HipApi;
  readonly #workbench: Workbench;
  readonly #module: Module | undefined;
  readonly #deferred: (() => unknown)[] = [];

  constructor(workbench: Workbench, module: Module | undefined) {
    super();
    this.gpu = workbench.gpu;
    this.hip = workbench.gpu.hip;
    this.#workbench = workbench;
    this.#module = module;
  }

  /** The case's `kernels`, on device 0. Its variables keep what earlier cases left in them. */
  get module(): Module {
    if (!this.#module) throw new Error("The case has no `kernels` setting.");
    return this.#module;
  }

  /** What kernels have printed since the case began. */
  get printed(): string {
    return this.#workbench.printed;
  }

  get warpSize(): number {
    return this.gpu.properties().warpSize;
  }

  kernel(name: string): Kernel {
    return this.module.kernel(name);
  }

  /** Shared kernels on the current device. The case must not unload them. */
  load(kernels: Kernels): Promise<Module> {
    return this.#workbench.load(kernels);
  }

  /** A code object for the case to load by itself. */
  async codeObject(kernels: Kernels): Promise<Uint8Array> {
    return (await this.#workbench.compile(kernels)).slice();
  }

  /** The address of a copy of `values` in new device memory. */
  upload(values: TypedArray): number {
    return this.gpu.upload(values).pointer;
  }

  /** Reads with `hipMemcpy`, so after the work of the null stream and of blocking streams. */
  async read<Elements extends TypedArray>(
    type: ElementType<Elements>,
    pointer: number,
    length: number,
  ): Promise<Elements> {
    const values = new type(new ArrayBuffer(length * type.BYTES_PER_ELEMENT), 0, length) as Elements;
    await this.hip.hipMemcpy(values, pointer, values.byteLength, hipMemcpyKind.hipMemcpyDefault);
    return values;
  }

  /** Holds `stream` back with a host function, until the result is called or the case ends. */
  hold(stream: number): () => void {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    this.hip.hipLaunchHostFunc(stream, () => released, 0);
    this.defer(release);
    return release;
  }

  /** Gives work that should be held back the time to show that it is not. */
  pause(milliseconds = 10): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
  }

  /** Polls until `query` no longer throws `hipErrorNotReady`. */
  async until(query: () => void): Promise<void> {
    try {
      query();
    } catch (error) {
      if ((error as Error).name !== "hipErrorNotReady") throw error;
      await this.pause(1);
      await this.until(query);
    }
  }

  /** An empty folder and the means to use it, or undefined where there are no files, as in a browser. */
  async scratchFolder(): Promise<{ folder: string; files: typeof import("node:fs/promises") } | undefined> {
    const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
    if (!files) return undefined;
    const folder = await files.mkdtemp(`${process.getBuiltinModule("node:os").tmpdir()}/hipts é `);
    this.defer(() => files.rm(folder, { recursive: true }));
    return { folder, files };
  }

  /** A second gpu on the same backend. */
  async openAnother(): Promise<Gpu> {
    const gpu = await open(this.#workbench.options);
    this.defer(() => gpu.close());
    return gpu;
  }

  /** Runs when the case ends, latest first. */
  defer(action: () => unknown): void {
    this.#deferred.push(action);
  }

  async runDeferred(): Promise<void> {
    for (const action of this.#deferred.splice(0).reverse()) await action();
  }
}
