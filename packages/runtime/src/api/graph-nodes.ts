/** Adding nodes, and reading and changing their parameters in a graph or in an executable. */
import {
  type HIP_MEMCPY3D,
  type hipGraphNodeParams,
  hipGraphNodeType,
  type hipKernelNodeParams,
  hipLaunchAttributeID,
  type hipMemcpyKind,
} from "@hipts/core";
import { fail, invalidValue } from "../errors.ts";
import {
  allocateContent,
  anyContent,
  batchContent,
  childContent,
  copyContent,
  driverCopyContent,
  eventContent,
  fillContent,
  freeContent,
  hostContent,
  kernelContent,
  linearCopyContent,
  symbolCopyContent,
} from "../graph/builders.ts";
import { type Content, type KernelAttributes, NODE_TYPES, type NodeKind } from "../graph/content.ts";
import type { GraphNode } from "../graph/graph.ts";
import type { Graphs } from "../graph/graphs.ts";
import {
  copyParameters,
  detached,
  driverCopyParameters,
  fillParameters,
  kernelParameters,
} from "../graph/parameters.ts";
import type { UserMemory } from "../memory/places.ts";
import { isHostPlace, type Place } from "../streams/operations.ts";
import type { Functions } from "./functions.ts";

/** Makes a content from a call's last arguments. `earlier` is the content that it replaces, if any. */
type Build<Args extends unknown[]> = (earlier: Content | undefined, ...args: Args) => Content;
type CopyTail = [count: number, offset: number, kind: hipMemcpyKind];

const ATTRIBUTE_MEMBERS: Partial<Record<hipLaunchAttributeID, keyof KernelAttributes>> = {
  [hipLaunchAttributeID.hipLaunchAttributeAccessPolicyWindow]: "accessPolicyWindow",
  [hipLaunchAttributeID.hipLaunchAttributeCooperative]: "cooperative",
  [hipLaunchAttributeID.hipLaunchAttributePriority]: "priority",
};

function attributeMember(attribute: hipLaunchAttributeID): keyof KernelAttributes {
  return ATTRIBUTE_MEMBERS[attribute] ?? invalidValue(`a kernel node has no attribute ${attribute}`);
}

function attributesOf(content: Content | undefined): KernelAttributes | undefined {
  return content?.kind === "kernel" ? content.attributes : undefined;
}

function checkSameKind(earlier: Content, content: Content): void {
  if (earlier.kind !== content.kind)
    invalidValue(`the node's kind is "${earlier.kind}", not "${content.kind}"`);
}

function checkSameDevice(earlier: Place, place: Place): void {
  const [before, after] = [earlier, place].map((each) =>
    !isHostPlace(each) && each.memory.kind === "device" ? each.memory.ordinal : undefined,
  );
  if (before !== undefined && after !== undefined && before !== after) {
    invalidValue(`the node's memory cannot move from device ${before} to ${after}`);
  }
}

/** HIP lets less change in an executable than in a graph. */
function checkExecutableChange(earlier: Content, content: Content): void {
  checkSameKind(earlier, content);
  if (earlier.kind === "copy" && content.kind === "copy" && earlier.operation && content.operation) {
    if (earlier.direction !== content.direction) invalidValue("the copy's kind cannot change");
    checkSameDevice(earlier.operation.to, content.operation.to);
    checkSameDevice(earlier.operation.from, content.operation.from);
  } else if (earlier.kind === "fill" && content.kind === "fill") {
    const [before, after] = [earlier.operation.extent, content.operation.extent];
    checkSameDevice(earlier.operation.to, content.operation.to);
    if (after.height > 1 && (after.width !== before.width || after.height !== before.height)) {
      invalidValue("the size of a two-dimensional memset cannot change");
    }
  }
}

