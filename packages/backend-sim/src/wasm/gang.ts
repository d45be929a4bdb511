/**
 * A gang is the threads that run together as SIMD lanes. This is the state of emitting code for one:
 * which lanes are active, and the Wasm values that hold each IR value.
 *
 * A value that varies freely is a list of vectors, with lanes of 4 or 8 bytes, or a bit mask if it is an
 * `i1`. Any other is one scalar, its first lane (see `Shape`), perhaps followed by a vector filled with it.
 */

import {
  isUniform,
  type Shape,
  Spread,
  type Uniformity,
  type ValueId,
  type ValueType,
} from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
import type { Value } from "./assembler/nodes.ts";
import type { WasmType } from "./assembler/opcodes.ts";
import { bitsToMask, laneBytes, laneShape, ramp, scalarType, times } from "./lanes.ts";
import { spillArea } from "./layout.ts";
import type { FunctionPlan } from "./plan.ts";
import { predicateBits } from "./predicates.ts";
import type { Program } from "./program.ts";

export interface Mask {
  /** An `i64` with a bit for each active lane. Code never runs with none. */
  readonly bits: Value;
  /** Known when emitting to have every lane. */
  readonly full: boolean;
}

/** What a function knows of where it runs. */
export interface Context {
  readonly launch: Value;
  readonly scratch: Value;
  /** The first lane's index in the block. */
  readonly thread: Value;
  /** The address of the first lane's frame. */
  readonly stack: Value;
  /** A field of the launch record, or of the scratch header, that stays the same while a block runs. */
  read(from: "launch" | "scratch", offset: number, load?: string): Value;
}

export class Gang {
  mask: Mask;
  readonly facts: Uniformity;
  readonly lanes: number;
  readonly allLanes: bigint;
  private readonly held: (readonly Value[] | undefined)[] = [];

  constructor(
    readonly program: Program,
    readonly plan: FunctionPlan,
    readonly fn: WasmFunction,
    readonly context: Context,
    active: Value,
  ) {
    this.facts = plan.facts;
    this.lanes = program.plan.lanes;
    this.allLanes = (1n << BigInt(this.lanes)) - 1n;
    this.mask = this.maskOf(active);
  }

  maskOf(bits: Value): Mask {
    return { bits, full: bits.constant === BigInt.asIntN(64, this.allLanes) };
  }

  /** The active lanes, if they are known when emitting. */
  knownLanes(): number[] | undefined {
    const { constant } = this.mask.bits;
    if (constant === undefined) return undefined;
    return times(this.lanes, (lane) => lane).filter((lane) => (constant >> BigInt(lane)) & 1n);
  }

  typeOf(value: ValueId): ValueType {
    return this.facts.types[value];
  }

  varies(value: ValueId): boolean {
    return this.facts.shapes[value].spread === Spread.Lane;
  }

  isUniform(value: ValueId): boolean {
    return isUniform(this.facts.shapes[value]);
  }

  define(value: ValueId, parts: readonly Value[]): void {
    this.held[value] = parts;
  }

  /** Nothing for an `i1` that is worked out where it is needed, in the form that is needed. */
  definedParts(value: ValueId): readonly Value[] | undefined {
    return this.held[value];
  }

  scalar(value: ValueId): Value {
    return (this.held[value] as readonly Value[])[0];
  }

  /** Not for an `i1`: see `predicates.ts`. */
  vectors(value: ValueId): readonly Value[] {
    if (this.varies(value)) return this.held[value] as readonly Value[];
    const [first, splat] = this.held[value] as readonly Value[];
    if (splat !== undefined) return times(this.vectorCount(this.typeOf(value)), () => splat);
    return this.spread(this.typeOf(value), first, this.facts.shapes[value].stride);
  }

  /** The vectors for `first + lane * stride`. */
  spread(type: ValueType, first: Value, stride = 0): Value[] {
    const { fn } = this;
    const bytes = laneBytes(type);
    const splat =
      first.constant === undefined
        ? fn.op(`${laneShape(type)}.splat`, first)
        : fn.vector(bytes, [first.constant]);
    if (stride === 0) return times(this.vectorCount(type), () => splat);
    return ramp(fn, this.lanes, bytes, stride).map((steps) => fn.op(`${laneShape(type)}.add`, splat, steps));
  }

  vectorCount(type: ValueType): number {
    return (this.lanes * laneBytes(type)) / 16;
  }

  /** The value as a variable of the given shape holds it. */
  parts(value: ValueId, shape: Shape): readonly Value[] {
    if (shape.spread !== Spread.Lane) return [this.scalar(value)];
    return this.typeOf(value) === "i1" ? [predicateBits(this, value)] : this.vectors(value);
  }

  partTypes(type: ValueType, shape: Shape): WasmType[] {
    if (shape.spread !== Spread.Lane) return [scalarType(type)];
    return type === "i1" ? ["i64"] : times(this.vectorCount(type), () => "v128");
  }

