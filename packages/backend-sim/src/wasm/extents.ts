/** The memory that a pointer may reach, from what is known of its origin. */
import type { Statement, ValueId, Variable } from "@hipts/kernel-ir";
import { LAUNCH } from "../kernel-abi.ts";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";
import { findExtent } from "./lookup.ts";

export interface Extent {
  /** An `i32`: the address of the first lane's first byte. */
  readonly start: Value;
  /** These two are `i64`. `lead` is how far the origin lies past the start. */
  readonly size: Value;
  readonly lead: Value;
  /** Lane `n` has byte `offset` at `start + offset * scale + n * laneStride`. */
  readonly scale: number;
  readonly laneStride: number;
  /** No other worker can reach it. */
  readonly exclusive: boolean;
  /** An access outside it may still be valid, and has to ask the address table. */
  readonly open: boolean;
}

export function addressOfGlobal({ fn, context, program: { plan } }: Gang, index: number): Value {
  const shared = plan.shared.offsets.get(index);
  if (shared !== undefined) return fn.op("i32.add", context.scratch, shared);
  return fn.integer("i32", plan.variant.globalAddresses[index]);
}

/** Nothing if each lane has an origin of its own. */
export function extentOf(gang: Gang, origin: ValueId, writes: boolean): Extent | undefined {
  const { fn, context, program } = gang;
  const { plan } = program;
  const whole = (start: Value, size: number | Value, exclusive: boolean): Extent => ({
    start,
    size: typeof size === "number" ? fn.integer("i64", size) : fn.op("i64.extend_i32_u", size),
    ...{ lead: fn.integer("i64", 0), scale: 1, laneStride: 0, exclusive, open: false },
  });
  const addressOfOrigin = (): Value => fn.op("i32.wrap_i64", gang.scalar(origin));
  const definition = gang.facts.definitions[origin];
  switch (definition?.op) {
    case "local": {
      const { size } = gang.plan.source.locals[definition.index];
      return { ...whole(context.stack, size, true), ...placeOfLocal(gang, definition.index, { size }) };
    }
    case "global": {
      const { space, size } = plan.module.globals[definition.index];
      const bytes = space === "dynamicShared" ? context.read("launch", LAUNCH.dynamicSharedBytes) : size;
      return whole(
        addressOfGlobal(gang, definition.index),
        bytes,
        space === "shared" || space === "dynamicShared",
      );
    }
    case "arguments":
      return whole(addressOfOrigin(), writes ? 0 : plan.argumentBytes, true);
    case "heap":
      return whole(addressOfOrigin(), context.read("launch", LAUNCH.heapBytes), false);
  }
  if (!gang.isUniform(origin)) return undefined;
  const [start, size] = lookUp(gang, origin);
  const lead = fn.op("i64.sub", gang.scalar(origin), fn.op("i64.extend_i32_u", start));
  const open = !isArgument(definition) || plan.variant.indirect;
  if (isArgument(definition)) program.pointerArguments.add(definition.offset);
  return { ...whole(start, size, false), lead, open };
}

/** Asks the address table where an origin is defined, so that the loops which follow do not. */
export function prepareOrigins(gang: Gang, values: readonly ValueId[]): void {
  for (const value of values) {
    if (gang.facts.origins.has(value)) extentOf(gang, value, false);
  }
}

function lookUp(gang: Gang, origin: ValueId): readonly Value[] {
  const { fn, context, program } = gang;
  const pointer = gang.scalar(origin);
  return fn.once(`extent ${pointer.id} ${pointer.constant}`, () =>
    fn.call(findExtent(program), context.launch, context.scratch, pointer),
  );
}

function isArgument(definition: Statement | undefined): definition is Statement & { op: "argument" } {
  return definition?.op === "argument";
}

function placeOfLocal(
  { fn, context, program, plan, lanes }: Gang,
  index: number,
  { size }: Pick<Variable, "size">,
): Pick<Extent, "start" | "scale" | "laneStride"> {
  const interleaved = plan.interleaved.get(index);
  if (interleaved === undefined) {
    const start = fn.op("i32.add", context.stack, plan.frame.offsets[index]);
    return { start, scale: 1, laneStride: program.plan.gangSize > 1 ? program.plan.stackBytes : 0 };
  }
  const area = fn.op("i32.add", context.scratch, interleaved.offset);
  const start = program.plan.keepsAllThreads
    ? fn.op("i32.add", area, fn.op("i32.mul", context.thread, size))
    : area;
  return { start, scale: lanes, laneStride: interleaved.bytes };
}
