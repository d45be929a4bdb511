/** A promoted local is cut at the ends of all its accesses into slots, each of which becomes one variable. */
import type { ValueId, ValueType } from "../instructions.ts";
import type { Cursor } from "./cursor.ts";

/** A typed run of bytes in an object. */
export interface Field {
  readonly offset: number;
  readonly bytes: number;
  readonly type: ValueType;
}

/** For each access, the slots that it covers. Accesses that overlap share the same slot objects. */
export function cutIntoSlots(accesses: readonly Field[]): Field[][] {
  const ends = new Set(accesses.flatMap(({ offset, bytes }) => [offset, offset + bytes]));
  const types = new Map<number, ValueType>();
  const endAfter = (offset: number): number => {
    let end = offset + 1;
    while (!ends.has(end)) end++;
    return end;
  };
  for (const { offset, bytes, type } of accesses) {
    // A pointer wins, because an integer would lose track of its allocation where paths meet.
    const fillsSlot = endAfter(offset) === offset + bytes;
    if (fillsSlot && (type === "ptr" || !types.has(offset))) types.set(offset, type);
  }

  const slots = new Map<number, Field>();
  return accesses.map((access) => {
    const covered: Field[] = [];
    for (let offset = access.offset; offset < access.offset + access.bytes; offset = endAfter(offset)) {
      const bytes = endAfter(offset) - offset;
      const slot = slots.get(offset) ?? { offset, bytes, type: types.get(offset) ?? integerType(bytes) };
      slots.set(offset, slot);
      covered.push(slot);
    }
    return covered;
  });
}

/** What a store of `value` leaves in one of the slots that it covers. */
export function extractSlot(cursor: Cursor, value: ValueId, store: Field, slot: Field): ValueId {
  const isWhole = slot.bytes === 4 || slot.bytes === 8;
  if (isWhole && slot.bytes === store.bytes && slot.type === store.type) return value;
  let bits = toInteger(cursor, value, store);
  if (slot.offset > store.offset) bits = cursor.withConstant("lshr", bits, 8 * (slot.offset - store.offset));
  if (store.bytes > 4 && slot.bytes <= 4) bits = cursor.compute("trunc", "i32", bits);
  if (!isWhole) bits = cursor.withConstant("and", bits, (1n << BigInt(8 * slot.bytes)) - 1n);
  return fromInteger(cursor, bits, slot);
}

/** What a load reads from the slots that it covers. */
export function joinSlots(
  cursor: Cursor,
  slots: readonly Field[],
  values: readonly ValueId[],
  load: Field,
): ValueId {
  if (slots.length === 1 && slots[0].type === load.type) return values[0];
  const type = integerType(load.bytes);
  const parts = slots.map((slot, index) => {
    let bits = toInteger(cursor, values[index], slot);
    if (integerType(slot.bytes) !== type) bits = cursor.compute("zext", type, bits);
    return index === 0 ? bits : cursor.withConstant("shl", bits, 8 * (slot.offset - load.offset));
  });
  const joined = parts.reduce((low, high) => cursor.compute("or", type, low, high));
  return fromInteger(cursor, joined, load);
}

function integerType(bytes: number): ValueType {
  return bytes > 4 ? "i64" : "i32";
}

function toInteger(cursor: Cursor, value: ValueId, { bytes, type }: Field): ValueId {
  if (type === integerType(bytes)) return value;
  if (type !== "ptr") return cursor.compute("bitcast", integerType(bytes), value);
  const address = cursor.compute("ptrtoint", "i64", value);
  return bytes === 8 ? address : cursor.compute("trunc", "i32", address);
}

function fromInteger(cursor: Cursor, bits: ValueId, { bytes, type }: Field): ValueId {
  if (type === integerType(bytes)) return bits;
  if (type !== "ptr") return cursor.compute("bitcast", type, bits);
  return cursor.compute("inttoptr", "ptr", bytes === 8 ? bits : cursor.compute("zext", "i64", bits));
}

/** The bytes that a load or store touches, given the offset of its pointer. */
export function accessedField(
  types: readonly ValueType[],
  {
    args,
    results,
    access,
  }: { args: readonly ValueId[]; results: readonly ValueId[]; access: { bytes: number } },
  offset: number,
): Field {
  return { offset, bytes: access.bytes, type: types[results[0] ?? args[1]] };
}
