/** Turns a user's pointer into a checked place. Every copy and fill gets its memory from here. */
import type { Context } from "../context.ts";
import type { Extent } from "../device.ts";
import { invalidValue } from "../errors.ts";
import { type DevicePlace, isHostPlace, type Place } from "../streams/operations.ts";
import { spanBytes } from "../streams/pieces.ts";
import { contains } from "./allocation.ts";

export type UserMemory = number | Uint8Array;

/** One side of a copy or fill, as the user gave it. */
export interface Operand {
  /** The parameter's name, for messages. */
  readonly name: string;
  readonly pointer: UserMemory;
  /** From the pointer to the first byte. */
  readonly offset: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
}

export function linearOperand(name: string, pointer: UserMemory, size: number, offset = 0): Operand {
  return { name, pointer, offset, rowPitch: size, slicePitch: size };
}

/** A view of pinned or managed memory stands for its address. */
export function asPointer({ memory }: Context, pointer: UserMemory): UserMemory {
  return typeof pointer === "number" ? pointer : (memory.addressOfView(pointer) ?? pointer);
}

export function placeOf(context: Context, operand: Operand, extent: Extent): Place {
  const { memory } = context;
  const { name, offset, rowPitch, slicePitch } = operand;
  const pointer = asPointer(context, operand.pointer);
  const span = spanBytes(extent, operand);
  if (typeof pointer !== "number") {
    if (offset + span > pointer.length) {
      invalidValue(`${name} needs ${offset + span} bytes, but the array has ${pointer.length}`);
    }
    const registered = context.mirrors.find(pointer) !== undefined;
    return { bytes: pointer.subarray(offset, offset + span), rowPitch, slicePitch, registered };
  }
  const address = pointer + offset;
  const found = memory.find(pointer);
  if (!found) {
    if (!memory.isPageable(pointer, offset + span)) memory.refuse(pointer, name);
    return {
      bytes: context.device.hostView(address, span),
      programAddress: address,
      rowPitch,
      slicePitch,
      registered: false,
    };
  }
  if (!contains(found, address, span)) {
    invalidValue(
      `${name} needs ${offset + span} bytes ${memory.describe(pointer)}`,
      "Use a smaller size, or a larger allocation.",
    );
  }
  return { memory: found, address, rowPitch, slicePitch };
}

/** As `placeOf`, for memory that the device itself must reach. */
export function devicePlaceOf(context: Context, operand: Operand, extent: Extent): DevicePlace {
  const place = placeOf(context, operand, extent);
  if (!isHostPlace(place)) return place;
  return invalidValue(`${operand.name} is ordinary host memory, but must be memory that the device reaches`);
}
