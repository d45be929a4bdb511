/** Appends instructions to a function's flow graph. */
import {
  type ArithmeticOp,
  type BasicBlock,
  type FlowExit,
  type FlowInstruction,
  type LocationId,
  type Operands,
  type TrapReason,
  UNKNOWN_LOCATION,
  type ValueId,
  type ValueType,
  type Variable,
} from "@hipts/kernel-ir";
import { floatBits } from "../text/operands.ts";

type Without<Union, Keys extends PropertyKey> = Union extends unknown ? Omit<Union, Keys> : never;
export type FlowOperation = Without<FlowInstruction, keyof Operands>;

/** A value, or the bits of a constant that has the type of the other operand. */
export type Input = ValueId | bigint;

const WIDTHS: Readonly<Record<ValueType, number>> = { i1: 1, i32: 32, i64: 64, f32: 32, f64: 64, ptr: 64 };

// Expansions meet zeros all the time (the high half of a widened value), and are simpler for ignoring them.
const KEEPS_LEFT_OF_ZERO = new Set<ArithmeticOp>(["add", "sub", "or", "xor", "shl", "lshr", "ashr"]);
const KEEPS_RIGHT_OF_ZERO = new Set<ArithmeticOp>(["add", "or", "xor"]);
const ZERO_IF_LEFT_IS = new Set<ArithmeticOp>(["mul", "and", "shl", "lshr", "ashr"]);
const ZERO_IF_RIGHT_IS = new Set<ArithmeticOp>(["mul", "and"]);

export class Builder {
  readonly types: ValueType[] = [];
  readonly locals: Variable[] = [];
  readonly blocks: BasicBlock[] = [];
  /** The location of the instructions to come. */
  at: LocationId = UNKNOWN_LOCATION;
  /** Whether the current block has its exit. */
  ended = false;
  private current = this.blocks[this.addBlock([])];
  /** Operand-free instructions, which go at the start of the entry block to dominate every use. */
  private readonly prologue: FlowInstruction[] = [];
  private readonly invariants = new Map<string, ValueId>();
  private readonly constants = new Map<ValueId, bigint>();

  newValue(type: ValueType): ValueId {
    return this.types.push(type) - 1;
  }

  widthOf(value: ValueId): number {
    return WIDTHS[this.types[value]];
  }

  addBlock(params: ValueId[]): number {
    const exit: FlowExit = { op: "trap", reason: "unreachable", args: [], at: this.at };
    return this.blocks.push({ params, instructions: [], exit }) - 1;
  }

  enter(block: number): void {
    this.current = this.blocks[block];
    this.ended = false;
  }

  end(exit: Without<FlowExit, "at">): void {
    this.current.exit = { ...exit, at: this.at };
    this.ended = true;
  }

  trap(reason: TrapReason, args: ValueId[] = []): void {
    this.end({ op: "trap", reason, args });
  }

  /** Emits a loop that runs at least once, and gives the variables that its last round made. */
  loop(initial: ValueId[], round: (variables: ValueId[]) => { next: ValueId[]; again: ValueId }): ValueId[] {
    const variables = initial.map((value) => this.newValue(this.types[value]));
    const header = this.addBlock(variables);
    const after = this.addBlock([]);
    this.end({ op: "jump", edges: [{ target: header, args: initial }] });
    this.enter(header);
    const { next, again } = round(variables);
    const repeat = { target: header, args: [...next] };
    this.end({ op: "fork", args: [again], edges: [repeat, { target: after, args: [] }] });
    this.enter(after);
    return next;
  }

  finish(): BasicBlock[] {
    this.blocks[0].instructions = [...this.prologue, ...this.blocks[0].instructions];
    return this.blocks;
  }

  emit(
    operation: FlowOperation,
    args: readonly ValueId[],
    resultTypes: readonly ValueType[] = [],
  ): ValueId[] {
    const results = resultTypes.map((type) => this.newValue(type));
    this.current.instructions.push({ ...operation, args, results, at: this.at });
    return results;
  }

  compute(op: ArithmeticOp, type: ValueType, ...args: ValueId[]): ValueId {
    const result = this.newValue(type);
    this.current.instructions.push({ op, args, results: [result], at: this.at });
    return result;
  }

  constant(type: ValueType, value: bigint): ValueId {
    const bits = BigInt.asUintN(WIDTHS[type], value);
    const result = this.invariant(`${type} ${bits}`, { op: "const", bits }, type);
    this.constants.set(result, bits);
    return result;
  }

  constantOf(value: ValueId): bigint | undefined {
    return this.constants.get(value);
  }

  /** A float constant with the type of `like`. */
  float(like: ValueId, value: number): ValueId {
    return this.constant(this.types[like], floatBits(value, this.widthOf(like)));
  }

  undefined(type: ValueType): ValueId {
    return this.invariant(type, { op: "undefined" }, type);
  }

  global(index: number): ValueId {
    return this.invariant(`global ${index}`, { op: "global", index }, "ptr");
  }

  local(variable: Variable): ValueId {
    const index = this.locals.push(variable) - 1;
    return this.invariant(`local ${index}`, { op: "local", index }, "ptr");
  }

  unary(op: ArithmeticOp, value: ValueId): ValueId {
    return this.compute(op, this.types[value], value);
  }

  binary(op: ArithmeticOp, first: Input, second: Input): ValueId {
    const [left, right] = this.pair(first, second);
    if (this.constantOf(right) === 0n) {
      if (KEEPS_LEFT_OF_ZERO.has(op)) return left;
      if (ZERO_IF_RIGHT_IS.has(op)) return right;
    }
    if (this.constantOf(left) === 0n) {
      if (KEEPS_RIGHT_OF_ZERO.has(op)) return right;
      if (ZERO_IF_LEFT_IS.has(op)) return left;
    }
    return this.compute(op, this.types[left], left, right);
  }

  compare(op: ArithmeticOp, first: Input, second: Input): ValueId {
    return this.compute(op, "i1", ...this.pair(first, second));
  }

  not(condition: ValueId): ValueId {
    return this.binary("xor", condition, 1n);
  }

  select(condition: ValueId, first: Input, second: Input): ValueId {
    const [ifTrue, ifFalse] = this.pair(first, second);
    return ifTrue === ifFalse
      ? ifTrue
      : this.compute("select", this.types[ifTrue], condition, ifTrue, ifFalse);
  }

  offset(pointer: ValueId, bytes: bigint): ValueId {
    return bytes === 0n ? pointer : this.compute("ptradd", "ptr", pointer, this.constant("i64", bytes));
  }

  /** Two constants are `i32`. */
  private pair(first: Input, second: Input): [ValueId, ValueId] {
    const typed = typeof first === "number" ? first : second;
    const type = typeof typed === "number" ? this.types[typed] : "i32";
    return [
      typeof first === "number" ? first : this.constant(type, first),
      typeof second === "number" ? second : this.constant(type, second),
    ];
  }

  private invariant(key: string, operation: FlowOperation, type: ValueType): ValueId {
    let result = this.invariants.get(key);
    if (result === undefined) {
      result = this.newValue(type);
      this.prologue.push({ ...operation, args: [], results: [result], at: UNKNOWN_LOCATION });
      this.invariants.set(key, result);
    }
    return result;
  }
}
