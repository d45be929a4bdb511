/** Cuts copies and fills into the pieces that a device takes. */
import type { Extent } from "../device.ts";
import { hex, invalidValue } from "../errors.ts";
import { type CopyOperation, type FillOperation, isHostPlace, type Place } from "./operations.ts";

export type Transfer = CopyOperation | FillOperation;
type Pitches = Pick<Place, "rowPitch" | "slicePitch">;

export function line(width: number): Extent {
  return { width, height: 1, depth: 1 };
}

/** The distance from an extent's first byte to just past its last. */
export function spanBytes(extent: Extent, { rowPitch, slicePitch }: Pitches): number {
  return (extent.depth - 1) * slicePitch + (extent.height - 1) * rowPitch + extent.width;
}

/** Visits the rows of an extent with their offsets on two sides. Rows with no gap between them come as one. */
export function forEachRun(
  extent: Extent,
  to: Pitches,
  from: Pitches,
  visit: (toOffset: number, fromOffset: number, bytes: number) => void,
): void {
  const { width, height, depth } = extent;
  const bytes = width * height * depth;
  if (spanBytes(extent, to) === bytes && spanBytes(extent, from) === bytes) {
    visit(0, 0, bytes);
    return;
  }
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      visit(z * to.slicePitch + y * to.rowPitch, z * from.slicePitch + y * from.rowPitch, width);
    }
  }
}

export function isVirtual(place: Place): boolean {
  return !isHostPlace(place) && place.memory.kind === "reserved";
}

/** The same transfer on the memory that is mapped now. Throws if part is not mapped, or not accessible. */
export function physicalPieces(transfer: Transfer): Transfer[] {
  const from = transfer.kind === "copy" ? transfer.from : transfer.to;
  const pieces: Transfer[] = [];
  forEachRun(transfer.extent, transfer.to, from, (toOffset, fromOffset, bytes) => {
    for (let done = 0; done < bytes; ) {
      const target = physicalPlace(transfer.to, toOffset + done, "writers");
      const source = physicalPlace(from, fromOffset + done, "readers");
      const extent = line(Math.min(bytes - done, target.room, source.room));
      pieces.push({ ...transfer, to: target.place, from: source.place, extent } as Transfer);
      done += extent.width;
    }
  });
  return pieces;
}

/** A place moved on by `offset`, and how many bytes follow it before its mapping ends. */
export function physicalPlace(
  place: Place,
  offset: number,
  access: "readers" | "writers",
): { place: Place; room: number } {
  if (isHostPlace(place)) return { place: { ...place, bytes: place.bytes.subarray(offset) }, room: Infinity };
  const address = place.address + offset;
  if (place.memory.kind !== "reserved") return { place: { ...place, address }, room: Infinity };
  const [mapping] = place.memory.mappingsUnder(address, 1);
  if (mapping[access] === 0) {
    const verb = access === "readers" ? "read" : "write";
    invalidValue(
      `no device may ${verb} the mapping at ${hex(mapping.address)}`,
      "Call hipMemSetAccess first.",
    );
  }
  const inside = address - mapping.address;
  return {
    place: { ...place, memory: mapping.physical, address: mapping.physical.address + inside },
    room: mapping.size - inside,
  };
}

/** The copy with its own packed copy of the host bytes that it reads. */
export function withSourceTaken(copy: CopyOperation): CopyOperation {
  const { from, extent } = copy;
  if (!isHostPlace(from) || from.registered) return copy;
  const slicePitch = extent.width * extent.height;
  const bytes = new Uint8Array(slicePitch * extent.depth);
  const packed = { bytes, rowPitch: extent.width, slicePitch, registered: false };
  forEachRun(extent, packed, from, (to, at, size) => bytes.set(from.bytes.subarray(at, at + size), to));
  return { ...copy, from: packed };
}
