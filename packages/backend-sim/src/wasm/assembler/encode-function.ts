/** Turns a function's nodes into bytes: drops the unused and gives the values locals. */
import type { WasmFunction } from "./function.ts";
import type { Scope, Value } from "./nodes.ts";
import { unsignedLeb, type WasmType } from "./opcodes.ts";
import { addPins, PIN_TYPES } from "./pins.ts";
import { dropUnused, findLifetimes, flatten, type Lifetime } from "./steps.ts";

export const TYPE_CODES: Readonly<Record<WasmType, number>> = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
};

export interface EncodedFunction {
  readonly code: number[];
  /** The offsets in `code` of the branches that are seldom taken. */
  readonly rareBranches: number[];
}

export function encodeFunction(fn: WasmFunction): EncodedFunction {
  const rareBranches: number[] = [];
  const steps = dropUnused(flatten(fn.body, []), fn.valueCount);
  const lifetimes = findLifetimes(fn.params, steps);
  const locals = assignLocals(lifetimes.slice(fn.params.length), fn.params.length);
  const code = unsignedLeb(locals.length);
  for (const type of locals) code.push(1, TYPE_CODES[type]);

  const onLocal = (opcode: number, { id }: Value): void => {
    const { local } = lifetimes[id];
    if (local < 0x80) code.push(opcode, local);
    else code.push(opcode, ...unsignedLeb(local));
  };
  const push = (value: Value): void => {
    if (value.constant === undefined) onLocal(0x20, value);
    else code.push(value.type === "i32" ? 0x41 : 0x42, ...signedLeb(value.constant));
  };
  const scopes: Scope[] = [];
  for (const step of addPins(steps, lifetimes)) {
    if (typeof step === "string") {
      code.push(step === "else" ? 0x05 : 0x0b);
      if (step === "end") scopes.pop();
      continue;
    }
    step.args.forEach(push);
    if (step.kind !== "operation" && step.rare) rareBranches.push(code.length);
    if (step.kind === "jump") {
      code.push(
        step.args.length > 0 ? 0x0d : 0x0c,
        ...unsignedLeb(scopes.length - 1 - scopes.lastIndexOf(step.target)),
      );
    } else if (step.kind === "operation") {
      for (const byte of step.bytes) code.push(byte);
      for (let index = step.results.length - 1; index >= 0; index--) onLocal(0x21, step.results[index]);
    } else {
      code.push({ block: 0x02, loop: 0x03, if: 0x04 }[step.kind], 0x40);
      scopes.push(step);
    }
  }
  code.push(0x0b);
  return { code, rareBranches };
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
