/** Finds the expansion of a call to `llvm.*`. */
import { Untranslatable } from "../errors.ts";
import type { FunctionContext } from "../function-context.ts";
import { VARIABLE_ARGUMENTS } from "../text/function-syntax.ts";
import type { Modifiers } from "../text/scanner.ts";
import { alignOf, type LlvmType } from "../text/types.ts";
import type { Builder } from "./builder.ts";
import { cast, toBits } from "./conversions.ts";
import { FLOAT_INTRINSICS } from "./float-intrinsics.ts";
import { computable, floatArithmetic, floatFrom } from "./floats.ts";
import { INTEGER_INTRINSICS, type LaneIntrinsic } from "./integer-intrinsics.ts";
import { arithmetic, resize } from "./integers.ts";
import { load, store } from "./memory.ts";
import {
  literal,
  mapLanes,
  partsOf,
  type Scalar,
  scalar,
  scalarTypes,
  single,
  type Value,
} from "./values.ts";

export interface Argument extends Value {
  readonly attributes: Modifiers;
}

/** Hints to the optimiser or the debugger, which have no result that matters. */
export const IGNORED_INTRINSIC =
  /^llvm\.(?:lifetime|assume|dbg|experimental\.noalias|invariant\.(?:start|end)|prefetch|donothing|sideeffect|fake\.use|var\.annotation|stacksave|stackrestore|va_end)\b/;

const TYPE_SUFFIXES = /(?:\.(?:v\d+)?(?:[if]\d+|bf16|p\d+))+$/;

const LIBRARY_FUNCTION = /^(?:fma|pow|exp(?:2|10)?|log(?:2|10)?|a?(?:sin|cos|tan)|atan2|(?:sin|cos|tan)h)$/;

const firstOperand: LaneIntrinsic = (_, [value]) => value;

const LANE_INTRINSICS: ReadonlyMap<string, LaneIntrinsic> = new Map(
  Object.entries<LaneIntrinsic>({
    ...INTEGER_INTRINSICS,
    ...FLOAT_INTRINSICS,
    expect: firstOperand,
    "expect.with.probability": firstOperand,
    annotation: firstOperand,
    "ptr.annotation": firstOperand,
    "arithmetic.fence": firstOperand,
    "launder.invariant.group": firstOperand,
    "strip.invariant.group": firstOperand,
    "is.constant": (builder) => literal(builder, { kind: "int", bits: 1 }, 0n),
    objectsize: (builder, [, wantsMinimum], bits) =>
      literal(builder, { kind: "int", bits }, builder.constantOf(wantsMinimum.parts[0]) ? 0n : -1n),
    // As an offset, so that the result keeps the pointer's allocation.
    ptrmask: (builder, [pointer, mask]) => {
      const cleared = arithmetic(
        builder,
        "and",
        toBits(builder, pointer),
        arithmetic(builder, "xor", mask, -1n),
      );
      const offset = builder.binary("sub", 0n, resize(builder, cleared, 64).parts[0]);
      return scalar(pointer, builder.compute("ptradd", "ptr", pointer.parts[0], offset));
    },
  }),
);

/** The step of each `vector.reduce`. */
const REDUCTIONS = new Map<string, LaneIntrinsic | undefined>([
  ...(["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"] as const).map(
    (op): [string, LaneIntrinsic] => [op, (builder, [left, right]) => arithmetic(builder, op, left, right)],
  ),
  ...(["fadd", "fmul", "fmin", "fmax"] as const).map((op): [string, LaneIntrinsic] => [
    op,
    (builder, operands) => floatArithmetic(builder, op, ...operands),
  ]),
  ["fminimum", FLOAT_INTRINSICS.minimum],
  ["fmaximum", FLOAT_INTRINSICS.maximum],
]);

/** Calls the function of the device headers that C names `name`, or its `float` form. */
export function callLibrary(context: FunctionContext, name: string, operands: Scalar[]): Scalar {
  const { builder } = context;
  const { bits } = operands[0];
  // The product of two halves is exact in a double, where the sum then rounds harmlessly.
  if (name === "fma" && bits === 16) {
    const [left, right, addend] = operands.map(
      (half) => floatFrom(builder, 64, computable(builder, half)).parts[0],
    );
    return floatFrom(builder, bits, builder.binary("fadd", builder.binary("fmul", left, right), addend));
  }
  const symbol = bits === 64 ? name : `${name}f`;
  if (!context.module.outline.functions.has(symbol)) {
    throw new Untranslatable(`this compiler builtin is not supported in device code; call ${symbol} instead`);
  }
  const callee = context.module.symbols.functionIndex(symbol, context.blame());
  const args = operands.map((operand) => computable(builder, operand));
  return floatFrom(builder, bits, builder.emit({ op: "call", callee }, args, [builder.types[args[0]]])[0]);
}

function moveBytes(builder: Builder, name: string, [to, source, length]: Argument[]): void {
  const promised = (pointer: Argument): number => Number(pointer.attributes.get("align") ?? 1);
  const args = [to.scalars[0], source.scalars[0], resize(builder, length.scalars[0], 64)].map(
    ({ parts }) => parts[0],
  );
  if (name.startsWith("memset")) builder.emit({ op: "fill", align: promised(to) }, args);
  else {
    const align = Math.min(promised(to), promised(source));
    builder.emit({ op: "copy", align, mayOverlap: name === "memmove" }, args);
  }
}

function expand(context: FunctionContext, name: string, args: Argument[], type: LlvmType): Scalar[] {
  const { builder } = context;
  if (/^mem(?:cpy|move|set)(?:\.inline)?$/.test(name)) {
    moveBytes(builder, name, args);
    return [];
  }
  if (/^(?:debug|ubsan)?trap$/.test(name)) {
    builder.trap("abort");
    return [];
  }
  if (name === "va_start" || name === "va_copy") {
    const { pointer } = context.module.types;
    const [list, original] = args.flatMap(partsOf);
    const options = { align: alignOf(pointer) };
    const next =
      name === "va_copy"
        ? load(builder, pointer, original, options)
        : context.valueOf({ type: pointer, kind: "local", name: VARIABLE_ARGUMENTS });
    store(builder, next, list, options);
    return [];
  }
  if (LIBRARY_FUNCTION.test(name)) return mapLanes(args, (...lanes) => callLibrary(context, name, lanes));
  if (name === "powi") {
    return mapLanes(args, (base, power) =>
      callLibrary(context, "pow", [base, ...cast(builder, "sitofp", single(power), base).scalars]),
    );
  }
  const resultBits = scalarTypes(type)[0]?.bits;
  const step = REDUCTIONS.get(/^vector\.reduce\.(\w+)$/.exec(name)?.[1] ?? "");
  if (step) {
    const lanes = args.flatMap(({ scalars }) => scalars);
    return [lanes.reduce((total, lane) => step(builder, [total, lane], resultBits) as Scalar)];
  }
  const intrinsic = LANE_INTRINSICS.get(name);
  if (!intrinsic)
    throw new Untranslatable(`the compiler builtin llvm.${name} is not supported in device code`);
  const lanes = mapLanes(args, (...operands) => [intrinsic(builder, operands, resultBits)].flat());
  return lanes[0].flatMap((_, result) => lanes.map((lane) => lane[result]));
}

export function callIntrinsic(
  context: FunctionContext,
  symbol: string,
  args: Argument[],
  type: LlvmType,
): Value {
  const name = symbol.slice("llvm.".length).replace(TYPE_SUFFIXES, "");
  return { type, scalars: expand(context, name, args, type) };
}
