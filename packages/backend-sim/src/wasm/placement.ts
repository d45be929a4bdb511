/**
 * Checks an access against its origin's extent, and works out where the lanes' bytes are.
 *
 * The usual path tests a whole gang at once, and only ever errs by failing. A failure is looked at lane by
 * lane, exactly: it is either a fault, or a false alarm from an idle lane or a very large offset. Addresses
 * are computed modulo 2^32, which is right for every access that passes.
 */
import type { Access, Instruction, Range, ValueId } from "@hipts/kernel-ir";
import { OVERREAD_BYTES } from "../kernel-abi.ts";
import type { Value } from "./assembler/nodes.ts";
import { type Extent, extentOf } from "./extents.ts";
import { emitFault } from "./faults.ts";
import type { Gang } from "./gang.ts";
import { combine, extendLanes, highHalves, laneShape, lowHalves, ramp } from "./lanes.ts";
import { RESOLVE_AREAS, resolveLanes } from "./lookup.ts";
import { type Offset, offsetOf, rangeOfOffset, sumTerms, type Term } from "./offsets.ts";
import { type Stepped, speculate, whenAll } from "./speculation.ts";
import { asWords } from "./words.ts";

/** Lane `n` is at `base + offset`, plus `n * stride` or plus lane `n` of `steps`. Idle lanes can be read. */
export type Place = { readonly base: Value; readonly offset: number; readonly exclusive: boolean } & (
  | { readonly stride: number; readonly steps?: undefined }
  | { readonly steps: readonly Value[]; readonly stride?: undefined }
);

export type MemoryInstruction = Instruction & { readonly access: Access };

const MAX_WORD_TERMS = 3;
const MAX_STRIDE = 2 ** 20;

/** Calls `use` once for each alternative that it emits. */
export function withPlace(gang: Gang, instruction: MemoryInstruction, use: (place: Place) => void): void {
  const origin = instruction.args[instruction.args.length - 1];
  const extent = extentOf(gang, origin, instruction.op !== "load");
  if (extent === undefined) use(askTable(gang, instruction, origin));
  else new Placement(gang, instruction, origin, extent, use).emit();
}

/** An atomic on a byte is an exchange of the aligned word around it, which may overhang its allocation. */
function checkedBytes(instruction: MemoryInstruction): number {
  const { bytes, atomic } = instruction.access;
  const exchanges =
    instruction.op === "atomic" ? instruction.operation === "compareExchange" : instruction.op === "load";
  return atomic && exchanges && bytes === 4 ? 1 : bytes;
}

function askTable(gang: Gang, instruction: MemoryInstruction, origin: ValueId): Place {
  const { op, args, at } = instruction;
  const { fn, context, program, mask } = gang;
  gang.spill(RESOLVE_AREAS.pointers, "ptr", gang.vectors(args[0]));
  gang.spill(RESOLVE_AREAS.origins, "ptr", gang.vectors(origin));
  const where = [context.launch, context.scratch, context.thread, mask.bits];
  fn.call(resolveLanes(program), ...where, checkedBytes(instruction), Number(op !== "load"), at);
  const steps = gang.unspill(RESOLVE_AREAS.addresses, "i32");
  return { base: fn.integer("i32", 0), offset: 0, steps, exclusive: false };
}

class Placement {
  private readonly offset: Offset;
  private readonly bytes: number;
  private readonly proven: boolean;

  constructor(
    private readonly gang: Gang,
    private readonly instruction: MemoryInstruction,
    private readonly origin: ValueId,
    private readonly extent: Extent,
    private readonly use: (place: Place) => void,
  ) {
    this.offset = offsetOf(gang, instruction.args[0], origin);
    this.bytes = checkedBytes(instruction);
    const range = rangeOfOffset(this.offset);
    const size = extent.size.constant;
    this.proven = range !== undefined && size !== undefined && range[0] >= 0 && range[1] + this.bytes <= size;
  }

  emit(): void {
    const { gang, extent, offset, instruction } = this;
    const tests: Value[] = [];
    const steps = new Map(offset.terms.map((term) => [term, speculate(gang, term.value, tests)]));
    const stride = offset.terms.reduce(
      (sum, term) => sum + (steps.get(term)?.stride ?? Number.NaN) * Number(term.scale),
      0,
    );
    const strided = (): void => this.strided((term) => steps.get(term) as Stepped, stride);
    const physical = stride * extent.scale + extent.laneStride;
    // Testing a guess pays only if it saves going lane by lane.
    const pays = instruction.op === "load" ? Math.abs(physical) <= 8 : physical === instruction.access.bytes;
    if (tests.length === 0 && Math.abs(stride) <= MAX_STRIDE) strided();
    else if (!pays) this.scattered();
    else {
      gang.fn.block((done) => {
        whenAll(gang, tests, () => {
          strided();
          gang.fn.jump(done);
        });
        this.scattered();
      });
    }
  }

