/** Every form of copy as one box, which is checked and then given to the vendor. */
import {
  type CheckedMemory,
  type HIP_MEMCPY3D,
  type hip_Memcpy2D,
  type hipExtent,
  type hipMemcpy3DParms,
  hipMemcpyKind,
  hipMemoryType,
  type hipPitchedPtr,
  type hipPos,
} from "@hipts/core";
import { type Allocation, toAddress } from "../allocations.ts";
import { expectValue, fail } from "../errors.ts";
import type { Session } from "../session.ts";
import type { Block } from "../staging.ts";

const { hipMemcpyDefault } = hipMemcpyKind;
const ORIGIN = { x: 0, y: 0, z: 0 };

/** Starts at the box's first byte. */
export interface Side {
  readonly memory: CheckedMemory;
  readonly pitch: number;
  readonly rows: number;
}

export interface Copy extends hipExtent {
  readonly target: Side;
  readonly source: Side;
  readonly kind: hipMemcpyKind;
}

export function rectangle(
  target: CheckedMemory,
  targetPitch: number,
  source: CheckedMemory,
  sourcePitch: number,
  width: number,
  height: number,
  kind: hipMemcpyKind,
): Copy {
  return {
    target: { memory: target, pitch: targetPitch, rows: height },
    source: { memory: source, pitch: sourcePitch, rows: height },
    width,
    height,
    depth: 1,
    kind,
  };
}

export function linear(
  target: CheckedMemory,
  source: CheckedMemory,
  bytes: number,
  kind = hipMemcpyDefault,
): Copy {
  return rectangle(target, bytes, source, bytes, bytes, 1, kind);
}

function sideAt(memory: CheckedMemory, pitch: number, rows: number, { x, y, z }: hipPos): Side {
  const offset = (z * rows + y) * pitch + x;
  return {
    memory: typeof memory === "number" ? memory && memory + offset : memory.subarray(offset),
    pitch,
    rows,
  };
}

export function volume(
  given: Pick<hipMemcpy3DParms, "srcPtr" | "srcPos" | "dstPtr" | "dstPos" | "extent"> & {
    kind?: hipMemcpyKind;
  },
): Copy {
  const side = ({ ptr, pitch, ysize }: hipPitchedPtr, position: hipPos): Side =>
    sideAt(ptr as CheckedMemory, pitch, ysize || given.extent.height, position);
  return {
    ...given.extent,
    target: side(given.dstPtr, given.dstPos),
    source: side(given.srcPtr, given.srcPos),
    kind: given.kind ?? hipMemcpyDefault,
  };
}

export function driverVolume(given: hip_Memcpy2D & Partial<HIP_MEMCPY3D>): Copy {
  const { WidthInBytes: width, Height: height, Depth: depth = 1 } = given;
  const side = (name: "src" | "dst"): Side => {
    const memory =
      given[`${name}MemoryType`] === hipMemoryType.hipMemoryTypeHost
        ? given[`${name}Host`]
        : given[`${name}Device`];
    const position = { x: given[`${name}XInBytes`], y: given[`${name}Y`], z: given[`${name}Z`] ?? 0 };
    return sideAt(
      memory as CheckedMemory,
      given[`${name}Pitch`] || width,
      given[`${name}Height`] || height,
      position,
    );
  };
  return { target: side("dst"), source: side("src"), width, height, depth, kind: hipMemcpyDefault };
}

export function variableAt({ allocations }: Session, symbol: number): Allocation {
  const variable = allocations.find(symbol);
  if (variable?.kind === "variable" && variable.address === symbol) return variable;
  return fail(
    "hipErrorInvalidSymbol",
    `0x${symbol.toString(16)} is not a __device__, __constant__ or __managed__ variable`,
  );
}

export function toSymbol(
  session: Session,
  symbol: number,
  source: CheckedMemory,
  bytes: number,
  offset: number,
  kind: hipMemcpyKind,
): Copy {
  return linear(
    withinSymbol(session, symbol, offset + bytes, kind, hipMemcpyKind.hipMemcpyDeviceToHost) + offset,
    source,
    bytes,
    kind,
  );
}

export function fromSymbol(
  session: Session,
  target: CheckedMemory,
  symbol: number,
  bytes: number,
  offset: number,
  kind: hipMemcpyKind,
): Copy {
  return linear(
    target,
    withinSymbol(session, symbol, offset + bytes, kind, hipMemcpyKind.hipMemcpyHostToDevice) + offset,
    bytes,
    kind,
  );
}

