/**
 * Runs one block: each region that threads are waiting at, for each gang in turn, until all have returned.
 *
 * When the whole block always moves together, a flag for each region is all the state there is. Otherwise
 * memory holds the lanes that wait at each region, and those at barriers are released only when no other
 * thread can run. Two sets of masks, used in turn, keep new arrivals apart from the released.
 */
import { type Branch, type Region, Spread, type ValueId } from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
import type { Scope, Value, Variable } from "./assembler/nodes.ts";
import { emitBody } from "./control.ts";
import { prepareOrigins } from "./extents.ts";
import { firstLane } from "./faults.ts";
import { type Context, Gang } from "./gang.ts";
import { combine } from "./lanes.ts";
import { BARRIER_PARITY } from "./layout.ts";
import { type Piece, splitIntoPieces } from "./pieces.ts";
import type { KernelPlan } from "./plan.ts";
import type { Program } from "./program.ts";
import { Slots, wordOfGang } from "./slots.ts";

/** Enough for each lane of a gang to take a lock in turn. */
const POLLING_ROUNDS = 64;

export type BlockContext = Omit<Context, "thread" | "stack">;

export function keepsMasks({ kernel: { facts, code } }: KernelPlan): boolean {
  return code.regions.length > 1 && (facts.regionSpread !== Spread.Block || facts.returnsEarly);
}

export function suspends({ kernel }: KernelPlan): boolean {
  return kernel.code.regions.some(({ kind }) => kind === "poll");
}

export class BlockEmitter {
  private readonly plan: KernelPlan;
  private readonly regions: readonly Region[];
  private readonly slots: Slots;
  private readonly ready = new Map<Region, Variable>();
  /** For a barrier that is not passed in step: threads have arrived since its last release. */
  private readonly held = new Map<Region, Variable>();
  /** The offset of the set of masks that barriers have released. */
  private readonly parity: Variable;

  constructor(
    private readonly program: Program,
    private readonly fn: WasmFunction,
    private readonly context: BlockContext,
    resuming: Value,
  ) {
    this.plan = program.plan;
    const { code, facts } = this.plan.kernel;
    this.regions = code.regions.filter(({ slots }) => slots.every((slot) => facts.slots.has(slot)));
    this.slots = new Slots(fn, this.plan);
    const zero = fn.integer("i32", 0);
    for (const region of this.regions) {
      const { kind } = region;
      const waits = kind === "entry" ? fn.op("i32.eqz", resuming) : kind === "barrier" ? zero : resuming;
      this.ready.set(region, fn.variable(waits));
      if (kind === "barrier" && facts.regionSpread !== Spread.Block)
        this.held.set(region, fn.variable(resuming));
    }
    this.parity = fn.variable(
      fn.select(resuming, fn.access("i32.load", context.scratch, BARRIER_PARITY), zero),
    );
  }

  /** `suspend` emits a return to the worker. */
  emit(suspend: () => void): void {
    const { fn, regions, parity } = this;
    const runReady = (region: Region): void => {
      const ready = this.ready.get(region) as Variable;
      fn.if(fn.get(ready), () => {
        fn.set(ready, fn.integer("i32", 0));
        this.runRegion(region);
      });
    };
    const any = (flags: Iterable<Variable>): Value =>
      combine(fn, "i32.or", [fn.integer("i32", 0), ...Array.from(flags, (flag) => fn.get(flag))]);
    const [entry, ...later] = regions;
    runReady(entry);
    if (later.length === 0) return;
    const rounds = fn.variable(fn.integer("i32", 0));
    fn.loop((again) => {
      later.forEach(runReady);
      fn.if(any(later.map((region) => this.ready.get(region) as Variable)), () => {
        if (!suspends(this.plan)) return fn.jump(again);
        fn.jump(again, fn.op("i32.lt_u", fn.update(rounds, "i32.add", 1), POLLING_ROUNDS));
        fn.access("i32.store", this.context.scratch, BARRIER_PARITY, [fn.get(parity)]);
        suspend();
      });
      fn.if(any(this.held.values()), () => {
        for (const [region, held] of this.held) {
          fn.set(this.ready.get(region) as Variable, fn.get(held));
          fn.set(held, fn.integer("i32", 0));
        }
        fn.update(parity, "i32.xor", 8 * this.plan.gangs);
        fn.jump(again);
      });
    });
  }

  /** For a kernel of one region: runs just the row of the block that starts at `thread`. */
  emitRow(thread: Value): void {
    const { facts } = this.plan.kernel;
    const piece = { start: 0, end: this.plan.variant.block[0], facts };
    this.runPiece(this.regions[0], piece, [], this.fn.get(this.parity), thread);
  }

