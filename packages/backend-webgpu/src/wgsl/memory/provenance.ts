/** Finds the memory that each pointer can lead to, across all the functions of a kernel. */
import {
  findDefinitions,
  findInflows,
  forEachStatement,
  type IrFunction,
  type KernelModule,
  type Statement,
  type ValueId,
} from "@hipts/kernel-ir";
import { FIRST_ADDRESS } from "../../kernel-abi.ts";

/** Memory that a kernel can name. Equal objects are identical. */
export type MemoryObject =
  | { readonly kind: "argument"; readonly offset: number }
  | { readonly kind: "global" | "shared"; readonly index: number }
  | { readonly kind: "local"; readonly fn: number; readonly index: number }
  | { readonly kind: "heap" | "dynamicShared" | "arguments" };

export interface Reach {
  readonly objects: ReadonlySet<MemoryObject>;
  /** The pointer may also be one that was loaded, or made from a number. */
  readonly unknown: boolean;
}

/** A load that `printf` makes for itself. It gives 0 instead of a fault. */
export function isPrintingLoad(statement: Statement): boolean {
  return "printing" in statement;
}

/** Whether it lives in a buffer, and not in the shader's own variables. */
export function isAllocation({ kind }: MemoryObject): boolean {
  return kind === "argument" || kind === "global" || kind === "heap";
}

type Place = readonly [fn: number, value: ValueId];

const ADDRESS_ARITHMETIC: ReadonlySet<string> = new Set(["add", "and", "or", "zext", "sext", "trunc"]);
const MAX_ARITHMETIC_DEPTH = 8;

export class Provenance {
  private readonly objects = new Map<string, MemoryObject>();
  private readonly reaches = new Map<string, Reach>();
  private readonly definitions = new Map<number, (Statement | undefined)[]>();
  private readonly inflows = new Map<number, Map<ValueId, ValueId[]>>();
  private readonly calls: { fn: number; statement: Statement & { callee: number } }[] = [];
  private readonly returns: { fn: number; args: readonly ValueId[] }[] = [];
  private readonly storedPointers: { address: Place; pointer: Place }[] = [];
  private readonly numberedPointers: Place[] = [];

  constructor(
    private readonly module: KernelModule,
    private readonly functions: ReadonlyMap<number, IrFunction>,
  ) {
    for (const [fn, source] of functions) {
      this.definitions.set(fn, findDefinitions([source.body]));
      this.inflows.set(fn, findInflows([source]));
      forEachStatement(source.body, (statement) => {
        const { args } = statement;
        if (statement.op === "call") this.calls.push({ fn, statement });
        if (statement.op === "return") this.returns.push({ fn, args });
        if (statement.op === "ptrtoint") this.numberedPointers.push([fn, args[0]]);
        if (statement.op === "store" && source.types[args[1]] === "ptr")
          this.storedPointers.push({ address: [fn, args[0]], pointer: [fn, args[1]] });
      });
    }
  }

  /** The object whose address the statement gives. */
  objectOf(fn: number, statement: Statement | undefined): MemoryObject | undefined {
    const object = this.describe(fn, statement);
    if (object === undefined) return undefined;
    const key = Object.values(object).join();
    if (!this.objects.has(key)) this.objects.set(key, object);
    return this.objects.get(key);
  }

  reachOf(fn: number, pointer: ValueId): Reach {
    const key = `${fn} ${pointer}`;
    const reach = this.reaches.get(key) ?? this.follow([[fn, pointer]]);
    this.reaches.set(key, reach);
    return reach;
  }

  /** What a pointer that comes from memory or from a number may lead to, besides the allocations. */
  escapedVariables(): MemoryObject[] {
    const { objects } = this.follow([
      ...this.storedPointers.map(({ pointer }) => pointer),
      ...this.numberedPointers,
    ]);
    return [...objects].filter((object) => !isAllocation(object));
  }

