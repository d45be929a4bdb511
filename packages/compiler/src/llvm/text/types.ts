/** LLVM's types and their layout on NVPTX, where every scalar and vector is aligned naturally. */
import { MalformedIrError, Untranslatable } from "../errors.ts";
import type { Outline } from "./outline.ts";
import { Scanner } from "./scanner.ts";

export interface ScalarType {
  readonly kind: "int" | "float" | "ptr";
  readonly bits: number;
}

export interface VectorType {
  readonly kind: "vector";
  readonly element: ScalarType;
  readonly length: number;
}

export interface ArrayType {
  readonly kind: "array";
  readonly element: LlvmType;
  readonly length: number;
}

export interface StructType {
  readonly kind: "struct";
  readonly fields: readonly LlvmType[];
  readonly offsets: readonly number[];
  readonly size: number;
  readonly align: number;
}

export type LlvmType = ScalarType | VectorType | ArrayType | StructType;

/** The keywords that begin a type. */
export const TYPE_WORD = /^(?:i\d+|ptr|float|double|half|void|bfloat|fp128|x86_fp80|metadata|token|label)$/;

const LARGEST_INTEGER_ALIGN = 32;
const LARGEST_INTEGER_BITS = 4096;
const FLOAT_BITS = new Map([
  ["half", 16],
  ["float", 32],
  ["double", 64],
]);

export function integerType(bits: number): ScalarType {
  return { kind: "int", bits };
}

export function isScalar(type: LlvmType): type is ScalarType {
  return "bits" in type;
}

export function alignUp(offset: number, align: number): number {
  return Math.ceil(offset / align) * align;
}

export function bitsOf(type: ScalarType | VectorType): number {
  return type.kind === "vector" ? type.element.bits * type.length : type.bits;
}

export function alignOf(type: LlvmType): number {
  if (type.kind === "struct") return type.align;
  if (type.kind === "array") return alignOf(type.element);
  const natural = 2 ** (32 - Math.clz32(Math.ceil(bitsOf(type) / 8) - 1));
  return type.kind === "int" ? Math.min(natural, LARGEST_INTEGER_ALIGN) : natural;
}

/** The distance between two values in an array. */
export function sizeOf(type: LlvmType): number {
  if (type.kind === "struct") return type.size;
  if (type.kind === "array") return type.length * sizeOf(type.element);
  return alignUp(bitsOf(type) / 8, alignOf(type));
}

export function structOf(fields: readonly LlvmType[], packed = false): StructType {
  let end = 0;
  let align = 1;
  const offsets = fields.map((field) => {
    const fieldAlign = packed ? 1 : alignOf(field);
    const offset = alignUp(end, fieldAlign);
    align = Math.max(align, fieldAlign);
    end = offset + sizeOf(field);
    return offset;
  });
  return { kind: "struct", fields, offsets, size: alignUp(end, align), align };
}

export const VOID = structOf([]);

/** The type and the byte offset of an aggregate's member. */
export function memberOf(type: LlvmType, index: number): { type: LlvmType; offset: number } {
  if (type.kind === "struct" && index in type.fields) {
    return { type: type.fields[index], offset: type.offsets[index] };
  }
  if ("element" in type) return { type: type.element, offset: index * sizeOf(type.element) };
  throw new MalformedIrError(`a value of kind ${type.kind} has no member ${index}`);
}

export function memberCount(type: ArrayType | VectorType | StructType): number {
  return type.kind === "struct" ? type.fields.length : type.length;
}

export class TypeReader {
  readonly pointer: ScalarType;
  private readonly named = new Map<string, LlvmType>();

  constructor(private readonly outline: Outline) {
    this.pointer = { kind: "ptr", bits: outline.pointerBytes * 8 };
  }

  read(scanner: Scanner): LlvmType {
    if (scanner.peek() === "%") return this.lookUp(scanner.name("%"));
    if (scanner.accept("{")) return structOf(scanner.list("}", () => this.read(scanner)));
    if (scanner.accept("<{")) {
      const fields = scanner.list("}>", () => this.read(scanner));
      return structOf(fields, true);
    }
    if (scanner.accept("[")) return { kind: "array", ...this.sequence(scanner, "]") };
    if (scanner.accept("<")) {
      const { element, length } = this.sequence(scanner, ">");
      return isScalar(element) ? { kind: "vector", element, length } : scanner.fail("a vector of scalars");
    }
    return this.keyword(scanner);
  }

  private sequence(scanner: Scanner, close: string): { element: LlvmType; length: number } {
    const length = scanner.count();
    scanner.expect("x");
    const element = this.read(scanner);
    scanner.expect(close);
    return { element, length };
  }

  private keyword(scanner: Scanner): LlvmType {
    const word = scanner.word();
    if (word === "ptr") {
      if (scanner.accept("addrspace(")) scanner.list(")", () => scanner.count());
      return this.pointer;
    }
    if (word === "void" || word === "opaque") return VOID;
    if (!TYPE_WORD.test(word)) scanner.fail(`a type in place of "${word}"`);
    const floatBits = FLOAT_BITS.get(word);
    if (floatBits) return { kind: "float", bits: floatBits };
    const bits = Number(word.slice(1));
    if (bits >= 1 && bits <= LARGEST_INTEGER_BITS) return integerType(bits);
    throw new Untranslatable(`values of type ${word} are not supported in device code`);
  }

  private lookUp(name: string): LlvmType {
    let type = this.named.get(name);
    if (!type) {
      const definition = this.outline.types.get(name);
      if (definition === undefined) throw new MalformedIrError(`the type %${name} is not defined`);
      const scanner = new Scanner(definition);
      scanner.expect("type");
      type = this.read(scanner);
      this.named.set(name, type);
    }
    return type;
  }
}
