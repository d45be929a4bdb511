/** What a node does. A content never changes, so graphs, their clones and their executables can share it. */
import {
  type HIP_MEMCPY3D,
  type hipAccessPolicyWindow,
  type hipBatchMemOpNodeParams,
  hipGraphNodeType,
  type hipMemAllocNodeParams,
  type hipMemcpy3DParms,
  type hipMemcpyKind,
  type hipMemsetParams,
} from "@hipts/core";
import type {
  CopyOperation,
  EventOperation,
  FillOperation,
  HostOperation,
  LaunchOperation,
  Operation,
} from "../streams/operations.ts";
import type { Graph } from "./graph.ts";
import type { MemoryBlock } from "./graph-memory.ts";

export interface KernelAttributes {
  readonly accessPolicyWindow?: hipAccessPolicyWindow;
  readonly cooperative?: number;
  readonly priority?: number;
}

interface Contents {
  kernel: { readonly operation: LaunchOperation; readonly attributes?: KernelAttributes };
  /** An empty copy has no operation. The parameters are there if the node was made from them. */
  copy: {
    readonly operation: CopyOperation | undefined;
    readonly direction: hipMemcpyKind | undefined;
    readonly parameters?: hipMemcpy3DParms;
    readonly driverParameters?: HIP_MEMCPY3D;
  };
  fill: { readonly operation: FillOperation; readonly parameters?: hipMemsetParams };
  host: { readonly operation: HostOperation };
  recordEvent: { readonly operation: EventOperation };
  waitEvent: { readonly operation: EventOperation };
  batch: { readonly operations: readonly Operation[]; readonly parameters?: hipBatchMemOpNodeParams };
  /** Until a node takes it, `graph` is the user's. The node makes its own clone. */
  child: { readonly graph: Graph };
  allocate: { readonly block: MemoryBlock; readonly parameters: hipMemAllocNodeParams };
  free: { readonly block: MemoryBlock };
  empty: object;
}

export type NodeKind = keyof Contents;
export type Content<Kind extends NodeKind = NodeKind> = {
  [K in Kind]: Contents[K] & { readonly kind: K };
}[Kind];

export const NODE_TYPES: Readonly<Record<NodeKind, hipGraphNodeType>> = {
  kernel: hipGraphNodeType.hipGraphNodeTypeKernel,
  copy: hipGraphNodeType.hipGraphNodeTypeMemcpy,
  fill: hipGraphNodeType.hipGraphNodeTypeMemset,
  host: hipGraphNodeType.hipGraphNodeTypeHost,
  recordEvent: hipGraphNodeType.hipGraphNodeTypeEventRecord,
  waitEvent: hipGraphNodeType.hipGraphNodeTypeWaitEvent,
  batch: hipGraphNodeType.hipGraphNodeTypeBatchMemOp,
  child: hipGraphNodeType.hipGraphNodeTypeGraph,
  allocate: hipGraphNodeType.hipGraphNodeTypeMemAlloc,
  free: hipGraphNodeType.hipGraphNodeTypeMemFree,
  empty: hipGraphNodeType.hipGraphNodeTypeEmpty,
};

export function capturedContent(operation: Operation): Content {
  switch (operation.kind) {
    case "launch":
      return { kind: "kernel", operation };
    case "copy":
      return { kind: "copy", operation, direction: operation.direction };
    case "fill":
      return { kind: "fill", operation };
    case "host":
      return { kind: "host", operation };
    case "recordEvent":
    case "waitEvent":
      return { kind: operation.kind, operation };
    case "waitValue":
      return { kind: "batch", operations: [operation] };
  }
}

export function usesMemoryBlock(content: Content): content is Content<"allocate" | "free"> {
  return content.kind === "allocate" || content.kind === "free";
}
