/** A function's nodes as the flat list that Wasm has, and how long each value lives in it. */
import type { Node, Operation, Value } from "./nodes.ts";
import type { WasmType } from "./opcodes.ts";

export type Step = Node | "else" | "end";

export interface Lifetime {
  readonly type: WasmType;
  readonly start: number;
  end: number;
  /** The outermost loop that uses it and began after it. */
  loop?: { end: number };
  usedInLoop: boolean;
  usedBeside: boolean;
  local: number;
}

export function flatten(nodes: readonly Node[], steps: Step[]): Step[] {
  for (const node of nodes) {
    if (node.kind === "operation" || node.kind === "jump") {
      steps.push(node);
      continue;
    }
    flatten(node.before, steps).push(node);
    flatten(node.body, steps);
    if (node.otherwise.length > 0) steps.push("else");
    flatten(node.otherwise, steps).push("end");
  }
  return steps;
}

function isDroppable(step: Step): step is Operation {
  return typeof step === "object" && step.kind === "operation" && step.effect !== "write";
}

const [USUALLY, SELDOM] = [2, 1];

/** Also marks as cold what only cold code needs. */
export function dropUnused(steps: readonly Step[], valueCount: number): Step[] {
  const need = new Uint8Array(valueCount);
  const defined = new Uint8Array(valueCount);
  // One pass from the end settles everything but the variables that a loop reads before it sets them.
  for (let again = true; again; ) {
    again = false;
    defined.fill(0);
    for (let index = steps.length - 1; index >= 0; index--) {
      const step = steps[index];
      if (typeof step === "string") continue;
      let level = step.cold ? SELDOM : USUALLY;
      if (isDroppable(step)) {
        level = Math.min(level, need[step.results[0].id]);
        defined[step.results[0].id] = 1;
      }
      for (const { id } of step.args) {
        if (id < 0 || need[id] >= level) continue;
        need[id] = level;
        again ||= defined[id] === 1;
      }
    }
  }
  return steps
    .filter((step) => !isDroppable(step) || need[step.results[0].id] > 0)
    .map((step) =>
      isDroppable(step) && !step.cold && need[step.results[0].id] === SELDOM ? { ...step, cold: true } : step,
    );
}

export function findLifetimes(params: readonly Value[], steps: readonly Step[]): Lifetime[] {
  const lifetimes: Lifetime[] = [];
  const open: ({ start: number; end: number } | undefined)[] = [];
  const loops: { start: number; end: number }[] = [];
  const touch = ({ id, type }: Value, position: number): Lifetime => {
    lifetimes[id] ??= {
      type,
      start: position,
      end: position,
      usedInLoop: false,
      usedBeside: false,
      local: id,
    };
    const lifetime = lifetimes[id];
    lifetime.end = position;
    lifetime.loop = loops.find(({ start }) => start >= lifetime.start);
    return lifetime;
  };
  for (const param of params) touch(param, 0);
  steps.forEach((step, position) => {
    if (step === "end") {
      const loop = open.pop();
      if (loop !== undefined) (loops.pop() as typeof loop).end = position;
    }
    if (typeof step === "string") return;
    for (const arg of step.args) {
      if (arg.constant !== undefined) continue;
      const lifetime = touch(arg, position);
      if (!step.cold) lifetime[lifetime.loop ? "usedInLoop" : "usedBeside"] = true;
    }
    if (step.kind === "operation") for (const result of step.results) touch(result, position);
    else if (step.kind === "loop") open.push(loops[loops.push({ start: position, end: position }) - 1]);
    else if (step.kind !== "jump") open.push(undefined);
  });
  return lifetimes;
}