export function graphNodeFunctions(registry: Graphs): Functions {
  const { context, graphs, nodes, executables } = registry;

  function addNode(handle: number, dependencies: number[], build: () => Content): GraphNode {
    const graph = graphs.get(handle);
    const after = registry.nodesOf(graph, dependencies);
    return graph.add(build(), after);
  }

  function adding<Args extends unknown[]>(
    build: Build<Args>,
  ): (graph: number, dependencies: number[], count: number, ...args: Args) => number {
    return (graph, dependencies, _count, ...args) =>
      addNode(graph, dependencies, () => build(undefined, ...args)).handle;
  }

  function setting<Args extends unknown[]>(build: Build<Args>): (node: number, ...args: Args) => void {
    return (handle, ...args) => {
      const node = nodes.get(handle);
      const content = build(node.content, ...args);
      checkSameKind(node.content, content);
      node.content = content;
    };
  }

  function settingInExecutable<Args extends unknown[]>(
    build: Build<Args>,
  ): (executable: number, node: number, ...args: Args) => void {
    return (executableHandle, handle, ...args) => {
      const [executable, node] = [executables.get(executableHandle), nodes.get(handle)];
      const earlier = executable.stepOf(node).content;
      const content = build(earlier, ...args);
      checkExecutableChange(earlier, content);
      executable.setContent(node, content);
    };
  }

  function getting<Kind extends NodeKind, Result>(
    kind: Kind,
    read: (content: Content<Kind>) => Result,
  ): (node: number) => Result {
    return (node) => read(nodes.get(node).contentOf(kind));
  }

  function from<Args extends unknown[]>(build: (graphs: Graphs, ...args: Args) => Content): Build<Args> {
    return (_, ...args) => build(registry, ...args);
  }

  const kernel: Build<[hipKernelNodeParams]> = (earlier, parameters) =>
    kernelContent(registry, parameters, attributesOf(earlier));
  const linear: Build<[UserMemory, UserMemory, number, hipMemcpyKind]> = (earlier, dst, src, ...rest) => {
    if (earlier && dst === src) invalidValue("dst and src are the same");
    return linearCopyContent(registry, dst, src, ...rest);
  };
  const toSymbol: Build<[number, UserMemory, ...CopyTail]> = (_, symbol, src, ...rest) =>
    symbolCopyContent(registry, "to", symbol, src, ...rest);
  const fromSymbol: Build<[UserMemory, number, ...CopyTail]> = (_, dst, symbol, ...rest) =>
    symbolCopyContent(registry, "from", symbol, dst, ...rest);
  const driverCopy: Build<[HIP_MEMCPY3D, number]> = (_, parameters, contextHandle) => {
    context.deviceWithContext(contextHandle, "hipErrorInvalidValue");
    return driverCopyContent(registry, parameters);
  };
  const recordEvent: Build<[number]> = (_, event) => eventContent(registry, "recordEvent", event);
  const waitEvent: Build<[number]> = (_, event) => eventContent(registry, "waitEvent", event);
  const anyKind: Build<[hipGraphNodeParams]> = (earlier, parameters) => {
    const { type } = parameters;
    if (type === NODE_TYPES.allocate || type === NODE_TYPES.free) {
      fail("hipErrorNotSupported", `the parameters of a ${hipGraphNodeType[type]} node cannot change`);
    }
    return anyContent(registry, parameters, attributesOf(earlier));
  };

  /** The kernel stays on the device that it was on. */
  function setAttributes(handle: number, attributes: KernelAttributes | undefined): void {
    const node = nodes.get(handle);
    const earlier = node.contentOf("kernel");
    const { operation } = kernelContent(registry, kernelParameters(earlier), attributes);
    node.content = {
      kind: "kernel",
      attributes,
      operation: { ...operation, module: earlier.operation.module },
    };
  }

  return {
    hipGraphAddEmptyNode: adding<[]>(() => ({ kind: "empty" })),
    hipGraphAddNode(graph, dependencies, _count, parameters) {
      const { handle, content } = addNode(graph, dependencies, () => anyContent(registry, parameters));
      const alloc = content.kind === "allocate" && { alloc: content.parameters };
      return { pGraphNode: handle, nodeParams: detached({ ...parameters, ...alloc }) };
    },
    hipGraphNodeSetParams: setting(anyKind),
    hipGraphExecNodeSetParams: settingInExecutable(anyKind),

    hipGraphAddKernelNode: adding(kernel),
    hipGraphKernelNodeGetParams: getting("kernel", kernelParameters),
    hipGraphKernelNodeSetParams: setting(kernel),
    hipGraphExecKernelNodeSetParams: settingInExecutable(kernel),
    hipGraphKernelNodeGetAttribute(node, attribute) {
      const member = attributeMember(attribute);
      const value = nodes.get(node).contentOf("kernel").attributes?.[member];
      return { [member]: detached(value) ?? (member === "accessPolicyWindow" ? {} : 0) };
    },
    hipGraphKernelNodeSetAttribute(node, attribute, value) {
      const member = attributeMember(attribute);
      setAttributes(node, { ...attributesOf(nodes.get(node).content), [member]: value[member] });
    },
    hipGraphKernelNodeCopyAttributes: (source, target) =>
      setAttributes(target, nodes.get(source).contentOf("kernel").attributes),

    hipGraphAddMemcpyNode: adding(from(copyContent)),
    hipGraphMemcpyNodeGetParams: getting("copy", copyParameters),
    hipGraphMemcpyNodeSetParams: setting(from(copyContent)),
    hipGraphExecMemcpyNodeSetParams: settingInExecutable(from(copyContent)),
    hipGraphAddMemcpyNode1D: adding(linear),
    hipGraphMemcpyNodeSetParams1D: setting(linear),
    hipGraphExecMemcpyNodeSetParams1D: settingInExecutable(linear),
    hipGraphAddMemcpyNodeToSymbol: adding(toSymbol),
    hipGraphMemcpyNodeSetParamsToSymbol: setting(toSymbol),
    hipGraphExecMemcpyNodeSetParamsToSymbol: settingInExecutable(toSymbol),
    hipGraphAddMemcpyNodeFromSymbol: adding(fromSymbol),
    hipGraphMemcpyNodeSetParamsFromSymbol: setting(fromSymbol),
    hipGraphExecMemcpyNodeSetParamsFromSymbol: settingInExecutable(fromSymbol),
    hipDrvGraphAddMemcpyNode: adding(driverCopy),
    hipDrvGraphMemcpyNodeGetParams: getting("copy", driverCopyParameters),
    hipDrvGraphMemcpyNodeSetParams: setting(from(driverCopyContent)),
    hipDrvGraphExecMemcpyNodeSetParams: settingInExecutable(from(driverCopyContent)),

    hipGraphAddMemsetNode: adding(from(fillContent)),
    hipGraphMemsetNodeGetParams: getting("fill", fillParameters),
    hipGraphMemsetNodeSetParams: setting(from(fillContent)),
    hipGraphExecMemsetNodeSetParams: settingInExecutable(from(fillContent)),
    hipDrvGraphAddMemsetNode: adding(from(fillContent)),
    hipDrvGraphExecMemsetNodeSetParams: settingInExecutable(from(fillContent)),

    hipGraphAddHostNode: adding(from(hostContent)),
    hipGraphHostNodeGetParams: getting("host", ({ operation }) => ({
      fn: operation.callback,
      userData: operation.userData,
    })),
    hipGraphHostNodeSetParams: setting(from(hostContent)),
    hipGraphExecHostNodeSetParams: settingInExecutable(from(hostContent)),

    hipGraphAddChildGraphNode: adding(from(childContent)),
    hipGraphChildGraphNodeGetGraph: getting("child", ({ graph }) => graph.handle),
    hipGraphExecChildGraphNodeSetParams: settingInExecutable(from(childContent)),

    hipGraphAddEventRecordNode: adding(recordEvent),
    hipGraphEventRecordNodeGetEvent: getting("recordEvent", ({ operation }) => operation.event.handle),
    hipGraphEventRecordNodeSetEvent: setting(recordEvent),
    hipGraphExecEventRecordNodeSetEvent: settingInExecutable(recordEvent),
    hipGraphAddEventWaitNode: adding(waitEvent),
    hipGraphEventWaitNodeGetEvent: getting("waitEvent", ({ operation }) => operation.event.handle),
    hipGraphEventWaitNodeSetEvent: setting(waitEvent),
    hipGraphExecEventWaitNodeSetEvent: settingInExecutable(waitEvent),

    hipGraphAddBatchMemOpNode: adding(from(batchContent)),
    hipGraphBatchMemOpNodeGetParams: getting("batch", ({ parameters }) =>
      detached(
        parameters ?? fail("hipErrorNotSupported", "a captured wait's mask has no place in these parameters"),
      ),
    ),
    hipGraphBatchMemOpNodeSetParams: setting(from(batchContent)),
    hipGraphExecBatchMemOpNodeSetParams: settingInExecutable(from(batchContent)),

    hipGraphAddMemAllocNode(graph, dependencies, _count, parameters) {
      const node = addNode(graph, dependencies, () => allocateContent(registry, parameters));
      return { pGraphNode: node.handle, pNodeParams: detached(node.contentOf("allocate").parameters) };
    },
    hipGraphMemAllocNodeGetParams: getting("allocate", ({ parameters }) => detached(parameters)),
    hipGraphAddMemFreeNode: adding(from(freeContent)),
    hipDrvGraphAddMemFreeNode: adding(from(freeContent)),
    hipGraphMemFreeNodeGetParams: getting("free", ({ block }) => block.allocation.address),
  };
}
