/** Checks the parameters of each kind of node, and gives its content. */
import {
  type HIP_MEMCPY3D,
  hipAccessProperty,
  type hipBatchMemOpNodeParams,
  type hipGraphNodeParams,
  hipGraphNodeType,
  type hipHostNodeParams,
  type hipKernelNodeParams,
  hipMemAllocationType,
  type hipMemAllocNodeParams,
  type hipMemcpy3DParms,
  hipMemcpyKind,
  type hipMemsetParams,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, checkFlags, fail, hex, invalidValue } from "../errors.ts";
import type { UserMemory } from "../memory/places.ts";
import { copy3D, driverCopy, fill2D, linearCopy, symbolCopy } from "../memory/transfers.ts";
import { batchOperations } from "../memory/values.ts";
import { COOPERATIVE_LAUNCH, eitherArguments, launchOperation, RUNTIME_LAUNCH } from "../modules/launch.ts";
import { type CopyOperation, type FillOperation, isHostPlace, type Place } from "../streams/operations.ts";
import type { Content, KernelAttributes } from "./content.ts";
import { MemoryBlock } from "./graph-memory.ts";
import type { Graphs } from "./graphs.ts";

export function kernelContent(
  { context }: Graphs,
  parameters: hipKernelNodeParams,
  attributes?: KernelAttributes,
): Content<"kernel"> {
  const { func, gridDim, blockDim, sharedMemBytes, kernelParams, extra } = parameters;
  if (func === 0) invalidValue("func is null");
  checkAttributes(attributes ?? {});
  const args = eitherArguments(kernelParams, extra)?.slice() ?? null;
  const request = { kernel: func, grid: gridDim, block: blockDim, sharedBytes: sharedMemBytes, args };
  const route = attributes?.cooperative ? COOPERATIVE_LAUNCH : RUNTIME_LAUNCH;
  return {
    kind: "kernel",
    operation: launchOperation(context, route, request, context.current.ordinal),
    attributes,
  };
}

function checkAttributes({ accessPolicyWindow: window }: KernelAttributes): void {
  if (!window) return;
  if (window.num_bytes > 0) invalidValue("this device's access policy window has 0 bytes");
  if (!(window.hitRatio >= 0 && window.hitRatio <= 1))
    invalidValue(`hitRatio ${window.hitRatio} is not in 0 to 1`);
  if (window.missProp === hipAccessProperty.hipAccessPropertyPersisting)
    invalidValue("missProp cannot be persisting");
}

export function copyContent({ context }: Graphs, parameters: hipMemcpy3DParms): Content<"copy"> {
  return { kind: "copy", operation: copy3D(context, parameters), direction: parameters.kind, parameters };
}

export function driverCopyContent({ context }: Graphs, driverParameters: HIP_MEMCPY3D): Content<"copy"> {
  const operation = driverCopy(context, driverParameters);
  return { kind: "copy", operation, direction: operation?.direction, driverParameters };
}

export function linearCopyContent(
  { context }: Graphs,
  dst: UserMemory,
  src: UserMemory,
  count: number,
  kind: hipMemcpyKind,
): Content<"copy"> {
  const content = wholeCopy(linearCopy(context, dst, src, count, kind));
  const [to, from] = [content.operation.to, content.operation.from].map(isPageable);
  const only = from ? hipMemcpyKind.hipMemcpyHostToDevice : hipMemcpyKind.hipMemcpyDeviceToHost;
  if (to !== from && kind !== only && kind !== hipMemcpyKind.hipMemcpyDefault) {
    invalidValue(`the kind is ${hipMemcpyKind[kind]}, but these pointers need ${hipMemcpyKind[only]}`);
  }
  return content;
}

export function symbolCopyContent(
  { context }: Graphs,
  direction: "to" | "from",
  symbol: number,
  other: UserMemory,
  ...rest: [count: number, offset: number, kind: hipMemcpyKind]
): Content<"copy"> {
  if (symbol !== 0 && symbol === other) invalidValue("the symbol cannot be copied to itself");
  if (typeof other === "number" && context.modules.standsForVariable(other)) {
    invalidValue("both sides of the copy are symbols", "Get the address of one with hipGetSymbolAddress.");
  }
  return wholeCopy(symbolCopy(context, direction, symbol, other, ...rest));
}

function wholeCopy(operation: CopyOperation | undefined): Content<"copy"> & { operation: CopyOperation } {
  if (!operation) invalidValue("the count is 0");
  return { kind: "copy", operation, direction: operation.direction };
}

function isPageable(place: Place): boolean {
  return isHostPlace(place) && !place.registered;
}

