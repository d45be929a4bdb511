/** What each kind of pointer in the API table means in the program's memory. */
import {
  API_FUNCTION_NAMES,
  type ApiFunctionName,
  type ApiType,
  decodeValue,
  encodeValue,
  HIP_LAUNCH_PARAM_BUFFER_POINTER,
  HIP_LAUNCH_PARAM_BUFFER_SIZE,
  HIP_LAUNCH_PARAM_END,
  HipError,
  type KernelSignature,
  type PointerCodec,
  type PointerType,
  type SiblingValues,
  typeLayout,
} from "@hipts/core";
import { CODE_OBJECT_HEADER_BYTES, codeObjectLength, isCodeObject } from "@hipts/kernel-ir";
import type { ProgramMemory } from "../memory.ts";
import { POINTER_BYTES } from "./abi.ts";

export interface PointerHost {
  kernelSignature(kernel: number): KernelSignature | undefined;
  runCallback(index: number, values: readonly number[]): Promise<void>;
  /** Memory that the program can read, for as long as it runs. */
  allocate(bytes: number): number;
}

type Callback = ((...values: number[]) => Promise<void>) & { readonly index: number };
type ArgumentsType = Extract<ApiType, { kind: "arguments" }>;

export function refuse(detail: string): never {
  throw new HipError("hipErrorInvalidValue", { detail });
}

export function sizeOf(type: ApiType): number {
  return typeLayout(type, POINTER_BYTES).size;
}

/**
 * Arguments that were packed by hand for 64-bit pointers take more room than the kernel's, and have padding
 * where it expects a pointer. The kernel would run, with the wrong values.
 */
function refuseWidePacking({ name, parameters, argumentBytes }: KernelSignature, packed: Uint8Array): void {
  // A struct of the arguments may end in padding, up to the alignment of its largest member.
  const alignment = [16, 8].find((bytes) => parameters.some(({ type }) => type.size >= bytes)) ?? 4;
  if (packed.length <= Math.ceil(argumentBytes / alignment) * alignment) return;
  const padded = parameters.find(
    ({ type, offset }) =>
      type.kind === "pointer" &&
      offset % 8 !== 0 &&
      packed.subarray(offset, offset + POINTER_BYTES).every((byte) => byte === 0),
  );
  if (!padded) return;
  refuse(
    `the ${packed.length} bytes of arguments look packed for 64-bit pointers, but pointers have 32 bits here: ` +
      `${name} takes ${argumentBytes} bytes, with ${padded.name} at offset ${padded.offset}`,
  );
}

export class Pointers implements PointerCodec {
  readonly pointerBytes = POINTER_BYTES;
  /** The C function pointer of the table's first function. */
  firstFunction = 0;
  /** By content, so that asking again and again takes no more memory. */
  readonly #kept = new Map<string, number>();

  constructor(
    readonly memory: ProgramMemory,
    private readonly host: PointerHost,
  ) {}

  read(type: ApiType, address: number): unknown {
    return decodeValue(type, this.memory.view, address, this);
  }

  write(type: ApiType, value: unknown, address: number): void {
    encodeValue(type, value, this.memory.view, address, this);
  }

  writeList(element: ApiType, values: readonly unknown[], address: number): void {
    for (const [index, value] of values.entries())
      this.write(element, value, address + index * sizeOf(element));
  }

  decodePointer(type: PointerType, address: number, siblings: SiblingValues): unknown {
    switch (type.kind) {
      case "handle":
      case "address":
      case "memory":
        return address;
      case "list":
        return address === 0 ? null : this.#readList(type.element, address, siblings[type.count] as number);
    }
    if (address === 0) return null;
    switch (type.kind) {
      case "callback": {
        const run = (...values: number[]): Promise<void> => this.host.runCallback(address, values);
        return Object.assign(run, { index: address }) satisfies Callback;
      }
      case "string":
        return this.memory.string(address);
      case "image":
        return this.#readImage(address);
      case "reference":
        return this.read(type.target, address);
      case "arguments":
        return type.form === "extra"
          ? this.#readExtra(siblings[type.kernel] as number, address)
          : this.readArguments(siblings[type.kernel] as number, address);
      case "function":
        return refuse("a function of the API cannot be an argument");
    }
  }

