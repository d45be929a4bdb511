/** Decides how each access finds its memory, which ones go together, and from that the type of each array. */
import {
  type Access,
  type Body,
  forEachStatement,
  type Instruction,
  type IrFunction,
  isPureStatement,
  type LaunchLimits,
  type RangeFinder,
  type Statement,
  type Uniformity,
  type ValueType,
  visitWithBounds,
} from "@hipts/kernel-ir";
import type { Shader } from "../shader.ts";
import type { WordArray } from "./cells.ts";
import type { Home, Layout } from "./layout.ts";
import { Lookup } from "./lookup.ts";
import { type Offset, offsetOf, zerosOfTerms } from "./offsets.ts";
import type { MemoryObject, Provenance } from "./provenance.ts";

export type MemoryInstruction = Instruction & { readonly access: Access };

export interface AnalysedFunction {
  readonly source: IrFunction;
  readonly facts: Uniformity;
  readonly limits: LaunchLimits;
}

export interface DirectRoute {
  readonly object: MemoryObject;
  readonly home: Home;
  readonly offset: Offset;
}

/** Accesses that become one, with each one's distance in bytes from the start of the element that they share. */
export interface Group {
  readonly members: { readonly instruction: MemoryInstruction; readonly at: number }[];
  /** The size of what the index counts: an element, or a byte if the place in the element is not known. */
  readonly unit: number;
}

export class MemoryPlan {
  readonly routes = new Map<Statement, DirectRoute | Lookup>();
  /** Only direct accesses are in one. */
  readonly groups = new Map<Statement, Group>();
  /** The conditions that the same bounds settle. */
  readonly decided = new Map<Statement, number>();
  /** The types of the atomics that are more than an addition whose old value nobody reads. */
  private readonly observed = new Set<ValueType>();
  private readonly lookups = new Map<string, Lookup>();
  private readonly bodies: Body[] = [];
  private escaped: readonly MemoryObject[] | undefined;

  constructor(
    private readonly shader: Shader,
    private readonly layout: Layout,
    private readonly provenance: Provenance,
    functions: ReadonlyMap<number, AnalysedFunction>,
    /** Whether threads signal each other without barriers, so that no write may linger or be reordered. */
    readonly isOrdered: boolean,
  ) {
    for (const [fn, { source, facts, limits }] of functions) {
      visitWithBounds(source, limits, (statement, rangeOf) => {
        if ("access" in statement) this.route(fn, statement, facts, rangeOf);
        const [result] = statement.results;
        const range =
          source.types[result] === "i1" && isPureStatement(statement) ? rangeOf(result) : undefined;
        if (range && range[0] === range[1]) this.decided.set(statement, range[0]);
      });
      forEachStatement(
        source.body,
        () => {},
        (body) => this.bodies.push(body),
      );
    }
    for (const array of layout.arrays.values()) {
      array.contended ||= isOrdered;
      array.fenced = isOrdered && array.outlivesLaunch;
    }
    this.chooseWidths();
  }

  /** Whether nobody can see an atomic of this type half done, so that it need only add up in the end. */
  onlyAdds(type: ValueType): boolean {
    return (type === "i64" || type === "f32") && !this.observed.has(type);
  }

  arraysOf(statement: Statement): readonly WordArray[] {
    const route = this.routes.get(statement);
    if (route === undefined) return [];
    return route instanceof Lookup ? route.cells.arrays : [route.home.array];
  }

  private route(fn: number, instruction: MemoryInstruction, facts: Uniformity, rangeOf: RangeFinder): void {
    const { op, args, access, results } = instruction;
    const origin = args[args.length - 1];
    const writes = op !== "load";
    const object = this.provenance.objectOf(fn, facts.definitions[origin]);
    const home = object && this.layout.homeOf(object);
    const isDirect =
      object !== undefined && typeof home === "object" && !(writes && object.kind === "arguments");
    this.routes.set(
      instruction,
      isDirect
        ? { object, home, offset: offsetOf(args[0], origin, facts, rangeOf) }
        : this.lookUp(fn, origin, writes),
    );
    for (const array of this.arraysOf(instruction)) {
      array.writable ||= writes;
      array.contended ||= !isOrdinary(instruction) || (!isDirect && writes && access.bytes < 4);
    }
    if (op === "load" && !isOrdinary(instruction)) this.observed.add(facts.types[results[0]]);
    if (instruction.op !== "atomic") return;
    const { operation } = instruction;
    const type = facts.types[results[0]];
    if (!(operation === "add" || operation === "fadd") || facts.used.has(results[0])) this.observed.add(type);
    // Code reaches a number of another type through its bits.
    if (type === "f64") this.observed.add("i64");
    if (type === "i32" && /exchange/i.test(operation)) this.observed.add("f32");
  }

