export interface Component {
  readonly members: readonly number[];
  /** False only for a single node without an edge to itself. */
  readonly isCycle: boolean;
}

interface Visit {
  readonly node: number;
  readonly successors: readonly number[];
  /** Its place on the stack of nodes that have no component yet. */
  readonly depth: number;
  lowest: number;
  next: number;
}

const FINISHED = Number.POSITIVE_INFINITY;

/** Tarjan's strongly connected components of what `roots` reach. Each comes after those that it reaches. */
export function stronglyConnected(
  roots: Iterable<number>,
  successorsOf: (node: number) => readonly number[],
): Component[] {
  const components: Component[] = [];
  const depths = new Map<number, number>();
  const unassigned: number[] = [];
  const path: Visit[] = [];
  const enter = (node: number): void => {
    const depth = unassigned.push(node) - 1;
    depths.set(node, depth);
    path.push({ node, successors: successorsOf(node), depth, lowest: depth, next: 0 });
  };

  for (const root of roots) {
    if (!depths.has(root)) enter(root);
    while (path.length > 0) {
      const visit = path[path.length - 1];
      if (visit.next < visit.successors.length) {
        const successor = visit.successors[visit.next++];
        const depth = depths.get(successor);
        if (depth === undefined) enter(successor);
        else visit.lowest = Math.min(visit.lowest, depth);
        continue;
      }
      path.pop();
      if (visit.lowest < visit.depth) {
        const parent = path[path.length - 1];
        parent.lowest = Math.min(parent.lowest, visit.lowest);
      } else {
        const members = unassigned.splice(visit.depth);
        for (const member of members) depths.set(member, FINISHED);
        components.push({ members, isCycle: members.length > 1 || visit.successors.includes(visit.node) });
      }
    }
  }
  return components;
}
