import {
  type HipApi,
  type HipErrorName,
  hipEventRecordExternal,
  hipGraphNodeType,
  hipMemcpyKind,
  hipStreamCaptureMode,
  hipStreamCaptureStatus,
  hipStreamUpdateCaptureDependenciesFlags,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  addAppend,
  capturingStream,
  cell,
  follow,
  GRAPH_KERNELS,
  INVALID,
  instantiate,
  launchAppend,
  run,
  valueAt,
} from "./support.ts";

const { hipStreamCaptureStatusNone, hipStreamCaptureStatusActive, hipStreamCaptureStatusInvalidated } =
  hipStreamCaptureStatus;
const MODES = {
  global: hipStreamCaptureMode.hipStreamCaptureModeGlobal,
  "thread-local": hipStreamCaptureMode.hipStreamCaptureModeThreadLocal,
  relaxed: hipStreamCaptureMode.hipStreamCaptureModeRelaxed,
};
const mode = ["global", "thread-local", "relaxed"] as const;
const UNSUPPORTED = "hipErrorStreamCaptureUnsupported";

interface Refusal {
  readonly error: HipErrorName;
  readonly allowedIfRelaxed?: true;
  call(hip: HipApi, things: { stream: number; pointer: number; event: number }): unknown;
}

const REFUSALS = {
  malloc: { error: UNSUPPORTED, allowedIfRelaxed: true, call: (hip) => hip.hipMalloc(4) },
  "host-malloc": { error: UNSUPPORTED, allowedIfRelaxed: true, call: (hip) => hip.hipMemAllocHost(4) },
  free: { error: UNSUPPORTED, allowedIfRelaxed: true, call: (hip, { pointer }) => hip.hipFree(pointer) },
  memset: {
    error: "hipErrorStreamCaptureImplicit",
    call: (hip, { pointer }) => hip.hipMemset(pointer, 0, 4),
  },
  memcpy: {
    error: "hipErrorStreamCaptureImplicit",
    call: (hip, { pointer }) => hip.hipMemcpyDtoH(new Uint8Array(4), pointer, 4),
  },
  "device-wait": { error: UNSUPPORTED, call: (hip) => hip.hipDeviceSynchronize() },
  "stream-wait": { error: UNSUPPORTED, call: (hip, { stream }) => hip.hipStreamSynchronize(stream) },
  "stream-query": { error: UNSUPPORTED, call: (hip, { stream }) => hip.hipStreamQuery(stream) },
  "event-wait": { error: "hipErrorCapturedEvent", call: (hip, { event }) => hip.hipEventSynchronize(event) },
} satisfies Record<string, Refusal>;

