/**
 * Ranges that hold at one place in a function: narrowed by the branches that lead there, and with bounds for loop
 * counters. They are what proves an index to be within its array.
 */
import type { ValueId } from "../instructions.ts";
import type { Body, IrFunction, Label, Loop, Statement } from "../module.ts";
import { isPureStatement } from "../passes/dead-code.ts";
import { findDefinitions } from "../passes/rewrite.ts";
import { forEachStatement } from "../statements.ts";
import { fitRange, hull, type LaunchLimits, type Range, rangeOf } from "./ranges.ts";

export type RangeFinder = (value: ValueId) => Range | undefined;

/** How many operations a narrowed range is followed through. */
const MAX_DEPTH = 6;
/** A first guess at a counter's far end, with room for a step that does not wrap. */
const FAR = 2 ** 30 + 2 ** 29;

/** The first `if` of a loop's own body that leaves it. Nothing is concluded from its being taken. */
export function mainExitOf({ body, label }: Loop): Statement | undefined {
  return body.find((statement) => {
    if (statement.op !== "if") return false;
    let repeats = false;
    forEachStatement(statement.body, (inner) => {
      repeats ||= inner.op === "branch" && inner.label === label;
    });
    return !repeats;
  });
}

/** Calls `visit` once for each instruction, with the ranges that hold just after it. */
export function visitWithBounds(
  source: IrFunction,
  limits: LaunchLimits,
  visit: (statement: Statement, rangeOf: RangeFinder) => void,
): void {
  new BoundsWalk(source, limits).walk(source.body, visit);
}

type Visit = Parameters<typeof visitWithBounds>[2] | undefined;

