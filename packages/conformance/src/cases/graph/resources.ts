import {
  hipGraphInstantiateFlags,
  hipGraphMemAttributeType,
  hipUserObjectFlags,
  hipUserObjectRetainFlags,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  allocationOf,
  capturingStream,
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

const MIB = 2 ** 20;
const { hipUserObjectNoDestructorSync } = hipUserObjectFlags;

/** A graph that allocates, and stores 7 there. */
function allocatingGraph(t: Fixture): { graph: number; node: number; last: number; pointer: number } {
  const graph = t.hip.hipGraphCreate(0);
  const { pGraphNode: node, pNodeParams } = t.hip.hipGraphAddMemAllocNode(
    graph,
    [],
    0,
    allocationOf(2 * MIB),
  );
  const last = t.hip.hipGraphAddMemsetNode(graph, [node], 1, setInt(pNodeParams.dptr, 7));
  return { graph, node, last, pointer: pNodeParams.dptr };
}

export const memoryCases = defineCases(
  "graph/memory",
  { kernels: GRAPH_KERNELS, needs: ["memoryPools"] },
  (test) => {
    test(
      "allocate-and-free",
      { params: { free: ["hipGraphAddMemFreeNode", "hipDrvGraphAddMemFreeNode"] } },
      async (t, { free }) => {
        const { hip } = t;
        const { graph, node, last, pointer } = allocatingGraph(t);
        const sum = cell(t);
        const kernel = hip.hipGraphAddKernelNode(graph, [last], 1, kernelNode(t, "add", sum, pointer));
        t.throws(INVALID, () => hip[free](graph, [kernel], 1, 0));
        const freeNode = hip[free](graph, [kernel], 1, pointer);
        t.like(hip.hipGraphMemAllocNodeGetParams(node), { dptr: pointer, bytesize: 2 * MIB });
        t.equal(hip.hipGraphMemFreeNodeGetParams(freeNode), pointer);
        const executable = instantiate(hip, graph);
        hip.hipGraphLaunch(executable, 0);
        hip.hipGraphLaunch(executable, 0);
        t.equal(await valueAt(t, sum), 14);
        t.throws(INVALID, () => hip.hipGraphMemAllocNodeGetParams(freeNode));
        t.throws(INVALID, () => hip.hipGraphMemFreeNodeGetParams(node));
      },
    );

    test("limits", (t) => {
      const { hip } = t;
      const { graph, node } = allocatingGraph(t);
      instantiate(hip, graph);
      t.throws("hipErrorNotSupported", () => hip.hipGraphInstantiate(graph));
      t.throws("hipErrorNotSupported", () => hip.hipGraphClone(graph));
      t.throws("hipErrorNotSupported", () => hip.hipGraphDestroyNode(node));
      t.throws(INVALID, () => hip.hipGraphAddMemAllocNode(graph, [], 0, allocationOf(0)));
      t.throws(INVALID, () => hip.hipGraphAddMemFreeNode(graph, [], 0, cell(t)));
    });

    test("allocation-outlives-its-graph", async (t) => {
      const { hip } = t;
      const { graph, pointer } = allocatingGraph(t);
      const executable = instantiate(hip, graph);
      await launchAndWait(hip, executable);
      t.throws(INVALID, () => hip.hipGraphLaunch(executable, 0));
      hip.hipGraphExecDestroy(executable);
      hip.hipGraphDestroy(graph);
      t.equal(await valueAt(t, pointer), 7);
      await hip.hipFree(pointer);
      await t.rejects(INVALID, () => hip.hipFree(pointer));
    });

    test("free-in-another-graph", async (t) => {
      const { hip } = t;
      const { graph, pointer } = allocatingGraph(t);
      const freeing = hip.hipGraphCreate(0);
      hip.hipGraphAddMemFreeNode(freeing, [], 0, pointer);
      const executable = instantiate(hip, graph);
      await launchAndWait(hip, executable);
      await run(hip, freeing);
      await launchAndWait(hip, executable);
      t.equal(await valueAt(t, pointer), 7);
      hip.hipFreeAsync(pointer, 0);
    });

    test("auto-free", async (t) => {
      const { hip } = t;
      const { graph, pointer } = allocatingGraph(t);
      const executable = hip.hipGraphInstantiateWithFlags(
        graph,
        hipGraphInstantiateFlags.hipGraphInstantiateFlagAutoFreeOnLaunch,
      );
      hip.hipGraphLaunch(executable, 0);
      hip.hipGraphLaunch(executable, 0);
      t.equal(await valueAt(t, pointer), 7);
      await hip.hipFree(pointer);
    });

    test("captured", async (t) => {
      const { hip } = t;
      const sum = cell(t);
      const stream = capturingStream(hip);
      for (const value of [3, 40]) {
        const pointer = hip.hipMallocAsync(4, stream);
        hip.hipMemsetD32Async(pointer, value, 1, stream);
        hip.hipLaunchKernel(t.kernel("add").handle, 1, 1, [sum, pointer], 0, stream);
        hip.hipFreeAsync(pointer, stream);
      }
      const executable = instantiate(hip, hip.hipStreamEndCapture(stream));
      hip.hipGraphLaunch(executable, 0);
      hip.hipGraphLaunch(executable, 0);
      t.equal(await valueAt(t, sum), 86);
    });

    test("attributes", async (t) => {
      const { hip } = t;
      const { hipGraphMemAttrUsedMemCurrent: current, hipGraphMemAttrUsedMemHigh: peak } =
        hipGraphMemAttributeType;
      const use = (): number[] =>
        [current, peak].map((attribute) => hip.hipDeviceGetGraphMemAttribute(0, attribute));
      hip.hipDeviceSetGraphMemAttribute(0, peak, 0);
      const { graph, pointer } = allocatingGraph(t);
      await run(hip, graph);
      t.equal(use(), [2 * MIB, 2 * MIB]);
      await hip.hipFree(pointer);
      hip.hipDeviceGraphMemTrim(0);
      t.equal(use(), [0, 2 * MIB]);
      t.throws(INVALID, () => hip.hipDeviceSetGraphMemAttribute(0, current, 0));
      t.throws(INVALID, () => hip.hipDeviceSetGraphMemAttribute(0, peak, 1));
      t.throws("hipErrorInvalidDevice", () => hip.hipDeviceGetGraphMemAttribute(-1, current));
      t.throws("hipErrorInvalidDevice", () => hip.hipDeviceGraphMemTrim(-1));
    });
  },
);

/** An object with one reference, and the list of what its destructor has been given. */
function userObject(t: Fixture): [object: number, destroyed: number[]] {
  const destroyed: number[] = [];
  return [
    t.hip.hipUserObjectCreate(42, (pointer) => destroyed.push(pointer), 1, hipUserObjectNoDestructorSync),
    destroyed,
  ];
}

export const userObjectCases = defineCases("graph/user-object", {}, (test) => {
  test("goes-with-its-last-reference", async (t) => {
    const { hip } = t;
    const [object, destroyed] = userObject(t);
    const graph = hip.hipGraphCreate(0);
    hip.hipUserObjectRetain(object, 2);
    hip.hipGraphRetainUserObject(graph, object, 1, 0);
    hip.hipUserObjectRelease(object, 3);
    await t.pause();
    t.equal(destroyed, []);
    hip.hipGraphReleaseUserObject(graph, object, 1);
    await t.pause();
    t.equal(destroyed, [42]);
  });

  test("outlasts-a-queued-launch", async (t) => {
    const { hip } = t;
    const [object, destroyed] = userObject(t);
    const [graph, stream] = [hip.hipGraphCreate(0), hip.hipStreamCreate()];
    hip.hipGraphRetainUserObject(graph, object, 1, hipUserObjectRetainFlags.hipGraphUserObjectMove);
    const executable = instantiate(hip, graph);
    const release = t.hold(stream);
    hip.hipGraphLaunch(executable, stream);
    hip.hipGraphDestroy(graph);
    hip.hipGraphExecDestroy(executable);
    await t.pause();
    t.equal(destroyed, []);
    release();
    await hip.hipStreamSynchronize(stream);
    await t.pause();
    t.equal(destroyed, [42]);
  });

  test("bad-arguments", (t) => {
    const { hip } = t;
    const [object] = userObject(t);
    const graph = hip.hipGraphCreate(0);
    t.throws(INVALID, () => hip.hipUserObjectCreate(0, null, 1, hipUserObjectNoDestructorSync));
    t.throws(INVALID, () => hip.hipUserObjectCreate(0, () => {}, 0, hipUserObjectNoDestructorSync));
    t.throws(INVALID, () => hip.hipUserObjectRetain(object, 0));
    t.throws(INVALID, () => hip.hipUserObjectRelease(0, 1));
    t.throws(INVALID, () => hip.hipGraphRetainUserObject(graph, object, 1, 2));
    t.throws(INVALID, () => hip.hipGraphReleaseUserObject(0, object, 1));
    hip.hipUserObjectRelease(object, 1);
  });
});
