import {
  hipGraphExecUpdateResult,
  hipGraphInstantiateFlags,
  hipGraphInstantiateResult,
  hipStreamNonBlocking,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  addAppend,
  cell,
  GRAPH_KERNELS,
  INVALID,
  instantiate,
  launchAndWait,
  launchAppend,
  setInt,
  valueAt,
} from "./support.ts";

/** A graph that appends the digits in order. */
function chain(t: Fixture, number: number, digits: readonly number[]): { graph: number; nodes: number[] } {
  const graph = t.hip.hipGraphCreate(0);
  const nodes: number[] = [];
  for (const digit of digits) nodes.push(addAppend(t, graph, nodes.slice(-1), number, digit));
  return { graph, nodes };
}

export const executableCases = defineCases("graph/executable", { kernels: GRAPH_KERNELS }, (test) => {
  test("runs-in-stream-order", async (t) => {
    const { hip } = t;
    const [number, stream] = [cell(t), hip.hipStreamCreate()];
    const { graph } = chain(t, number, [2, 3]);
    const executable = instantiate(hip, graph);
    hip.hipGraphDestroy(graph);
    hip.hipGraphUpload(executable, stream);
    const release = t.hold(stream);
    launchAppend(t, stream, number, 1);
    hip.hipGraphLaunch(executable, stream);
    launchAppend(t, stream, number, 4);
    hip.hipGraphLaunch(executable, stream);
    hip.hipGraphExecDestroy(executable);
    release();
    t.equal(await valueAt(t, number), 123423);
    t.throws(INVALID, () => hip.hipGraphLaunch(executable, stream));
    t.throws(INVALID, () => hip.hipGraphUpload(executable, stream));
    t.throws(INVALID, () => hip.hipGraphExecDestroy(0));
  });

  test("launches-on-two-streams-take-turns", async (t) => {
    const { hip } = t;
    const number = cell(t);
    const executable = instantiate(hip, chain(t, number, [1, 2]).graph);
    const [first, second] = [0, 1].map(() => hip.hipStreamCreateWithFlags(hipStreamNonBlocking));
    await hip.hipDeviceSynchronize();
    const release = t.hold(first);
    launchAppend(t, first, number, 9);
    hip.hipGraphLaunch(executable, first);
    hip.hipGraphLaunch(executable, second);
    await t.pause();
    release();
    await hip.hipDeviceSynchronize();
    t.equal(await valueAt(t, number), 91212);
  });

  test("flags", async (t) => {
    const { hip } = t;
    const number = cell(t);
    const { graph } = chain(t, number, [1]);
    const { hipGraphInstantiateFlagAutoFreeOnLaunch: autoFree, hipGraphInstantiateFlagUpload: upload } =
      hipGraphInstantiateFlags;
    t.equal(hip.hipGraphExecGetFlags(hip.hipGraphInstantiateWithFlags(graph, autoFree)), autoFree);
    const { pGraphExec, instantiateParams } = hip.hipGraphInstantiateWithParams(graph, { flags: upload });
    t.equal(instantiateParams.result_out, hipGraphInstantiateResult.hipGraphInstantiateSuccess);
    await launchAndWait(hip, pGraphExec);
    t.equal(await valueAt(t, number), 1);
    t.throws(INVALID, () => hip.hipGraphInstantiateWithFlags(graph, 1024));
    t.throws(INVALID, () => hip.hipGraphInstantiateWithParams(graph, { flags: 1024 }));
    t.throws(INVALID, () => hip.hipGraphExecGetFlags(0));
  });

  test("disabled-node", async (t) => {
    const { hip } = t;
    const number = cell(t);
    const { graph, nodes } = chain(t, number, [1, 2, 3]);
    const empty = hip.hipGraphAddEmptyNode(graph, [], 0);
    const executable = instantiate(hip, graph);
    hip.hipGraphNodeSetEnabled(executable, nodes[1], 0);
    t.equal(
      nodes.map((node) => hip.hipGraphNodeGetEnabled(executable, node)),
      [1, 0, 1],
    );
    hip.hipGraphLaunch(executable, 0);
    hip.hipGraphNodeSetEnabled(executable, nodes[1], 1);
    hip.hipGraphLaunch(executable, 0);
    t.equal(await valueAt(t, number), 13123);
    t.throws(INVALID, () => hip.hipGraphNodeSetEnabled(executable, empty, 0));
    t.throws(INVALID, () => hip.hipGraphNodeGetEnabled(executable, empty));
  });

  test("update", async (t) => {
    const { hip } = t;
    const number = cell(t);
    const { graph, nodes } = chain(t, number, [1, 2, 3]);
    const executable = instantiate(hip, graph);
    hip.hipGraphLaunch(executable, 0);
    hip.hipGraphNodeSetEnabled(executable, nodes[0], 0);
    const { updateResult_out } = hip.hipGraphExecUpdate(executable, chain(t, number, [4, 5, 6]).graph);
    t.equal(updateResult_out, hipGraphExecUpdateResult.hipGraphExecUpdateSuccess);
    hip.hipGraphLaunch(executable, 0);
    t.equal(await valueAt(t, number), 12356);
  });

  test("refused-update-changes-nothing", async (t) => {
    const { hip } = t;
    const number = cell(t);
    const executable = instantiate(hip, chain(t, number, [1, 2]).graph);
    const refusal = (graph: number): unknown =>
      t.throws("hipErrorGraphExecUpdateFailure", () => hip.hipGraphExecUpdate(executable, graph)).outputs;
    const { graph, nodes } = chain(t, number, [7]);
    t.like(refusal(graph), {
      updateResult_out: hipGraphExecUpdateResult.hipGraphExecUpdateErrorTopologyChanged,
    });
    const fill = hip.hipGraphAddMemsetNode(graph, nodes, 1, setInt(number, 0));
    t.equal(refusal(graph), {
      hErrorNode_out: fill,
      updateResult_out: hipGraphExecUpdateResult.hipGraphExecUpdateErrorNodeTypeChanged,
    });
    hip.hipGraphLaunch(executable, 0);
    t.equal(await valueAt(t, number), 12);
  });

  test("child-graph-is-replaced", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    const node = hip.hipGraphAddChildGraphNode(graph, [], 0, chain(t, number, [1, 2]).graph);
    const executable = instantiate(hip, graph);
    hip.hipGraphExecChildGraphNodeSetParams(executable, node, chain(t, number, [3, 4]).graph);
    const shorter = chain(t, number, [5]).graph;
    t.throws(["hipErrorUnknown", INVALID], () =>
      hip.hipGraphExecChildGraphNodeSetParams(executable, node, shorter),
    );
    hip.hipGraphLaunch(executable, 0);
    t.equal(await valueAt(t, number), 34);
  });

  test("freed-memory-stops-a-launch", async (t) => {
    const { hip } = t;
    const [number, freed] = [cell(t), hip.hipMalloc(4)];
    const { graph, nodes } = chain(t, number, [1]);
    hip.hipGraphAddMemsetNode(graph, nodes, 1, setInt(freed, 1));
    const executable = instantiate(hip, graph);
    await hip.hipFree(freed);
    t.throws(INVALID, () => hip.hipGraphLaunch(executable, 0));
    t.equal(await valueAt(t, number), 0);
  });
});
