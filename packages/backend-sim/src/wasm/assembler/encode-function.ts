/** Turns a function's nodes into bytes: drops the unused, gives values locals, and pins loop invariants. */
import type { WasmFunction } from "./function.ts";
import type { Node, Operation, Scope, Value } from "./nodes.ts";
import { unsignedLeb, type WasmType } from "./opcodes.ts";

export const TYPE_CODES: Readonly<Record<WasmType, number>> = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
};

/**
 * V8 forgets where pure code stood and sinks it to its uses, also into a loop if that has several exits.
 * Writing a value to a global keeps it where it is. The module has one such global for each of these types.
 */
export const PIN_TYPES = Object.keys(TYPE_CODES) as WasmType[];

interface Lifetime {
  readonly type: WasmType;
  readonly start: number;
  end: number;
  /** The outermost loop that uses it and began after it. */
  loop?: { end: number };
  usedInLoop: boolean;
  usedBeside: boolean;
  local: number;
}

type Step = Node | "else" | "end";

export function encodeFunction(fn: WasmFunction): number[] {
  const steps = dropUnused(flatten(fn.body, []));
  const lifetimes = findLifetimes(fn.params, steps);
  const locals = assignLocals(lifetimes.slice(fn.params.length), fn.params.length);
  const code = unsignedLeb(locals.length);
  for (const type of locals) code.push(1, TYPE_CODES[type]);

  const push = (value: Value): void => {
    if (value.constant === undefined) code.push(0x20, ...unsignedLeb(lifetimes[value.id].local));
    else code.push(value.type === "i32" ? 0x41 : 0x42, ...signedLeb(value.constant));
  };
  const scopes: Scope[] = [];
  for (const step of steps) {
    if (typeof step === "string") {
      code.push(step === "else" ? 0x05 : 0x0b);
      if (step === "end") scopes.pop();
      continue;
    }
    step.args.forEach(push);
    if (step.kind === "jump") {
      code.push(
        step.args.length > 0 ? 0x0d : 0x0c,
        ...unsignedLeb(scopes.length - 1 - scopes.lastIndexOf(step.target)),
      );
    } else if (step.kind === "operation") {
      code.push(...step.bytes);
      for (const result of step.results.toReversed())
        code.push(0x21, ...unsignedLeb(lifetimes[result.id].local));
      const [result] = step.results;
      if (step.effect === "pure" && lifetimes[result.id].usedInLoop && !lifetimes[result.id].usedBeside) {
        push(result);
        code.push(0x24, PIN_TYPES.indexOf(result.type));
      }
    } else {
      code.push({ block: 0x02, loop: 0x03, if: 0x04 }[step.kind], 0x40);
      scopes.push(step);
    }
  }
  code.push(0x0b);
  return code;
}

function flatten(nodes: readonly Node[], steps: Step[]): Step[] {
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

function dropUnused(steps: readonly Step[]): Step[] {
  const writers: Operation[][] = [];
  const used = new Set<number>();
  for (const step of steps) {
    if (isDroppable(step)) {
      const { id } = step.results[0];
      writers[id] ??= [];
      writers[id].push(step);
    } else if (typeof step === "object") for (const { id } of step.args) used.add(id);
  }
  for (const id of used) for (const { args } of writers[id] ?? []) for (const arg of args) used.add(arg.id);
  return steps.filter((step) => !isDroppable(step) || used.has(step.results[0].id));
}

function findLifetimes(params: readonly Value[], steps: readonly Step[]): Lifetime[] {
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

/** Engines limit the number of locals, and compile in time that grows with it. */
function assignLocals(lifetimes: readonly Lifetime[], first: number): WasmType[] {
  const locals: WasmType[] = [];
  const free = new Map<WasmType, number[]>(PIN_TYPES.map((type) => [type, []]));
  const endOf = ({ loop, end }: Lifetime): number => loop?.end ?? end;
  const byStart = lifetimes.filter(Boolean).sort((a, b) => a.start - b.start);
  const byEnd = byStart.toSorted((a, b) => endOf(a) - endOf(b));
  let ended = 0;
  for (const lifetime of byStart) {
    for (; endOf(byEnd[ended]) < lifetime.start; ended++)
      free.get(byEnd[ended].type)?.push(byEnd[ended].local);
    lifetime.local = free.get(lifetime.type)?.pop() ?? first + locals.push(lifetime.type) - 1;
  }
  return locals;
}

function signedLeb(value: bigint): number[] {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? [low] : [low | 0x80, ...signedLeb(value >> 7n)];
}