export function fillContent({ context }: Graphs, parameters: hipMemsetParams): Content<"fill"> {
  const { dst, elementSize, width, height, pitch, value } = parameters;
  if (elementSize !== 1 && elementSize !== 2 && elementSize !== 4) {
    invalidValue(`the element size is ${elementSize}, not 1, 2 or 4`);
  }
  if (width === 0 || height === 0) invalidValue(`the area ${width} x ${height} is empty`);
  const operation = fill2D(
    context,
    dst,
    height === 1 ? width * elementSize : pitch,
    value,
    width,
    height,
    elementSize,
  );
  return { kind: "fill", operation: operation as FillOperation, parameters };
}

export function hostContent(_: Graphs, { fn, userData }: hipHostNodeParams): Content<"host"> {
  return { kind: "host", operation: { kind: "host", callback: fn ?? invalidValue("fn is null"), userData } };
}

export function eventContent(
  { context }: Graphs,
  kind: "recordEvent" | "waitEvent",
  handle: number,
): Content {
  return {
    kind,
    operation: { kind, event: context.events.get(handle, "hipErrorInvalidValue"), external: true },
  };
}

export function batchContent({ context }: Graphs, parameters: hipBatchMemOpNodeParams): Content<"batch"> {
  checkFlags(parameters.flags, 0);
  return { kind: "batch", operations: batchOperations(context, parameters.paramArray), parameters };
}

export function childContent({ graphs }: Graphs, handle: number): Content<"child"> {
  return { kind: "child", graph: graphs.get(handle) };
}

/** The caller must give the content to a node, which then holds its block. */
export function allocateContent(
  { context, memoryUse }: Graphs,
  parameters: hipMemAllocNodeParams,
  spare?: MemoryBlock,
): Content<"allocate"> {
  const { poolProps, bytesize, accessDescs } = parameters;
  if (bytesize === 0) invalidValue("bytesize is 0");
  if (poolProps.allocType !== hipMemAllocationType.hipMemAllocationTypePinned)
    invalidValue("allocType must be pinned");
  const ordinal = context.ordinalOf(poolProps.location);
  for (const { location } of accessDescs) context.ordinalOf(location);
  const block = spare ?? new MemoryBlock(context, memoryUse[ordinal], bytesize, ordinal);
  block.hasFreeNode = false;
  return { kind: "allocate", block, parameters: { ...parameters, dptr: block.allocation.address } };
}

export function freeContent({ context }: Graphs, pointer: number): Content<"free"> {
  const block = blockAt(context, pointer);
  if (block.hasFreeNode) invalidValue(`a node already frees ${hex(pointer)}`);
  block.hasFreeNode = true;
  return { kind: "free", block };
}

function blockAt({ memory }: Context, pointer: number): MemoryBlock {
  const { owner, address } = memory.findAllocation(pointer) ?? memory.refuse(pointer, "the pointer");
  if (owner instanceof MemoryBlock && address === pointer) return owner;
  return invalidValue(`a graph can free only what a graph allocated, which ${hex(pointer)} is not`);
}

/** For the calls that take any kind of node. */
export function anyContent(
  graphs: Graphs,
  parameters: hipGraphNodeParams,
  attributes?: KernelAttributes,
): Content {
  const { type } = parameters;
  const member = <Name extends keyof hipGraphNodeParams>(name: Name): NonNullable<hipGraphNodeParams[Name]> =>
    parameters[name] ?? invalidValue(`a node of type ${hipGraphNodeType[type]} needs the member "${name}"`);
  switch (type) {
    case hipGraphNodeType.hipGraphNodeTypeKernel:
      return kernelContent(graphs, member("kernel"), attributes);
    case hipGraphNodeType.hipGraphNodeTypeMemcpy:
      return copyContent(graphs, member("memcpy").copyParams);
    case hipGraphNodeType.hipGraphNodeTypeMemset:
      return fillContent(graphs, member("memset"));
    case hipGraphNodeType.hipGraphNodeTypeHost:
      return hostContent(graphs, member("host"));
    case hipGraphNodeType.hipGraphNodeTypeGraph:
      return childContent(graphs, member("graph").graph);
    case hipGraphNodeType.hipGraphNodeTypeEmpty:
      return { kind: "empty" };
    case hipGraphNodeType.hipGraphNodeTypeWaitEvent:
      return eventContent(graphs, "waitEvent", member("eventWait").event);
    case hipGraphNodeType.hipGraphNodeTypeEventRecord:
      return eventContent(graphs, "recordEvent", member("eventRecord").event);
    case hipGraphNodeType.hipGraphNodeTypeMemAlloc:
      return allocateContent(graphs, member("alloc"));
    case hipGraphNodeType.hipGraphNodeTypeMemFree:
      return freeContent(graphs, member("free").dptr);
    case hipGraphNodeType.hipGraphNodeTypeExtSemaphoreSignal:
    case hipGraphNodeType.hipGraphNodeTypeExtSemaphoreWait:
      return fail("hipErrorNotSupported", "there are no external semaphores");
    default:
      checkEnum(hipGraphNodeType, type, "hipGraphNodeType");
      return invalidValue(`a node of type ${hipGraphNodeType[type]} cannot be given this way`);
  }
}
