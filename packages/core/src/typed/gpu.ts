import type { HipApi, hipDeviceProp_t } from "../api/types.generated.ts";
import type { CompileOptions, Compiler } from "../compiler.ts";
import type { Connection, Release } from "../connection.ts";
import { describeValue } from "../describe-value.ts";
import { HipError } from "../error.ts";
import { type ArrayPlace, checkElementType, DeviceArray, HostVisibleArray } from "./device-array.ts";
import { type ElementType, elementTypeOf, type TypedArray } from "./element-types.ts";
import { type CodeObjectBytes, type KernelTypes, Module, type UntypedKernels } from "./module.ts";
import type { Ownership } from "./resource.ts";
import {
  type CreateEventOptions,
  type CreateStreamOptions,
  GpuEvent,
  Stream,
  type StreamOptions,
} from "./stream.ts";

const ALLOCATORS = {
  device: { allocate: "hipMalloc", free: "hipFree" },
  pinned: { allocate: "hipHostMalloc", free: "hipHostFree" },
  managed: { allocate: "hipMallocManaged", free: "hipFree" },
} as const;

/** A `Buffer` is read back as a `Uint8Array`. */
type Plain<Elements extends TypedArray> = Elements extends Uint8Array ? Uint8Array<ArrayBuffer> : Elements;

/** Fills in a new array, which is freed again if that fails. */
function initialised<Array extends DeviceArray>(array: Array, initialise: (array: Array) => void): Array {
  try {
    initialise(array);
    return array;
  } catch (error) {
    array.dispose();
    throw error;
  }
}

function clearOnHost({ view }: HostVisibleArray): void {
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength).fill(0);
}

/** An opened backend. Things are made on the current device, which starts as 0. */
export class Gpu {
  /** The backend's name. */
  readonly backend: string;
  /** The whole HIP API, under AMD's names. */
  readonly hip: HipApi;
  readonly #connection: Connection;
  /** What `compile` uses: the backend's own compiler, or else the one given to `open`. */
  readonly compiler: Compiler | undefined;
  /** Aborts the compilations that this gpu has asked for. */
  readonly #ending: AbortController;
  #closing: Promise<void> | undefined;

  constructor(connection: Connection, compiler: Compiler | undefined, ending: AbortController) {
    this.#ending = ending;
    this.backend = connection.backendName;
    this.hip = connection.hip;
    this.#connection = connection;
    this.compiler = connection.backend.compiler ?? compiler;
  }

  get deviceCount(): number {
    return this.hip.hipGetDeviceCount();
  }

  /** The current device. */
  get device(): number {
    return this.hip.hipGetDevice();
  }

  set device(device: number) {
    this.hip.hipSetDevice(device);
  }

  /** A device's name and limits. */
  properties(device: number = this.device): hipDeviceProp_t {
    return this.hip.hipGetDeviceProperties(device);
  }

