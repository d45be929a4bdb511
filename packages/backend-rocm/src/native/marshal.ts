/** Turns a call of the API table into machine words, and its outputs back into values. */
import {
  type ApiFunction,
  type ApiParameter,
  type ApiType,
  attributeType,
  decodeValue,
  encodeValue,
  type PointerCodec,
  type PointerType,
  type SiblingValues,
  typeLayout,
} from "@hipts/core";
import { expectValue, fail } from "../errors.ts";
import { addon } from "./addon.ts";
import type { Handles } from "./handles.ts";
import { addressOf, bytesAt, toText } from "./library.ts";

const TEXT_CAPACITY = 1024;
const REGISTERS = 6;
const SIZE: ApiType = { kind: "scalar", scalar: "size" };

/** Where a null handle is no mistake. */
const NULLABLE = /^hip(Stream|Ctx)_t$/;

function sizeOf(type: ApiType): number {
  return typeLayout(type, 8).size;
}

function wordsOf(view: DataView): bigint[] {
  return [...new BigUint64Array(view.buffer)];
}

export class MarshalledCall implements PointerCodec {
  readonly pointerBytes = 8;
  readonly #values: Record<string, unknown> = {};
  readonly #outputs = new Map<string, DataView>();
  /** Holds the memory that the words point to. */
  readonly #kept: unknown[] = [];

  constructor(
    private readonly described: ApiFunction,
    values: readonly unknown[],
    private readonly handles: Handles,
  ) {
    for (const [index, { name }] of described.inputs.entries()) this.#values[name] = values[index] ?? 0;
  }

  /** Whether a first call must ask how long the outputs are. */
  get needsCount(): boolean {
    return this.described.outputs.some(({ buffer }) => buffer?.kind === "counted");
  }

  /** The arguments by the System V rules: registers first, and structs that do not fit in them on the stack. */
  words(): (number | bigint)[] {
    const registers: (number | bigint)[] = [];
    const stack: (number | bigint)[] = [];
    for (const parameter of this.described.parameters) {
      const words = this.#encodeParameter(parameter);
      (words.length <= 2 && registers.length + words.length <= REGISTERS ? registers : stack).push(...words);
    }
    while (stack.length > 0 && registers.length < REGISTERS) registers.push(0);
    return [...registers, ...stack];
  }

  outputs(): Record<string, unknown> {
    return Object.fromEntries(
      this.described.outputs.map((output) => [output.name, this.#decodeOutput(output)]),
    );
  }

  result(): unknown {
    const outputs = this.outputs();
    return this.described.outputs.length > 1 ? outputs : Object.values(outputs)[0];
  }

  encodePointer(type: PointerType, value: unknown): number {
    if (!value && value !== "") return 0;
    if (type.kind === "handle") return this.handles.native(type.name, value as number);
    if (typeof value === "number" && type.kind !== "reference") return value;
    if (typeof value === "string") return this.#keep(toText(value));
    if (ArrayBuffer.isView(value)) return this.#keep(value);
    if (type.kind === "reference") return this.#keep(this.#encode(type.target, [value]));
    if (type.kind !== "list")
      return fail("hipErrorNotSupported", `a ${type.kind} cannot be passed to this call`);
    const elements = value as unknown[];
    expectValue(type.element.kind !== "handle" || !elements.includes(0), "a handle in the list is null");
    return elements.length > 0 ? this.#keep(this.#encode(type.element, elements)) : 0;
  }

  decodePointer(type: PointerType, address: number, siblings: SiblingValues): unknown {
    if (type.kind === "handle") return this.handles.adopt(type.name, address, this.#ownerFor(type.name));
    if (type.kind === "string") return address ? addon().readText(address) : "";
    if (type.kind === "list") return this.#decodeAt(type.element, address, siblings[type.count] as number);
    return address;
  }

  /** A node ends with its graph, a child graph with its node, and a function with its module. */
  #ownerFor(typeName: string): number {
    const given = (wanted: string): number => {
      const input = this.described.inputs.findLast(
        ({ type }) => type.kind === "handle" && type.name === wanted,
      );
      return input ? (this.#values[input.name] as number) : 0;
    };
    if (typeName === "hipGraph_t") return given("hipGraphNode_t");
    if (typeName === "hipFunction_t") return given("hipModule_t");
    if (typeName !== "hipGraphNode_t") return 0;
    const captured = this.#outputs.get("graph_out");
    if (captured) return this.handles.adopt("hipGraph_t", Number(wordsOf(captured)[0]));
    return given("hipGraph_t") || this.handles.ownerOf(given("hipGraphNode_t"));
  }

  #keep(bytes: ArrayBufferView): number {
    this.#kept.push(bytes);
    return addressOf(bytes);
  }

  #encode(type: ApiType, values: readonly unknown[], count = values.length): DataView {
    const size = sizeOf(type);
    const view = new DataView(new ArrayBuffer(Math.ceil((size * count) / 8) * 8 || 8));
    for (const [index, value] of values.entries()) encodeValue(type, value, view, index * size, this);
    return view;
  }

  #decode(type: ApiType, view: DataView, count: number): unknown[] {
    return Array.from({ length: count }, (_, index) => decodeValue(type, view, index * sizeOf(type), this));
  }

