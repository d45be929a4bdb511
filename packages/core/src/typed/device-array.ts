import { hipMemcpyKind, hipStreamCaptureStatus } from "../api/enums/index.ts";
import type { HipApi } from "../api/types.generated.ts";
import type { GpuBufferRange } from "../backend.ts";
import type { Connection } from "../connection.ts";
import { describeValue, plural } from "../describe-value.ts";
import { HipError } from "../error.ts";
import { bytesOf, isRecord } from "../shapes.ts";
import { type ElementType, elementTypeNamed, elementTypeOf, type TypedArray } from "./element-types.ts";
import { checkResource, type Ownership, Resource } from "./resource.ts";
import { type StreamOptions, streamOption } from "./stream.ts";

const { hipMemcpyDefault } = hipMemcpyKind;

export interface ArrayPlace<Elements extends TypedArray> {
  readonly type: ElementType<Elements>;
  readonly pointer: number;
  readonly length: number;
}

function invalid(call: string, detail: string, hint?: string): HipError {
  return new HipError("hipErrorInvalidValue", { call, detail, hint });
}

export function checkElementType<Elements extends TypedArray>(
  type: ElementType<Elements>,
  call: string,
): ElementType<Elements> {
  const known = typeof type === "function" && elementTypeNamed(type.name);
  if (known) return known as ElementType<Elements>;
  throw invalid(
    call,
    `the element type must be a class such as Float32Array, but got ${describeValue(type)}`,
  );
}

function hostArray<Elements extends TypedArray>(type: ElementType<Elements>, length: number): Elements {
  return new type(new ArrayBuffer(length * type.BYTES_PER_ELEMENT), 0, length) as Elements;
}

/** Elements in device memory. Its operations queue in call order, on the null stream unless given another. */
export class DeviceArray<Elements extends TypedArray = TypedArray> extends Resource {
  readonly type: ElementType<Elements>;
  readonly length: number;
  readonly #pointer: number;

  constructor(connection: Connection, ownership: Ownership, { type, pointer, length }: ArrayPlace<Elements>) {
    super(connection, ownership);
    this.type = type;
    this.length = length;
    this.#pointer = pointer;
  }

  get [Symbol.toStringTag](): string {
    return `DeviceArray<${this.type.name}>`;
  }

  /** The address of the first element, for `gpu.hip`. */
  get pointer(): number {
    this.use("pointer");
    return this.#pointer;
  }

  get byteLength(): number {
    return this.length * this.type.BYTES_PER_ELEMENT;
  }

  /** A view of some of the elements. A negative index counts from the end. */
  subarray(begin = 0, end: number = this.length): this {
    const [first, last] = [begin, end].map((index) => (index < 0 ? index + this.length : index));
    if (
      !Number.isInteger(first) ||
      !Number.isInteger(last) ||
      first < 0 ||
      first > last ||
      last > this.length
    ) {
      const range = `${describeValue(begin)} to ${describeValue(end)}`;
      throw invalid("subarray", `${range} is not a range within ${plural(this.length, "element")}`);
    }
    const pointer = this.#pointer + first * this.type.BYTES_PER_ELEMENT;
    return this.#part("subarray", { type: this.type, pointer, length: last - first }) as this;
  }

  /** A view of the same bytes as another element type. */
  as<Other extends TypedArray>(type: ElementType<Other>): DeviceArray<Other> {
    const other = checkElementType(type, "as");
    const size = other.BYTES_PER_ELEMENT;
    if (this.byteLength % size !== 0 || this.#pointer % size !== 0) {
      const bytes = `${plural(this.byteLength, "byte")} at 0x${this.#pointer.toString(16)}`;
      throw invalid("as", `${bytes} are not whole, aligned elements of ${other.name}`);
    }
    return this.#part("as", { type: other, pointer: this.#pointer, length: this.byteLength / size });
  }