  private strided(stepped: (term: Term) => Stepped, stride: number): void {
    const { gang, extent, offset, bytes } = this;
    const { fn, lanes } = gang;
    const first = sumTerms(gang, extent.lead, offset.terms, (term) => stepped(term).first);
    const known = gang.knownLanes();
    const ends = [known?.[0] ?? 0, known?.at(-1) ?? lanes - 1].map((lane) => lane * stride);
    const lowest = fn.op("i64.add", first, offset.constant + BigInt(Math.min(...ends)));
    const outside = fn.op("i64.ge_u", lowest, this.limit(Math.abs(ends[1] - ends[0]) + bytes));
    const exactly = (): ((lane: Value) => Value) => (lane) =>
      sumTerms(gang, fn.op("i64.add", extent.lead, offset.constant), offset.terms, (term) =>
        gang.stepped(stepped(term).first, stepped(term).stride, lane),
      );
    this.check(outside, gang.mask.full || stride === 0, exactly, () => {
      const step = stride * extent.scale;
      const scaled = fn.op("i32.mul", fn.op("i32.wrap_i64", first), extent.scale);
      const constant = Number(BigInt.asIntN(32, offset.constant * BigInt(extent.scale)));
      // Wasm adds an instruction's offset without wrapping, so only a small one is safe to leave to it.
      const folded = constant >= 0 && constant <= OVERREAD_BYTES ? constant : 0;
      const base = fn.op("i32.add", scaled, fn.op("i32.add", extent.start, constant - folded));
      const place = { base, offset: folded, exclusive: extent.exclusive };
      if (this.proven || gang.mask.full || Math.abs(step) * lanes <= OVERREAD_BYTES) {
        return { ...place, stride: step + extent.laneStride };
      }
      const words = gang.spread("i32", fn.op("i32.add", scaled, constant), step);
      return this.scatteredPlace(gang.zeroIdleLanes(words), 1);
    });
  }

  private scattered(): void {
    const { gang, extent, offset } = this;
    const { fn } = gang;
    const fixed = offset.terms.filter(({ value }) => gang.isUniform(value));
    const moving = offset.terms.filter(({ value }) => !gang.isUniform(value));
    const common = fn.op(
      "i64.add",
      sumTerms(gang, extent.lead, fixed, ({ value }) => gang.scalar(value)),
      offset.constant,
    );
    const narrow =
      moving.length <= MAX_WORD_TERMS &&
      moving.every(({ extend, scale }) => extend && scale > 0n && scale < 2n ** 28n);
    const { words, excess, exactly } =
      this.proven || narrow ? this.inWords(common, moving) : this.inFull(common, moving);
    const active = gang.zeroIdleLanes(words);
    const limit = this.limit(this.bytes);
    const capped = fn.select(fn.op("i64.lt_u", limit, 2 ** 31), limit, fn.integer("i64", 2 ** 31));
    const beyond = fn.op(
      "i32x4.ge_u",
      combine(fn, "i32x4.max_u", active),
      gang.spread("i32", fn.op("i32.wrap_i64", capped))[0],
    );
    const outside = fn.op("v128.any_true", combine(fn, "v128.or", [beyond, ...excess]));
    this.check(outside, false, exactly, () => this.scatteredPlace(active, extent.scale));
  }

  /** The sum in 32 bits, and vectors that are zero if that cannot have wrapped into the extent. */
  private inWords(common: Value, terms: readonly Term[]): LaneOffsets {
    const { gang } = this;
    const { fn } = gang;
    const scaled = terms.map(({ value, scale }) =>
      asWords(gang, value).map((lanes) => scaleLanes(gang, "i32", lanes, scale)),
    );
    const words = this.addUp("i32", fn.op("i32.wrap_i64", common), scaled);
    const share = 2 ** 31 / 2 ** Math.ceil(Math.log2(terms.length));
    const fits = (range: Range | undefined, most: number): boolean =>
      range !== undefined && range[0] >= 0 && range[1] < most;
    const excess = terms.flatMap(({ value, scale, range }) => {
      const most = 2 ** Math.floor(Math.log2(share / Number(scale)));
      if (this.proven || fits(range, most)) return [];
      return fn.op(
        "v128.and",
        combine(fn, "v128.or", gang.zeroIdleLanes(gang.vectors(value))),
        fn.vector(4, [-most]),
      );
    });
    if (common.constant === undefined || BigInt.asIntN(32, common.constant) !== common.constant) {
      const wrapped = fn.op("i64.ne", common, fn.op("i64.extend_i32_s", fn.op("i32.wrap_i64", common)));
      excess.push(fn.op("i32x4.splat", wrapped));
    }
    const exactly = (): ((lane: Value) => Value) => {
      const readers = new Map(terms.map((term, area) => [term, gang.laneReader(area, term.value)]));
      return (lane) =>
        sumTerms(gang, common, terms, (term) => (readers.get(term) as (lane: Value) => Value)(lane));
    };
    return { words, excess, exactly };
  }

