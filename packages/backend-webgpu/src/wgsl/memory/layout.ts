/** Gives each memory object its array, and its address. */
import type { IrFunction } from "@hipts/kernel-ir";
import { FIRST_ADDRESS, type Root, type RootPlacement } from "../../kernel-abi.ts";
import { readArgument } from "../function.ts";
import type { Shader } from "../shader.ts";
import { pair } from "../values.ts";
import { type Storage, WordArray } from "./cells.ts";
import { isAllocation, type MemoryObject } from "./provenance.ts";

const FIRST_VARIABLE_ADDRESS = 0x10000;
/** Keeps a pointer just past one variable from looking like one into the next. */
const VARIABLE_SPACING = 256;
/** WGSL compilers refuse longer arrays. */
const MAX_PRIVATE_WORDS = 65535;

/** Where an object's bytes are. Sizes and places are constants or fields of `launch`. */
export interface Home {
  readonly array: WordArray;
  readonly size: number | string;
  /** The bytes from the pointer on that are sure to be there. */
  readonly room: number;
  /** Absent if the object's pointer, the object and the array all start in one place. */
  readonly inside?: { readonly start: string; readonly offset: string };
  /** The number of low bits that are zero in the pointer's place in the array. */
  readonly zeros: number;
  /** What a fault's index counts from. */
  readonly from: { readonly root: number } | { readonly address: number };
}

export interface LayoutSource {
  readonly roots: readonly Root[];
  readonly functions: ReadonlyMap<number, IrFunction>;
  readonly argumentBytes: number;
  /** How many threads keep their own copy of a function's locals in one invocation. */
  copiesOf(fn: number): number;
}

function isRoot(root: Root, object: MemoryObject): boolean {
  return Object.entries(object).every(([key, value]) => root[key as keyof Root] === value);
}

export class Layout {
  readonly arrays = new Map<string, WordArray>();
  private readonly addresses = new Map<MemoryObject, number>();
  private nextAddress = FIRST_VARIABLE_ADDRESS;

  constructor(
    private readonly shader: Shader,
    private readonly source: LayoutSource,
  ) {}

  buffer(buffer: number): WordArray {
    return this.array(`data${buffer}`, { space: "storage", buffer });
  }

  homeOf(object: MemoryObject): Home | Extract<RootPlacement, string> {
    if (!isAllocation(object)) {
      const array = this.variable(object);
      const size = object.kind === "dynamicShared" ? "launch.dynamicSharedBytes" : this.bytesOf(object);
      return {
        array,
        size,
        room: typeof size === "number" ? size : 0,
        zeros: 4,
        from: { address: this.fixedAddress(object) },
      };
    }
    const root = this.source.roots.findIndex((candidate) => isRoot(candidate, object));
    const placement = this.shader.variant.roots[root] ?? "table";
    if (typeof placement === "string") return placement;
    return {
      array: this.buffer(placement.buffer),
      size: object.kind === "global" ? this.bytesOf(object) : `launch.size${root}`,
      room: object.kind === "global" ? this.bytesOf(object) : (this.shader.variant.known?.room[root] ?? 0),
      inside: placement.atStart
        ? undefined
        : { start: `launch.start${root}`, offset: `launch.offset${root}` },
      zeros: Math.log2(placement.align),
      from: { root },
    };
  }

  addressOf(object: MemoryObject): string {
    const { module, variant } = this.shader;
    if (object.kind === "argument") return readArgument("ptr", object.offset, module.pointerBytes);
    if (object.kind === "heap") return "vec2u(launch.heapLow, launch.heapHigh)";
    return pair(object.kind === "global" ? variant.globalAddresses[object.index] : this.fixedAddress(object));
  }

  bytesOf(object: MemoryObject): number {
    const { module, variant } = this.shader;
    if (object.kind === "local")
      return (this.source.functions.get(object.fn) as IrFunction).locals[object.index].size;
    if ("index" in object) return module.globals[object.index].size;
    return object.kind === "arguments" ? this.source.argumentBytes : variant.dynamicSharedCapacity;
  }

  private fixedAddress(object: MemoryObject): number {
    if (!this.addresses.has(object)) {
      this.addresses.set(object, this.nextAddress);
      this.nextAddress += (Math.ceil(this.bytesOf(object) / VARIABLE_SPACING) + 1) * VARIABLE_SPACING;
      if (this.nextAddress > FIRST_ADDRESS) throw this.tooMuchPrivateMemory(this.nextAddress, FIRST_ADDRESS);
    }
    return this.addresses.get(object) as number;
  }

  private variable(object: MemoryObject): WordArray {
    const bytes = this.bytesOf(object);
    if (object.kind === "arguments") return this.array("indexed_arguments", { space: "arguments", bytes });
    if (object.kind !== "local") {
      const name = "index" in object ? `shared${object.index}` : "dynamic_shared";
      return this.array(name, { space: "workgroup", bytes, copies: 1 });
    }
    const copies = this.source.copiesOf(object.fn);
    const limit = 4 * Math.floor(MAX_PRIVATE_WORDS / copies);
    if (bytes > limit) throw this.tooMuchPrivateMemory(bytes, limit);
    return this.array(`local${object.fn}_${object.index}`, { space: "private", bytes, copies });
  }

  private array(name: string, storage: Storage): WordArray {
    if (!this.arrays.has(name)) this.arrays.set(name, new WordArray(this.shader, name, storage));
    return this.arrays.get(name) as WordArray;
  }

  private tooMuchPrivateMemory(bytes: number, limit: number): Error {
    const problem = `a thread needs ${bytes} bytes for its own arrays, and WebGPU allows ${limit}`;
    return this.shader.unsupported(problem);
  }
}
