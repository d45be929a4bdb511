/** Loads and stores of any type, as accesses of 1, 2, 4 or 8 bytes. */
import type { Access, ValueId, ValueType } from "@hipts/kernel-ir";
import { Untranslatable } from "../errors.ts";
import {
  bitsOf,
  integerType,
  isScalar,
  type LlvmType,
  memberCount,
  memberOf,
  type ScalarType,
  type VectorType,
} from "../text/types.ts";
import type { Builder } from "./builder.ts";
import { reinterpret } from "./conversions.ts";
import { concatenate, extractBits, resize } from "./integers.ts";
import {
  integer,
  registerTypes,
  type Scalar,
  scalar,
  scalarCount,
  scalarTypes,
  type Value,
} from "./values.ts";

type Bytes = Access["bytes"];
export type AccessOptions = Omit<Access, "bytes">;
export type PieceReader = (offset: number, bytes: Bytes, type: ValueType) => ValueId;
type PieceWriter = (offset: number, bytes: Bytes, value: ValueId) => void;

/** The accesses that cover an integer's bytes, the largest first. */
function piecesOf(bits: number): { offset: number; bytes: Bytes }[] {
  const pieces: { offset: number; bytes: Bytes }[] = [];
  const size = Math.ceil(bits / 8);
  let offset = 0;
  for (const bytes of [8, 4, 2, 1] as const) {
    for (; offset + bytes <= size; offset += bytes) pieces.push({ offset, bytes });
  }
  return pieces;
}

/** Lanes that are narrower than a word, or not whole bytes, lie packed in memory and move together. */
function packedForm(type: LlvmType): ScalarType | VectorType | undefined {
  if (type.kind !== "vector" || type.element.bits === 32 || type.element.bits === 64) return undefined;
  const bits = bitsOf(type);
  return bits % 32 === 0
    ? { kind: "vector", element: integerType(32), length: bits / 32 }
    : integerType(bits);
}

function readScalars(builder: Builder, type: LlvmType, start: number, read: PieceReader): readonly Scalar[] {
  const packed = packedForm(type);
  if (packed) {
    return reinterpret(builder, { type: packed, scalars: readScalars(builder, packed, start, read) }, type)
      .scalars;
  }
  if (!isScalar(type)) {
    if (scalarTypes(type).length === 0) return [];
    const members = Array.from({ length: memberCount(type) }, (_, index) => memberOf(type, index));
    return members.flatMap((member) => readScalars(builder, member.type, start + member.offset, read));
  }
  if (type.kind !== "int")
    return [scalar(type, read(start, (type.bits / 8) as Bytes, registerTypes(type)[0]))];
  const pieces = piecesOf(type.bits).map(({ offset, bytes }) =>
    integer(8 * bytes, read(start + offset, bytes, bytes === 8 ? "i64" : "i32")),
  );
  return [resize(builder, concatenate(builder, pieces), type.bits)];
}

function writeValue(builder: Builder, value: Value, start: number, write: PieceWriter): void {
  const { type, scalars } = value;
  const packed = packedForm(type);
  if (packed) writeValue(builder, reinterpret(builder, value, packed), start, write);
  else if (!isScalar(type)) {
    for (let index = 0, first = 0; first < scalars.length; index++) {
      const member = memberOf(type, index);
      const end = first + scalarCount(member.type);
      writeValue(
        builder,
        { type: member.type, scalars: scalars.slice(first, end) },
        start + member.offset,
        write,
      );
      first = end;
    }
  } else if (type.kind !== "int") write(start, (type.bits / 8) as Bytes, scalars[0].parts[0]);
  else {
    const whole = resize(builder, scalars[0], 8 * Math.ceil(type.bits / 8));
    for (const { offset, bytes } of piecesOf(type.bits)) {
      write(start + offset, bytes, extractBits(builder, whole, 8 * offset, 8 * bytes).parts[0]);
    }
  }
}

function accessAt(options: AccessOptions, offset: number, bytes: Bytes): Access {
  if (offset === 0) return { bytes, ...options };
  if (options.atomic) throw new Untranslatable("an atomic access must be to one value of at most 64 bits");
  return { bytes, ...options, align: Math.min(options.align, offset & -offset) };
}

export function readValue(builder: Builder, type: LlvmType, read: PieceReader): Value {
  return { type, scalars: readScalars(builder, type, 0, read) };
}

export function load(builder: Builder, type: LlvmType, pointer: ValueId, options: AccessOptions): Value {
  return readValue(builder, type, (offset, bytes, pieceType) => {
    const access = accessAt(options, offset, bytes);
    return builder.emit({ op: "load", access }, [builder.offset(pointer, BigInt(offset))], [pieceType])[0];
  });
}

export function store(builder: Builder, value: Value, pointer: ValueId, options: AccessOptions): void {
  writeValue(builder, value, 0, (offset, bytes, piece) => {
    const access = accessAt(options, offset, bytes);
    builder.emit({ op: "store", access }, [builder.offset(pointer, BigInt(offset)), piece]);
  });
}

export function copy(builder: Builder, to: ValueId, from: ValueId, size: number, align: number): void {
  builder.emit({ op: "copy", align, mayOverlap: false }, [to, from, builder.constant("i64", BigInt(size))]);
}
