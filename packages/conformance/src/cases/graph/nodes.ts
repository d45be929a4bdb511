/** Each kind of node goes through the same steps: add it, change it in the graph, change it in an executable. */
import {
  type HIP_MEMCPY3DInit,
  type hipBatchMemOpNodeParamsInit,
  hipGraphNodeType,
  hipLaunchAttributeID,
  type hipMemcpy3DParmsInit,
  hipMemcpyKind,
  hipMemoryType,
  hipStreamBatchMemOpType,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  addAppend,
  cell,
  GRAPH_KERNELS,
  INVALID,
  instantiate,
  kernelNode,
  launchAndWait,
  run,
  setInt,
  valueAt,
} from "./support.ts";

const { hipMemcpyDeviceToDevice, hipMemcpyDeviceToHost, hipMemcpyHostToDevice } = hipMemcpyKind;

/** One way to make a node that stores a value in `target`. */
interface Form {
  readonly type: hipGraphNodeType;
  add(graph: number, value: number): number;
  set(node: number, value: number): void;
  setInExecutable(executable: number, node: number, value: number): void;
  /** The node's parameters as they are, and the part of them that `value` should have given. */
  readBack?(node: number, value: number): [actual: unknown, expected: object];
  readonly target?: number;
}

type FormMaker = (t: Fixture, target: number, source: (value: number) => number) => Form;

/** Most calls differ only in their names and in the arguments that describe the node. */
function formOf<Args extends unknown[]>(
  type: hipGraphNodeType,
  args: (value: number) => [...NoInfer<Args>],
  add: (graph: number, dependencies: number[], count: number, ...args: NoInfer<Args>) => number,
  set: (node: number, ...args: NoInfer<Args>) => void,
  setInExecutable: (executable: number, node: number, ...args: Args) => void,
  get?: (node: number) => unknown,
): Form {
  return {
    type,
    add: (graph, value) => add(graph, [], 0, ...args(value)),
    set: (node, value) => set(node, ...args(value)),
    setInExecutable: (executable, node, value) => setInExecutable(executable, node, ...args(value)),
    readBack: get && ((node, value) => [get(node), args(value)[0] as object]),
  };
}

const { hipGraphNodeTypeMemcpy: COPY, hipGraphNodeTypeMemset: FILL } = hipGraphNodeType;

