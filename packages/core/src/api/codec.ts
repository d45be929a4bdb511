/** Reads and writes the table's types as little-endian C values. */
import { type PlacedField, structLayout, typeLayout } from "./layout.ts";
import { API_ENUMS } from "./named-types.ts";
import type { ApiScalar, ApiType, PointerBytes } from "./schema.ts";
import { apiStruct } from "./table.ts";

/** The types that C holds as a pointer. */
export type PointerType = Exclude<
  ApiType,
  { kind: "scalar" | "enum" | "struct" | "text" | "array" | "attribute" }
>;

/** The other fields of the struct, or the other parameters of the call, by name. */
export type SiblingValues = Readonly<Record<string, unknown>>;

/** What a pointer means is up to the side that owns the memory. */
export interface PointerCodec {
  readonly pointerBytes: PointerBytes;
  /** Siblings that are not pointers, and addresses and handles, have been decoded already. */
  decodePointer(type: PointerType, address: number, siblings: SiblingValues): unknown;
  encodePointer(type: PointerType, value: unknown, siblings: SiblingValues): number;
}

const U64_MAX = 2n ** 64n - 1n;

function sizedScalar(scalar: ApiScalar, pointerBytes: PointerBytes): ApiScalar {
  if (scalar !== "size") return scalar;
  return pointerBytes === 8 ? "u64" : "u32";
}

function decodeScalar(scalar: ApiScalar, view: DataView, offset: number): number | bigint {
  switch (scalar) {
    case "bool":
    case "u8":
      return view.getUint8(offset);
    case "u16":
      return view.getUint16(offset, true);
    case "i32":
      return view.getInt32(offset, true);
    case "u32":
      return view.getUint32(offset, true);
    case "f32":
      return view.getFloat32(offset, true);
    case "i64":
      return Number(view.getBigInt64(offset, true));
    case "exact64":
      return view.getBigUint64(offset, true);
    default:
      return Number(view.getBigUint64(offset, true));
  }
}

function encodeScalar(scalar: ApiScalar, value: number, view: DataView, offset: number): void {
  if (scalar === "bool" || scalar === "u8") view.setUint8(offset, value);
  else if (scalar === "u16") view.setUint16(offset, value, true);
  else if (scalar === "i32" || scalar === "u32") view.setUint32(offset, value, true);
  else if (scalar === "f32") view.setFloat32(offset, value, true);
  // As a number, C's largest value has been rounded up to 2^64.
  else view.setBigUint64(offset, value > U64_MAX ? U64_MAX : BigInt(value), true);
}

/** Whether a union's member is the one that its selector names. */
function isInUse(member: PlacedField, selector: ApiType | undefined, value: unknown): boolean {
  return selector?.kind !== "enum" || API_ENUMS[selector.name][member.when ?? ""] === value;
}

/** The fields to visit, with offsets from the struct's start. `values` must be filled in as they are visited. */
function* fieldsInUse(
  name: string,
  values: SiblingValues,
  pointerBytes: PointerBytes,
): Generator<PlacedField> {
  const isUnion = apiStruct(name).kind === "union";
  // Pointers that need their siblings go last. So do a union's small members, which large ones would overwrite.
  const rank = ({ type }: PlacedField): number =>
    isUnion
      ? -typeLayout(type, pointerBytes).size
      : Number(type.kind === "list" || type.kind === "arguments");
  for (const field of structLayout(name, pointerBytes).fields.toSorted(
    (one, other) => rank(one) - rank(other),
  )) {
    if (field.reserved) continue;
    if (field.name !== "" || field.type.kind !== "struct") {
      yield field;
      continue;
    }
    const selector = apiStruct(name).fields.find((other) => other.name === field.selector)?.type;
    for (const member of fieldsInUse(field.type.name, values, pointerBytes)) {
      if (isInUse(member, selector, values[field.selector ?? ""]))
        yield { ...member, offset: field.offset + member.offset };
    }
  }
}