  /** Waits for earlier work, and gives the elements in a new array or at the start of `into`. */
  read(options?: StreamOptions): Promise<Elements>;
  read<Into extends TypedArray>(
    into: Into & Pick<Elements, typeof Symbol.toStringTag>,
    options?: StreamOptions,
  ): Promise<Into>;
  async read(into?: TypedArray | StreamOptions, options?: StreamOptions): Promise<TypedArray> {
    if (isRecord(into)) return this.read(hostArray(this.type, this.length), into);
    const target =
      into === undefined ? hostArray(this.type, this.length) : this.#checkHost("read", "into", into);
    if (target.length < this.length) {
      const detail = `into has room for ${target.length} of the ${plural(this.length, "element")}`;
      throw invalid("read", detail, "Pass a larger array, or read a subarray.");
    }
    await this.#queue("read", options, (hip, stream) => {
      // HIP would add the copy to the graph and report success, with nothing read.
      if (
        stream !== 0 &&
        hip.hipStreamIsCapturing(stream) !== hipStreamCaptureStatus.hipStreamCaptureStatusNone
      ) {
        const detail = "the stream is being captured, so it cannot be waited for";
        throw new HipError("hipErrorStreamCaptureUnsupported", {
          call: "read",
          detail,
          hint: "Read after launching the graph.",
        });
      }
      // An empty copy would not wait, and so would not report a kernel's fault.
      return this.length === 0
        ? hip.hipStreamSynchronize(stream)
        : hip.hipMemcpyWithStream(target, this.#pointer, this.byteLength, hipMemcpyDefault, stream);
    });
    return target;
  }

  /** Overwrites the first elements with those of `source`, which is then free to change unless it is a `view`. */
  write(
    source: Pick<Elements, typeof Symbol.toStringTag> | readonly Elements[number][],
    options?: StreamOptions,
  ): this {
    const elements = Array.isArray(source)
      ? this.#fromValues("write", source)
      : this.#checkHost("write", "source", source);
    this.#checkRoom("write", elements.length);
    this.#queue("write", options, (hip, stream) =>
      hip.hipMemcpyAsync(this.#pointer, elements, elements.byteLength, hipMemcpyDefault, stream),
    );
    return this;
  }

  /** Overwrites the first elements with those of another device array. */
  copyFrom(source: DeviceArray<TypedArray>, options?: StreamOptions): this {
    const names = { call: "copyFrom", parameter: "source", expected: "a device array" };
    checkResource(source, DeviceArray, this.use("copyFrom"), names);
    if (source.type !== this.type) {
      const detail = `source holds ${source.type.name} elements, but this array holds ${this.type.name} ones`;
      throw invalid("copyFrom", detail, `To copy its bytes, pass source.as(${this.type.name}).`);
    }
    this.#checkRoom("copyFrom", source.length);
    this.#queue("copyFrom", options, (hip, stream) =>
      hip.hipMemcpyAsync(this.#pointer, source.#pointer, source.byteLength, hipMemcpyDefault, stream),
    );
    return this;
  }

  fill(value: Elements[number], options?: StreamOptions): this {
    const pattern = bytesOf(this.#fromValues("fill", [value]));
    this.#queue("fill", options, (hip, stream) => {
      if (this.length > 0) fillMemory(hip, this.#pointer, pattern, this.length, stream);
    });
    return this;
  }

  /**
   * The WebGPU buffer that holds the elements, to draw with. It is the same one until the array is disposed.
   * Commands that are submitted after this call run after the kernels that were launched before it.
   */
  gpuBuffer(): GpuBufferRange {
    const { backend, backendName } = this.use("gpuBuffer");
    if (backend.gpuBuffer) return backend.gpuBuffer(this.#pointer, this.byteLength);
    throw new HipError("hipErrorNotSupported", {
      call: "gpuBuffer",
      detail: `the backend "${backendName}" keeps no GPUBuffer`,
      hint: 'Open the backend "webgpu".',
    });
  }

  #part<Other extends TypedArray>(call: string, place: ArrayPlace<Other>): DeviceArray<Other> {
    return new (this.constructor as typeof DeviceArray)(this.use(call), { partOf: this }, place);
  }

  #queue<Result>(
    call: string,
    options: StreamOptions | undefined,
    work: (hip: HipApi, stream: number) => Result,
  ): Result {
    const connection = this.use(call);
    const stream = streamOption(options, connection, call);
    return connection.onDevice(this.device, () => work(connection.hip, stream));
  }

  #checkHost(call: string, parameter: string, value: unknown): TypedArray {
    if (elementTypeOf(value) === this.type) return value as TypedArray;
    const detail = `${parameter} must be ${describeValue(hostArray(this.type, 0))}, but got ${describeValue(value)}`;
    throw invalid(
      call,
      detail,
      value instanceof DeviceArray ? "Use copyFrom between device arrays." : undefined,
    );
  }

  #checkRoom(call: string, length: number): void {
    if (length <= this.length) return;
    const detail = `source has ${plural(length, "element")}, but this array holds ${this.length}`;
    throw invalid(call, detail, "Pass a subarray, or allocate a larger array.");
  }

  /** Unlike a typed array, this refuses a value that an integer element would wrap or truncate. */
  #fromValues(call: string, values: readonly unknown[]): TypedArray {
    const elements: TypedArray = hostArray(this.type, values.length);
    const wide = this.type.name.startsWith("Big");
    const rounds = this.type.name.startsWith("Float");
    for (const [index, given] of values.entries()) {
      const value = wide && Number.isSafeInteger(given) ? BigInt(given as number) : given;
      const typed = typeof value === (wide ? "bigint" : "number");
      if (typed) elements[index] = value as number;
      if (typed && (rounds || elements[index] === value)) continue;
      throw invalid(call, `an element of ${this.type.name} cannot hold ${describeValue(given)}`);
    }
    return elements;
  }
}

/** Pinned or managed memory, which kernels and JavaScript can both reach. */
export class HostVisibleArray<Elements extends TypedArray = TypedArray> extends DeviceArray<Elements> {
  #view: Elements | undefined;

  /** The memory itself, with no copy. Wait for the device before using it, and drop it on disposal. */
  get view(): Elements {
    const { backend } = this.use("view");
    if (!this.#view) {
      const bytes = this.length > 0 ? backend.hostView(this.pointer, this.byteLength) : new Uint8Array();
      this.#view = new this.type(bytes.buffer, bytes.byteOffset, this.length) as Elements;
    }
    return this.#view;
  }
}

function fillMemory(hip: HipApi, pointer: number, pattern: Uint8Array, count: number, stream: number): void {
  const byteLength = count * pattern.length;
  const word = new DataView(pattern.buffer);
  if (pattern.every((byte) => byte === pattern[0]))
    hip.hipMemsetAsync(pointer, pattern[0], byteLength, stream);
  else if (pattern.length === 2) hip.hipMemsetD16Async(pointer, word.getUint16(0, true), count, stream);
  else if (pattern.length === 4) hip.hipMemsetD32Async(pointer, word.getInt32(0, true), count, stream);
  else {
    // HIP has no 64-bit fill, so set one element and keep doubling the part that is done.
    hip.hipMemsetD32Async(pointer, word.getInt32(0, true), 1, stream);
    hip.hipMemsetD32Async(pointer + 4, word.getInt32(4, true), 1, stream);
    for (let done = pattern.length; done < byteLength; done *= 2) {
      hip.hipMemcpyAsync(
        pointer + done,
        pointer,
        Math.min(done, byteLength - done),
        hipMemcpyDefault,
        stream,
      );
    }
  }
}
