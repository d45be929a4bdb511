import { hipGraphDebugDotFlags } from "@hipts/core";
import type { Dimensions } from "../device.ts";
import { hex } from "../errors.ts";
import { isHostPlace, type Place } from "../streams/operations.ts";
import type { Content, NodeKind } from "./content.ts";
import type { Graph, GraphNode } from "./graph.ts";

const FLAGS = hipGraphDebugDotFlags;

/** Each kind's title, which is AMD's, and the flag that asks for its parameters. */
const STYLES: Readonly<Record<NodeKind, readonly [title: string, shape: string, flag?: number]>> = {
  kernel: [
    "KERNEL",
    "octagon",
    FLAGS.hipGraphDebugDotFlagsKernelNodeParams | FLAGS.hipGraphDebugDotFlagsKernelNodeAttributes,
  ],
  copy: ["MEMCPY", "trapezium", FLAGS.hipGraphDebugDotFlagsMemcpyNodeParams],
  fill: ["MEMSET", "invtrapezium", FLAGS.hipGraphDebugDotFlagsMemsetNodeParams],
  host: ["HOST", "rectangle", FLAGS.hipGraphDebugDotFlagsHostNodeParams],
  recordEvent: ["EVENT_RECORD", "rectangle", FLAGS.hipGraphDebugDotFlagsEventNodeParams],
  waitEvent: ["EVENT_WAIT", "rectangle", FLAGS.hipGraphDebugDotFlagsEventNodeParams],
  batch: ["BATCH_MEM_OP", "rectangle"],
  child: ["GRAPH", "rectangle"],
  allocate: ["MEM_ALLOC", "rectangle"],
  free: ["MEM_FREE", "rectangle"],
  empty: ["EMPTY", "rectangle"],
};

/** The graph in Graphviz's language, with a cluster for it and for each child graph. */
export function graphToDot(graph: Graph, flags: number): string {
  return ["digraph dot {", ...clusters(graph, flags), "}", ""].join("\n");
}

function clusters(graph: Graph, flags: number): string[] {
  const nodes = [...graph.nodes.values()];
  return [
    `  subgraph cluster_${graph.handle} {`,
    `    label="graph_${graph.handle}"; style="dashed";`,
    ...nodes.map((node) => `    node_${node.handle} ${attributes(node, flags)};`),
    ...graph.edges().map(([from, to]) => `    node_${from.handle} -> node_${to.handle};`),
    "  }",
    ...nodes.flatMap(({ content }) => (content.kind === "child" ? clusters(content.graph, flags) : [])),
  ];
}

function attributes({ content, handle }: GraphNode, flags: number): string {
  const [title, shape, flag = 0] = STYLES[content.kind];
  const wants = (wanted: number): boolean => (flags & (wanted | FLAGS.hipGraphDebugDotFlagsVerbose)) !== 0;
  const [summary, details] = describe(content);
  const lines = [
    title,
    summary,
    wants(flag) && details,
    wants(FLAGS.hipGraphDebugDotFlagsHandles) && `handle ${handle}`,
  ];
  const label = lines.flatMap((line) => (line ? [line.replace(/["\\]/g, "\\$&")] : [])).join("\\n");
  return `[shape="${shape}", label="${label}"]`;
}

function describe(content: Content): [summary?: string, details?: string] {
  switch (content.kind) {
    case "kernel": {
      const { function: kernel, grid, block, dynamicSharedBytes, cooperative } = content.operation;
      const shape = [grid, block].map(({ x, y, z }: Dimensions) => `(${x},${y},${z})`).join(",");
      return [
        kernel.signature.name,
        `<<<${shape},${dynamicSharedBytes}>>>${cooperative ? " cooperative" : ""}`,
      ];
    }
    case "copy": {
      if (!content.operation) return [];
      const { from, to, extent } = content.operation;
      const { width, height, depth } = extent;
      return [
        `${side(from)}to${side(to)}, ${width * height * depth} bytes`,
        `from ${pointer(from)} to ${pointer(to)}`,
      ];
    }
    case "fill": {
      const { to, extent, value, elementBytes } = content.operation;
      return [
        `${extent.width * extent.height * extent.depth} bytes`,
        `${elementBytes}-byte ${value} at ${pointer(to)}`,
      ];
    }
    case "host":
      return [undefined, `userData ${hex(content.operation.userData)}`];
    case "recordEvent":
    case "waitEvent":
      return [undefined, `event ${content.operation.event.handle}`];
    case "batch":
      return [`${content.operations.length} operations`];
    case "child":
      return [`graph_${content.graph.handle}`];
    case "allocate":
    case "free":
      return [`${content.block.allocation.size} bytes`, hex(content.block.allocation.address)];
    case "empty":
      return [];
  }
}

function side(place: Place): "H" | "D" {
  return isHostPlace(place) || (place.memory.kind !== "reserved" && place.memory.onHost) ? "H" : "D";
}

function pointer(place: Place): string {
  const address = isHostPlace(place) ? place.programAddress : place.address;
  return address === undefined ? "an array" : hex(address);
}
