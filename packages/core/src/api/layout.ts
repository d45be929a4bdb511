/** Where C puts things, for either pointer width. */
import type { ApiField, ApiScalar, ApiType, PointerBytes } from "./schema.ts";
import { apiStruct } from "./table.ts";

export interface TypeLayout {
  readonly size: number;
  readonly alignment: number;
}

export interface PlacedField extends ApiField {
  readonly offset: number;
  /** For a bit field, its lowest bit in the 32-bit word at `offset`. */
  readonly firstBit?: number;
}

export interface StructLayout extends TypeLayout {
  readonly fields: readonly PlacedField[];
}

const SCALAR_BYTES: Readonly<Record<Exclude<ApiScalar, "size">, number>> = {
  bool: 1,
  u8: 1,
  u16: 2,
  i32: 4,
  u32: 4,
  f32: 4,
  i64: 8,
  u64: 8,
  exact64: 8,
};

const layouts = new Map<string, StructLayout>();

function alignUp(offset: number, alignment: number): number {
  return Math.ceil(offset / alignment) * alignment;
}

function natural(size: number): TypeLayout {
  return { size, alignment: size };
}

/** An `attribute` has no layout until `attributeType` has said what it is. */
export function typeLayout(type: ApiType, pointerBytes: PointerBytes): TypeLayout {
  switch (type.kind) {
    case "scalar":
      return natural(type.scalar === "size" ? pointerBytes : SCALAR_BYTES[type.scalar]);
    case "enum":
      return natural(4);
    case "struct":
      return structLayout(type.name, pointerBytes);
    case "text":
      return { size: type.length, alignment: 1 };
    case "array": {
      const { size, alignment } = typeLayout(type.element, pointerBytes);
      return { size: size * type.length, alignment };
    }
    case "attribute":
      throw new Error(`An attribute's layout depends on the value of ${type.selector}`);
    default:
      return natural(pointerBytes);
  }
}

function layOut(name: string, pointerBytes: PointerBytes): StructLayout {
  const struct = apiStruct(name);
  const fields: PlacedField[] = [];
  let end = 0;
  let alignment = 1;
  for (const field of struct.fields) {
    const previous = fields.at(-1);
    const nextBit = previous?.bits ? (previous.firstBit ?? 0) + previous.bits : 32;
    if (previous && field.bits && nextBit + field.bits <= 32) {
      fields.push({ ...field, offset: previous.offset, firstBit: nextBit });
      continue;
    }
    const layout = typeLayout(field.type, pointerBytes);
    const offset = struct.kind === "union" ? 0 : alignUp(end, layout.alignment);
    fields.push({ ...field, offset, firstBit: field.bits && 0 });
    end = Math.max(end, offset + layout.size);
    alignment = Math.max(alignment, layout.alignment);
  }
  return { size: alignUp(end, alignment), alignment, fields };
}

export function structLayout(name: string, pointerBytes: PointerBytes): StructLayout {
  const key = `${name}/${pointerBytes}`;
  const layout = layouts.get(key) ?? layOut(name, pointerBytes);
  layouts.set(key, layout);
  return layout;
}
