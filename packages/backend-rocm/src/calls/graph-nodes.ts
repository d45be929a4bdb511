/** The nodes whose parameters hold pointers, kernels or functions. Other graph calls pass straight through. */
import {
  type HIP_MEMCPY3D,
  type hipGraphNodeParams,
  hipGraphNodeType,
  type hipHostNodeParams,
  type hipKernelNodeParams,
  type hipMemAllocNodeParams,
  type hipMemcpy3DParms,
  hipMemcpyKind,
  hipMemoryType,
  type hipMemsetParams,
} from "@hipts/core";
import { isOnHost } from "../allocations.ts";
import { expectValue, fail } from "../errors.ts";
import { addon } from "../native/addon.ts";
import type { DirectFunctions, Functions } from "../native/binding.ts";
import { bytesAt, unpackWords } from "../native/library.ts";
import type { Session } from "../session.ts";
import {
  type Copy,
  checkCopy,
  checkSide,
  driverVolume,
  fromSymbol,
  isEmpty,
  linear,
  type Side,
  toParameters,
  toSymbol,
  volume,
} from "./copy.ts";
import { type Launcher, RUNTIME } from "./launcher.ts";
import { either, shapeOf } from "./launches.ts";

type Kind = "Memcpy" | "Memset" | "Kernel" | "Host";
type AnyFunction = (...values: unknown[]) => unknown;

/** The calls that add a node, change it in a graph, and change it in an executable. */
function family<Values extends unknown[]>(
  direct: DirectFunctions,
  kind: Kind,
  convert: (...values: Values) => object,
  prefix = "hip",
  suffix = "",
): Functions {
  const forward =
    (name: keyof DirectFunctions, leading: number): AnyFunction =>
    (...values) =>
      (direct[name] as AnyFunction)(
        ...values.slice(0, leading),
        convert(...(values.slice(leading) as Values)),
      );
  return {
    [`${prefix}GraphAdd${kind}Node${suffix}`]: forward(`hipGraphAdd${kind}Node`, 3),
    [`${prefix}Graph${kind}NodeSetParams${suffix}`]: forward(`hipGraph${kind}NodeSetParams`, 1),
    [`${prefix}GraphExec${kind}NodeSetParams${suffix}`]: forward(`hipGraphExec${kind}NodeSetParams`, 2),
  };
}

function copyNodes(session: Session): Functions {
  const { direct, allocations } = session;
  const lower = (copy: Copy): hipMemcpy3DParms => {
    expectValue(!isEmpty(copy), "the copy is empty");
    checkCopy(session, copy);
    const isArray = ({ memory }: Side): boolean => typeof memory !== "number";
    const name = hipMemcpyKind[copy.kind];
    expectValue(
      !(isArray(copy.source) && name.includes("DeviceTo")) &&
        !(isArray(copy.target) && name.includes("ToDevice")),
      `${name} does not suit the memory`,
    );
    session.keepForGraphs(copy);
    return toParameters(copy);
  };
  const sideName = (pointer: unknown): "Host" | "Device" =>
    isOnHost(allocations.find(pointer as number)) ? "Host" : "Device";
  return {
    ...family(direct, "Memcpy", (copy: hipMemcpy3DParms) => lower(volume(copy))),
    ...family(direct, "Memcpy", (copy: HIP_MEMCPY3D) => lower(driverVolume(copy)), "hipDrv"),
    ...family(
      direct,
      "Memcpy",
      (...values: Parameters<typeof linear>) => lower(linear(...values)),
      "hip",
      "1D",
    ),
    ...family(
      direct,
      "Memcpy",
      (...values: [number, number, number, number, hipMemcpyKind]) => lower(toSymbol(session, ...values)),
      "hip",
      "ToSymbol",
    ),
    ...family(
      direct,
      "Memcpy",
      (...values: [number, number, number, number, hipMemcpyKind]) => lower(fromSymbol(session, ...values)),
      "hip",
      "FromSymbol",
    ),
    hipGraphMemcpyNodeGetParams(node) {
      const copy = direct.hipGraphMemcpyNodeGetParams(node);
      return {
        ...copy,
        kind: hipMemcpyKind[`hipMemcpy${sideName(copy.srcPtr?.ptr)}To${sideName(copy.dstPtr?.ptr)}`],
      };
    },
    hipDrvGraphMemcpyNodeGetParams(node) {
      const copy = direct.hipGraphMemcpyNodeGetParams(node) as hipMemcpy3DParms;
      const side = (name: "src" | "dst"): object => {
        const [{ ptr, pitch, ysize }, { x, y, z }] = [copy[`${name}Ptr`], copy[`${name}Pos`]];
        const fields = {
          MemoryType: hipMemoryType[`hipMemoryType${sideName(ptr)}`],
          [sideName(ptr)]: ptr,
          Pitch: pitch,
          Height: ysize,
          XInBytes: x,
          Y: y,
          Z: z,
        };
        return Object.fromEntries(Object.entries(fields).map(([field, value]) => [name + field, value]));
      };
      return {
        ...side("src"),
        ...side("dst"),
        WidthInBytes: copy.extent.width,
        Height: copy.extent.height,
        Depth: copy.extent.depth,
      };
    },
  };
}

