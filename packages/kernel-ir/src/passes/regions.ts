/**
 * Cuts a kernel at its barriers and yields. A region is all that a thread can run from one stop to its next,
 * so it holds none; a stop becomes a branch to the next region's label. What a thread needs later is either
 * computed again or handed over in a slot.
 */
import type { Instruction, ValueId, ValueType } from "../instructions.ts";
import type { Body, IrFunction, Label, Loop, Statement } from "../module.ts";
import { Builder } from "./builder.ts";
import { Copier } from "./copier.ts";
import { isPureStatement, removeDeadCode } from "./dead-code.ts";
import { findDefinitions } from "./rewrite.ts";
import { findStops, type Stop } from "./stops.ts";
import type { YieldKind } from "./yields.ts";

export interface Region {
  readonly label: Label;
  /** The first parameter of a `warp` region is the lanes that it waits for. */
  readonly kind: "entry" | "barrier" | YieldKind;
  readonly params: readonly ValueId[];
  /** Where each parameter is kept. Regions that need the same value share its slot. */
  readonly slots: readonly number[];
  readonly body: Body;
}

export interface RegionCode {
  readonly types: readonly ValueType[];
  /** The entry, and then one for each stop, in the order of the source. */
  readonly regions: readonly Region[];
}

const CHEAP_OPS: ReadonlySet<string> = new Set(
  "add sub mul and or xor shl lshr ashr zext sext trunc ptradd inttoptr eq ne ult ule slt sle".split(" "),
);
const ADDRESS_OPS: ReadonlySet<string> = new Set(["ptradd", "add", "sext", "zext", "shl", "mul"]);
const MAX_REPEATED_OPS = 32;

export function splitRegions(source: IrFunction, yields: ReadonlyMap<Statement, YieldKind>): RegionCode {
  const stops = findStops(source.body);
  return stops.length === 0 ? asOneRegion(source) : new RegionSplitter(source, stops, yields).run();
}

export function asOneRegion({ types, params, body }: IrFunction): RegionCode {
  return { types, regions: [{ label: -1, kind: "entry", params, slots: [], body }] };
}

class RegionSplitter extends Copier {
  private readonly definitions: (Statement | undefined)[];
  /** Where the region being written begins. */
  private resumed: Stop | undefined;
  private readonly repeatCosts = new Map<ValueId, number>();
  private readonly exits = new Map<Statement, { label: Label; saved: ValueId[]; repeated: Instruction[] }>();

  constructor(
    source: IrFunction,
    private readonly stops: readonly Stop[],
    private readonly yields: ReadonlyMap<Statement, YieldKind>,
  ) {
    super(source, new Builder());
    this.definitions = findDefinitions([source.body]);
    for (const stop of stops)
      this.exits.set(stop.statement, { label: this.builder.newLabel(), ...this.plan(stop) });
  }

  run(): RegionCode {
    const body = this.builder.outermostBody(() => this.copyStatements(this.source.body));
    const entry: Region = { label: -1, kind: "entry", params: [], slots: [], body };
    const regions = [entry, ...this.stops.map((stop) => this.regionAfter(stop))];
    const members = regions.filter(({ kind }) => kind === "warp").map(({ params }) => params[0]);
    const { bodies, live } = removeDeadCode(regions, members);
    return {
      types: this.builder.types,
      regions: regions.map((region, index) => ({
        ...region,
        params: region.params.filter((param) => live.has(param)),
        slots: region.slots.filter((_, slot) => live.has(region.params[slot])),
        body: bodies[index],
      })),
    };
  }

  protected override copyInstruction(instruction: Instruction): boolean {
    const exit = this.exits.get(instruction);
    if (exit === undefined) return super.copyInstruction(instruction);
    const args = this.copiesOf([...instruction.args, ...exit.saved]);
    this.builder.append({ op: "branch", label: exit.label, args, results: [], at: instruction.at });
    return false;
  }

