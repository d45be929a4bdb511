import { hipGraphDebugDotFlags, hipGraphNodeType } from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  addAppend,
  cell,
  GRAPH_KERNELS,
  INVALID,
  instantiate,
  kernelNode,
  run,
  setInt,
  sorted,
  valueAt,
} from "./support.ts";

export const structureCases = defineCases("graph/structure", { kernels: GRAPH_KERNELS }, (test) => {
  test("create-and-destroy", async (t) => {
    const { hip } = t;
    const graph = hip.hipGraphCreate(0);
    t.equal(hip.hipGraphGetNodes(graph), []);
    await run(hip, graph);
    hip.hipGraphDestroy(graph);
    t.throws("hipErrorIllegalState", () => hip.hipGraphDestroy(graph));
    t.throws(INVALID, () => hip.hipGraphDestroy(0));
    t.throws(INVALID, () => hip.hipGraphCreate(1));
  });

  test("queries", (t) => {
    const { hip } = t;
    const graph = hip.hipGraphCreate(0);
    const top = hip.hipGraphAddEmptyNode(graph, [], 0);
    const sides = [0, 1].map(() => hip.hipGraphAddEmptyNode(graph, [top], 1));
    const bottom = hip.hipGraphAddEmptyNode(graph, sides, 2);
    t.equal(sorted(hip.hipGraphGetNodes(graph)), sorted([top, ...sides, bottom]));
    t.equal(hip.hipGraphGetRootNodes(graph), [top]);
    t.equal(sorted(hip.hipGraphNodeGetDependentNodes(top)), sorted(sides));
    t.equal(sorted(hip.hipGraphNodeGetDependencies(bottom)), sorted(sides));
    t.equal(hip.hipGraphNodeGetType(top), hipGraphNodeType.hipGraphNodeTypeEmpty);
    const { from, to } = hip.hipGraphGetEdges(graph);
    const expected = sides.flatMap((side) => [`${top} ${side}`, `${side} ${bottom}`]);
    t.equal(from.map((source, index) => `${source} ${to[index]}`).sort(), expected.sort());
  });

  test("queries-refuse-null", (t) => {
    const { hip } = t;
    t.throws(INVALID, () => hip.hipGraphGetNodes(0));
    t.throws(INVALID, () => hip.hipGraphGetRootNodes(0));
    t.throws(INVALID, () => hip.hipGraphGetEdges(0));
    t.throws(INVALID, () => hip.hipGraphNodeGetDependencies(0));
    t.throws(INVALID, () => hip.hipGraphNodeGetDependentNodes(0));
    t.throws(INVALID, () => hip.hipGraphNodeGetType(0));
  });

  test("edges-decide-the-order", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    const [one, two, three] = [1, 2, 3].map((digit) => addAppend(t, graph, [], number, digit));
    hip.hipGraphAddDependencies(graph, [three, one], [one, two], 2);
    await run(hip, graph);
    t.equal(await valueAt(t, number), 312);
    hip.hipGraphRemoveDependencies(graph, [three], [one], 1);
    hip.hipGraphAddDependencies(graph, [two], [three], 1);
    await run(hip, graph);
    t.equal(await valueAt(t, number), 312123);
  });

  test("bad-edges-change-nothing", (t) => {
    const { hip } = t;
    const graph = hip.hipGraphCreate(0);
    const first = hip.hipGraphAddEmptyNode(graph, [], 0);
    const second = hip.hipGraphAddEmptyNode(graph, [first], 1);
    const foreign = hip.hipGraphAddEmptyNode(hip.hipGraphCreate(0), [], 0);
    t.throws(INVALID, () => hip.hipGraphAddDependencies(graph, [first], [second], 1));
    t.throws(INVALID, () => hip.hipGraphAddDependencies(graph, [first], [first], 1));
    t.throws(INVALID, () => hip.hipGraphAddDependencies(graph, [second, first], [first, foreign], 2));
    t.throws(INVALID, () => hip.hipGraphRemoveDependencies(graph, [second], [first], 1));
    t.throws(INVALID, () => hip.hipGraphAddEmptyNode(graph, [foreign], 1));
    t.throws(INVALID, () => hip.hipGraphAddEmptyNode(graph, [first, first], 2));
    t.equal(hip.hipGraphGetEdges(graph), { from: [first], to: [second] });
    t.equal(hip.hipGraphGetNodes(graph).length, 2);
  });

  test("cycle-is-refused", (t) => {
    const { hip } = t;
    const graph = hip.hipGraphCreate(0);
    const first = hip.hipGraphAddEmptyNode(graph, [], 0);
    hip.hipGraphAddDependencies(graph, [hip.hipGraphAddEmptyNode(graph, [first], 1)], [first], 1);
    t.throws(INVALID, () => hip.hipGraphInstantiate(graph));
  });

  test("destroy-node", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    const first = addAppend(t, graph, [], number, 1);
    const second = addAppend(t, graph, [first], number, 2);
    hip.hipGraphDestroyNode(first);
    t.equal(hip.hipGraphGetRootNodes(graph), [second]);
    t.throws(INVALID, () => hip.hipGraphDestroyNode(first));
    await run(hip, graph);
    t.equal(await valueAt(t, number), 2);
  });

  test("clone-is-independent", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    const first = addAppend(t, graph, [], number, 1);
    const second = addAppend(t, graph, [first], number, 2);
    const clone = hip.hipGraphClone(graph);
    const twin = hip.hipGraphNodeFindInClone(second, clone);
    t.equal(hip.hipGraphNodeGetDependencies(twin), [hip.hipGraphNodeFindInClone(first, clone)]);
    hip.hipGraphKernelNodeSetParams(twin, kernelNode(t, "append", number, 7));
    const later = addAppend(t, graph, [second], number, 3);
    await run(hip, graph);
    await run(hip, clone);
    t.equal(await valueAt(t, number), 12317);
    t.throws(INVALID, () => hip.hipGraphNodeFindInClone(later, clone));
    t.throws(INVALID, () => hip.hipGraphNodeFindInClone(first, graph));
    t.throws(INVALID, () => hip.hipGraphClone(0));
  });

  test("child-graph", async (t) => {
    const { hip } = t;
    const [graph, child, number] = [hip.hipGraphCreate(0), hip.hipGraphCreate(0), cell(t)];
    const inner = addAppend(t, child, [], number, 2);
    const first = addAppend(t, graph, [], number, 1);
    const node = hip.hipGraphAddChildGraphNode(graph, [first], 1, child);
    addAppend(t, graph, [node], number, 4);
    addAppend(t, child, [inner], number, 9);
    const embedded = hip.hipGraphChildGraphNodeGetGraph(node);
    addAppend(t, embedded, hip.hipGraphGetNodes(embedded), number, 3);
    await run(hip, graph);
    t.equal(await valueAt(t, number), 1234, "the node has its own copy of the child");
    t.throws(INVALID, () => hip.hipGraphAddChildGraphNode(graph, [], 0, 0));
    t.throws(INVALID, () => hip.hipGraphChildGraphNodeGetGraph(first));
  });

  test("long-chain", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    const parameters = kernelNode(t, "subtract", number, 1);
    let last = hip.hipGraphAddEmptyNode(graph, [], 0);
    for (let count = 0; count < 20000; count++)
      last = hip.hipGraphAddKernelNode(graph, [last], 1, parameters);
    const executable = instantiate(hip, graph);
    hip.hipGraphLaunch(executable, 0);
    t.equal(await valueAt(t, number), -20000);
  });

  test("dot", async (t) => {
    const { hip } = t;
    const [graph, number] = [hip.hipGraphCreate(0), cell(t)];
    addAppend(t, graph, [hip.hipGraphAddMemsetNode(graph, [], 0, setInt(number, 1))], number, 2);
    const scratch = await t.scratchFolder();
    if (!scratch)
      return void (await t.rejects("hipErrorNotSupported", () =>
        hip.hipGraphDebugDotPrint(graph, "graph.dot", 0),
      ));
    const { files, folder } = scratch;
    await hip.hipGraphDebugDotPrint(
      graph,
      `${folder}/graph.dot`,
      hipGraphDebugDotFlags.hipGraphDebugDotFlagsVerbose,
    );
    const text = await files.readFile(`${folder}/graph.dot`, "utf8");
    t.match(text, /^digraph .*MEMSET.*append.*}\s*$/s);
    t.equal(text.split("->").length - 1, 1, "edges");
    await t.rejects("hipErrorOperatingSystem", () =>
      hip.hipGraphDebugDotPrint(graph, `${folder}/none/graph.dot`, 0),
    );
    await t.rejects(INVALID, () => hip.hipGraphDebugDotPrint(0, `${folder}/graph.dot`, 0));
  });
});