export const captureCases = defineCases("graph/capture", { kernels: GRAPH_KERNELS }, (test) => {
  test("records-without-running", { params: { mode } }, async (t, chosen) => {
    const { hip } = t;
    const [number, host] = [cell(t, 5), new Int32Array(1)];
    const seen: number[] = [];
    const stream = capturingStream(hip, MODES[chosen.mode]);
    hip.hipMemsetD32Async(number, 1, 1, stream);
    launchAppend(t, stream, number, 2);
    hip.hipMemcpyAsync(host, number, 4, hipMemcpyKind.hipMemcpyDeviceToHost, stream);
    hip.hipLaunchHostFunc(stream, () => seen.push(host[0]), 0);
    const graph = hip.hipStreamEndCapture(stream);
    t.equal(await valueAt(t, number), 5);
    t.equal(hip.hipGraphGetEdges(graph).from.length, 3);
    await run(hip, graph);
    t.equal(seen, [12]);
  });

  test("status", (t) => {
    const { hip } = t;
    const number = cell(t);
    const stream = capturingStream(hip);
    launchAppend(t, stream, number, 1);
    const { pCaptureStatus, pId } = hip.hipStreamGetCaptureInfo(stream);
    const info = hip.hipStreamGetCaptureInfo_v2(stream);
    t.equal(
      [pCaptureStatus, hip.hipStreamIsCapturing(stream)],
      [hipStreamCaptureStatusActive, hipStreamCaptureStatusActive],
    );
    t.throws("hipErrorStreamCaptureImplicit", () => hip.hipStreamIsCapturing(0));
    t.throws("hipErrorStreamCaptureImplicit", () => hip.hipStreamGetCaptureInfo(0));
    t.throws("hipErrorStreamCaptureImplicit", () => hip.hipStreamGetCaptureInfo_v2(0));
    const graph = hip.hipStreamEndCapture(stream);
    t.like(info, { id_out: pId, graph_out: graph, dependencies_out: hip.hipGraphGetNodes(graph) });
    t.equal(hip.hipStreamIsCapturing(stream), hipStreamCaptureStatusNone);
    hip.hipStreamBeginCapture(stream, MODES.global);
    t.ok(hip.hipStreamGetCaptureInfo(stream).pId !== pId, "a new capture has a new id");
    hip.hipStreamEndCapture(stream);
  });

  test("begin-and-end-errors", (t) => {
    const { hip } = t;
    const other = hip.hipStreamCreate();
    t.throws(UNSUPPORTED, () => hip.hipStreamBeginCapture(0, MODES.global));
    t.throws(INVALID, () => hip.hipStreamBeginCapture(other, 3 as hipStreamCaptureMode));
    t.throws("hipErrorIllegalState", () => hip.hipStreamEndCapture(other));
    const stream = capturingStream(hip);
    t.throws("hipErrorIllegalState", () => hip.hipStreamBeginCapture(stream, MODES.global));
    follow(hip, other, stream);
    t.throws("hipErrorStreamCaptureUnmatched", () => hip.hipStreamEndCapture(other));
    hip.hipStreamEndCapture(stream);
  });

  test("fork-and-join", async (t) => {
    const { hip } = t;
    const [left, right, fork] = [cell(t), cell(t), hip.hipStreamCreate()];
    const stream = capturingStream(hip);
    launchAppend(t, stream, right, 1);
    follow(hip, fork, stream);
    t.equal(hip.hipStreamGetCaptureInfo(fork), hip.hipStreamGetCaptureInfo(stream));
    launchAppend(t, fork, right, 2);
    launchAppend(t, stream, left, 3);
    follow(hip, stream, fork);
    hip.hipLaunchKernel(t.kernel("add").handle, 1, 1, [left, right], 0, stream);
    const graph = hip.hipStreamEndCapture(stream);
    t.equal(hip.hipStreamIsCapturing(fork), hipStreamCaptureStatusNone);
    t.equal([hip.hipGraphGetNodes(graph).length, hip.hipGraphGetEdges(graph).to.length], [4, 4]);
    await run(hip, graph);
    t.equal(await valueAt(t, left), 15);
  });

  test("unjoined-fork", (t) => {
    const { hip } = t;
    const [number, fork] = [cell(t), hip.hipStreamCreate()];
    const stream = capturingStream(hip);
    follow(hip, fork, stream);
    launchAppend(t, fork, number, 1);
    t.throws("hipErrorStreamCaptureUnjoined", () => hip.hipStreamEndCapture(stream));
  });

  test(
    "refuses",
    { params: { call: Object.keys(REFUSALS) as (keyof typeof REFUSALS)[], mode } },
    async (t, chosen) => {
      const { hip } = t;
      const { call, error, allowedIfRelaxed }: Refusal = REFUSALS[chosen.call];
      const [pointer, event] = [hip.hipMalloc(4), hip.hipEventCreate()];
      const stream = capturingStream(hip, MODES[chosen.mode]);
      hip.hipEventRecord(event, stream);
      const attempt = async (): Promise<unknown> => call(hip, { stream, pointer, event });
      if (allowedIfRelaxed && chosen.mode === "relaxed") {
        await attempt();
        t.equal(hip.hipGraphGetNodes(hip.hipStreamEndCapture(stream)), []);
        return;
      }
      await t.rejects(error, attempt);
      t.equal(hip.hipStreamIsCapturing(stream), hipStreamCaptureStatusInvalidated);
      t.throws("hipErrorStreamCaptureInvalidated", () => hip.hipMemsetAsync(pointer, 0, 4, stream));
      t.throws("hipErrorStreamCaptureInvalidated", () => hip.hipStreamEndCapture(stream));
      await hip.hipMemset(pointer, 0, 4);
    },
  );

  test("relaxed-thread-may-allocate", (t) => {
    const { hip } = t;
    const stream = capturingStream(hip);
    t.equal(hip.hipThreadExchangeStreamCaptureMode(MODES.relaxed), MODES.global);
    t.defer(() => hip.hipThreadExchangeStreamCaptureMode(MODES.global));
    hip.hipMalloc(4);
    hip.hipStreamEndCapture(stream);
    t.throws(INVALID, () => hip.hipThreadExchangeStreamCaptureMode(3 as hipStreamCaptureMode));
    t.equal(hip.hipThreadExchangeStreamCaptureMode(MODES.global), MODES.relaxed);
  });

  test("destroying-the-stream-ends-it", async (t) => {
    const number = cell(t, 3);
    t.hip.hipStreamDestroy(capturingStream(t.hip));
    t.equal(await valueAt(t, number), 3);
  });

  test("into-a-graph", async (t) => {
    const { hip } = t;
    const [graph, number, stream] = [hip.hipGraphCreate(0), cell(t), hip.hipStreamCreate()];
    const first = addAppend(t, graph, [], number, 1);
    t.throws(INVALID, () => hip.hipStreamBeginCaptureToGraph(stream, 0, [], null, 0, MODES.global));
    hip.hipStreamBeginCaptureToGraph(stream, graph, [first], null, 1, MODES.global);
    launchAppend(t, stream, number, 2);
    t.equal(hip.hipStreamEndCapture(stream), graph);
    t.equal(hip.hipGraphGetRootNodes(graph), [first]);
    await run(hip, graph);
    t.equal(await valueAt(t, number), 12);
  });

  test("into-a-child-graph", async (t) => {
    const { hip } = t;
    const [graph, number, stream] = [hip.hipGraphCreate(0), cell(t), hip.hipStreamCreate()];
    const node = hip.hipGraphAddChildGraphNode(graph, [], 0, hip.hipGraphCreate(0));
    const child = hip.hipGraphChildGraphNodeGetGraph(node);
    hip.hipStreamBeginCaptureToGraph(stream, child, [], null, 0, MODES.global);
    launchAppend(t, stream, number, 2);
    hip.hipStreamEndCapture(stream);
    await run(hip, graph);
    t.equal(await valueAt(t, number), 2);
  });

  test("update-dependencies", async (t) => {
    const { hip } = t;
    const { hipStreamSetCaptureDependencies: replace } = hipStreamUpdateCaptureDependenciesFlags;
    const number = cell(t);
    const stream = capturingStream(hip);
    launchAppend(t, stream, number, 1);
    const { graph_out: graph, dependencies_out: tails } = hip.hipStreamGetCaptureInfo_v2(stream);
    const inserted = addAppend(t, graph, tails, number, 2);
    hip.hipStreamUpdateCaptureDependencies(stream, [inserted], 1, replace);
    t.equal(hip.hipStreamGetCaptureInfo_v2(stream).dependencies_out, [inserted]);
    t.throws(INVALID, () => hip.hipStreamUpdateCaptureDependencies(stream, [inserted], 1, 2));
    launchAppend(t, stream, number, 3);
    await run(hip, hip.hipStreamEndCapture(stream));
    t.equal(await valueAt(t, number), 123);
    t.throws("hipErrorIllegalState", () => hip.hipStreamUpdateCaptureDependencies(stream, [], 0, replace));
  });

  test("external-event-is-a-node", (t) => {
    const { hip } = t;
    const stream = capturingStream(hip);
    hip.hipEventRecordWithFlags(hip.hipEventCreate(), stream, hipEventRecordExternal);
    const nodes = hip.hipGraphGetNodes(hip.hipStreamEndCapture(stream));
    t.equal(
      nodes.map((node) => hip.hipGraphNodeGetType(node)),
      [hipGraphNodeType.hipGraphNodeTypeEventRecord],
    );
  });

  test("launch-of-a-graph", async (t) => {
    const { hip } = t;
    const [inner, number] = [hip.hipGraphCreate(0), cell(t)];
    addAppend(t, inner, [], number, 2);
    const executable = instantiate(hip, inner);
    const stream = capturingStream(hip);
    launchAppend(t, stream, number, 1);
    hip.hipGraphLaunch(executable, stream);
    await run(hip, hip.hipStreamEndCapture(stream));
    t.equal(await valueAt(t, number), 12);
  });
});
