/**
 * The operations of one thread. Control flow is in `module.ts`.
 *
 * Every operation is total: none has undefined behaviour, so a pure one may run early or in an idle lane.
 */

/**
 * Narrower integers live zero-extended in an `i32`, and half floats as their bits.
 * A `ptr` holds 64 bits in a register; in memory it takes the module's `pointerBytes`.
 */
export type ValueType = "i1" | "i32" | "i64" | "f32" | "f64" | "ptr";

/** An index into its function's `types`. A value is defined once. */
export type ValueId = number;

/** An index into the module's `locations`. */
export type LocationId = number;

/**
 * Two operands and a result of one integer type; `and`, `or` and `xor` also take `i1`.
 * A shift count is taken modulo the width. Dividing by zero gives an unspecified value.
 */
export const INTEGER_BINARY_OPS = [
  "add",
  "sub",
  "mul",
  "udiv",
  "sdiv",
  "urem",
  "srem",
  "and",
  "or",
  "xor",
  "shl",
  "lshr",
  "ashr",
  "umin",
  "umax",
  "smin",
  "smax",
] as const;

/** `clz` and `ctz` of zero give the width. */
export const INTEGER_UNARY_OPS = ["clz", "ctz", "popcount"] as const;

/** IEEE 754, rounding to nearest. `fmin` and `fmax` prefer a number to a NaN. */
export const FLOAT_BINARY_OPS = ["fadd", "fsub", "fmul", "fdiv", "fmin", "fmax", "copysign"] as const;
export const FLOAT_UNARY_OPS = ["fneg", "fabs", "sqrt", "floor", "ceil", "ftrunc", "nearest"] as const;

/** On `i32`, `i64` or `ptr`, giving `i1`. */
export const INTEGER_COMPARE_OPS = ["eq", "ne", "ult", "ule", "slt", "sle"] as const;

/** With a NaN, only `fne` is true. */
export const FLOAT_COMPARE_OPS = ["feq", "fne", "flt", "fle"] as const;

/**
 * `zext` and `sext` widen `i1` or `i32`; `trunc` takes `i64` to `i32`.
 * `fptosi` and `fptoui` saturate and take NaN to zero. `ptrtoint` gives, and `inttoptr` takes, an `i64`.
 */
export const CONVERSION_OPS = [
  "zext",
  "sext",
  "trunc",
  "sitofp",
  "uitofp",
  "fptosi",
  "fptoui",
  "fpext",
  "fptrunc",
  "bitcast",
  "ptrtoint",
  "inttoptr",
] as const;

export type ArithmeticOp =
  | (typeof INTEGER_BINARY_OPS)[number]
  | (typeof INTEGER_UNARY_OPS)[number]
  | (typeof FLOAT_BINARY_OPS)[number]
  | (typeof FLOAT_UNARY_OPS)[number]
  | (typeof INTEGER_COMPARE_OPS)[number]
  | (typeof FLOAT_COMPARE_OPS)[number]
  | (typeof CONVERSION_OPS)[number]
  /** (condition, ifTrue, ifFalse) */
  | "select"
  /** (pointer, bytes: i64). The result comes from the same allocation as the pointer. */
  | "ptradd";

export type AtomicOperation =
  | "exchange"
  /** Takes the expected value before the new one. */
  | "compareExchange"
  | "add"
  | "sub"
  | "and"
  | "or"
  | "xor"
  | "umin"
  | "umax"
  | "smin"
  | "smax"
  /** `atomicInc` and `atomicDec`. */
  | "incrementWrap"
  | "decrementWrap"
  | "fadd"
  | "fmin"
  | "fmax";

export type MemoryScope = "block" | "device" | "system";
export type MemoryOrder = "relaxed" | "acquire" | "release" | "acquireRelease";

