import type { Context } from "../context.ts";
import { invalidValue } from "../errors.ts";
import { HandleTable } from "../handles.ts";
import { Gauge } from "../memory/pool.ts";
import type { Event } from "../streams/event.ts";
import type { CapturedRecord } from "./capture.ts";
import type { Executable } from "./executable.ts";
import { Graph, type GraphNode, type GraphTables } from "./graph.ts";
import type { GraphMemoryUse } from "./graph-memory.ts";

/** A gpu's graphs and all that belongs to them. */
export class Graphs implements GraphTables {
  readonly graphs = new HandleTable<Graph>("graph", "hipErrorInvalidValue");
  readonly nodes = new HandleTable<GraphNode>("graph node", "hipErrorInvalidValue");
  readonly executables = new HandleTable<Executable>("executable graph", "hipErrorInvalidValue");
  readonly capturedEvents = new WeakMap<Event, CapturedRecord>();
  /** By ordinal. */
  readonly memoryUse: readonly GraphMemoryUse[];

  constructor(readonly context: Context) {
    this.memoryUse = context.devices.map(() => ({ used: new Gauge(), reserved: new Gauge() }));
  }

  create(ordinal = this.context.current.ordinal): Graph {
    return new Graph(this, ordinal);
  }

  nodeOf(graph: Graph, handle: number): GraphNode {
    const node = this.nodes.get(handle);
    return node.graph === graph ? node : invalidValue(`node ${handle} belongs to another graph`);
  }

  /** A list of dependencies, which may name no node twice. */
  nodesOf(graph: Graph, handles: readonly number[]): Set<GraphNode> {
    const nodes = new Set(handles.map((handle) => this.nodeOf(graph, handle)));
    return nodes.size === handles.length ? nodes : invalidValue("the dependencies name a node twice");
  }
}
