/**
 * `printf` appends a record to the report buffer, and the host formats it. After the three words of `print_open`
 * come the format's address, the count of words of values, those words, and then each string that the host cannot
 * find in the module: its address, its length, and a word for each byte.
 */
import {
  Builder,
  Copier,
  type Global,
  type Instruction,
  type IrFunction,
  type KernelModule,
  type ValueId,
  type ValueType,
} from "@hipts/kernel-ir";
import { formatPrintf } from "@hipts/runtime";
import { appendIntrinsic } from "./intrinsics.ts";
import type { MemoryObject, Provenance, Reach } from "./memory/provenance.ts";
import { toWords } from "./values.ts";

const HEADER_WORDS = 6;
const STRING_HEADER_WORDS = 3;

/** Whether its bytes are always those in the module. */
export function isLiteral({ space, type }: Global): boolean {
  return space === "constant" && type === undefined;
}

export function expandPrintf(
  module: KernelModule,
  functions: ReadonlyMap<number, IrFunction>,
  fn: number,
  provenance: Provenance,
): IrFunction {
  return new PrintfExpander(module, functions, fn, provenance).copyFunction();
}

/** The places among a format's values that it reads strings from, found by formatting values that say where they are. */
function stringOffsets(format: Uint8Array, pointerBytes: 4 | 8): number[] {
  const offsets: number[] = [];
  const places = Uint32Array.from({ length: 2 * format.length + 2 }, (_, index) => 4 * index + 1);
  const readString = (pointer: number): Uint8Array => {
    offsets.push((pointer % 2 ** 32) - 1);
    return new Uint8Array();
  };
  formatPrintf(format, { values: new DataView(places.buffer), pointerBytes, readString });
  return offsets;
}

class PrintfExpander extends Copier {
  constructor(
    private readonly module: KernelModule,
    private readonly functions: ReadonlyMap<number, IrFunction>,
    private readonly fn: number,
    private readonly provenance: Provenance,
  ) {
    super(functions.get(fn) as IrFunction, new Builder());
  }

  protected override copyInstruction(instruction: Instruction): boolean {
    if (instruction.op !== "printf") return super.copyInstruction(instruction);
    const { builder, provenance, fn } = this;
    const [format, values] = this.copiesOf(instruction.args);
    const number = (value: number): ValueId => builder.constant("i32", value);
    const holders = [...provenance.reachOf(fn, instruction.args[1]).objects];
    const valueWords = Math.ceil(Math.max(0, ...holders.map((holder) => this.sizeOf(holder))) / 4);
    const formats = this.literalsIn(provenance.reachOf(fn, instruction.args[0]));
    const allLiteral = this.literalsIn(provenance.reachOfContents(fn, instruction.args[1])) !== undefined;
    const { pointerBytes } = this.module;
    const offsets =
      formats?.flatMap((bytes) => stringOffsets(bytes, pointerBytes)) ??
      Array.from({ length: Math.floor((4 * valueWords) / pointerBytes) }, (_, index) => index * pointerBytes);
    const strings = [...new Set(allLiteral ? [] : offsets)].map((at) =>
      this.load(values, number(at), "ptr", pointerBytes),
    );
    if (formats === undefined) strings.push(format);

    const lengths = strings.map((string) =>
      this.countUntil((index) =>
        builder.arithmetic("eq", [this.load(string, index, "i32", 1), number(0)], "i1"),
      ),
    );
    const fixedWords = number(HEADER_WORDS + valueWords + STRING_HEADER_WORDS * strings.length);
    const words = lengths.reduce((total, length) => builder.arithmetic("add", [total, length]), fixedWords);
    appendIntrinsic(builder, ([count]) => `print_open(${count});`, [words]);
    this.print(format, number(valueWords));
    for (let word = 0; word < valueWords; word++) this.print(this.load(values, number(4 * word), "i32", 4));
    strings.forEach((string, index) => {
      this.print(string, lengths[index]);
      this.countUntil(
        (done) => builder.arithmetic("eq", [done, lengths[index]], "i1"),
        (done) => this.print(this.load(string, done, "i32", 1)),
      );
    });
    // The length of the text is not known here. CUDA's result is not that either.
    this.bind(instruction.results, [number(0)]);
    return true;
  }

  private sizeOf(object: MemoryObject): number {
    return object.kind === "local"
      ? (this.functions.get(object.fn) as IrFunction).locals[object.index].size
      : 0;
  }

  private literalsIn({ objects, unknown }: Reach): Uint8Array[] | undefined {
    const globals = [...objects].map(
      (object) => object.kind === "global" && this.module.globals[object.index],
    );
    if (unknown || !globals.every((global) => global && isLiteral(global))) return undefined;
    return globals.map((global) => (global as Global).initial ?? new Uint8Array());
  }

  private load(pointer: ValueId, offset: ValueId, type: ValueType, bytes: 1 | 4 | 8): ValueId {
    const { builder } = this;
    const address = builder.arithmetic("ptradd", [pointer, builder.arithmetic("zext", [offset], "i64")]);
    const results = [builder.newValue(type)];
    const load = {
      op: "load",
      access: { bytes, align: bytes },
      args: [address],
      results,
      at: builder.at,
      printing: true,
    } as const;
    builder.append(load);
    return results[0];
  }

  private print(...values: ValueId[]): void {
    const types = values.map((value) => this.builder.types[value]);
    const write = (args: readonly string[]): string =>
      args
        .flatMap((arg, index) => toWords(types[index], arg).map((word) => `print_word(${word});`))
        .join("\n");
    appendIntrinsic(this.builder, write, values);
  }

  /** Counts up from 0, and gives the first count that is the last. */
  private countUntil(isLast: (count: ValueId) => ValueId, each?: (count: ValueId) => void): ValueId {
    const { builder } = this;
    const { at } = builder;
    const [exit, again] = [builder.newLabel(), builder.newLabel()];
    const [count, result] = [builder.newValue("i32"), builder.newValue("i32")];
    const body = builder.nestedBody(() => {
      const leave = { op: "branch", label: exit, args: [count], results: [], at } as const;
      builder.append({ op: "if", args: [isLast(count)], body: [leave], results: [], at });
      each?.(count);
      builder.append({
        ...leave,
        label: again,
        args: [builder.arithmetic("add", [count, builder.constant("i32", 1)])],
      });
    });
    const loop = {
      op: "loop",
      label: again,
      body,
      args: [builder.constant("i32", 0)],
      results: [count],
      at,
    } as const;
    builder.append({ op: "block", label: exit, body: [loop], args: [], results: [result], at });
    return result;
  }
}