  private lookUp(fn: number, origin: number, writes: boolean): Lookup {
    const { objects, unknown } = this.provenance.reachOf(fn, origin);
    if (unknown) this.escaped ??= this.provenance.escapedVariables();
    const homes = new Map<MemoryObject, Home>();
    let usesTable = unknown;
    for (const object of [...objects, ...((unknown && this.escaped) || [])]) {
      const home = this.layout.homeOf(object);
      usesTable ||= home === "table";
      if (typeof home === "object" && !(writes && object.kind === "arguments")) homes.set(object, home);
    }
    const key = JSON.stringify([[...homes.keys()], usesTable, writes]);
    const name = `lookup${this.lookups.size}`;
    const lookup =
      this.lookups.get(key) ?? new Lookup(this.shader, this.layout, name, { homes, usesTable, writes });
    this.lookups.set(key, lookup);
    return lookup;
  }

  /** An array gets the widest element for which every access knows its place and every store fills it. */
  private chooseWidths(): void {
    const undecided = new Set(this.layout.arrays.values());
    const wordByWord = new Set([...this.lookups.values()].flatMap(({ cells }) => cells.arrays));
    for (const width of [4, 2, 1] as const) {
      const byArray = new Map([...undecided].map((array): [WordArray, Group[]] => [array, []]));
      for (const group of this.bodies.flatMap((body) => this.groupAccesses(body, 4 * width)))
        byArray.get(this.arraysOf(group.members[0].instruction)[0])?.push(group);
      for (const [array, groups] of byArray) {
        const { space } = array.storage;
        const mayWiden =
          (space === "storage" || space === "workgroup") && !array.isAtomic && !wordByWord.has(array);
        const suits = groups.every((group) => fitsElement(group, 4 * width));
        if (width > 1 && !(mayWiden && suits && groups.some((group) => bytesIn(group) > 2 * width))) continue;
        array.width = width;
        undecided.delete(array);
        for (const group of groups) {
          array.contended ||= group.members[0].instruction.op === "store" && bytesIn(group) < 4;
          for (const { instruction } of group.members) this.groups.set(instruction, group);
        }
      }
    }
  }

  /** Loads join across other loads. Stores join only if nothing else touches memory between them. */
  private groupAccesses(body: Body, elementBytes: number): Group[] {
    const groups: Group[] = [];
    const open = new Map<string, Group>();
    let openOp = "";
    for (const statement of body) {
      if (isPureStatement(statement)) continue;
      const route = this.routes.get(statement);
      const instruction = statement as MemoryInstruction;
      if (route === undefined || route instanceof Lookup) {
        open.clear();
        continue;
      }
      const { object, home, offset } = route;
      const { bytes } = instruction.access;
      const at = Number(BigInt.asUintN(Math.log2(elementBytes), offset.constant));
      const isPlaced =
        2 ** Math.min(zerosOfTerms(offset), home.zeros) >= elementBytes && at % Math.min(bytes, 4) === 0;
      const terms = offset.terms.map(({ value, kind, scale }) => `${value} ${kind} ${scale}`);
      const key = `${Object.values(object)} ${terms} ${offset.constant - BigInt(at)} ${"printing" in statement}`;
      const joins = isPlaced && isOrdinary(instruction) && at + bytes <= elementBytes;
      const overlaps = (): boolean =>
        open
          .get(key)
          ?.members.some(
            (other) => other.at < at + bytes && at < other.at + other.instruction.access.bytes,
          ) ?? true;
      if (!joins || statement.op !== openOp || (statement.op === "store" && overlaps())) open.clear();
      openOp = statement.op;
      const group = open.get(key) ?? { members: [], unit: isPlaced ? elementBytes : 1 };
      if (group.members.push({ instruction, at: isPlaced ? at : 0 }) === 1) groups.push(group);
      if (joins) open.set(key, group);
    }
    return groups;
  }
}

function isOrdinary({ op, access }: MemoryInstruction): boolean {
  return op !== "atomic" && !access.atomic && !access.volatile;
}

function bytesIn({ members }: Group): number {
  return members.reduce((total, { instruction }) => total + instruction.access.bytes, 0);
}

/** How far the group reaches from the start of its element. */
export function extentOf({ members }: Pick<Group, "members">): number {
  return Math.max(...members.map(({ instruction, at }) => at + instruction.access.bytes));
}

function fitsElement(group: Group, elementBytes: number): boolean {
  if (group.unit !== elementBytes || extentOf(group) > elementBytes) return false;
  return group.members[0].instruction.op === "load" || bytesIn(group) === elementBytes;
}
