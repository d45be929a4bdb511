/** The arrays of words that stand for memory, and the operations on a word that everything else is built from. */
import type { Shader } from "../shader.ts";

export type WordAtomic = "Exchange" | "Add" | "Sub" | "And" | "Or" | "Xor" | "Min" | "Max";

/** `at` is an expression of `positionType` that names a word. */
export interface Cells {
  readonly name: string;
  readonly positionType: "u32" | "vec2u";
  /** Whether a thread that has faulted must keep from writing here. */
  readonly outlivesLaunch: boolean;
  /** Whether a position is sure to name the same word for every thread of a block. */
  readonly isShared: boolean;
  /** The position that many words on. */
  after(at: string, words: number): string;
  read(at: string): string;
  /** A statement. */
  write(at: string, value: string): string;
  /** Gives the old value. */
  update(operation: WordAtomic, at: string, value: string): string;
  /** Gives the old value, and 1 if the word was set. It may fail for no reason. */
  trySwap(at: string, expected: string, value: string): string;
  /** A number that is the same for all who can reach the word. */
  identity(at: string): string;
}

const PLAIN_UPDATES: Readonly<Record<WordAtomic, string>> = {
  Exchange: "value",
  Add: "old + value",
  Sub: "old - value",
  And: "old & value",
  Or: "old | value",
  Xor: "old ^ value",
  Min: "min(old, value)",
  Max: "max(old, value)",
};

export type Storage =
  | { readonly space: "storage"; readonly buffer: number }
  /** Threads that share an invocation each have one of the `copies`. */
  | { readonly space: "workgroup" | "private"; readonly bytes: number; readonly copies: number }
  | { readonly space: "arguments"; readonly bytes: number };

/** One WGSL array. Its traits follow from all of its accesses, and are settled before any is written. */
export class WordArray implements Cells {
  readonly positionType = "u32";
  readonly outlivesLaunch: boolean;
  writable = false;
  /** Some access needs atomics, so that all must use them. */
  contended = false;
  /** Writes bring back the old value, for a later fence to wait on. */
  fenced = false;
  /** The words in an element. With more than one, positions count elements and only whole ones are accessed. */
  width: 1 | 2 | 4 = 1;

  constructor(
    private readonly shader: Shader,
    readonly name: string,
    readonly storage: Storage,
  ) {
    this.outlivesLaunch = storage.space === "storage";
  }

  get isShared(): boolean {
    return this.storage.space !== "private";
  }

  get isAtomic(): boolean {
    return this.contended && this.writable && this.isShared;
  }

  after(at: string, words: number): string {
    return words === 0 ? at : `${at} + ${words}u`;
  }

  read(at: string): string {
    return this.isAtomic ? `atomicLoad(&${this.element(at)})` : this.element(at);
  }

  write(at: string, value: string): string {
    if (!this.isAtomic) return `${this.element(at)} = ${value};`;
    if (this.fenced) return `written ^= ${this.update("Exchange", at, value)};`;
    return `atomicStore(&${this.element(at)}, ${value});`;
  }

  update(operation: WordAtomic, at: string, value: string): string {
    if (this.isAtomic) return `atomic${operation}(&${this.element(at)}, ${value})`;
    const name = `${this.name}_${operation}`;
    this.shader.declare(
      name,
      () => `fn ${name}(at: u32, value: u32) -> u32 {
        let old = ${this.read("at")};
        ${this.write("at", PLAIN_UPDATES[operation])}
        return old;
      }`,
    );
    return `${name}(${at}, ${value})`;
  }

  trySwap(at: string, expected: string, value: string): string {
    if (!this.isAtomic) return `vec2u(${this.update("Exchange", at, value)}, 1u)`;
    const name = `${this.name}_swap`;
    this.shader.declare(
      name,
      () => `fn ${name}(at: u32, expected: u32, value: u32) -> vec2u {
        let outcome = atomicCompareExchangeWeak(&${this.element("at")}, expected, value);
        return vec2u(outcome.old_value, u32(outcome.exchanged));
      }`,
    );
    return `${name}(${at}, ${expected}, ${value})`;
  }

  identity(at: string): string {
    return this.outlivesLaunch ? at : `${at} + 74u * (block.x + 31u * block.y)`;
  }

  private element(at: string): string {
    const { shader, storage, name, width } = this;
    if (storage.space === "arguments") {
      shader.indexedArgumentBytes = Math.max(storage.bytes, 1);
      return `launch.arguments[(${at}) >> 2u][(${at}) & 3u]`;
    }
    const type = this.isAtomic ? "atomic<u32>" : width === 1 ? "u32" : `vec${width}u`;
    if (storage.space === "storage")
      return `${shader.dataBuffer(name, storage.buffer, this.writable, type)}[${at}]`;
    // Room for a 64-bit access at position 0, where those that fail their check go.
    const length = Math.ceil(Math.max(storage.bytes, 8) / (4 * width));
    if (storage.space === "workgroup") shader.sharedArray(name, length, type, 4 * width);
    else shader.variable(name, `array<${type}, ${length * storage.copies}>`);
    return `${name}[${storage.copies > 1 ? `turn * ${length}u + ${at}` : at}]`;
  }
}

/** A choice between arrays at run time. A position is an index into `arrays` and a word; others hold nothing. */
export class ChosenArray implements Cells {
  readonly positionType = "vec2u";
  readonly outlivesLaunch = true;

  constructor(
    private readonly shader: Shader,
    readonly name: string,
    readonly arrays: readonly WordArray[],
  ) {}

  get isShared(): boolean {
    return this.arrays.every(({ isShared }) => isShared);
  }

  after(at: string, words: number): string {
    return words === 0 ? at : `${at} + vec2u(0u, ${words}u)`;
  }

  read(at: string): string {
    return this.choose("read", { at }, (array) => `return ${array.read("at.y")};`, "0u");
  }

  write(at: string, value: string): string {
    return `${this.choose("write", { at, value }, (array) => array.write("at.y", "value"))};`;
  }

  update(operation: WordAtomic, at: string, value: string): string {
    return this.choose(
      operation,
      { at, value },
      (array) => `return ${array.update(operation, "at.y", "value")};`,
      "0u",
    );
  }

  trySwap(at: string, expected: string, value: string): string {
    const swap = (array: WordArray): string => `return ${array.trySwap("at.y", "expected", "value")};`;
    return this.choose("swap", { at, expected, value }, swap, "vec2u(0u, 1u)");
  }

  identity(at: string): string {
    return this.choose("identity", { at }, (array) => `return ${array.identity("at.y")};`, "0u");
  }

  private choose(
    operation: string,
    args: Readonly<Record<string, string>>,
    write: (array: WordArray) => string,
    otherwise?: string,
  ): string {
    const name = `${this.name}_${operation}`;
    this.shader.declare(name, () => {
      const params = Object.keys(args).map((param) => `${param}: ${param === "at" ? "vec2u" : "u32"}`);
      const cases = this.arrays.map((array, index) => `case ${index}u: { ${write(array)} }`);
      const returns = otherwise ? ` -> ${operation === "swap" ? "vec2u" : "u32"}` : "";
      return `fn ${name}(${params.join(", ")})${returns} {
        switch at.x {
          ${cases.join("\n")}
          default: { return ${otherwise ?? ""}; }
        }
      }`;
    });
    return `${name}(${Object.values(args).join(", ")})`;
  }
}