  encodePointer(type: PointerType, value: unknown, siblings: SiblingValues): number {
    if (typeof value === "number") return value;
    if (value === null || value === undefined) return 0;
    switch (type.kind) {
      case "callback":
        return (value as Callback).index;
      case "function":
        return this.firstFunction + API_FUNCTION_NAMES.indexOf((value as Callback).name as ApiFunctionName);
      case "string":
        return this.#keep(new TextEncoder().encode(`${value}\0`));
      case "reference":
        return this.#keepList(type.target, [value]);
      case "list":
        return this.#keepList(type.element, value as unknown[]);
      case "arguments":
        return this.#keepArguments(type, value as Uint8Array, siblings[type.kernel] as number);
      default:
        return this.#keep(value as Uint8Array);
    }
  }

  /** Packs the arguments that the pointers at `address` lead to. The runtime refuses an unknown kernel. */
  readArguments(kernel: number, address: number): Uint8Array | null {
    const signature = this.host.kernelSignature(kernel);
    if (!signature) return null;
    const { bytes } = this.memory;
    const packed = new Uint8Array(signature.argumentBytes);
    let pointer = address;
    for (const { name, offset, type } of signature.parameters) {
      const source = this.memory.word(pointer) || refuse(`the pointer to the argument ${name} is null`);
      for (let index = 0; index < type.size; index++) packed[offset + index] = bytes[source + index];
      pointer += POINTER_BYTES;
    }
    return packed;
  }

  #readList(element: ApiType, address: number, count: number): unknown[] {
    const size = sizeOf(element);
    if (address + count * size > this.memory.bytes.length)
      refuse(`a list of ${count} does not fit in memory`);
    return Array.from({ length: count }, (_, index) => this.read(element, address + index * size));
  }

  /** The runtime words the refusal of anything that is not a code object. */
  #readImage(address: number): Uint8Array {
    const header = this.memory.bytes.slice(address, address + CODE_OBJECT_HEADER_BYTES);
    try {
      return isCodeObject(header)
        ? this.memory.bytes.slice(address, address + codeObjectLength(header))
        : header;
    } catch {
      return header;
    }
  }

  #readExtra(kernel: number, address: number): Uint8Array {
    const { memory } = this;
    const [first, buffer, second, size, end] = [0, 1, 2, 3, 4].map((index) =>
      memory.word(address + index * POINTER_BYTES),
    );
    if (first === HIP_LAUNCH_PARAM_END) return new Uint8Array();
    if (
      first !== HIP_LAUNCH_PARAM_BUFFER_POINTER ||
      second !== HIP_LAUNCH_PARAM_BUFFER_SIZE ||
      end !== HIP_LAUNCH_PARAM_END
    ) {
      refuse("extra must hold HIP_LAUNCH_PARAM_BUFFER_POINTER, _BUFFER_SIZE and _END, in that order");
    }
    const packed = memory.bytes.slice(buffer, buffer + memory.word(size));
    const signature = this.host.kernelSignature(kernel);
    if (signature) refuseWidePacking(signature, packed);
    return packed;
  }

  #keepArguments({ form }: ArgumentsType, packed: Uint8Array, kernel: number): number {
    const keepWords = (words: readonly number[]): number => this.#keepList({ kind: "address" }, words);
    // Programs write through these pointers, so no two callers may share them.
    const buffer = this.#copy(packed);
    if (form === "pointers") {
      return keepWords(
        this.host.kernelSignature(kernel)?.parameters.map(({ offset }) => buffer + offset) ?? [],
      );
    }
    const size = keepWords([packed.length]);
    return keepWords([
      HIP_LAUNCH_PARAM_BUFFER_POINTER,
      buffer,
      HIP_LAUNCH_PARAM_BUFFER_SIZE,
      size,
      HIP_LAUNCH_PARAM_END,
    ]);
  }

  #keepList(element: ApiType, values: readonly unknown[]): number {
    if (values.length === 0) return 0;
    const view = new DataView(new ArrayBuffer(values.length * sizeOf(element)));
    for (const [index, value] of values.entries())
      encodeValue(element, value, view, index * sizeOf(element), this);
    return this.#keep(new Uint8Array(view.buffer));
  }

  #keep(bytes: Uint8Array): number {
    const key = bytes.join();
    const address = this.#kept.get(key) ?? this.#copy(bytes);
    this.memory.bytes.set(bytes, address);
    this.#kept.set(key, address);
    return address;
  }

  #copy(bytes: Uint8Array): number {
    const address = this.host.allocate(bytes.length);
    this.memory.bytes.set(bytes, address);
    return address;
  }
}