function withinSymbol(
  session: Session,
  symbol: number,
  end: number,
  kind: hipMemcpyKind,
  wrongKind: hipMemcpyKind,
): number {
  const { size } = variableAt(session, symbol);
  expectValue(end <= size, `the copy ends at byte ${end} of a variable of ${size}`);
  if (kind === wrongKind || kind === hipMemcpyKind.hipMemcpyHostToHost)
    fail("hipErrorInvalidMemcpyDirection", "a variable is on the device");
  return symbol;
}

export function isEmpty({ width, height, depth }: hipExtent): boolean {
  return width * height * depth === 0;
}

export function checkSide(
  { allocations }: Session,
  { memory, pitch, rows }: Side,
  { width, height, depth }: hipExtent,
): void {
  expectValue(
    width <= pitch && (depth === 1 || height <= rows),
    `a box of ${width} x ${height} does not fit slices of ${pitch} x ${rows}`,
  );
  const span = ((depth - 1) * rows + height - 1) * pitch + width;
  if (typeof memory === "number") allocations.range(memory, span);
  else expectValue(span <= memory.length, `the copy needs ${span} bytes, but the array has ${memory.length}`);
}

export function checkCopy(session: Session, copy: Copy): void {
  if (!(copy.kind in hipMemcpyKind))
    fail("hipErrorInvalidMemcpyDirection", `${copy.kind} is not a kind of copy`);
  checkSide(session, copy.target, copy);
  checkSide(session, copy.source, copy);
}

export function toParameters({ target, source, width, height, depth }: Copy): hipMemcpy3DParms {
  const pointer = ({ memory, pitch, rows }: Side): hipPitchedPtr => ({
    ptr: toAddress(memory),
    pitch,
    xsize: width,
    ysize: Math.max(rows, height),
  });
  return {
    srcArray: 0,
    dstArray: 0,
    srcPos: ORIGIN,
    dstPos: ORIGIN,
    srcPtr: pointer(source),
    dstPtr: pointer(target),
    extent: { width, height, depth },
    kind: hipMemcpyDefault,
  };
}

function forEachRow(
  { width, height, depth }: Copy,
  { memory, pitch, rows }: Side,
  visit: (row: Uint8Array, packedOffset: number) => void,
): void {
  // The array may have been detached since the call.
  if (typeof memory === "number" || memory.length === 0) return;
  for (let row = 0; row < height * depth; row++) {
    const start = (Math.floor(row / height) * rows + (row % height)) * pitch;
    visit(memory.subarray(start, start + width), row * width);
  }
}

function submit({ direct }: Session, copy: Copy, stream: number): void {
  const { target, source, width, height, depth } = copy;
  if (height * depth === 1)
    direct.hipMemcpyAsync(target.memory, source.memory, width, hipMemcpyDefault, stream);
  else direct.hipMemcpy3DAsync(toParameters(copy), stream);
}

export function enqueueCopy(session: Session, copy: Copy, stream: number): void {
  const { staging, allocations, captures } = session;
  session.deviceOf(stream);
  if (isEmpty(copy)) return;
  checkCopy(session, copy);
  session.hostFunctions.admit(stream);
  const isPlain = ({ memory }: Side): boolean => typeof memory !== "number" && !allocations.find(memory);
  if (captures.includes(stream)) session.keepForGraphs(copy);
  else if (isPlain(copy.source) || isPlain(copy.target)) {
    const [from, to] = [copy.source, copy.target].map((side) =>
      isPlain(side) ? staging.take(copy.width * copy.height * copy.depth) : undefined,
    );
    const packed = (block: Block | undefined, side: Side): Side =>
      block ? { memory: block.address, pitch: copy.width, rows: copy.height } : side;
    if (from) forEachRow(copy, copy.source, (row, offset) => from.bytes.set(row, offset));
    const blocks = [from, to].filter((block) => block !== undefined);
    try {
      submit(
        session,
        { ...copy, source: packed(from, copy.source), target: packed(to, copy.target) },
        stream,
      );
    } catch (error) {
      for (const block of blocks) staging.giveBack(block);
      throw error;
    }
    staging.lend(
      stream,
      blocks,
      to &&
        (() =>
          forEachRow(copy, copy.target, (row, offset) =>
            row.set(to.bytes.subarray(offset, offset + row.length)),
          )),
    );
    return;
  }
  submit(session, copy, stream);
}
