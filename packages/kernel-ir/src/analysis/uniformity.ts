/** Finds which threads take each branch together, and from that the shape of every value. */
import type { ValueId } from "../instructions.ts";
import type { Body, Label, Statement } from "../module.ts";
import type { Region, RegionCode } from "../passes/regions.ts";
import { findDefinitions, findInflows } from "../passes/rewrite.ts";
import { forEachStatement } from "../statements.ts";
import { findRanges, type LaunchLimits } from "./ranges.ts";
import { joinShapes, type Shape, type ShapeFacts, Spread, shapeOf, VARYING, wider } from "./shapes.ts";

export interface LabelFacts {
  /** The threads that are sure to arrive together. */
  spread: Spread;
  /** Threads can arrive by different branches, or by one branch in different rounds of an inner loop. */
  merges: boolean;
  /** Some lanes may leave the construct for an outer label while others stay. */
  leaks: boolean;
}

export interface Uniformity extends ShapeFacts {
  readonly definitions: readonly (Statement | undefined)[];
  readonly inflows: ReadonlyMap<ValueId, readonly ValueId[]>;
  /** The values that some statement reads. */
  readonly used: ReadonlySet<ValueId>;
  /** The values that some access is checked against. */
  readonly origins: ReadonlySet<ValueId>;
  readonly labels: ReadonlyMap<Label, LabelFacts>;
  readonly slots: ReadonlyMap<number, Shape>;
  /** Of the threads that have not returned, those that are sure to be in the same region. */
  readonly regionSpread: Spread;
  /** Whether some threads may return while others go on to a later region. */
  readonly returnsEarly: boolean;
}

export type GangOptions = Pick<ShapeFacts, "lanes" | "privateStride"> & { readonly limits: LaunchLimits };

export function analyseUniformity(code: RegionCode, options: GangOptions): Uniformity {
  return new Analysis(code, options).run();
}

/** An `if`, a block or a loop that encloses the statement at hand. */
interface Construct extends LabelFacts {
  readonly statement: Statement;
  /** Like `spread`, but counting only splits after which threads on both sides may reach another region. */
  lastingSpread: Spread;
  branches: number;
  /** A thread that takes it may reach another region. */
  goesOn: boolean;
  /** For an `if`: a thread that does not take it may. */
  restGoesOn: boolean;
}

class Analysis implements Uniformity {
  readonly lanes: number;
  readonly privateStride: number;
  readonly types: Uniformity["types"];
  readonly ranges: Uniformity["ranges"];
  readonly definitions: Uniformity["definitions"];
  readonly inflows: Uniformity["inflows"];
  readonly used = new Set<ValueId>();
  readonly origins = new Set<ValueId>();
  readonly shapes: Shape[] = [];
  readonly labels = new Map<Label, Construct>();
  readonly slots = new Map<number, Shape>();
  regionSpread: Spread;
  returnsEarly = false;
  private readonly regions: ReadonlyMap<Label, Region>;
  private readonly constructs = new Map<Statement, Construct>();
  private readonly open: Construct[] = [];
  private changed = false;

  constructor(code: RegionCode, options: GangOptions) {
    this.lanes = options.lanes;
    this.privateStride = options.privateStride;
    this.types = code.types;
    this.ranges = findRanges(code.regions, code.types, options.limits);
    this.definitions = findDefinitions(code.regions.map(({ body }) => body));
    this.inflows = findInflows(code.regions);
    this.regions = new Map(code.regions.map((region) => [region.label, region]));
    // A suspended block keeps its state in memory, by gang.
    this.regionSpread = code.regions.some(({ kind }) => kind === "poll") ? Spread.Gang : Spread.Block;
    for (const { body } of code.regions) forEachStatement(body, (statement) => this.register(statement));
  }

  constantOf(value: ValueId): bigint | undefined {
    const definition = this.definitions[value];
    return definition?.op === "const" ? definition.bits : undefined;
  }

  run(): Uniformity {
    this.untilSettled(({ body }) => this.markGoingOn(body));
    this.untilSettled((region) => {
      for (const [index, param] of region.params.entries()) {
        const slot = region.slots[index];
        const shape = slot === undefined ? VARYING : this.slots.get(slot);
        // No branch to this region has been seen yet.
        if (shape === undefined) return;
        this.shapes[param] = shape;
      }
      this.visit(region.body);
    });
    return this;
  }

  private untilSettled(visit: (region: Region) => void): void {
    do {
      this.changed = false;
      for (const region of this.regions.values()) visit(region);
    } while (this.changed);
  }