const FORMS = {
  memset: ({ hip }, target) =>
    formOf(
      FILL,
      (value) => [setInt(target, value)],
      hip.hipGraphAddMemsetNode,
      hip.hipGraphMemsetNodeSetParams,
      hip.hipGraphExecMemsetNodeSetParams,
      hip.hipGraphMemsetNodeGetParams,
    ),
  "driver-memset": ({ hip }, target) =>
    formOf(
      FILL,
      (value) => [setInt(target, value), hip.hipCtxGetCurrent()],
      hip.hipDrvGraphAddMemsetNode,
      (node, parameters, _context) => hip.hipGraphMemsetNodeSetParams(node, parameters),
      hip.hipDrvGraphExecMemsetNodeSetParams,
    ),
  "memcpy-1d": ({ hip }, target, source) =>
    formOf(
      COPY,
      (value) => [target, source(value), 4, hipMemcpyDeviceToDevice],
      hip.hipGraphAddMemcpyNode1D,
      hip.hipGraphMemcpyNodeSetParams1D,
      hip.hipGraphExecMemcpyNodeSetParams1D,
    ),
  "memcpy-3d": ({ hip }, target, source) =>
    formOf(
      COPY,
      (value): [hipMemcpy3DParmsInit] => [
        {
          dstPtr: { ptr: target, pitch: 2, xsize: 2, ysize: 2 },
          srcPtr: { ptr: source(value), pitch: 2, xsize: 2, ysize: 2 },
          extent: { width: 2, height: 2, depth: 1 },
          kind: hipMemcpyDeviceToDevice,
        },
      ],
      hip.hipGraphAddMemcpyNode,
      hip.hipGraphMemcpyNodeSetParams,
      hip.hipGraphExecMemcpyNodeSetParams,
      hip.hipGraphMemcpyNodeGetParams,
    ),
  "driver-memcpy": ({ hip }, target, source) =>
    formOf(
      COPY,
      (value): [HIP_MEMCPY3DInit, number] => [
        {
          ...{ dstMemoryType: hipMemoryType.hipMemoryTypeDevice, dstDevice: target, dstPitch: 4 },
          ...{ srcMemoryType: hipMemoryType.hipMemoryTypeDevice, srcDevice: source(value), srcPitch: 4 },
          ...{ WidthInBytes: 4, Height: 1, Depth: 1 },
        },
        hip.hipCtxGetCurrent(),
      ],
      hip.hipDrvGraphAddMemcpyNode,
      (node, parameters, _context) => hip.hipDrvGraphMemcpyNodeSetParams(node, parameters),
      hip.hipDrvGraphExecMemcpyNodeSetParams,
      hip.hipDrvGraphMemcpyNodeGetParams,
    ),
  "to-symbol": ({ hip, module }) => {
    const symbol = module.global("slots").pointer;
    const form = formOf(
      COPY,
      (value) => [symbol, Int32Array.of(value), 4, 8, hipMemcpyHostToDevice],
      hip.hipGraphAddMemcpyNodeToSymbol,
      hip.hipGraphMemcpyNodeSetParamsToSymbol,
      hip.hipGraphExecMemcpyNodeSetParamsToSymbol,
    );
    return { ...form, target: symbol + 8 };
  },
  "from-symbol": ({ hip, module }, target) => {
    const symbol = module.global("slots").pointer;
    hip.hipMemcpyToSymbolAsync(symbol, Int32Array.of(0, 1, 2, 3), 16, 0, hipMemcpyHostToDevice, 0);
    return formOf(
      COPY,
      (value) => [target, symbol, 4, 4 * value, hipMemcpyDeviceToDevice],
      hip.hipGraphAddMemcpyNodeFromSymbol,
      hip.hipGraphMemcpyNodeSetParamsFromSymbol,
      hip.hipGraphExecMemcpyNodeSetParamsFromSymbol,
    );
  },
  kernel: (t, target) =>
    formOf(
      hipGraphNodeType.hipGraphNodeTypeKernel,
      (value) => [kernelNode(t, "append", target, value)],
      t.hip.hipGraphAddKernelNode,
      t.hip.hipGraphKernelNodeSetParams,
      t.hip.hipGraphExecKernelNodeSetParams,
    ),
  batch: ({ hip }, target) =>
    formOf(
      hipGraphNodeType.hipGraphNodeTypeBatchMemOp,
      (value): [hipBatchMemOpNodeParamsInit] => {
        const writeValue = {
          operation: hipStreamBatchMemOpType.hipStreamMemOpWriteValue32,
          address: target,
          value,
        };
        return [{ ctx: hip.hipCtxGetCurrent(), count: 1, paramArray: [{ writeValue }] }];
      },
      hip.hipGraphAddBatchMemOpNode,
      hip.hipGraphBatchMemOpNodeSetParams,
      hip.hipGraphExecBatchMemOpNodeSetParams,
      hip.hipGraphBatchMemOpNodeGetParams,
    ),
  any: ({ hip }, target) =>
    formOf(
      FILL,
      (value) => [{ type: FILL, memset: setInt(target, value) }],
      (graph, after, count, parameters) => hip.hipGraphAddNode(graph, after, count, parameters).pGraphNode,
      hip.hipGraphNodeSetParams,
      hip.hipGraphExecNodeSetParams,
    ),
} satisfies Record<string, FormMaker>;

const EVERY_FORM = { params: { form: Object.keys(FORMS) as (keyof typeof FORMS)[] } };

function prepare(t: Fixture, name: keyof typeof FORMS): Form & { readonly target: number } {
  const [target, sources] = [cell(t), t.upload(Int32Array.of(0, 1, 2, 3))];
  const make: FormMaker = FORMS[name];
  return { target, ...make(t, target, (value) => sources + 4 * value) };
}

