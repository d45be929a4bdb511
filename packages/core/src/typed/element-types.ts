import type { CType, ScalarName } from "../signature.ts";

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** A typed array's class, such as `Float32Array`. */
export interface ElementType<Elements extends TypedArray = TypedArray> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray;
  of(...values: never[]): Elements;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

const BYTE_ARRAYS = ["Uint8Array", "Int8Array", "Uint8ClampedArray"];

/** The arrays that can hold each scalar, the usual one first. `char` has no agreed sign, so bytes mix. */
const ARRAYS_FOR: Readonly<Record<ScalarName, readonly string[]>> = {
  bool: BYTE_ARRAYS,
  u8: BYTE_ARRAYS,
  i8: ["Int8Array", "Uint8Array", "Uint8ClampedArray"],
  i16: ["Int16Array"],
  u16: ["Uint16Array"],
  i32: ["Int32Array"],
  u32: ["Uint32Array"],
  i64: ["BigInt64Array"],
  u64: ["BigUint64Array"],
  f16: ["Uint16Array", "Float16Array"],
  f32: ["Float32Array"],
  f64: ["Float64Array"],
};

const ARRAY_NAMES = new Set(Object.values(ARRAYS_FOR).flat());

/** Goes by name, so that a `Buffer`, or an array from another realm, counts as the class that it derives from. */
export function elementTypeNamed(name: unknown): ElementType | undefined {
  return ARRAY_NAMES.has(name as string) ? Reflect.get(globalThis, name as string) : undefined;
}

export function elementTypeOf(value: unknown): ElementType | undefined {
  return ArrayBuffer.isView(value) ? elementTypeNamed(Reflect.get(value, Symbol.toStringTag)) : undefined;
}

/** The scalars that a type is made of. An unknown layout counts as `undefined`. */
function scalarsIn(type: CType): (ScalarName | undefined)[] {
  switch (type.kind) {
    case "scalar":
      return [type.scalar];
    case "pointer":
      return [type.size === 8 ? "u64" : "u32"];
    case "array":
      return scalarsIn(type.element);
    case "opaque":
      return [undefined];
    default:
      return [...new Set(type.fields.flatMap((field) => scalarsIn(field.type)))];
  }
}

/** The arrays that a pointer to `pointee` may be given: those of its scalars, and plain bytes for a struct. */
export function arraysAcceptedFor(pointee: CType): ReadonlySet<string> {
  if (pointee.kind === "array") return arraysAcceptedFor(pointee.element);
  const names = scalarsIn(pointee).flatMap((scalar) => (scalar ? ARRAYS_FOR[scalar] : [...ARRAY_NAMES]));
  return new Set(pointee.kind === "struct" || pointee.kind === "union" ? [...names, "Uint8Array"] : names);
}

/** The array for a type that is made of one kind of scalar, and otherwise bytes. */
export function naturalElementType(type: CType): ElementType {
  const names = new Set(scalarsIn(type).map((scalar) => scalar && ARRAYS_FOR[scalar][0]));
  return (names.size === 1 && elementTypeNamed([...names][0])) || Uint8Array;
}