function intersect(a: Range | undefined, b: Range | undefined): Range | undefined {
  if (!a || !b) return a ?? b;
  const [low, high] = [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
  // Code that cannot run may be given any range.
  return low <= high ? [low, high] : a;
}

class BoundsWalk {
  private readonly definitions: readonly (Statement | undefined)[];
  private readonly ranges: (Range | undefined)[] = [];
  /** What was known of a value before a branch narrowed it. */
  private readonly undo: [ValueId, Range | undefined][] = [];
  private readonly arrivals = new Map<Label, (Range | undefined)[][]>();
  private readonly exits = new Set<Statement | undefined>();

  constructor(
    private readonly source: IrFunction,
    private readonly limits: LaunchLimits,
  ) {
    this.definitions = findDefinitions([source.body]);
  }

  /** Without `visit`, this only tries out a guess about an enclosing loop. */
  walk(body: Body, visit: Visit): void {
    const known = this.undo.length;
    for (const statement of body) {
      const { args, results } = statement;
      if (statement.op === "if") {
        const before = this.undo.length;
        if (!this.exits.has(statement)) this.assume(args[0], true);
        this.walk(statement.body, visit);
        this.forget(before);
        this.assume(args[0], false);
      } else if (statement.op === "block") {
        this.bind(results, this.arrivalsAt(statement, visit));
      } else if (statement.op === "loop") {
        this.exits.add(mainExitOf(statement));
        this.bind(results, visit ? this.boundCounters(statement) : []);
        this.arrivalsAt(statement, visit);
      } else if (statement.op === "branch") {
        this.arrivals.get(statement.label)?.push(args.map(this.find));
      } else {
        this.bind(results, results.length === 1 ? [this.compute(statement, MAX_DEPTH)] : []);
        visit?.(statement, this.find);
      }
    }
    this.forget(known);
  }

  private readonly find: RangeFinder = (value) => this.refresh(value, MAX_DEPTH);

  /** An operand may have been narrowed since the value was computed. */
  private refresh(value: ValueId, depth: number): Range | undefined {
    const definition = this.definitions[value];
    const isInteger = this.source.types[value][0] === "i";
    if (depth === 0 || !isInteger || this.undo.length === 0 || !definition || !isPureStatement(definition))
      return this.ranges[value];
    return intersect(this.ranges[value], this.compute(definition, depth - 1));
  }

  private compute(statement: Statement, depth: number): Range | undefined {
    const { types } = this.source;
    const type = types[statement.results[0]];
    if (type[0] !== "i") return undefined;
    const operands = statement.args.map((arg) => this.refresh(arg, depth));
    return fitRange(rangeOf(statement, operands, types, this.limits), type);
  }

  private bind(values: readonly ValueId[], ranges: readonly (Range | undefined)[]): void {
    values.forEach((value, index) => {
      this.ranges[value] = ranges[index];
    });
  }

  private forget(length: number): void {
    for (const [value, range] of this.undo.splice(length).reverse()) this.ranges[value] = range;
  }

  /** Walks the body, and gives the ranges of what is passed to its label. */
  private arrivalsAt(
    { label, body, results }: Statement & { label: Label; body: Body },
    visit: Visit,
  ): (Range | undefined)[] {
    const arrivals: (Range | undefined)[][] = [];
    this.arrivals.set(label, arrivals);
    this.walk(body, visit);
    return results.map((_, index) =>
      arrivals.length > 0 ? hull(arrivals.map((args) => args[index])) : undefined,
    );
  }

  /** A guess is right if a round that starts within it hands on a value within it. */
  private boundCounters(loop: Loop): (Range | undefined)[] {
    const starts = loop.args.map(this.find);
    const guesses = starts.map((start, index) => start && this.guess(loop, index, start));
    const outer = new Map([...this.arrivals].map(([label, arrivals]) => [label, arrivals.length]));
    for (;;) {
      if (guesses.every((guess) => guess === undefined)) return guesses;
      this.bind(loop.results, guesses);
      const reached = this.arrivalsAt(loop, undefined).map((next, index) => hull([starts[index], next]));
      for (const [label, length] of outer) this.arrivals.get(label)?.splice(length);
      const isWrong = (guess: Range | undefined, index: number): boolean => {
        const range = reached[index];
        return guess !== undefined && (!range || range[0] < guess[0] || range[1] > guess[1]);
      };
      if (!guesses.some(isWrong))
        return reached.map((range, index) => range && this.keepInStep(loop, index, range));
      guesses.forEach((guess, index) => {
        if (isWrong(guess, index)) guesses[index] = undefined;
      });
    }
  }

  private stepOf(loop: Loop, index: number): Statement | undefined {
    const latch = loop.body[loop.body.length - 1];
    return latch.op === "branch" && latch.label === loop.label
      ? this.definitions[latch.args[index]]
      : undefined;
  }

  /** A counter that rises by a constant from a constant stops at the last step within its range. */
  private keepInStep(loop: Loop, index: number, [low, high]: Range): Range {
    const step = this.stepOf(loop, index);
    const isCounter = step?.op === "add" && step.args[0] === loop.results[index];
    const [start, by] = isCounter
      ? [loop.args[index], step.args[1]].map((value) => this.constantOf(value))
      : [];
    return start === low && by && by > 0 && high + by < 2 ** 31
      ? [low, high - ((high - low) % by)]
      : [low, high];
  }

  private constantOf(value: ValueId): number | undefined {
    return this.definitions[value]?.op === "const" ? this.ranges[value]?.[0] : undefined;
  }

  private guess(loop: Loop, index: number, start: Range): Range | undefined {
    const step = this.stepOf(loop, index);
    const [counter, next] = [loop.results[index], step?.results[0]];
    if (!step?.args.includes(counter) || this.source.types[counter] === "i1") return undefined;
    const rises = step.op === "shl" || (step.op === "add" && (this.find(step.args[1])?.[0] ?? 0) >= 0);
    if (step.op !== "add" && !rises) return hull([start, [0, 0]]);
    const test = this.definitions[mainExitOf(loop)?.args[0] ?? -1];
    const side = test?.op === "eq" ? test.args.findIndex((arg) => arg === counter || arg === next) : -1;
    const end = test && side >= 0 ? this.find(test.args[1 - side]) : undefined;
    if (end === undefined) return hull([start, rises ? [FAR, FAR] : [-FAR, -FAR]]);
    const last = test?.args[side] === counter ? end[0] : end[0] + (rises ? -1 : 1);
    return hull([start, [last, last]]);
  }

  private narrow(value: ValueId, low: number, high: number): void {
    const type = this.source.types[value];
    const whole: Range | undefined = type === "i32" ? [-(2 ** 31), 2 ** 31 - 1] : undefined;
    const known = this.find(value) ?? whole;
    const range = fitRange(intersect(known, [low, high]), type);
    if (range === undefined) return;
    this.undo.push([value, this.ranges[value]]);
    this.ranges[value] = range;
    // A test for lying between two bounds is written as one of the distance from the first.
    const { op, args } = this.definitions[value] ?? {};
    const added = op === "add" && args ? this.ranges[args[1]] : undefined;
    const before =
      added && added[0] === added[1] && fitRange([range[0] - added[0], range[1] - added[0]], type);
    if (args && before) this.narrow(args[0], before[0], before[1]);
  }

  private assume(condition: ValueId, holds: boolean): void {
    const { op, args } = this.definitions[condition] ?? { op: "", args: [] };
    if (op === (holds ? "and" : "or")) for (const arg of args) this.assume(arg, holds);
    if (op === "xor" && this.constantOf(args[1]) === 1) this.assume(args[0], !holds);
    if (op === "select" && this.constantOf(args[holds ? 2 : 1]) === Number(!holds)) {
      this.assume(args[0], holds);
      this.assume(args[holds ? 1 : 2], holds);
    }
    if (op === "eq" || op === "ne") this.assumeEqual(args, holds === (op === "eq"));
    if (!/^[su]l[te]$/.test(op)) return;
    const [small, large] = holds ? args : args.toReversed();
    const gap = op.endsWith("t") === holds ? 1 : 0;
    const [below, above] = [this.find(small), this.find(large)];
    const isSigned = op[0] === "s";
    // Unsigned order agrees with signed order only below the sign bit.
    if (!isSigned && !(above && above[0] >= 0)) return;
    const top = this.source.types[small] === "i32" ? 2 ** 31 - 1 : Infinity;
    this.narrow(small, isSigned ? -Infinity : 0, (above?.[1] ?? top) - gap);
    if (below && (isSigned || below[0] >= 0)) this.narrow(large, below[0] + gap, Infinity);
  }

  private assumeEqual(args: readonly ValueId[], equal: boolean): void {
    for (const [value, other] of [args, args.toReversed()]) {
      const [own, theirs] = [this.find(value), this.find(other)];
      if (theirs && equal) this.narrow(value, ...theirs);
      if (!own || !theirs || equal || theirs[0] !== theirs[1]) continue;
      this.narrow(value, own[0] + Number(own[0] === theirs[0]), own[1] - Number(own[1] === theirs[0]));
    }
  }
}
