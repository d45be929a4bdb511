/** Builds flow graphs by hand. */
import type { BasicBlock, FlowFunction, FlowModule, ValueType } from "../../src/index.ts";

export const OUTPUT_BYTES = 256;

export class FunctionBuilder {
  types: ValueType[] = [];
  locals: { name: string; size: number; align: number }[] = [];
  blocks: BasicBlock[] = [];
  params: number[];
  current = this.block();
  at = 0;

  constructor(
    readonly name: string,
    paramTypes: ValueType[] = [],
    readonly returns: ValueType[] = [],
  ) {
    this.params = paramTypes.map((type) => this.value(type));
  }

  value(type: ValueType) {
    return this.types.push(type) - 1;
  }

  block(...paramTypes: ValueType[]) {
    const params = paramTypes.map((type) => this.value(type));
    return this.blocks.push({ params, instructions: [], exit: { op: "return", args: [], at: 0 } }) - 1;
  }

  /** Goes on in `block`, and returns its parameters. */
  enter(block: number) {
    this.current = block;
    return this.blocks[block].params;
  }

  emit(op: string, type: ValueType | null, args: number[] = [], attributes = {}) {
    const results = type ? [this.value(type)] : [];
    this.blocks[this.current].instructions.push({ op, args, results, at: this.at, ...attributes } as never);
    return results[0];
  }

  constant(bits: number | bigint, type: ValueType = "i32") {
    return this.emit("const", type, [], { bits: BigInt(bits) });
  }

  local(size: number) {
    return this.emit("local", "ptr", [], { index: this.locals.push({ name: "local", size, align: 8 }) - 1 });
  }

  offset(pointer: number, bytes: number) {
    return this.emit("ptradd", "ptr", [pointer, this.constant(bytes, "i64")]);
  }

  load(pointer: number, type: ValueType = "i32", bytes = 4) {
    return this.emit("load", type, [pointer], { access: { bytes, align: bytes } });
  }

  store(pointer: number, value: number, bytes = 4) {
    this.emit("store", null, [pointer, value], { access: { bytes, align: bytes } });
  }

  copy(to: number, from: number, bytes: number, align = 4, mayOverlap = false) {
    this.emit("copy", null, [to, from, this.constant(bytes, "i64")], { align, mayOverlap });
  }

  output() {
    return this.emit("global", "ptr", [], { index: 0 });
  }

  /** The interpreter records what is printed. */
  log(value: number) {
    const wide = this.types[value] === "i64" ? value : this.emit("zext", "i64", [value]);
    this.emit("printf", "i32", [this.output(), this.emit("inttoptr", "ptr", [wide])]);
  }

  exit(op: string, args: number[] = [], targets: number[] = [], attributes = {}) {
    const edges = targets.length > 0 && { edges: targets.map((target) => ({ target, args: [] })) };
    this.blocks[this.current].exit = { op, args, at: this.at, ...edges, ...attributes } as never;
  }

  jump(target: number, ...args: number[]) {
    this.blocks[this.current].exit = { op: "jump", edges: [{ target, args }], at: this.at };
  }

  finish(attributes: Partial<FlowFunction> = {}): FlowFunction {
    const { name, params, returns, types, locals, blocks } = this;
    return { name, params, returns, types, locals, blocks, library: false, noInline: false, ...attributes };
  }
}

/** The first function is the kernel. Location `n` is line `n` of main.hip. */
export function moduleOf(functions: FlowFunction[], pointerBytes: 4 | 8 = 8): FlowModule {
  return {
    pointerBytes,
    kernels: [
      { function: 0, signature: { symbol: "main", name: "main", parameters: [], argumentBytes: 16 } },
    ],
    functions,
    globals: [{ name: "output", symbol: "output", space: "device", size: OUTPUT_BYTES, align: 8 }],
    files: ["main.hip"],
    locations: Array.from({ length: 10 }, (_, line) => ({ file: 0, line, column: 1 })),
  };
}
