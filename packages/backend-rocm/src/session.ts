/** What one open gpu's calls share. They all reach the vendor from the JavaScript thread, in call order. */
import {
  type ApiFunctionName,
  type HipErrorName,
  hipHostRegisterPortable,
  hipStreamCaptureMode,
} from "@hipts/core";
import { Allocations } from "./allocations.ts";
import type { Copy } from "./calls/copy.ts";
import { Captures } from "./captures.ts";
import { Modules } from "./code/modules.ts";
import { fail } from "./errors.ts";
import { HostFunctions } from "./host-functions.ts";
import { addon } from "./native/addon.ts";
import type { Binding, DirectFunctions } from "./native/binding.ts";
import type { Handles } from "./native/handles.ts";
import { Frames, type NativeCall } from "./native/library.ts";
import { Releases } from "./releases.ts";
import { Staging } from "./staging.ts";
import type { Selection, Vendor } from "./vendors/vendor.ts";
import { Waits } from "./waits.ts";

type AnyFunction = (...values: unknown[]) => unknown;

/** What was last made current on this thread, unless another library has changed it since. */
let latestSelection: Selection | undefined;

export class Session {
  /** The current device. */
  device = 0;
  readonly binding: Binding;
  readonly handles: Handles;
  /** The vendor's functions, on the current device. They may block. */
  readonly direct: DirectFunctions;
  /** The device of each stream that the user has made. */
  readonly streams = new Map<number, number>();
  readonly allocations = new Allocations();
  readonly captures = new Captures(this);
  readonly waits = new Waits(this);
  readonly releases = new Releases(this);
  readonly staging = new Staging(this);
  readonly hostFunctions = new HostFunctions(this);
  readonly modules: Modules;
  readonly #graphArrays = new Map<ArrayBufferLike, number>();
  /** The devices that have been used. */
  readonly #selections = new Map<number, Selection>();
  readonly #frame = new Frames();

  constructor(
    readonly vendor: Vendor,
    print: (text: string) => void,
  ) {
    this.binding = vendor.binding;
    this.handles = vendor.binding.handles;
    this.modules = new Modules(this, print);
    const call = (name: ApiFunctionName, values: unknown[]): unknown => {
      this.activate();
      const adapter = vendor.adapters[name] as AnyFunction | undefined;
      return adapter ? adapter(...values) : this.binding.call(name, ...values);
    };
    this.direct = new Proxy({} as DirectFunctions, {
      get:
        (_, name: ApiFunctionName) =>
        (...values: unknown[]) =>
          call(name, values),
    });
  }

  get usedDevices(): number[] {
    return [...this.#selections.keys()];
  }

  /** Other gpus and other libraries share this thread, so the device is chosen again for every call. */
  activate(device = this.device): void {
    latestSelection = this.#selection(device);
    const [address, value] = latestSelection;
    this.#frame.set(0, address);
    this.#frame.set(1, value);
    addon().call(this.#frame.address);
  }

  get seemsActive(): boolean {
    return latestSelection === this.#selection(this.device);
  }

  onDevice<Result>(device: number, action: () => Result): Result {
    const previous = this.device;
    this.device = device;
    try {
      return action();
    } finally {
      this.device = previous;
    }
  }

  checkDevice(device: number, error: HipErrorName = "hipErrorInvalidDevice"): number {
    if (device >= 0 && device < this.vendor.deviceCount) return device;
    return fail(error, `there is no device ${device}, since the count is ${this.vendor.deviceCount}`);
  }

  /** Throws unless the stream is live. */
  deviceOf(stream: number, error?: HipErrorName): number {
    this.handles.native("hipStream_t", stream, error);
    return this.streams.get(stream) ?? this.device;
  }

  /** What a new thread must call first to work on `device` without spoiling a capture. */
  preparation(device: number): NativeCall[] {
    const relaxed = Int32Array.of(hipStreamCaptureMode.hipStreamCaptureModeRelaxed);
    return [
      this.#selection(device),
      [this.binding.addressFor("hipThreadExchangeStreamCaptureMode"), relaxed],
    ];
  }

  onThread(name: ApiFunctionName, values: unknown[], device = this.device): Promise<unknown> {
    return this.waits.track(this.binding.callOnThread(this.preparation(device), name, values));
  }

  /**
   * A graph uses typed arrays in place, and its clones and executables can outlive it, so they are kept until a
   * reset. They are pinned because CUDA blocks the launch of a graph that copies ordinary memory.
   */
  keepForGraphs({ source, target }: Copy): void {
    for (const { memory } of [source, target]) {
      if (typeof memory === "number" || this.allocations.find(memory) || this.#graphArrays.has(memory.buffer))
        continue;
      const whole = new Uint8Array(memory.buffer);
      this.captures.aside(() => this.direct.hipHostRegister(whole, whole.length, hipHostRegisterPortable));
      this.#graphArrays.set(memory.buffer, this.device);
    }
  }

  /** Frees all that this gpu has on a device, once its work has ended. */
  async reset(device: number): Promise<void> {
    const { handles, direct } = this;
    this.captures.abandon();
    await this.waits.forDevice(device).catch(() => {});
    await this.releases.finished();
    await this.waits.threads();
    const allocations = this.allocations.removeAll(device);
    const streams = [...this.streams].filter(([, owner]) => owner === device).map(([stream]) => stream);
    const [events, blocks] = [this.waits.reset(device), this.staging.reset(device)];
    const modules = this.modules.reset(device);
    const arrays = [...this.#graphArrays].filter(([, owner]) => owner === device).map(([buffer]) => buffer);
    if (this.vendor.discard) {
      this.#selections.delete(device);
      await this.vendor.discard(device);
    } else {
      const frees = [
        ...allocations.flatMap(({ free, address }) => (free ? [[free, address] as const] : [])),
        ...arrays.map((buffer) => ["hipHostUnregister", new Uint8Array(buffer)] as const),
        ...blocks.map((address) => ["hipHostFree", address] as const),
        ...modules.map((module) => ["hipModuleUnload", module] as const),
      ];
      for (const [name, value] of frees) await this.onThread(name, [value], device).catch(() => {});
      for (const stream of streams) direct.hipStreamDestroy(stream);
      for (const event of events) direct.hipEventDestroy(event);
    }
    for (const handle of [...streams, ...events, ...modules]) handles.delete(handle);
    for (const stream of streams) this.streams.delete(stream);
    for (const buffer of arrays) this.#graphArrays.delete(buffer);
    // Graphs may point to anything that has gone.
    for (const [type, destroy] of [
      ["hipGraphExec_t", direct.hipGraphExecDestroy],
      ["hipGraph_t", direct.hipGraphDestroy],
    ] as const) {
      for (const handle of handles.all(type)) {
        if (!this.vendor.discard) destroy(handle);
        handles.delete(handle);
      }
    }
  }

  async close(): Promise<void> {
    this.waits.abandon();
    this.hostFunctions.close();
    for (const device of this.usedDevices) await this.reset(device);
    this.modules.close();
  }

  #selection(device: number): Selection {
    let selection = this.#selections.get(device);
    if (!selection) {
      selection = this.vendor.select(device);
      this.#selections.set(device, selection);
    }
    return selection;
  }
}
