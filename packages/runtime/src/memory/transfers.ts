/** Checks each form of copy and fill, and gives its operation. An empty transfer gives undefined. */
import {
  type HIP_MEMCPY3D,
  type hip_Memcpy2D,
  type hipExtent,
  type hipMemcpy3DParms,
  hipMemcpyKind,
  hipMemoryType,
  type hipPitchedPtr,
  type hipPos,
} from "@hipts/core";
import type { Context } from "../context.ts";
import type { Extent } from "../device.ts";
import { checkEnum, fail, hex, invalidValue } from "../errors.ts";
import { type CopyOperation, type FillOperation, isHostPlace, type Place } from "../streams/operations.ts";
import { isVirtual, line, physicalPieces, type Transfer } from "../streams/pieces.ts";
import { devicePlaceOf, linearOperand, type Operand, placeOf, type UserMemory } from "./places.ts";

const { hipMemcpyHostToHost, hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDefault } = hipMemcpyKind;

/** By whether the source, and then the target, is on the device. */
const KINDS = [
  [hipMemcpyHostToHost, hipMemcpyHostToDevice],
  [hipMemcpyDeviceToHost, hipMemcpyKind.hipMemcpyDeviceToDevice],
];

/** A side of a pitched copy. A side that is said to be on the device may not be ordinary host memory. */
interface Side {
  readonly pointer: UserMemory;
  readonly onDevice: boolean;
  readonly position: hipPos;
  /** 0 stands for the extent's own width, or height. */
  readonly pitch: number;
  readonly rows: number;
}

export const ORIGIN: hipPos = { x: 0, y: 0, z: 0 };

export function linearCopy(
  context: Context,
  dst: UserMemory,
  src: UserMemory,
  size: number,
  kind: hipMemcpyKind,
): CopyOperation | undefined {
  if (size === 0) return undefined;
  if (dst === 0 || src === 0) invalidValue(`${dst === 0 ? "dst" : "src"} is null`);
  checkKind(kind);
  const extent = line(size);
  const to = placeOf(context, linearOperand("dst", dst, size), extent);
  const from = placeOf(context, linearOperand("src", src, size), extent);
  if (isHostPlace(to) && isHostPlace(from) && !to.registered && !from.registered) {
    if (kind !== hipMemcpyHostToHost && kind !== hipMemcpyDefault) {
      invalidValue(`both sides are ordinary host memory, but the kind is ${hipMemcpyKind[kind]}`);
    }
  }
  return checked({ kind: "copy", to, from, extent, direction: kind });
}

export function symbolCopy(
  context: Context,
  direction: "to" | "from",
  symbol: number,
  other: UserMemory,
  size: number,
  offset: number,
  kind: hipMemcpyKind,
): CopyOperation | undefined {
  checkKind(kind);
  if (
    kind === hipMemcpyHostToHost ||
    kind === (direction === "to" ? hipMemcpyDeviceToHost : hipMemcpyHostToDevice)
  ) {
    fail("hipErrorInvalidMemcpyDirection", `${hipMemcpyKind[kind]} cannot copy ${direction} a symbol`);
  }
  const variable = context.modules.variable(symbol);
  if (offset + size > variable.size) {
    invalidValue(`${size} bytes at offset ${offset} do not fit ${variable.name}, which has ${variable.size}`);
  }
  const address = variable.address + offset;
  return direction === "to"
    ? linearCopy(context, address, other, size, kind)
    : linearCopy(context, other, address, size, kind);
}

export function copy2D(
  context: Context,
  dst: UserMemory,
  dstPitch: number,
  src: UserMemory,
  srcPitch: number,
  width: number,
  height: number,
  kind: hipMemcpyKind,
): CopyOperation | undefined {
  checkKind(kind);
  if (width === 0 || height === 0) return undefined;
  if (width > dstPitch || width > srcPitch) {
    fail("hipErrorInvalidPitchValue", `the width ${width} exceeds the pitch ${Math.min(dstPitch, srcPitch)}`);
  }
  return pitchedCopy(
    context,
    { pointer: dst, onDevice: writesDevice(kind), position: ORIGIN, pitch: dstPitch, rows: 0 },
    { pointer: src, onDevice: readsDevice(kind), position: ORIGIN, pitch: srcPitch, rows: 0 },
    { width, height, depth: 1 },
    kind,
  );
}

export function copy3D(context: Context, parameters: hipMemcpy3DParms): CopyOperation | undefined {
  const { dstPtr, dstPos, srcPtr, srcPos, extent, kind } = parameters;
  if (parameters.dstArray || parameters.srcArray) refuseArray();
  if (dstPtr.ptr === 0 || srcPtr.ptr === 0) invalidValue(`${dstPtr.ptr === 0 ? "dstPtr" : "srcPtr"} is null`);
  for (const { pitch, xsize } of [dstPtr, srcPtr]) {
    if (pitch < xsize)
      fail("hipErrorInvalidPitchValue", `the pitch ${pitch} is less than the xsize ${xsize}`);
  }
  const side = ({ ptr, pitch, ysize }: hipPitchedPtr, position: hipPos, onDevice: boolean): Side => {
    if (position.x + extent.width > pitch) {
      invalidValue(`${extent.width} bytes from x = ${position.x} do not fit the pitch ${pitch}`);
    }
    return { pointer: ptr, onDevice, position, pitch, rows: ysize };
  };
  const to = side(dstPtr, dstPos, writesDevice(kind));
  const from = side(srcPtr, srcPos, readsDevice(kind));
  checkKind(kind);
  return pitchedCopy(context, to, from, extent, kind);
}