  #decodeAt(type: ApiType, address: number, count: number): unknown[] {
    return address
      ? this.#decode(type, new DataView(bytesAt(address, count * sizeOf(type)).buffer), count)
      : [];
  }

  /** What an output or an attribute points to. */
  #typeOf({ type: declared, direction }: ApiParameter): ApiType {
    let type = declared;
    if (type.kind === "reference" && type.target.kind === "attribute") type = type.target;
    if (type.kind === "list" && direction !== "in") type = type.element;
    if (type.kind !== "attribute") return type;
    const selector = this.described.inputs.find(({ name }) => name === type.selector)?.type;
    if (selector?.kind !== "enum") return fail("hipErrorNotSupported", "it takes a list of attributes");
    return attributeType(selector.name, this.#values[type.selector] as number);
  }

  #count(name: string): number {
    const view = this.#outputs.get(name);
    return view ? Number(wordsOf(view)[0]) : 0;
  }

  #elementCount(parameter: ApiParameter): number {
    const { buffer } = parameter;
    if (buffer?.kind === "counted" || buffer?.kind === "borrowed") return this.#count(buffer.count);
    if (buffer?.kind !== "sized") return 1;
    const size = this.#values[buffer.size] as number;
    expectValue(size <= 2 ** 20, `${buffer.size} is too large`);
    return buffer.unit === "bytes" ? Math.ceil(size / sizeOf(this.#typeOf(parameter))) : size;
  }

  #encodeParameter(parameter: ApiParameter): (number | bigint)[] {
    const { name, direction, buffer } = parameter;
    const value = this.#values[name];
    if (direction === "length" && !parameter.cType.includes("*")) return [TEXT_CAPACITY];
    const type = this.#typeOf(parameter);
    if (direction === "in") {
      if (type !== parameter.type) return [this.#keep(this.#encode(type, [value]))];
      if (type.kind === "handle" && value === 0 && !NULLABLE.test(type.name))
        fail(
          /Event|Module|Function/.test(type.name) && this.described.topic !== "graphNode"
            ? "hipErrorInvalidHandle"
            : "hipErrorInvalidValue",
          `${name} is null`,
        );
      if (type.kind === "scalar" || type.kind === "enum")
        return [typeof value === "bigint" ? value : Number(value)];
      if (type.kind === "struct") return wordsOf(this.#encode(type, [value]));
      return [this.encodePointer(type as PointerType, value)];
    }
    if (buffer?.kind === "scattered" || buffer?.kind === "queried" || type.kind === "image")
      fail("hipErrorNotSupported", `${name} cannot be passed to the vendor's library`);
    const count = buffer?.kind === "borrowed" ? 1 : this.#elementCount(parameter);
    let view: DataView;
    if (direction === "length") view = this.#outputs.get(name) ?? this.#encode(SIZE, [0]);
    else if (buffer?.kind === "capacity") view = new DataView(new ArrayBuffer(TEXT_CAPACITY));
    else view = this.#encode(type, direction === "inout" ? [value] : [], count);
    this.#outputs.set(name, view);
    return [count === 0 ? 0 : addressOf(view)];
  }

  #decodeOutput(output: ApiParameter): unknown {
    const view = this.#outputs.get(output.name) as DataView;
    const kind = output.buffer?.kind;
    if (kind === "capacity") return decodeValue({ kind: "text", length: TEXT_CAPACITY }, view, 0, this);
    const [type, count] = [this.#typeOf(output), this.#elementCount(output)];
    if (kind === "borrowed") return this.#decodeAt(type, Number(wordsOf(view)[0]), count);
    const values = this.#decode(type, view, count);
    return kind ? values : values[0];
  }
}
