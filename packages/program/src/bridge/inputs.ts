/** Turns a C call's arguments into those of `gpu.hip`, as the API table describes them. */
import { type ApiFunction, type ApiParameter, type ApiType, attributeType, HipError } from "@hipts/core";
import { wasmType } from "./abi.ts";
import type { Pointers } from "./pointers.ts";

/** The words of one call. They are a copy, since the mailbox serves other calls while this one waits. */
export type Words = readonly number[];

export type Reader<Value = unknown> = (words: Words) => Value;

/** A function's parameters, and where each is among the words. */
export class Frame {
  constructor(
    readonly described: ApiFunction,
    private readonly offsets: readonly number[],
    readonly pointers: Pointers,
  ) {}

  parameter(name: string): ApiParameter {
    return this.described.parameters.find((parameter) => parameter.name === name) as ApiParameter;
  }

  offsetOf(name: string): number {
    return this.offsets[this.described.parameters.indexOf(this.parameter(name))];
  }

  /** The parameter as an unsigned word. */
  word(name: string): Reader<number> {
    const offset = this.offsetOf(name);
    return (words) => words[offset] >>> 0;
  }

  /** As `word`, for a pointer that C may not leave null. */
  required(name: string): Reader<number> {
    const word = this.word(name);
    return (words) => word(words) || this.refuse(`${name} is null`);
  }

  /** An attribute has the type that its selector's value gives it. */
  resolved(type: ApiType): Reader<ApiType> {
    if (type.kind !== "attribute") return () => type;
    const selector = this.word(type.selector);
    const { name } = this.parameter(type.selector).type as { name: string };
    return (words) => attributeType(name, selector(words));
  }

  refuse(detail: string): never {
    const name = this.described.topic === "hiprtc" ? "HIPRTC_ERROR_INVALID_INPUT" : "hipErrorInvalidValue";
    throw new HipError(name, { detail });
  }
}

function scalarReader(frame: Frame, parameter: ApiParameter, scalar: string): Reader {
  const offset = frame.offsetOf(parameter.name);
  if (scalar === "i32") return (words) => words[offset];
  if (scalar === "f32") return (words) => new Float32Array(Int32Array.of(words[offset]).buffer)[0];
  if (wasmType(parameter) === "i32") return (words) => words[offset] >>> 0;
  return (words) => {
    const value = (BigInt(words[offset + 1]) << 32n) | BigInt(words[offset] >>> 0);
    return scalar === "i64" ? value : BigInt.asUintN(64, value);
  };
}

export function inputReader(frame: Frame, parameter: ApiParameter): Reader {
  const { pointers } = frame;
  const { name, type, direction, optional } = parameter;
  const word = frame.word(name);
  const address = optional ? word : frame.required(name);
  const pointee = (target: ApiType): Reader => {
    const resolved = frame.resolved(target);
    return (words) => (address(words) === 0 ? null : pointers.read(resolved(words), address(words)));
  };
  if (direction === "inout") return pointee(type);
  switch (type.kind) {
    case "scalar":
      return scalarReader(frame, parameter, type.scalar);
    case "enum":
      return scalarReader(frame, parameter, "i32");
    case "handle":
    case "address":
    case "memory":
      return word;
    case "struct":
      // Every launch has two of these.
      if (type.name === "dim3") return (words) => readDimensions(pointers, word(words));
      return pointee(type);
    case "reference":
      return pointee(type.target);
    case "list":
    case "arguments": {
      const siblingName = type.kind === "list" ? type.count : type.kernel;
      const sibling = inputReader(frame, frame.parameter(siblingName));
      return (words) => pointers.decodePointer(type, word(words), { [siblingName]: Number(sibling(words)) });
    }
    case "callback":
      return (words) => pointers.decodePointer(type, word(words), {});
    case "string":
    case "image":
    case "function":
      return (words) => pointers.decodePointer(type, address(words), {});
    default:
      throw new Error(`C cannot pass ${name} of ${frame.described.name} by value`);
  }
}

function readDimensions({ memory }: Pointers, address: number): { x: number; y: number; z: number } {
  return { x: memory.word(address), y: memory.word(address + 4), z: memory.word(address + 8) };
}
