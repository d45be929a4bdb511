import { type Gpu, type Module, type OpenOptions, open } from "@hipts/core";
import { CallWatcher } from "./call-watcher.ts";
import type { Kernels } from "./case.ts";

/** An open gpu that cases take turns on. */
export class Workbench {
  readonly watcher: CallWatcher;
  printed = "";
  readonly #codeObjects: Map<Kernels, Uint8Array>;
  readonly #modules = new Map<Kernels, Module[]>();

  private constructor(
    readonly gpu: Gpu,
    readonly options: OpenOptions,
    codeObjects: Map<Kernels, Uint8Array>,
  ) {
    this.watcher = new CallWatcher(gpu.hip);
    this.#codeObjects = codeObjects;
  }

  /** `codeObjects` outlives the gpu, so that the next one need not compile again. */
  static async open(options: OpenOptions, codeObjects: Map<Kernels, Uint8Array>): Promise<Workbench> {
    const print = (text: string): void => {
      workbench.printed += text;
    };
    const workbench: Workbench = new Workbench(await open({ ...options, print }), options, codeObjects);
    return workbench;
  }

  async compile(kernels: Kernels): Promise<Uint8Array> {
    const known = this.#codeObjects.get(kernels);
    if (known) return known;
    const { source, ...options } = kernels;
    const { compiler } = this.gpu;
    if (!compiler)
      throw new Error("The suite needs a compiler, and neither the backend nor its options have one.");
    const { code } = await compiler.compile(source, options);
    this.#codeObjects.set(kernels, code);
    return code;
  }

  async load(kernels: Kernels): Promise<Module> {
    const byDevice = this.#modules.get(kernels) ?? [];
    this.#modules.set(kernels, byDevice);
    const { device } = this.gpu;
    byDevice[device] ??= await this.gpu.load(await this.compile(kernels));
    return byDevice[device];
  }

  /** Rejects if the case left a fault or an open capture behind. */
  async tidy(): Promise<void> {
    const hip = this.watcher.unwatched;
    for (let device = hip.hipGetDeviceCount() - 1; device >= 0; device--) {
      hip.hipSetDevice(device);
      await hip.hipDeviceSynchronize();
    }
    await this.watcher.destroyLeftovers();
    hip.hipGetLastError();
    this.printed = "";
  }
}