function kernelNodes(session: Session, launcher: Launcher): Functions {
  const { direct, modules } = session;
  return {
    ...family(direct, "Kernel", (launch: hipKernelNodeParams) => {
      const kernel = modules.kernel(launch.func);
      const packed = either(launch.kernelParams as Uint8Array | null, launch.extra as Uint8Array | null);
      const { native } = launcher.prepare(
        kernel,
        shapeOf(launch.gridDim, launch.blockDim, launch.sharedMemBytes),
        packed,
        RUNTIME,
      );
      return { ...launch, func: native, kernelParams: kernel.parameters, extra: 0 };
    }),
    hipGraphKernelNodeGetParams(node) {
      const launch = direct.hipGraphKernelNodeGetParams(node);
      const [func, { signature }] =
        [...modules.kernels].find(([, { byDevice }]) =>
          byDevice.some((loaded) => loaded?.native === launch.func),
        ) ?? fail("hipErrorInvalidDeviceFunction", "the node's module was unloaded");
      const pointers = unpackWords(bytesAt(Number(launch.kernelParams), 8 * signature.parameters.length));
      const kernelParams = new Uint8Array(signature.argumentBytes);
      for (const [index, { offset, type }] of signature.parameters.entries())
        kernelParams.set(bytesAt(pointers[index], type.size), offset);
      return { ...launch, func, kernelParams, extra: null };
    },
  };
}

function otherNodes(session: Session): Functions {
  const { direct, allocations } = session;
  const hostNodes = new Map<number, hipHostNodeParams>();
  const lowerFill = (fill: hipMemsetParams): hipMemsetParams => {
    const box = { width: fill.width * fill.elementSize, height: fill.height, depth: 1 };
    expectValue(
      [1, 2, 4].includes(fill.elementSize) && !isEmpty(box),
      "the fill is empty, or its element size is not 1, 2 or 4",
    );
    checkSide(
      session,
      { memory: fill.dst, pitch: fill.height > 1 ? fill.pitch : box.width, rows: fill.height },
      box,
    );
    return fill;
  };
  const addFree = (graph: number, after: number[], count: number, pointer: number): number => {
    expectValue(allocations.find(pointer)?.kind === "graph", "only a graph's memory can be freed by a node");
    return direct.hipGraphAddMemFreeNode(graph, after, count, pointer);
  };
  return {
    ...family(direct, "Memset", lowerFill),
    ...family(direct, "Memset", lowerFill, "hipDrv"),
    ...family(direct, "Host", (given: hipHostNodeParams) => {
      expectValue(given.fn, "the function is null");
      const userData = session.hostFunctions.register(() => given.fn?.(given.userData), "graph");
      hostNodes.set(userData, given);
      return { fn: addon().runAndWait, userData };
    }),
    hipGraphHostNodeGetParams: (node) =>
      hostNodes.get(direct.hipGraphHostNodeGetParams(node).userData ?? 0) ??
      fail("hipErrorNotSupported", "the node was captured"),
    hipGraphAddMemAllocNode(graph, after, count, parameters) {
      const added = direct.hipGraphAddMemAllocNode(graph, after, count, parameters);
      allocations.add({
        kind: "graph",
        address: added.pNodeParams.dptr ?? 0,
        size: parameters.bytesize,
        device: parameters.poolProps.location.id,
        free: "hipFree",
      });
      return added;
    },
    hipGraphDestroy(graph) {
      session.handles.native("hipGraph_t", graph, "hipErrorIllegalState");
      expectValue(!session.handles.ownerOf(graph), "a child graph belongs to its node");
      direct.hipGraphDestroy(graph);
    },
    hipGraphAddMemFreeNode: addFree,
    hipDrvGraphAddMemFreeNode: addFree,
  };
}

