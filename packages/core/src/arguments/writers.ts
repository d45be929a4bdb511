/** Turns a C++ type into a closure that checks and stores a JavaScript value. */
import { plural } from "../describe-value.ts";
import { bytesOf, isList, isRecord } from "../shapes.ts";
import type { CType, FieldType } from "../signature.ts";
import { DeviceArray } from "../typed/device-array.ts";
import { arraysAcceptedFor, type ElementType, elementTypeOf } from "../typed/element-types.ts";
import { Resource } from "../typed/resource.ts";
import { bitFieldWriter, scalarWriter, setWide, smallFloatWriter } from "./scalar-writers.ts";
import { mismatch, type Slot, slotError, type Writer } from "./slot.ts";

type Of<Kind extends CType["kind"]> = CType & { readonly kind: Kind };

function rawAddress(value: unknown, slot: Slot): number {
  const address = typeof value === "bigint" ? Number(value) : value;
  if (Number.isSafeInteger(address) && (address as number) >= 0) return address as number;
  if (value === null) return 0;
  const hint = isList(value) ? "Copy it to the device with gpu.upload first." : undefined;
  throw mismatch(slot, "a device array, a pointer or null", value, hint);
}

function pointerWriter(size: number, pointee: CType, slot: Slot): Writer {
  const { view, offset, connection } = slot;
  const accepted = arraysAcceptedFor(pointee);
  let lastAccepted: ElementType | undefined;
  const arrayAddress = (array: DeviceArray): number => {
    const problem = Resource.problemWith(array, connection);
    if (problem) throw slotError(slot, `is an array that ${problem}`);
    if (array.type !== lastAccepted && !accepted.has(array.type.name)) {
      const [usual] = accepted;
      throw mismatch(
        slot,
        `a DeviceArray<${usual}>`,
        array,
        `To pass its bytes as they are, use .as(${usual}).`,
      );
    }
    lastAccepted = array.type;
    return array.pointer;
  };
  return (value) => {
    const address = value instanceof DeviceArray ? arrayAddress(value) : rawAddress(value, slot);
    if (size === 8) setWide(view, offset, address);
    else view.setUint32(offset, address, true);
  };
}

function arrayWriter({ element, length }: Of<"array">, slot: Slot): Writer {
  const writers = Array.from({ length }, (_, index) =>
    writerFor(element, {
      ...slot,
      offset: slot.offset + index * element.size,
      path: `${slot.path}[${index}]`,
    }),
  );
  return (value) => {
    if (!isList(value) || value.length !== length) throw mismatch(slot, `an array of ${length}`, value);
    for (let index = 0; index < length; index++) writers[index](value[index]);
  };
}

function copyBytes(value: ArrayBufferView, size: number, slot: Slot): void {
  if (value.byteLength !== size)
    throw slotError(slot, `takes ${plural(size, "byte")}, but got ${value.byteLength}`);
  new Uint8Array(slot.view.buffer).set(bytesOf(value), slot.offset);
}

/** Code objects from other compilers give only each argument's size. */
function opaqueWriter(type: CType, slot: Slot): Writer {
  const pointer = pointerWriter(type.size, type, slot);
  return (value) => {
    if (ArrayBuffer.isView(value)) return copyBytes(value, type.size, slot);
    if (value instanceof DeviceArray && type.size === 8) return pointer(value);
    const hint = "Its type is not known, so pass something like Int32Array.of(1).";
    throw mismatch(slot, `a typed array of ${plural(type.size, "byte")}`, value, hint);
  };
}

function bitRange({ offset, bits, type }: FieldType): [number, number] {
  const first = offset * 8 + (bits?.first ?? 0);
  return [first, first + (bits?.count ?? type.size * 8)];
}

function overlap(one: FieldType, other: FieldType): boolean {
  const [[start, end], [otherStart, otherEnd]] = [bitRange(one), bitRange(other)];
  return one !== other && start < otherEnd && otherStart < end;
}

function fieldWriter({ name, offset, type, bits }: FieldType, outer: Slot): Writer {
  const slot = {
    ...outer,
    offset: outer.offset + offset,
    path: `${outer.path}.${name}`,
    spelling: type.spelling,
  };
  return bits && type.kind === "scalar" ? bitFieldWriter(type.scalar, bits, slot) : writerFor(type, slot);
}

/** `half` and `bfloat16` are classes in C++, and numbers here. */
function fractionBitsOf({ size, spelling, fields }: Of<"struct" | "union">): 7 | 10 | undefined {
  if (size !== 2) return undefined;
  if (/bfloat16\b/.test(spelling)) return 7;
  const holdsHalf = fields.some(({ type }) => type.kind === "scalar" && type.scalar === "f16");
  return holdsHalf || /\b(__)?half\b/.test(spelling) ? 10 : undefined;
}

function structWriter(type: Of<"struct" | "union">, slot: Slot): Writer {
  const fields = type.fields.filter(({ name }) => name !== "");
  const steps = fields.map((field) => ({
    name: field.name,
    write: fieldWriter(field, slot),
    // A member of a union may be left out if another that shares its bytes is given.
    alternatives: fields.filter((other) => overlap(field, other)).map(({ name }) => name),
  }));
  const hasUnion = steps.some(({ alternatives }) => alternatives.length > 0);
  const bytes = new Uint8Array(slot.view.buffer, slot.offset, type.size);
  const axes = steps.filter(({ name }) => /^[xyzw]$/.test(name));
  const isVector =
    axes.length > 0 && steps.every((step) => axes.includes(step) || step.alternatives.includes("x"));
  const wrapsArray = fields.length === 1 && fields[0].type.kind === "array";
  const fractionBits = fractionBitsOf(type);
  const writeNumber = fractionBits && smallFloatWriter(fractionBits, slot);
  const names = (isVector ? axes : steps).map(({ name }) => name).join(", ");
  const expected = writeNumber
    ? "a number"
    : `an object { ${names} }${isVector ? ` or an array of ${axes.length}` : ""}`;

  const writeFields = (value: Readonly<Record<string, unknown>>): void => {
    if (hasUnion) bytes.fill(0);
    for (const { name, write, alternatives } of steps) {
      const field = value[name];
      if (field !== undefined) write(field);
      else if (!alternatives.some((other) => value[other] !== undefined)) {
        throw slotError(slot, `is missing the field "${name}"`, `Pass ${expected}.`);
      }
    }
  };
  return (value) => {
    if (isRecord(value)) writeFields(value);
    else if (writeNumber && typeof value === "number") writeNumber(value);
    else if (wrapsArray && isList(value) && elementTypeOf(value) !== Uint8Array) steps[0].write(value);
    else if (isVector && isList(value) && value.length === axes.length) {
      for (const [index, { write }] of axes.entries()) write(value[index]);
    } else if (value instanceof DataView || elementTypeOf(value) === Uint8Array) {
      copyBytes(value as ArrayBufferView, type.size, slot);
    } else throw mismatch(slot, expected, value);
  };
}

export function writerFor(type: CType, outer: Slot): Writer {
  const slot = { ...outer, spelling: type.spelling };
  switch (type.kind) {
    case "scalar":
      return scalarWriter(type.scalar, slot);
    case "pointer":
      return pointerWriter(type.size, type.pointee, slot);
    case "array":
      return arrayWriter(type, slot);
    case "opaque":
      return opaqueWriter(type, slot);
    default:
      return structWriter(type, slot);
  }
}