  /** A thread that has yielded once goes to each later polling loop's own region, so none holds them all. */
  protected override copyLoop(loop: Loop, args: readonly ValueId[]): void {
    const { resumed } = this;
    const isPoll = (statement: Statement | undefined): boolean =>
      statement !== undefined && this.yields.get(statement) === "poll";
    const polls = loop.body[1]?.op === "if" && isPoll(loop.body[1].body[0]);
    if (polls && isPoll(resumed?.statement) && !resumed?.path.some(({ body }) => body === loop.body)) {
      this.bind(loop.results, [...args.slice(0, -1), this.builder.constant("i32", 0)]);
      this.copyStatements(loop.body);
    } else super.copyLoop(loop, args);
  }

  private regionAfter(stop: Stop): Region {
    this.resumed = stop;
    const { statement } = stop;
    const { label, saved, repeated } = this.exits.get(statement) as NonNullable<
      ReturnType<typeof this.exits.get>
    >;
    const members = statement.args.map(() => this.builder.newValue("i64"));
    const memberSlots = members.map((member) => this.source.types.length + member);
    const params = [...members, ...this.bindFresh(saved)];
    const body = this.builder.outermostBody(() => {
      for (const instruction of repeated) super.copyInstruction(instruction);
      this.copyRest(stop, 0);
    });
    return {
      label,
      kind: this.yields.get(statement) ?? "barrier",
      params,
      slots: [...memberSlots, ...saved],
      body,
    };
  }

  /** Copies what can run after the stop within the body at `depth` of its path. */
  private copyRest(stop: Stop, depth: number): void {
    const { body, index } = stop.path[depth];
    const statement = body[index];
    const copyInner = (): void => this.copyRest(stop, depth + 1);
    if (statement.op === "if") copyInner();
    else if (statement.op === "loop") {
      if (this.copyBlock(statement, copyInner)) this.copyLoop(statement, this.copiesOf(statement.results));
    } else if (statement.op !== "block" || this.copyBlock(statement, copyInner))
      this.copyStatements(body, index + 1);
  }

  private plan(stop: Stop): { saved: ValueId[]; repeated: Instruction[] } {
    const saved: ValueId[] = [];
    const repeated: Instruction[] = [];
    const seen = new Set<ValueId>();
    const provide = (value: ValueId, depth: number): void => {
      if (seen.has(value)) return;
      seen.add(value);
      if (this.repeatCost(value) > MAX_REPEATED_OPS && !this.isAddressStep(value, depth)) {
        saved.push(value);
        return;
      }
      const instruction = this.definitions[value] as Instruction;
      for (const arg of instruction.args) provide(arg, depth + 1);
      repeated.push(instruction);
    };
    for (const value of stop.live) provide(value, 0);
    return { saved, repeated };
  }

  /** Saving an address would lose the base and index that make its accesses cheap. */
  private isAddressStep(value: ValueId, depth: number): boolean {
    const type = this.source.types[value];
    const op = this.definitions[value]?.op ?? "";
    return depth < 6 && ADDRESS_OPS.has(op) && (type === "ptr" || (type === "i64" && depth > 0));
  }

  /** The number of operations that compute the value from the launch alone, if cheap ones can. */
  private repeatCost(value: ValueId, depth = 0): number {
    let cost = this.repeatCosts.get(value);
    if (cost !== undefined) return cost;
    const definition = this.definitions[value];
    if (definition === undefined || !isPureStatement(definition)) return Infinity;
    if (definition.args.length === 0) return 0;
    const byConstant = this.definitions[definition.args[1]]?.op === "const";
    const cheap = CHEAP_OPS.has(definition.op) || (byConstant && /^[us](div|rem)$/.test(definition.op));
    if (!cheap || depth > MAX_REPEATED_OPS) return Infinity;
    cost = definition.args.reduce((sum, arg) => sum + this.repeatCost(arg, depth + 1), 1);
    this.repeatCosts.set(value, cost);
    return cost;
  }
}
