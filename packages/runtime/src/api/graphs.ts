/** Graphs as a whole: their structure, their user objects and their memory. */
import { hipGraphMemAttributeType, hipUserObjectFlags, hipUserObjectRetainFlags } from "@hipts/core";
import { checkEnum, checkFlags, fail, invalidValue } from "../errors.ts";
import { fileSystem } from "../files.ts";
import { NODE_TYPES, usesMemoryBlock } from "../graph/content.ts";
import { graphToDot } from "../graph/dot.ts";
import { connect, disconnect, type GraphNode } from "../graph/graph.ts";
import type { Graphs } from "../graph/graphs.ts";
import { UserObject } from "../graph/user-object.ts";
import { HandleTable } from "../handles.ts";
import type { Gauge } from "../memory/pool.ts";
import type { Functions } from "./functions.ts";

const { hipGraphMemAttrUsedMemCurrent, hipGraphMemAttrUsedMemHigh, hipGraphMemAttrReservedMemHigh } =
  hipGraphMemAttributeType;

function handlesOf(nodes: Iterable<GraphNode>): number[] {
  return Array.from(nodes, (node) => node.handle);
}

function checkedCount(count: number): number {
  return count > 0 && count < 2 ** 31 ? count : invalidValue(`${count} is not a number of references`);
}

function isPeak(attribute: hipGraphMemAttributeType): boolean {
  return attribute === hipGraphMemAttrUsedMemHigh || attribute === hipGraphMemAttrReservedMemHigh;
}

export function graphFunctions(registry: Graphs): Functions {
  const { context, graphs, nodes } = registry;
  /** Dead objects stay, because AMD's runtime lets programs go on releasing them. */
  const userObjects = new HandleTable<UserObject>("user object", "hipErrorInvalidValue");

  /** Changes no edge unless every one can be changed. */
  function changeEdges(handle: number, from: number[], to: number[], change: typeof connect): void {
    const graph = graphs.get(handle);
    const edges = from.map((source, index) =>
      [source, to[index]].map((node) => registry.nodeOf(graph, node)),
    );
    if (new Set(edges.map(([a, b]) => `${a.handle} ${b.handle}`)).size < edges.length)
      invalidValue("an edge is named twice");
    for (const [source, target] of edges) {
      if (source === target) invalidValue("a node cannot depend on itself");
      const exists = source.dependents.has(target);
      if (exists === (change === connect)) {
        invalidValue(
          `node ${target.handle} ${exists ? "already depends" : "does not depend"} on ${source.handle}`,
        );
      }
    }
    for (const [source, target] of edges) change(source, target);
  }

  function gaugeOf(device: number, attribute: hipGraphMemAttributeType): Gauge {
    const { used, reserved } = registry.memoryUse[context.deviceAt(device).ordinal];
    checkEnum(hipGraphMemAttributeType, attribute, "hipGraphMemAttributeType");
    return attribute === hipGraphMemAttrUsedMemCurrent || attribute === hipGraphMemAttrUsedMemHigh
      ? used
      : reserved;
  }

  return {
    hipGraphCreate(flags) {
      checkFlags(flags, 0);
      return registry.create().handle;
    },
    hipGraphDestroy(handle) {
      const graph = graphs.get(handle, handle === 0 ? undefined : "hipErrorIllegalState");
      if (graph.keepers > 0)
        fail("hipErrorIllegalState", "a capture or a child graph node is using the graph");
      graph.destroy();
    },
    hipGraphClone(handle) {
      const graph = graphs.get(handle);
      if (graph.hasMemoryNodes)
        fail("hipErrorNotSupported", "a graph that allocates or frees memory cannot be cloned");
      return graph.clone().handle;
    },
    hipGraphNodeFindInClone(original, handle) {
      const [{ id }, graph] = [nodes.get(original), graphs.get(handle)];
      const found = graph.isClone ? graph.nodes.get(id) : undefined;
      return found?.handle ?? invalidValue("the graph has no clone of that node");
    },
    hipGraphDestroyNode(handle) {
      const node = nodes.get(handle);
      if (usesMemoryBlock(node.content))
        fail("hipErrorNotSupported", "a memory node goes only with its graph");
      node.graph.remove(node);
    },
    hipGraphAddDependencies: (graph, from, to) => changeEdges(graph, from, to, connect),
    hipGraphRemoveDependencies: (graph, from, to) => changeEdges(graph, from, to, disconnect),
    hipGraphGetNodes(handle) {
      const graph = graphs.get(handle);
      return handlesOf(graph.sorted() ?? graph.nodes.values());
    },
    hipGraphGetRootNodes: (graph) =>
      handlesOf([...graphs.get(graph).nodes.values()].filter((node) => node.dependencies.size === 0)),
    hipGraphGetEdges(graph) {
      const edges = graphs.get(graph).edges();
      return { from: edges.map(([from]) => from.handle), to: edges.map(([, to]) => to.handle) };
    },
    hipGraphNodeGetDependencies: (node) => handlesOf(nodes.get(node).dependencies),
    hipGraphNodeGetDependentNodes: (node) => handlesOf(nodes.get(node).dependents),
    hipGraphNodeGetType: (node) => NODE_TYPES[nodes.get(node).content.kind],
    hipGraphDebugDotPrint(graph, path, flags) {
      const text = graphToDot(graphs.get(graph), flags);
      return fileSystem()
        .writeFile(path, text)
        .catch((error: Error) => fail("hipErrorOperatingSystem", `cannot write "${path}": ${error.message}`));
    },

    hipDeviceGetGraphMemAttribute(device, attribute) {
      const gauge = gaugeOf(device, attribute);
      return isPeak(attribute) ? gauge.high : gauge.current;
    },
    hipDeviceSetGraphMemAttribute(device, attribute, value) {
      const gauge = gaugeOf(device, attribute);
      if (!isPeak(attribute) || value !== 0) invalidValue("only a peak can be set, and only to 0");
      gauge.high = 0;
    },
    // A block goes as soon as nothing can use it, so only those whose last work has just finished are left.
    hipDeviceGraphMemTrim(device) {
      context.deviceAt(device);
      context.scheduler.collect();
    },

    hipUserObjectCreate(pointer, destroy, references, flags) {
      if (!destroy) invalidValue("the destructor is null");
      if (flags !== hipUserObjectFlags.hipUserObjectNoDestructorSync) {
        invalidValue("the flags must be hipUserObjectNoDestructorSync");
      }
      return userObjects.add(
        new UserObject(checkedCount(references), () => destroy(pointer), context.faults),
      );
    },
    hipUserObjectRetain: (object, count) => userObjects.get(object).retain(checkedCount(count)),
    hipUserObjectRelease: (object, count) => userObjects.get(object).release(checkedCount(count)),
    hipGraphRetainUserObject(graph, handle, count, flags) {
      const [held, object] = [graphs.get(graph).userObjects, userObjects.get(handle)];
      checkFlags(flags, hipUserObjectRetainFlags.hipGraphUserObjectMove);
      held.set(object, (held.get(object) ?? 0) + checkedCount(count));
      if (flags === 0) object.retain(count);
    },
    hipGraphReleaseUserObject(graph, handle, count) {
      const [held, object] = [graphs.get(graph).userObjects, userObjects.get(handle)];
      const left = (held.get(object) ?? 0) - checkedCount(count);
      if (left < 0) return;
      if (left === 0) held.delete(object);
      else held.set(object, left);
      object.release(count);
    },
  };
}
