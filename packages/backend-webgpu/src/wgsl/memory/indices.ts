/** Computes the index of a direct access in 32 bits, with the checks that make that exact. */
import type { ArithmeticOp, Builder, Range, ValueId, ValueType } from "@hipts/kernel-ir";
import { fixedValue } from "../intrinsics.ts";
import { type Term, trailingZeros } from "./offsets.ts";
import type { DirectRoute } from "./plan.ts";

/** A larger constant may be there to cancel a large term, so it is added in 64 bits. */
const SMALL_CONSTANT = 1n << 24n;

/** A condition for an access, and the `i32` or `i64` count of `unit` bytes to report if it fails. */
export interface Condition {
  readonly holds: ValueId;
  readonly index: ValueId;
  readonly unit: number;
}

export interface Indexed {
  /** In units, from the start of the array. */
  readonly position: ValueId;
  /** In units, from the object's pointer. */
  readonly index: ValueId;
  /** The last of them keeps `position` inside the object. There are none if it is sure to be. */
  readonly conditions: readonly Condition[];
}

export class IndexBuilder {
  constructor(
    private readonly builder: Builder,
    private readonly copyOf: (value: ValueId) => ValueId,
  ) {}

  apply(op: ArithmeticOp, a: ValueId, b: ValueId | { constant: bigint | number }, type?: ValueType): ValueId {
    const { builder } = this;
    return builder.arithmetic(
      op,
      [a, typeof b === "number" ? b : builder.constant(builder.types[a], b.constant)],
      type,
    );
  }

  /** For an access of `extent` bytes from the start of a unit. */
  index({ home, offset }: DirectRoute, origin: ValueId, unit: number, extent: number): Indexed {
    const { builder } = this;
    const shift = Math.log2(unit);
    const constant = offset.constant >> BigInt(shift);
    const wideConstant = isLarge(constant) ? constant : 0n;
    const conditions: Condition[] = [];
    const sum =
      wideConstant !== 0n || offset.terms.some(isWide)
        ? this.wideSum(offset.terms, wideConstant, origin, unit, conditions)
        : this.narrowSum(offset.terms, unit, "root" in home.from ? conditions : []);
    const index = this.apply("add", sum, { constant: constant - wideConstant });

    const read = (value: number | string): ValueId =>
      typeof value === "number" ? builder.constant("i32", value) : fixedValue(builder, value);
    const inUnits = (bytes: ValueId): ValueId => this.apply("lshr", bytes, { constant: shift });
    let [size, fromStart, position] = [read(home.size), index, index];
    if (home.inside) {
      const skipped = read(home.inside.offset);
      size = this.apply("sub", size, this.apply("and", skipped, { constant: unit - 1 }));
      fromStart = this.apply("add", index, inUnits(skipped));
      position = this.apply("add", index, inUnits(this.apply("add", read(home.inside.start), skipped)));
    }
    const overhang = extent - unit;
    if (overhang > 0) size = this.apply("umax", size, { constant: overhang });
    const limit = inUnits(this.apply("sub", size, { constant: overhang }));

    const [low, high] = rangeOfTerms(offset.terms).map((end) => end / unit + Number(constant));
    const isSafe = low >= 0 && high * unit + extent <= home.room;
    if (isSafe) return { position, index, conditions: [] };
    return {
      position,
      index,
      conditions: [...conditions, { holds: this.apply("ult", fromStart, limit, "i1"), index, unit }],
    };
  }

  /** The term in units, given its value in the type of the sum. */
  private scaled({ scale, kind }: Term, value: ValueId, unit: number): ValueId {
    const shift = Math.log2(unit);
    const fromScale = Math.min(trailingZeros(scale), shift);
    const rest = this.apply(kind === "zext" ? "lshr" : "ashr", value, { constant: shift - fromScale });
    return this.apply("mul", rest, { constant: scale >> BigInt(fromScale) });
  }

  private narrowSum(terms: readonly Term[], unit: number, conditions: Condition[]): ValueId {
    const { builder } = this;
    const operandOf = ({ value, kind }: Term): ValueId =>
      kind === "wide" ? builder.arithmetic("trunc", [this.copyOf(value)], "i32") : this.copyOf(value);
    // Several large terms may cancel each other. One alone must not wrap around into the object.
    const large = terms.filter((term) => rangeOfTerms([term]).some((end) => Math.abs(end) / unit > 2 ** 30));
    if (large.length === 1 && large[0].scale > unit) {
      const bound = Math.floor((2 ** 32 * unit) / Number(large[0].scale) / 3);
      const index = operandOf(large[0]);
      const holds = this.apply(
        "ult",
        this.apply("add", index, { constant: bound }),
        { constant: 4 * bound },
        "i1",
      );
      if (4 * bound < 2 ** 32) conditions.push({ holds, index, unit: Number(large[0].scale) });
    }
    const parts = terms.map((term) => this.scaled(term, operandOf(term), unit));
    return parts.reduce((sum, part) => this.apply("add", sum, part), builder.constant("i32", 0));
  }

  private wideSum(
    terms: readonly Term[],
    constant: bigint,
    origin: ValueId,
    unit: number,
    conditions: Condition[],
  ): ValueId {
    const { builder } = this;
    const number = (pointer: ValueId): ValueId => builder.arithmetic("ptrtoint", [pointer], "i64");
    const operandOf = ({ value, kind }: Term): ValueId => {
      const copy = this.copyOf(value);
      if (kind === "pointer") return this.apply("sub", number(copy), number(origin));
      return kind === "wide" ? copy : builder.arithmetic(kind, [copy], "i64");
    };
    const parts = terms.map((term) => this.scaled(term, operandOf(term), unit));
    const index = parts.reduce(
      (sum, part) => this.apply("add", sum, part),
      builder.constant("i64", constant),
    );
    const low = builder.arithmetic("trunc", [index], "i32");
    const high = builder.arithmetic("trunc", [this.apply("lshr", index, { constant: 32 })], "i32");
    // From -2^31 up to 2^32.
    const holds = this.apply(
      "eq",
      high,
      this.apply("and", high, this.apply("ashr", low, { constant: 31 })),
      "i1",
    );
    const isSign = this.apply("ule", this.apply("add", high, { constant: 1 }), { constant: 1 }, "i1");
    conditions.push({ holds: this.apply("and", holds, isSign), index, unit });
    return low;
  }
}

function isWide({ kind, range, scale }: Term): boolean {
  if (isLarge(scale)) return true;
  if (kind === "sext" || kind === "zext") return false;
  return range === undefined || range[0] < -(2 ** 31) || range[1] >= 2 ** 31;
}

function isLarge(constant: bigint): boolean {
  return constant > SMALL_CONSTANT || constant < -SMALL_CONSTANT;
}

function rangeOfTerms(terms: readonly Term[]): Range {
  let [low, high] = [0, 0];
  for (const { range = [-Infinity, Infinity], scale } of terms) {
    const ends = range.map((end) => end * Number(scale));
    low += Math.min(...ends);
    high += Math.max(...ends);
  }
  return [low, high];
}