  /** Takes the active lanes of a varying value from `next`, and the others from `previous`. */
  blend(type: ValueType, next: readonly Value[], previous: readonly Value[]): readonly Value[] {
    const { fn, mask } = this;
    if (mask.full) return next;
    if (type === "i1") {
      const changes = fn.op("i64.and", fn.op("i64.xor", next[0], previous[0]), mask.bits);
      return [fn.op("i64.xor", previous[0], changes)];
    }
    const masks = bitsToMask(fn, mask.bits, this.lanes, laneBytes(type));
    return next.map((vector, index) => fn.op("v128.bitselect", vector, previous[index], masks[index]));
  }

  zeroIdleLanes(vectors: readonly Value[]): readonly Value[] {
    if (this.mask.full) return vectors;
    const masks = bitsToMask(this.fn, this.mask.bits, this.lanes, (16 * vectors.length) / this.lanes);
    return vectors.map((vector, index) => this.fn.op("v128.and", vector, masks[index]));
  }

  /** Emits code for a list of lanes that is known, as it is when all are active, and for any other case. */
  splitOnKnownLanes(known: (lanes: readonly number[]) => void, otherwise: () => void): void {
    const { fn, mask } = this;
    const lanes = this.knownLanes();
    if (lanes !== undefined) known(lanes);
    else
      fn.rarely(fn.op("i64.ne", mask.bits, this.allLanes), otherwise, () =>
        known(times(this.lanes, (lane) => lane)),
      );
  }

  /** A loop over the active lanes, lowest first. `lane` is an `i32`. */
  forEachLane(write: (lane: Value) => void): void {
    const { fn } = this;
    if (this.program.plan.gangSize === 1) {
      write(fn.integer("i32", 0));
      return;
    }
    fn.cold(() => {
      const remaining = fn.variable(this.mask.bits);
      fn.loop((next) => {
        const bits = fn.get(remaining);
        write(fn.op("i32.wrap_i64", fn.op("i64.ctz", bits)));
        fn.jump(next, fn.op("i64.ne", fn.update(remaining, "i64.and", fn.op("i64.sub", bits, 1)), 0));
      });
    });
  }

  /** Writes the vectors to a spill area, and returns a way to read a lane of them at run time. */
  spill(area: number, type: ValueType, vectors: readonly Value[]): (lane: Value) => Value {
    vectors.forEach((vector, index) => {
      this.fn.access("v128.store", this.context.scratch, spillArea(area) + 16 * index, [vector]);
    });
    return (lane) =>
      this.fn.access(`${scalarType(type)}.load`, this.laneAddress(type, lane), spillArea(area));
  }

  /** A way to read any lane of the value at run time. */
  laneReader(area: number, value: ValueId): (lane: Value) => Value {
    const type = this.typeOf(value);
    if (this.varies(value)) return this.spill(area, type, this.vectors(value));
    return (lane) => this.stepped(this.scalar(value), this.facts.shapes[value].stride, lane);
  }

  /** `first + lane * stride`, for integers. */
  stepped(first: Value, stride: number, lane: Value): Value {
    if (stride === 0) return first;
    const index = first.type === "i64" ? this.fn.op("i64.extend_i32_u", lane) : lane;
    return this.fn.op(`${first.type}.add`, first, this.fn.op(`${first.type}.mul`, index, stride));
  }

  /** Runs `compute` for each active lane in turn, and gathers what it gives. */
  mapLanes(area: number, type: ValueType, compute: (lane: Value) => Value): Value[] {
    this.forEachLane((lane) => {
      this.fn.access(`${scalarType(type)}.store`, this.laneAddress(type, lane), spillArea(area), [
        compute(lane),
      ]);
    });
    return this.unspill(area, type);
  }

  unspill(area: number, type: ValueType): Value[] {
    const { fn, context } = this;
    return times(this.vectorCount(type), (index) =>
      fn.access("v128.load", context.scratch, spillArea(area) + 16 * index),
    );
  }

  /** One lane, chosen when emitting. */
  laneOf(value: ValueId, lane: number): Value {
    const type = this.typeOf(value);
    if (!this.varies(value)) {
      return this.stepped(this.scalar(value), this.facts.shapes[value].stride, this.fn.integer("i32", lane));
    }
    const perVector = 16 / laneBytes(type);
    const vector = this.vectors(value)[Math.floor(lane / perVector)];
    return this.fn.opOnLane(`${laneShape(type)}.extract_lane`, lane % perVector, vector);
  }

  /** Lets code that was emitted in several alternatives define some values, each time in parts of the same types. */
  defineByCases(
    values: readonly ValueId[],
    write: (give: (parts: readonly (readonly Value[])[]) => void) => void,
  ): void {
    const { fn } = this;
    // A uniform value may come with a vector that is filled with it.
    const variables = values.map((value) =>
      [...this.partTypes(this.typeOf(value), this.facts.shapes[value]), "v128" as const].map((type) =>
        fn.variable(fn.zero(type)),
      ),
    );
    write((given) => {
      given.forEach((parts, index) => {
        variables[index].length = parts.length;
        for (const [part, variable] of variables[index].entries()) fn.set(variable, parts[part]);
      });
    });
    for (const [index, value] of values.entries())
      this.define(
        value,
        variables[index].map((variable) => fn.get(variable)),
      );
  }

  private laneAddress(type: ValueType, lane: Value): Value {
    return this.fn.op("i32.add", this.context.scratch, this.fn.op("i32.mul", lane, laneBytes(type)));
  }
}