  /** What the pointers that are stored through `address` lead to. */
  reachOfContents(fn: number, address: ValueId): Reach {
    return this.follow(this.contentsOf(fn, address));
  }

  private contentsOf(fn: number, address: ValueId): Place[] {
    const holders = [...this.reachOf(fn, address).objects];
    return this.storedPointers
      .filter((store) => holders.some((holder) => this.reachOf(...store.address).objects.has(holder)))
      .map(({ pointer }) => pointer);
  }

  private describe(fn: number, statement: Statement | undefined): MemoryObject | undefined {
    switch (statement?.op) {
      case "argument":
        return { kind: "argument", offset: statement.offset };
      case "local":
        return { kind: "local", fn, index: statement.index };
      case "heap":
      case "arguments":
        return { kind: statement.op };
      case "global": {
        const { space } = this.module.globals[statement.index];
        if (space === "dynamicShared") return { kind: space };
        return { kind: space === "shared" ? space : "global", index: statement.index };
      }
      default:
        return undefined;
    }
  }

  private follow(pointers: readonly Place[]): Reach {
    const objects = new Set<MemoryObject>();
    let unknown = false;
    const places = new Map(pointers.map((place) => [place.join(), place]));
    for (const [fn, value] of places.values()) {
      const object = this.objectOf(fn, this.definitions.get(fn)?.[value]);
      if (object !== undefined) objects.add(object);
      const sources = object === undefined ? this.sourcesOf(fn, value) : [];
      unknown ||= sources === undefined;
      for (const source of sources ?? []) places.set(source.join(), source);
    }
    return { objects, unknown };
  }

  private sourcesOf(fn: number, pointer: ValueId): Place[] | undefined {
    const here = (values: readonly ValueId[]): Place[] => values.map((value) => [fn, value]);
    const definition = this.definitions.get(fn)?.[pointer];
    switch (definition?.op) {
      case undefined: {
        const index = (this.functions.get(fn) as IrFunction).params.indexOf(pointer);
        return this.calls
          .filter(({ statement }) => statement.callee === fn)
          .map((call) => [call.fn, call.statement.args[index]]);
      }
      case "call":
        return this.returns
          .filter((exit) => exit.fn === definition.callee)
          .map(({ args }) => [definition.callee, args[definition.results.indexOf(pointer)]]);
      case "ptradd":
        return here([definition.args[0]]);
      case "select":
        return here(definition.args.slice(1));
      case "block":
      case "loop":
        return here(this.inflows.get(fn)?.get(pointer) ?? []);
      case "const":
        return definition.bits < FIRST_ADDRESS ? [] : undefined;
      case "inttoptr": {
        const pointers = this.pointersIn(fn, definition.args[0], MAX_ARITHMETIC_DEPTH);
        return pointers.length === 1 ? here(pointers) : undefined;
      }
      case "load":
        return isPrintingLoad(definition) ? this.contentsOf(fn, definition.args[0]) : undefined;
      default:
        return undefined;
    }
  }

  /** The pointers that a number was made from by offsetting and aligning them. */
  private pointersIn(fn: number, value: ValueId, depth: number): ValueId[] {
    const definition = this.definitions.get(fn)?.[value];
    if (definition === undefined || depth === 0) return [];
    if (definition.op === "ptrtoint") return [definition.args[0]];
    const operands = (): ValueId[][] => definition.args.map((arg) => this.pointersIn(fn, arg, depth - 1));
    if (definition.op === "sub") {
      const [left, right] = operands();
      return right.length === 0 ? left : [];
    }
    if (definition.op === "and") {
      // A small mask leaves a remainder, not an address.
      const mask = this.definitions.get(fn)?.[definition.args[1]];
      if (mask?.op === "const" && mask.bits < FIRST_ADDRESS) return [];
    }
    return ADDRESS_ARITHMETIC.has(definition.op) ? operands().flat() : [];
  }
}