  private runRegion(region: Region): void {
    const shared = this.slots.restoreShared(region);
    const parity = this.fn.get(this.parity);
    for (const piece of splitIntoPieces(this.plan, region)) {
      this.runPiece(region, piece, shared, parity, this.fn.integer("i32", 0));
    }
  }

  private runPiece(
    region: Region,
    piece: Piece,
    shared: readonly [ValueId, Value][],
    parity: Value,
    origin: Value,
  ): void {
    const { fn, program, plan } = this;
    const run = (offset: Value): void => {
      const thread = fn.op("i32.add", origin, offset);
      const context = { ...this.context, thread, stack: program.stackOf(fn, this.context.scratch, thread) };
      const gang = new Gang(
        program,
        { ...plan.kernel, facts: piece.facts },
        fn,
        context,
        this.existingLanes(piece, thread),
      );
      for (const [param, value] of shared) gang.define(param, [value]);
      fn.block((skip) => this.runGang(gang, region, parity, skip));
    };
    if (piece.end - piece.start === plan.gangSize) {
      run(fn.integer("i32", piece.start));
      return;
    }
    const next = fn.variable(fn.integer("i32", piece.start));
    fn.loop((again) => {
      const { effects } = fn;
      run(fn.get(next));
      // Gangs that only say where the block goes next all say the same.
      if (fn.effects === effects && !plan.kernel.facts.returnsEarly) return;
      fn.jump(again, fn.op("i32.lt_u", fn.update(next, "i32.add", plan.gangSize), piece.end));
    });
  }

  private runGang(gang: Gang, region: Region, parity: Value, skip: Scope): void {
    const { fn } = this;
    const masked = region.kind !== "entry" && keepsMasks(this.plan);
    if (masked) {
      gang.mask = gang.maskOf(fn.access("i64.load", ...this.masksOf(gang, region, parity)));
      fn.jump(skip, fn.op("i64.eqz", gang.mask.bits));
    }
    this.slots.restoreOwn(gang, region);
    if (region.kind === "warp") {
      fn.if(this.mustWait(gang, region, parity), () => {
        fn.set(this.ready.get(region) as Variable, fn.integer("i32", 1));
        fn.jump(skip);
      });
    }
    if (masked) fn.access("i64.store", ...this.masksOf(gang, region, parity), [fn.integer("i64", 0)]);
    prepareOrigins(gang, region.params);
    emitBody(gang, region.body, (exit) => exit.op === "branch" && this.stop(gang, region, exit, parity));
  }

  private existingLanes({ end }: Piece, thread: Value): Value {
    const { fn } = this;
    const { threads, gangSize } = this.plan;
    const first = (count: number): Value => fn.integer("i64", (1n << BigInt(count)) - 1n);
    if (end <= threads) return first(gangSize);
    const last = end - gangSize;
    return fn.select(fn.op("i32.eq", thread, last), first(threads - last), first(gangSize));
  }

  private stop(gang: Gang, from: Region, { label, args }: Branch, parity: Value): void {
    const { fn, plan } = this;
    const to = this.regions.find((region) => region.label === label) as Region;
    this.slots.save(gang, from, to, args);
    fn.set(this.held.get(to) ?? (this.ready.get(to) as Variable), fn.integer("i32", 1));
    if (!keepsMasks(plan)) return;
    const masks = this.masksOf(gang, to, fn.op("i32.xor", parity, 8 * plan.gangs));
    fn.access("i64.store", ...masks, [fn.op("i64.or", fn.access("i64.load", ...masks), gang.mask.bits)]);
  }

  /** Lanes wait for those of their members that are polling, or that are at an earlier wavefront operation. */
  private mustWait(gang: Gang, region: Region, parity: Value): Value {
    const { fn, regions } = this;
    const position = regions.indexOf(region);
    const lanesAt = (matches: (other: Region, index: number) => boolean): Value =>
      combine(fn, "i64.or", [
        fn.integer("i64", 0),
        ...regions
          .filter(matches)
          .map((other) => fn.access("i64.load", ...this.masksOf(gang, other, parity))),
      ]);
    const behind = lanesAt(({ kind }, index) => kind === "poll" || (kind === "warp" && index < position));
    const members = gang.laneReader(0, region.params[0])(firstLane(gang));
    const catchingUp = lanesAt(({ kind }, index) => kind === "warp" && index === position - 1);
    const awaited = fn.select(fn.op("i64.eqz", members), catchingUp, fn.op("i64.and", members, behind));
    return fn.op("i64.ne", awaited, 0);
  }

  private masksOf(gang: Gang, region: Region, parity: Value): [Value, number] {
    const { fn, plan } = this;
    const address = fn.op("i32.add", this.context.scratch, wordOfGang(gang));
    const offset = plan.waiting + this.regions.indexOf(region) * 16 * plan.gangs;
    return [this.held.has(region) ? fn.op("i32.add", address, parity) : address, offset];
  }
}