export interface Access {
  /** Less than the value's size only for an `i32`, which a load zero-extends. Never an `i1`. */
  readonly bytes: 1 | 2 | 4 | 8;
  /** The alignment that the source promises. */
  readonly align: number;
  readonly volatile?: true;
  readonly atomic?: { readonly order: MemoryOrder; readonly scope: MemoryScope };
}

export type TrapReason =
  /** `__builtin_trap` or `abort`. */
  | "abort"
  /** Code that the source's own rules say cannot be reached. */
  | "unreachable"
  /** A call through a pointer that names no function of that type. */
  | "badCall"
  /** Takes (expression: ptr, file: ptr, line: i32, function: ptr). */
  | "assert";

export type Operation =
  | { readonly op: ArithmeticOp }
  /** The bit pattern, unsigned, for floats too. A function's address is a small `ptr` constant. */
  | { readonly op: "const"; readonly bits: bigint }
  /** `i32` values of the launch; the axis is x, y or z. */
  | { readonly op: "threadIdx" | "blockIdx" | "blockDim" | "gridDim"; readonly axis: 0 | 1 | 2 }
  /** `i32` values. `cooperative` is 1 in a cooperative launch. */
  | { readonly op: "warpSize" | "laneId" | "dynamicSharedBytes" | "heapBytes" | "cooperative" }
  /** The kernel's read-only argument buffer. Only a kernel's own body has it. */
  | { readonly op: "arguments" }
  /** A load from the argument buffer at a fixed place. */
  | { readonly op: "argument"; readonly offset: number; readonly bytes: Access["bytes"] }
  /** The address of one of the module's `globals`. */
  | { readonly op: "global"; readonly index: number }
  /** The address of one of the function's `locals`, in this thread's private memory. */
  | { readonly op: "local"; readonly index: number }
  /** Zeroed at first: the device's `malloc` heap, and 64 bytes per cooperative launch for its barrier. */
  | { readonly op: "heap" | "gridState" }
  /** (pointer). Memory operations gain a last operand in `attachOrigins`. */
  | { readonly op: "load"; readonly access: Access }
  /** (pointer, value) */
  | { readonly op: "store"; readonly access: Access }
  /** (pointer, operands...) gives the old value. It has 4 or 8 bytes, and is not a `ptr`. */
  | { readonly op: "atomic"; readonly operation: AtomicOperation; readonly access: Access }
  | { readonly op: "fence"; readonly scope: MemoryScope }
  /** Waits for the threads of the block that have not returned. */
  | { readonly op: "barrier" }
  /**
   * Wavefront operations take first the lanes that they wait for, as an `i64`: all ones if the source
   * names none. `ballot` (members, i1) gives an `i64` with the active lanes for which it is true.
   */
  | { readonly op: "warpBarrier" | "ballot" }
  /** (members, value: i32, lane or distance: i32, width: i32), as HIP's `__shfl` family. Idle lanes give 0. */
  | { readonly op: "shuffle"; readonly mode: "index" | "up" | "down" | "xor" }
  /** (format: ptr, values: ptr) gives an `i32`. Each value is aligned to its size, as for `vprintf`. */
  | { readonly op: "printf" }
  /** Nanoseconds, as an `i64`. */
  | { readonly op: "clock" }
  /** Calls one of the module's `functions`. The callee holds no barrier. */
  | { readonly op: "call"; readonly callee: number };

export interface Operands {
  readonly args: readonly ValueId[];
  readonly results: readonly ValueId[];
  readonly at: LocationId;
}

export type Instruction = Operation & Operands;

const EFFECTS: ReadonlySet<string> = new Set<Operation["op"]>([
  "load",
  "store",
  "atomic",
  "fence",
  "barrier",
  "warpBarrier",
  "ballot",
  "shuffle",
  "printf",
  "clock",
  "call",
]);

/** A pure instruction depends on its operands and its thread alone, so it can be moved, repeated or dropped. */
export function isPure(instruction: Operation): boolean {
  return !EFFECTS.has(instruction.op);
}