  private inFull(common: Value, terms: readonly Term[]): LaneOffsets {
    const { gang } = this;
    const { fn } = gang;
    const scaled = terms.map(({ value, scale, extend }) => {
      const lanes = extend ? extendLanes(fn, gang.vectors(value), extend === "s") : gang.vectors(value);
      return lanes.map((vector) => scaleLanes(gang, "i64", vector, scale));
    });
    const offsets = this.addUp("i64", common, scaled);
    const excess = gang.zeroIdleLanes(highHalves(fn, offsets));
    return { words: lowHalves(fn, offsets), excess, exactly: () => gang.spill(0, "i64", offsets) };
  }

  private addUp(
    type: "i32" | "i64",
    common: Value,
    addends: readonly (readonly Value[])[],
  ): readonly Value[] {
    const { gang } = this;
    const all = common.constant === 0n ? addends : [gang.spread(type, common), ...addends];
    return all.reduce((sum, next) =>
      sum.map((lanes, index) => gang.fn.op(`${laneShape(type)}.add`, lanes, next[index])),
    );
  }

  private scatteredPlace(words: readonly Value[], scale: number): Place {
    const { gang, extent } = this;
    const own = ramp(gang.fn, gang.lanes, 4, extent.laneStride);
    const steps = words.map((lanes, index) => {
      const scaled = scaleLanes(gang, "i32", lanes, BigInt(scale));
      return extent.laneStride === 0 ? scaled : gang.fn.op("i32x4.add", scaled, own[index]);
    });
    return { base: extent.start, offset: 0, steps, exclusive: extent.exclusive };
  }

  /** One more than the greatest offset at which `span` bytes fit. */
  private limit(span: number): Value {
    const { fn } = this.gang;
    const limit = fn.op("i64.sub", this.extent.size, span - 1);
    if (limit.constant !== undefined) return fn.integer("i64", limit.constant > 0n ? limit.constant : 0);
    return fn.select(fn.op("i64.gt_s", limit, 0), limit, fn.integer("i64", 0));
  }

  private check(outside: Value, certain: boolean, exactly: LaneOffsets["exactly"], place: () => Place): void {
    const { gang, instruction, extent, origin, use } = this;
    const { fn } = gang;
    if (extent.open) {
      const slowly = (): void => fn.cold(() => use(askTable(gang, instruction, origin)));
      fn.if(outside, slowly, () => use(place()));
      return;
    }
    if (!this.proven) {
      fn.if(outside, () => {
        fn.cold(() => this.findFault(exactly()));
        if (certain) fn.unreachable();
      });
    }
    use(place());
  }

  private findFault(offsetAt: (lane: Value) => Value): void {
    const { gang, instruction, bytes } = this;
    const { fn } = gang;
    const originAt = gang.laneReader(MAX_WORD_TERMS, this.origin);
    gang.forEachLane((lane) => {
      const offset = offsetAt(lane);
      fn.if(fn.op("i64.ge_u", offset, this.limit(bytes)), () => {
        const origin = originAt(lane);
        const address = fn.op("i64.add", origin, fn.op("i64.sub", offset, this.extent.lead));
        emitFault(gang, {
          kind: instruction.op === "load" ? "read" : "write",
          at: instruction.at,
          lane,
          address,
          bytes,
          origin,
        });
      });
    });
  }
}

interface LaneOffsets {
  readonly words: readonly Value[];
  readonly excess: readonly Value[];
  /** Prepares to compute one lane's offset in 64 bits. */
  exactly(): (lane: Value) => Value;
}

function scaleLanes({ fn }: Gang, type: "i32" | "i64", lanes: Value, scale: bigint): Value {
  const shape = laneShape(type);
  if (scale === 1n) return lanes;
  if (scale > 0n && (scale & (scale - 1n)) === 0n && scale < 2n ** 31n) {
    return fn.op(`${shape}.shl`, lanes, Math.log2(Number(scale)));
  }
  return fn.op(`${shape}.mul`, lanes, fn.vector(type === "i32" ? 4 : 8, [scale]));
}