/** For each type of node: its calls' name, and the member of `hipGraphNodeParams` that they take. */
function specificForm(given: hipGraphNodeParams): [add: string, set: string, values: unknown[]] {
  const forms: Partial<Record<hipGraphNodeType, [string, string, unknown?]>> = {
    [hipGraphNodeType.hipGraphNodeTypeKernel]: ["Kernel", "Params", given.kernel],
    [hipGraphNodeType.hipGraphNodeTypeMemcpy]: ["Memcpy", "Params", given.memcpy?.copyParams],
    [hipGraphNodeType.hipGraphNodeTypeMemset]: ["Memset", "Params", given.memset],
    [hipGraphNodeType.hipGraphNodeTypeHost]: ["Host", "Params", given.host],
    [hipGraphNodeType.hipGraphNodeTypeGraph]: ["ChildGraph", "Params", given.graph?.graph],
    [hipGraphNodeType.hipGraphNodeTypeEmpty]: ["Empty", "Params", 0],
    [hipGraphNodeType.hipGraphNodeTypeWaitEvent]: ["EventWait", "Event", given.eventWait?.event],
    [hipGraphNodeType.hipGraphNodeTypeEventRecord]: ["EventRecord", "Event", given.eventRecord?.event],
    [hipGraphNodeType.hipGraphNodeTypeMemAlloc]: ["MemAlloc", "Params", given.alloc],
    [hipGraphNodeType.hipGraphNodeTypeMemFree]: ["MemFree", "Params", given.free?.dptr],
  };
  const [kind, setting, value] = forms[given.type] ?? [];
  expectValue(value !== undefined, `the parameters do not describe a node of type ${given.type}`);
  return [`hipGraphAdd${kind}Node`, `${kind}NodeSet${setting}`, [value]];
}

export function graphNodeFunctions(session: Session, launcher: Launcher, passed: Functions): Functions {
  const specific = { ...copyNodes(session), ...kernelNodes(session, launcher), ...otherNodes(session) };
  const all = { ...passed, ...specific } as Record<string, AnyFunction | undefined>;
  const call = (name: string, ...values: unknown[]): unknown =>
    (all[name] ?? fail("hipErrorInvalidValue", "such a node cannot be changed"))(...values);
  return {
    ...specific,
    hipGraphAddNode(graph, after, count, nodeParams) {
      const [add, , values] = specificForm(nodeParams);
      const added = call(add, graph, after, count, ...values) as
        | number
        | { pGraphNode: number; pNodeParams: hipMemAllocNodeParams };
      return typeof added === "number"
        ? { pGraphNode: added, nodeParams }
        : { pGraphNode: added.pGraphNode, nodeParams: { ...nodeParams, alloc: added.pNodeParams } };
    },
    hipGraphNodeSetParams(node, parameters) {
      const [, set, values] = specificForm(parameters);
      call(`hipGraph${set}`, node, ...values);
    },
    hipGraphExecNodeSetParams(executable, node, parameters) {
      const [, set, values] = specificForm(parameters);
      call(`hipGraphExec${set}`, executable, node, ...values);
    },
  };
}
