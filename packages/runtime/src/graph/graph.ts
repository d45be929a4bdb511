import { invalidValue } from "../errors.ts";
import { type HandleTable, newHandle } from "../handles.ts";
import { type Content, type NodeKind, usesMemoryBlock } from "./content.ts";
import type { UserObject } from "./user-object.ts";

export interface GraphTables {
  readonly graphs: HandleTable<Graph>;
  readonly nodes: HandleTable<GraphNode>;
}

export class GraphNode {
  readonly handle = newHandle();
  /** The same for a node and all its clones. */
  readonly id: number;
  readonly dependencies = new Set<GraphNode>();
  readonly dependents = new Set<GraphNode>();
  #content: Content;

  constructor(
    readonly graph: Graph,
    content: Content,
    id: number | undefined,
  ) {
    this.id = id ?? this.handle;
    this.#content = owned(content);
  }

  get content(): Content {
    return this.#content;
  }

  set content(content: Content) {
    const earlier = this.#content;
    this.#content = owned(content);
    disown(earlier);
  }

  contentOf<Kind extends NodeKind>(kind: Kind): Content<Kind> {
    if (this.#content.kind !== kind)
      invalidValue(`the node's kind is "${this.#content.kind}", not "${kind}"`);
    return this.#content as Content<Kind>;
  }
}

function owned(content: Content): Content {
  if (usesMemoryBlock(content)) content.block.retain();
  if (content.kind !== "child") return content;
  const graph = content.graph.clone();
  graph.keepers++;
  return { kind: "child", graph };
}

function disown(content: Content): void {
  if (usesMemoryBlock(content)) content.block.release();
  else if (content.kind === "child") content.graph.destroy();
}

export class Graph {
  readonly handle = newHandle();
  /** By id, in the order in which they were added. */
  readonly nodes = new Map<number, GraphNode>();
  /** The references that the graph holds. */
  readonly userObjects = new Map<UserObject, number>();
  /** The captures and child graph nodes that use the graph. The user may not destroy it while there are any. */
  keepers = 0;
  isClone = false;
  executables = 0;

  constructor(
    private readonly tables: GraphTables,
    readonly ordinal: number,
  ) {
    tables.graphs.add(this);
  }

  get hasMemoryNodes(): boolean {
    return [...this.nodes.values()].some(
      ({ content }) => usesMemoryBlock(content) || (content.kind === "child" && content.graph.hasMemoryNodes),
    );
  }

  has(node: GraphNode): boolean {
    return this.nodes.get(node.id) === node;
  }

  add(content: Content, dependencies: Iterable<GraphNode>, id?: number): GraphNode {
    const node = new GraphNode(this, content, id);
    this.nodes.set(node.id, node);
    this.tables.nodes.add(node);
    for (const dependency of dependencies) connect(dependency, node);
    return node;
  }

  remove(node: GraphNode): void {
    for (const dependency of node.dependencies) disconnect(dependency, node);
    for (const dependent of node.dependents) disconnect(node, dependent);
    this.nodes.delete(node.id);
    this.tables.nodes.delete(node);
    disown(node.content);
  }

  edges(): [from: GraphNode, to: GraphNode][] {
    return [...this.nodes.values()].flatMap((from) =>
      [...from.dependents].map((to): [GraphNode, GraphNode] => [from, to]),
    );
  }

  /**
   * Each node after its dependencies, or undefined if there is a cycle.
   * A node that `goesLate` comes only when no other is ready.
   */
  sorted(goesLate: (node: GraphNode) => boolean = () => false): GraphNode[] | undefined {
    const order: GraphNode[] = [];
    const late: GraphNode[] = [];
    const waitingFor = new Map<GraphNode, number>();
    const update = (node: GraphNode, remaining: number): void => {
      if (remaining > 0) waitingFor.set(node, remaining);
      else (goesLate(node) ? late : order).push(node);
    };
    for (const node of this.nodes.values()) update(node, node.dependencies.size);
    for (let next = 0, nextLate = 0; next < order.length || nextLate < late.length; next++) {
      if (next === order.length) order.push(late[nextLate++]);
      for (const dependent of order[next].dependents)
        update(dependent, (waitingFor.get(dependent) as number) - 1);
    }
    return order.length === this.nodes.size ? order : undefined;
  }

  clone(): Graph {
    const clone = new Graph(this.tables, this.ordinal);
    clone.isClone = true;
    for (const { content, id } of this.nodes.values()) clone.add(content, [], id);
    const twin = ({ id }: GraphNode): GraphNode => clone.nodes.get(id) as GraphNode;
    for (const node of this.nodes.values()) {
      for (const dependent of node.dependents) twin(node).dependents.add(twin(dependent));
      for (const dependency of node.dependencies) twin(node).dependencies.add(twin(dependency));
    }
    for (const object of this.userObjects.keys()) {
      object.retain();
      clone.userObjects.set(object, 1);
    }
    return clone;
  }

  destroy(): void {
    this.tables.graphs.delete(this);
    for (const node of this.nodes.values()) {
      this.tables.nodes.delete(node);
      disown(node.content);
    }
    for (const [object, count] of this.userObjects) object.release(count);
  }
}

export function connect(from: GraphNode, to: GraphNode): void {
  from.dependents.add(to);
  to.dependencies.add(from);
}

export function disconnect(from: GraphNode, to: GraphNode): void {
  from.dependents.delete(to);
  to.dependencies.delete(from);
}