  private register(statement: Statement): void {
    for (const arg of statement.args) this.used.add(arg);
    if ("access" in statement) this.origins.add(statement.args[statement.args.length - 1]);
    if (statement.op === "branch") {
      const target = this.labels.get(statement.label);
      if (target !== undefined) target.merges = ++target.branches > 1;
    }
    if (!("body" in statement)) return;
    const { Block } = Spread;
    const flags = { merges: false, leaks: false, goesOn: false, restGoesOn: false };
    const construct: Construct = { statement, spread: Block, lastingSpread: Block, branches: 0, ...flags };
    this.constructs.set(statement, construct);
    if (statement.op !== "if") this.labels.set(statement.label, construct);
  }

  private update<Key extends keyof Construct>(construct: Construct, key: Key, value: Construct[Key]): void {
    if (value <= construct[key]) return;
    construct[key] = value;
    this.changed = true;
  }

  /** Returns whether a thread that enters the body may reach another region. */
  private markGoingOn(body: Body): boolean {
    let goesOn = false;
    for (const statement of body.toReversed()) {
      if (statement.op === "branch") goesOn = this.labels.get(statement.label)?.goesOn ?? true;
      if (!("body" in statement)) continue;
      const construct = this.constructs.get(statement) as Construct;
      this.update(construct, statement.op === "block" ? "goesOn" : "restGoesOn", goesOn);
      const inner = this.markGoingOn(statement.body);
      if (statement.op !== "block") this.update(construct, "goesOn", inner);
      goesOn = inner || (goesOn && statement.op === "if");
    }
    return goesOn;
  }

  private visit(body: Body): void {
    for (const statement of body) {
      if (statement.op === "branch") this.branch(statement.label, statement.args);
      else if (statement.op === "return") this.leave(undefined);
      else if ("body" in statement) this.enter(statement);
      else if (statement.op !== "trap" && statement.results.length > 0) {
        const shape = shapeOf(statement, this);
        for (const result of statement.results) this.shapes[result] = shape;
      }
    }
  }

  private enter(statement: Statement & { body: Body }): void {
    const construct = this.constructs.get(statement) as Construct;
    if (statement.op === "loop") this.flow(statement.results, statement.args, Spread.Block);
    if (statement.op === "if") {
      const { spread } = this.shapes[statement.args[0]];
      this.update(construct, "spread", spread);
      if (construct.goesOn && construct.restGoesOn) this.update(construct, "lastingSpread", spread);
      const decidesReturn = construct.goesOn !== construct.restGoesOn;
      this.returnsEarly ||=
        decidesReturn && [...this.open, construct].some((open) => open.spread !== Spread.Block);
    }
    this.open.push(construct);
    this.visit(statement.body);
    this.open.pop();
  }

  /** Sums up the constructs that a jump to `target`, or out of the region, leaves. */
  private leave(target: Construct | undefined): { spread: Spread; lastingSpread: Spread; repeats: boolean } {
    let [spread, lastingSpread]: Spread[] = [Spread.Block, Spread.Block];
    let repeats = false;
    for (let depth = this.open.length - 1; depth >= 0 && this.open[depth] !== target; depth--) {
      const construct = this.open[depth];
      spread = wider(spread, construct.spread);
      lastingSpread = wider(lastingSpread, construct.lastingSpread);
      repeats ||= construct.statement.op === "loop" && construct.branches > 0;
      construct.leaks ||= spread === Spread.Lane;
    }
    return { spread, lastingSpread, repeats };
  }

  private branch(label: Label, args: readonly ValueId[]): void {
    const target = this.labels.get(label);
    const { spread, lastingSpread, repeats } = this.leave(target);
    if (target === undefined) {
      this.handOver(this.regions.get(label) as Region, args, lastingSpread);
      return;
    }
    this.update(target, "spread", spread);
    this.update(target, "merges", repeats);
    if (target.goesOn) this.update(target, "lastingSpread", lastingSpread);
    this.flow(target.statement.results, args, target.merges ? target.spread : Spread.Block);
  }

  private handOver(region: Region, args: readonly ValueId[], spread: Spread): void {
    this.changed ||= spread > this.regionSpread;
    this.regionSpread = wider(this.regionSpread, spread);
    region.slots.forEach((slot, index) => {
      this.slots.set(slot, this.widen(this.slots.get(slot), this.shapes[args[index]], this.regionSpread));
    });
  }

  private flow(params: readonly ValueId[], args: readonly ValueId[], choice: Spread): void {
    params.forEach((param, index) => {
      this.shapes[param] = this.widen(this.shapes[param], this.shapes[args[index]], choice);
    });
  }

  private widen(known: Shape | undefined, incoming: Shape, choice: Spread): Shape {
    const shape = joinShapes(known ?? incoming, incoming, choice);
    this.changed ||= shape.spread !== known?.spread || shape.zeros !== known.zeros;
    return shape;
  }
}