function decodeStruct(name: string, view: DataView, start: number, codec: PointerCodec): SiblingValues {
  const values: Record<string, unknown> = {};
  for (const { name: key, type, offset, bits, firstBit = 0 } of fieldsInUse(
    name,
    values,
    codec.pointerBytes,
  )) {
    const value = decodeValue(type, view, start + offset, codec, values);
    values[key] = bits ? ((value as number) >>> firstBit) % 2 ** bits : value;
  }
  return values;
}

function encodeStruct(
  name: string,
  values: SiblingValues,
  view: DataView,
  start: number,
  codec: PointerCodec,
): void {
  for (const { name: key, type, offset, bits, firstBit = 0 } of fieldsInUse(
    name,
    values,
    codec.pointerBytes,
  )) {
    const value = values[key];
    if (value === undefined) continue;
    const word = bits && view.getUint32(start + offset, true) | (((value as number) % 2 ** bits) << firstBit);
    writeValue(type, word ?? value, view, start + offset, codec, values);
  }
}

function bytesAt(view: DataView, offset: number, length: number): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset + offset, length);
}

/** A union gives all its members, or only the one in use if it has a selector. */
export function decodeValue(
  type: ApiType,
  view: DataView,
  offset: number,
  codec: PointerCodec,
  siblings: SiblingValues = {},
): unknown {
  switch (type.kind) {
    case "scalar":
      return decodeScalar(sizedScalar(type.scalar, codec.pointerBytes), view, offset);
    case "enum":
      return view.getInt32(offset, true);
    case "struct":
      return decodeStruct(type.name, view, offset, codec);
    case "text":
      // Browsers do not decode shared memory, hence the copy.
      return new TextDecoder().decode(bytesAt(view, offset, type.length).slice()).split("\0")[0];
    case "array": {
      const { size } = typeLayout(type.element, codec.pointerBytes);
      return Array.from({ length: type.length }, (_, index) =>
        decodeValue(type.element, view, offset + index * size, codec),
      );
    }
    case "attribute":
      throw new Error("Decode an attribute as its attributeType");
    default: {
      const address = decodeScalar(sizedScalar("size", codec.pointerBytes), view, offset) as number;
      return codec.decodePointer(type, address, siblings);
    }
  }
}

function writeValue(
  type: ApiType,
  value: unknown,
  view: DataView,
  offset: number,
  codec: PointerCodec,
  siblings: SiblingValues = {},
): void {
  switch (type.kind) {
    case "scalar": {
      const fitted =
        type.scalar === "size" ? Math.min(value as number, 256 ** codec.pointerBytes - 1) : value;
      encodeScalar(sizedScalar(type.scalar, codec.pointerBytes), fitted as number, view, offset);
      break;
    }
    case "enum":
      view.setInt32(offset, value as number, true);
      break;
    case "struct":
      encodeStruct(type.name, value as SiblingValues, view, offset, codec);
      break;
    case "text":
      bytesAt(view, offset, type.length).set(
        new TextEncoder().encode(value as string).subarray(0, type.length - 1),
      );
      break;
    case "array": {
      const { size } = typeLayout(type.element, codec.pointerBytes);
      for (const [index, element] of (value as unknown[]).entries()) {
        writeValue(type.element, element, view, offset + index * size, codec);
      }
      break;
    }
    case "attribute":
      throw new Error("Encode an attribute as its attributeType");
    default:
      encodeScalar(
        sizedScalar("size", codec.pointerBytes),
        codec.encodePointer(type, value, siblings),
        view,
        offset,
      );
  }
}

/** Takes a value in its checked form. Padding becomes zero, and a size too large for 32 bits the largest one. */
export function encodeValue(
  type: ApiType,
  value: unknown,
  view: DataView,
  offset: number,
  codec: PointerCodec,
  siblings?: SiblingValues,
): void {
  bytesAt(view, offset, typeLayout(type, codec.pointerBytes).size).fill(0);
  writeValue(type, value, view, offset, codec, siblings);
}