  /** Compiles and loads HIP or CUDA C++. Rejects with a `CompileError` if the source is at fault. */
  async compile<Kernels extends KernelTypes = UntypedKernels>(
    source: string | Uint8Array,
    options?: CompileOptions,
  ): Promise<Module<Kernels>> {
    const connection = this.#connection;
    const device = connection.currentDevice;
    if (typeof source !== "string" && elementTypeOf(source) !== Uint8Array) {
      const detail = `the source must be a string or a Uint8Array, but got ${describeValue(source)}`;
      throw new HipError("hipErrorInvalidValue", { call: "compile", detail });
    }
    if (!this.compiler) {
      const hint = "Pass a compiler to open(), or load a code object with gpu.load.";
      throw new HipError("hipErrorNotSupported", {
        call: "compile",
        detail: "this gpu has no compiler",
        hint,
      });
    }
    const compilation = await this.compiler.compile(source, options, this.#ending.signal);
    const handle = await connection.onDevice(device, () => this.hip.hipModuleLoadData(compilation.code));
    return connection.onDevice(device, () => new Module(connection, handle, compilation));
  }

  /** Loads a code object, which needs no compiler. */
  async load<Kernels extends KernelTypes = UntypedKernels>(
    code: CodeObjectBytes<Kernels>,
  ): Promise<Module<Kernels>> {
    const connection = this.#connection;
    const device = connection.currentDevice;
    const handle = await this.hip.hipModuleLoadData(code);
    return connection.onDevice(device, () => new Module(connection, handle));
  }

  /** Device memory whose contents are not set. */
  alloc<Elements extends TypedArray>(type: ElementType<Elements>, length: number): DeviceArray<Elements> {
    return new DeviceArray(this.#connection, ...this.#allocate("device", "alloc", type, length));
  }

  zeros<Elements extends TypedArray>(
    type: ElementType<Elements>,
    length: number,
    options?: StreamOptions,
  ): DeviceArray<Elements> {
    const array = new DeviceArray(this.#connection, ...this.#allocate("device", "zeros", type, length));
    return initialised(array, () => array.fill(0, options));
  }

  /** A copy of `source` in device memory. Unless it is a `view`, the source is then free to change. */
  upload<Elements extends TypedArray>(
    source: Elements,
    options?: StreamOptions,
  ): DeviceArray<Plain<Elements>> {
    const type = elementTypeOf(source) as ElementType<Plain<Elements>> | undefined;
    if (!type) {
      const detail = `the source must be a typed array, but got ${describeValue(source)}`;
      const hint = "Choose an element type, as in new Float32Array(source).";
      throw new HipError("hipErrorInvalidValue", { call: "upload", detail, hint });
    }
    return initialised(this.alloc(type, source.length), (array) =>
      array.write(source as Plain<Elements>, options),
    );
  }

  /** Zeroed, page-locked host memory: the fastest to copy, and kernels can use it in place. */
  pinned<Elements extends TypedArray>(
    type: ElementType<Elements>,
    length: number,
  ): HostVisibleArray<Elements> {
    return initialised(
      new HostVisibleArray(this.#connection, ...this.#allocate("pinned", "pinned", type, length)),
      clearOnHost,
    );
  }

  /** Zeroed memory that moves between the host and the device as they use it. */
  managed<Elements extends TypedArray>(
    type: ElementType<Elements>,
    length: number,
  ): HostVisibleArray<Elements> {
    return initialised(
      new HostVisibleArray(this.#connection, ...this.#allocate("managed", "managed", type, length)),
      clearOnHost,
    );
  }

  stream(options?: CreateStreamOptions): Stream {
    return new Stream(this.#connection, options);
  }

  event(options?: CreateEventOptions): GpuEvent {
    return new GpuEvent(this.#connection, options);
  }

  /** Waits for all work on the current device. Rejects if a kernel has faulted. */
  synchronize(): Promise<void> {
    return this.hip.hipDeviceSynchronize();
  }

  /** Stops any work that is left and frees everything. The compiler stays open, since gpus may share one. */
  close(): Promise<void> {
    this.#connection.closed = true;
    const detail = "the gpu was closed before the compilation finished";
    this.#ending.abort(new HipError("hipErrorDeinitialized", { call: "compile", detail }));
    this.#closing ??= this.#connection.backend.close();
    return this.#closing;
  }

  /** Starts to close, and does not wait. */
  dispose(): void {
    void this.close();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #allocate<Elements extends TypedArray>(
    kind: keyof typeof ALLOCATORS,
    call: string,
    given: ElementType<Elements>,
    length: number,
  ): [Ownership, ArrayPlace<Elements>] {
    const type = checkElementType(given, call);
    if (!Number.isSafeInteger(length) || length < 0) {
      const detail = `the length must be a whole number of elements, but got ${describeValue(length)}`;
      throw new HipError("hipErrorInvalidValue", { call, detail });
    }
    const { allocate, free } = ALLOCATORS[kind];
    const pointer = length > 0 ? this.hip[allocate](length * type.BYTES_PER_ELEMENT) : 0;
    const release: Release = (functions) => pointer && functions[free]?.(pointer);
    return [{ release }, { type, pointer, length }];
  }
}
