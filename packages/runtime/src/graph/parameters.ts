/** A node's parameters as HIP reports them. For a captured node they are worked out from its operation. */
import {
  type HIP_MEMCPY3DInit,
  type hipKernelNodeParams,
  type hipMemcpy3DParmsInit,
  hipMemoryType,
  type hipMemsetParams,
  type hipPitchedPtr,
} from "@hipts/core";
import { invalidValue } from "../errors.ts";
import { type CopyOperation, isHostPlace, type Place } from "../streams/operations.ts";
import type { Content } from "./content.ts";

/** A deep copy that shares typed arrays and functions, so that a caller cannot change a node through it. */
export function detached<T>(value: T): T {
  if (Array.isArray(value)) return value.map(detached) as T;
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, detached(field)])) as T;
}

export function kernelParameters({ operation }: Content<"kernel">): hipKernelNodeParams {
  return {
    func: operation.named,
    gridDim: { ...operation.grid },
    blockDim: { ...operation.block },
    sharedMemBytes: operation.dynamicSharedBytes,
    kernelParams: operation.args.slice(),
    extra: null,
  };
}

function pitchedPointer(place: Place, width: number): hipPitchedPtr {
  const ptr = isHostPlace(place) ? (place.programAddress ?? place.bytes) : place.address;
  return { ptr, pitch: place.rowPitch, xsize: width, ysize: place.slicePitch / place.rowPitch };
}

function operationOf({ operation }: Content<"copy">): CopyOperation {
  return operation ?? invalidValue("the node copies nothing, and was given its parameters in another form");
}

export function copyParameters(content: Content<"copy">): hipMemcpy3DParmsInit {
  if (content.parameters) return detached(content.parameters);
  const { to, from, extent, direction } = operationOf(content);
  const [dstPtr, srcPtr] = [to, from].map((place) => pitchedPointer(place, extent.width));
  return { dstPtr, srcPtr, extent: { ...extent }, kind: direction };
}

export function driverCopyParameters(content: Content<"copy">): HIP_MEMCPY3DInit {
  if (content.driverParameters) return detached(content.driverParameters);
  const { to, from, extent } = operationOf(content);
  const side = (end: "src" | "dst", place: Place): HIP_MEMCPY3DInit => {
    const { ptr, pitch, ysize } = pitchedPointer(place, extent.width);
    const onHost = isHostPlace(place);
    return {
      [`${end}MemoryType`]: onHost ? hipMemoryType.hipMemoryTypeHost : hipMemoryType.hipMemoryTypeDevice,
      [`${end}${onHost ? "Host" : "Device"}`]: ptr,
      [`${end}Pitch`]: pitch,
      [`${end}Height`]: ysize,
    };
  };
  return {
    ...side("dst", to),
    ...side("src", from),
    WidthInBytes: extent.width,
    Height: extent.height,
    Depth: extent.depth,
  };
}

export function fillParameters({ operation, parameters }: Content<"fill">): hipMemsetParams {
  if (parameters) return { ...parameters };
  const { to, extent, value, elementBytes } = operation;
  const { width, height } = extent;
  const pitch = height > 1 ? to.rowPitch : 0;
  return { dst: to.address, elementSize: elementBytes, width: width / elementBytes, height, pitch, value };
}