export const nodeCases = defineCases("graph/nodes", { kernels: GRAPH_KERNELS }, (test) => {
  test("add-and-change", EVERY_FORM, async (t, { form: name }) => {
    const { hip } = t;
    const form = prepare(t, name);
    const resultOf = async (executable: number): Promise<number> => {
      await hip.hipMemset(form.target, 0, 4);
      await launchAndWait(hip, executable);
      return valueAt(t, form.target);
    };
    const graph = hip.hipGraphCreate(0);
    const node = form.add(graph, 1);
    t.equal(hip.hipGraphNodeGetType(node), form.type);
    const executable = instantiate(hip, graph);
    form.set(node, 2);
    t.equal(await resultOf(executable), 1, "an executable after its graph changed");
    form.setInExecutable(executable, node, 3);
    t.equal(await resultOf(executable), 3, "a changed executable");
    t.equal(await resultOf(instantiate(hip, graph)), 2, "a graph after its executable changed");
    if (form.readBack) t.like(...form.readBack(node, 2));
  });

  test("wrong-handles", EVERY_FORM, (t, { form: name }) => {
    const { hip } = t;
    const form = prepare(t, name);
    const graph = hip.hipGraphCreate(0);
    const executable = instantiate(hip, graph);
    const late = form.add(graph, 1);
    t.throws(INVALID, () => form.add(0, 1));
    t.throws(INVALID, () => form.set(0, 1));
    t.throws(INVALID, () => form.setInExecutable(0, late, 1));
    t.throws(INVALID, () => form.setInExecutable(executable, late, 1));
    if (form.readBack) t.throws(INVALID, () => form.readBack?.(0, 1));
  });

  test("bad-parameters", (t) => {
    const { hip } = t;
    const [graph, target] = [hip.hipGraphCreate(0), cell(t)];
    const host = new Int32Array(2);
    const symbol = t.module.global("slots").pointer;
    t.throws(INVALID, () =>
      hip.hipGraphAddMemsetNode(graph, [], 0, { ...setInt(target, 1), elementSize: 3 }),
    );
    t.throws(INVALID, () => hip.hipGraphAddMemsetNode(graph, [], 0, { ...setInt(target, 1), width: 2 }));
    t.throws(INVALID, () =>
      hip.hipGraphAddMemcpyNode1D(graph, [], 0, target, host, 8, hipMemcpyHostToDevice),
    );
    t.throws(INVALID, () =>
      hip.hipGraphAddMemcpyNode1D(graph, [], 0, target, host, 0, hipMemcpyHostToDevice),
    );
    t.throws(INVALID, () =>
      hip.hipGraphAddMemcpyNode1D(graph, [], 0, target, host, 4, hipMemcpyDeviceToHost),
    );
    t.throws(INVALID, () =>
      hip.hipGraphAddMemcpyNodeToSymbol(graph, [], 0, symbol, host, 8, 12, hipMemcpyHostToDevice),
    );
    t.throws("hipErrorInvalidSymbol", () =>
      hip.hipGraphAddMemcpyNodeFromSymbol(graph, [], 0, host, target, 4, 0, hipMemcpyDeviceToHost),
    );
    t.throws(INVALID, () =>
      hip.hipGraphAddKernelNode(graph, [], 0, { ...kernelNode(t, "append", target, 1), kernelParams: null }),
    );
    t.equal(hip.hipGraphGetNodes(graph), []);
  });

  test("executable-keeps-a-copy-kind", (t) => {
    const { hip } = t;
    const [graph, target, host] = [hip.hipGraphCreate(0), cell(t), new Int32Array(1)];
    const node = hip.hipGraphAddMemcpyNode1D(graph, [], 0, target, host, 4, hipMemcpyHostToDevice);
    const executable = instantiate(hip, graph);
    t.throws(INVALID, () =>
      hip.hipGraphExecMemcpyNodeSetParams1D(executable, node, host, target, 4, hipMemcpyDeviceToHost),
    );
  });

  test("host-memory-is-read-at-each-launch", async (t) => {
    const { hip } = t;
    const [graph, number, host] = [hip.hipGraphCreate(0), cell(t), Int32Array.of(1)];
    const upload = hip.hipGraphAddMemcpyNode1D(graph, [], 0, number, host, 4, hipMemcpyHostToDevice);
    const kernel = addAppend(t, graph, [upload], number, 5);
    hip.hipGraphAddMemcpyNode1D(graph, [kernel], 1, host, number, 4, hipMemcpyDeviceToHost);
    const executable = instantiate(hip, graph);
    host[0] = 2;
    hip.hipGraphLaunch(executable, 0);
    await launchAndWait(hip, executable);
    t.equal(host[0], 255);
  });

  test("kernel-parameters-round-trip", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    const node = addAppend(t, graph, [], number, 4);
    const parameters = hip.hipGraphKernelNodeGetParams(node);
    t.like(parameters, { func: t.kernel("append").handle, gridDim: { x: 1, y: 1, z: 1 }, sharedMemBytes: 0 });
    hip.hipGraphAddKernelNode(graph, [node], 1, parameters);
    await run(hip, graph);
    t.equal(await valueAt(t, number), 44);
    t.throws(INVALID, () => hip.hipGraphKernelNodeGetParams(hip.hipGraphAddEmptyNode(graph, [], 0)));
  });

  test("kernel-attributes", { needs: ["cooperativeLaunch"] }, (t) => {
    const { hip } = t;
    const { hipLaunchAttributeCooperative: cooperative, hipLaunchAttributeAccessPolicyWindow: window } =
      hipLaunchAttributeID;
    const graph = hip.hipGraphCreate(0);
    const [source, target] = [1, 2].map((digit) => addAppend(t, graph, [], cell(t), digit));
    t.equal(hip.hipGraphKernelNodeGetAttribute(target, cooperative).cooperative, 0);
    hip.hipGraphKernelNodeSetAttribute(source, cooperative, { cooperative: 1 });
    hip.hipGraphKernelNodeCopyAttributes(source, target);
    t.equal(hip.hipGraphKernelNodeGetAttribute(target, cooperative).cooperative, 1);
    t.throws(INVALID, () =>
      hip.hipGraphKernelNodeSetAttribute(source, window, { accessPolicyWindow: { hitRatio: 2 } }),
    );
    t.throws(INVALID, () =>
      hip.hipGraphKernelNodeGetAttribute(hip.hipGraphAddEmptyNode(graph, [], 0), cooperative),
    );
    t.throws(INVALID, () => hip.hipGraphKernelNodeCopyAttributes(0, target));
  });

  test("host", async (t) => {
    const { hip } = t;
    const [graph, number, seen] = [hip.hipGraphCreate(0), cell(t), new Int32Array(1)];
    const calls: number[][] = [];
    const fn = (userData: number): void => void calls.push([userData, seen[0]]);
    const kernel = addAppend(t, graph, [], number, 1);
    const copy = hip.hipGraphAddMemcpyNode1D(graph, [kernel], 1, seen, number, 4, hipMemcpyDeviceToHost);
    const node = hip.hipGraphAddHostNode(graph, [copy], 1, { fn, userData: 1 });
    const executable = instantiate(hip, graph);
    hip.hipGraphHostNodeSetParams(node, { fn, userData: 2 });
    t.equal(hip.hipGraphHostNodeGetParams(node), { fn, userData: 2 });
    hip.hipGraphLaunch(executable, 0);
    hip.hipGraphExecHostNodeSetParams(executable, node, { fn, userData: 3 });
    await launchAndWait(hip, executable);
    t.equal(calls, [
      [1, 1],
      [3, 11],
    ]);
    t.throws(INVALID, () => hip.hipGraphAddHostNode(graph, [], 0, { fn: null }));
    t.throws(INVALID, () => hip.hipGraphHostNodeSetParams(node, { fn: null }));
    t.throws(INVALID, () => hip.hipGraphExecHostNodeSetParams(executable, node, { fn: null }));
    t.throws(INVALID, () => hip.hipGraphHostNodeGetParams(0));
  });

  test("event-record", async (t) => {
    const { hip } = t;
    const graph = hip.hipGraphCreate(0);
    const [start, added, inGraph, inExecutable] = [0, 1, 2, 3].map(() => hip.hipEventCreate());
    const node = hip.hipGraphAddEventRecordNode(graph, [], 0, added);
    hip.hipGraphEventRecordNodeSetEvent(node, inGraph);
    t.equal(hip.hipGraphEventRecordNodeGetEvent(node), inGraph);
    const executable = instantiate(hip, graph);
    hip.hipGraphExecEventRecordNodeSetEvent(executable, node, inExecutable);
    hip.hipEventRecord(start, 0);
    await launchAndWait(hip, executable);
    t.between(hip.hipEventElapsedTime(start, inExecutable), 0, 10000);
    t.throws("hipErrorInvalidHandle", () => hip.hipEventElapsedTime(start, inGraph));
    t.throws(INVALID, () => hip.hipGraphAddEventRecordNode(graph, [], 0, 0));
    t.throws(INVALID, () => hip.hipGraphEventWaitNodeGetEvent(node));
    t.throws(INVALID, () => hip.hipGraphEventWaitNodeSetEvent(node, added));
    t.throws(INVALID, () => hip.hipGraphExecEventWaitNodeSetEvent(executable, node, added));
  });

  test("event-wait", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    const [held, launched] = [hip.hipStreamCreate(), hip.hipStreamCreate()];
    const [added, inGraph, inExecutable] = [0, 1, 2].map(() => hip.hipEventCreate());
    const node = hip.hipGraphAddEventWaitNode(graph, [], 0, added);
    addAppend(t, graph, [node], number, 2);
    hip.hipGraphEventWaitNodeSetEvent(node, inGraph);
    t.equal(hip.hipGraphEventWaitNodeGetEvent(node), inGraph);
    const executable = instantiate(hip, graph);
    hip.hipGraphExecEventWaitNodeSetEvent(executable, node, inExecutable);
    const release = t.hold(held);
    hip.hipMemsetD32Async(number, 1, 1, held);
    hip.hipEventRecord(inExecutable, held);
    hip.hipGraphLaunch(executable, launched);
    await t.pause();
    release();
    t.equal(await valueAt(t, number), 12);
    t.throws(INVALID, () => hip.hipGraphAddEventWaitNode(graph, [], 0, 0));
    t.throws(INVALID, () => hip.hipGraphEventRecordNodeGetEvent(node));
    t.throws(INVALID, () => hip.hipGraphEventRecordNodeSetEvent(node, added));
    t.throws(INVALID, () => hip.hipGraphExecEventRecordNodeSetEvent(executable, node, added));
  });
});