export function driverCopy(context: Context, flat: HIP_MEMCPY3D | hip_Memcpy2D): CopyOperation | undefined {
  const copy = { srcZ: 0, srcHeight: 0, dstZ: 0, dstHeight: 0, Depth: 1, ...flat };
  const extent = { width: copy.WidthInBytes, height: copy.Height, depth: copy.Depth };
  if (isEmpty(extent)) return undefined;
  const side = (end: "src" | "dst"): Side => {
    const type = copy[`${end}MemoryType`];
    if (type === hipMemoryType.hipMemoryTypeArray) refuseArray();
    if (type === hipMemoryType.hipMemoryTypeUnregistered) invalidValue(`${end}MemoryType is not set`);
    checkEnum(hipMemoryType, type, `${end}MemoryType`);
    return {
      pointer: type === hipMemoryType.hipMemoryTypeHost ? copy[`${end}Host`] : copy[`${end}Device`],
      onDevice: type === hipMemoryType.hipMemoryTypeDevice,
      position: { x: copy[`${end}XInBytes`], y: copy[`${end}Y`], z: copy[`${end}Z`] },
      pitch: copy[`${end}Pitch`],
      rows: copy[`${end}Height`],
    };
  };
  const [to, from] = [side("dst"), side("src")];
  return pitchedCopy(context, to, from, extent, KINDS[Number(from.onDevice)][Number(to.onDevice)]);
}

/** `count` elements. */
export function linearFill(
  context: Context,
  dst: number,
  value: number,
  count: number,
  elementBytes: 1 | 2 | 4,
): FillOperation | undefined {
  return fill2D(context, dst, count * elementBytes, value, count, 1, elementBytes);
}

/** `width` counts elements. */
export function fill2D(
  context: Context,
  dst: number,
  pitch: number,
  value: number,
  width: number,
  height: number,
  elementBytes: 1 | 2 | 4,
): FillOperation | undefined {
  const target = { ptr: dst, pitch, xsize: width, ysize: height };
  return fill3D(context, target, value, { width: width * elementBytes, height, depth: 1 }, elementBytes);
}

export function fill3D(
  context: Context,
  { ptr, pitch, ysize }: hipPitchedPtr,
  value: number,
  extent: hipExtent,
  elementBytes: 1 | 2 | 4 = 1,
): FillOperation | undefined {
  if (isEmpty(extent)) return undefined;
  if (pitch === 0) invalidValue("the pitch is 0");
  const side = { pointer: ptr, onDevice: true, position: ORIGIN, pitch, rows: ysize };
  const to = devicePlaceOf(context, operandOf("dst", side, extent), extent);
  const rows = to.memory.kind === "reserved" ? undefined : to.memory.rows;
  if (rows?.pitch === pitch && extent.height > rows.height) {
    invalidValue(`${extent.height} rows are more than the ${rows.height} that were allocated`);
  }
  if (to.address % elementBytes !== 0 || pitch % elementBytes !== 0) {
    invalidValue(`dst ${hex(to.address)} and its pitch must be multiples of ${elementBytes}`);
  }
  return checked({ kind: "fill", to, extent, value: value >>> 0, elementBytes });
}

/** Refuses a kept transfer whose memory has since been freed or unmapped. */
export function checked<T extends Transfer>(transfer: T): T {
  const places: Place[] = transfer.kind === "copy" ? [transfer.to, transfer.from] : [transfer.to];
  for (const place of places) {
    if (!isHostPlace(place) && !place.memory.live) invalidValue(`${hex(place.address)} has been freed`);
  }
  if (places.some(isVirtual)) physicalPieces(transfer);
  return transfer;
}

function pitchedCopy(
  context: Context,
  dst: Side,
  src: Side,
  extent: Extent,
  direction: hipMemcpyKind,
): CopyOperation | undefined {
  if (isEmpty(extent)) return undefined;
  const place = (name: string, side: Side): Place => {
    const found = placeOf(context, operandOf(name, side, extent), extent);
    if (side.onDevice && isHostPlace(found) && !found.registered) {
      invalidValue(`${name} is said to be on the device, but is ordinary host memory`);
    }
    return found;
  };
  return checked({ kind: "copy", to: place("dst", dst), from: place("src", src), extent, direction });
}

function operandOf(name: string, { pointer, position, pitch, rows }: Side, extent: Extent): Operand {
  const rowPitch = pitch || extent.width;
  const slicePitch = rowPitch * (rows || extent.height);
  if (rowPitch < extent.width) invalidValue(`the width ${extent.width} exceeds ${name}'s pitch ${pitch}`);
  if (extent.depth > 1 && slicePitch < rowPitch * extent.height) {
    invalidValue(`the height ${extent.height} exceeds ${name}'s ${rows} rows in a slice`);
  }
  const offset = position.z * slicePitch + position.y * rowPitch + position.x;
  return { name, pointer, offset, rowPitch, slicePitch };
}

function isEmpty({ width, height, depth }: Extent): boolean {
  return width === 0 || height === 0 || depth === 0;
}

export function checkKind(kind: hipMemcpyKind): void {
  checkEnum(hipMemcpyKind, kind, "hipMemcpyKind", "hipErrorInvalidMemcpyDirection");
}

function readsDevice(kind: hipMemcpyKind): boolean {
  return kind !== hipMemcpyHostToHost && kind !== hipMemcpyHostToDevice && kind !== hipMemcpyDefault;
}

function writesDevice(kind: hipMemcpyKind): boolean {
  return kind !== hipMemcpyHostToHost && kind !== hipMemcpyDeviceToHost && kind !== hipMemcpyDefault;
}

/** No call makes an array here, so no handle can name one. */
function refuseArray(): never {
  return invalidValue("a side of the copy is an array, but no such array exists");
}
