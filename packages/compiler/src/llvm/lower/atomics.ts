/** Atomic updates. What the IR lacks becomes a compare-exchange loop on the word that holds the value. */
import type { Access, AtomicOperation, ValueId } from "@hipts/kernel-ir";
import { Untranslatable } from "../errors.ts";
import { isScalar, structOf } from "../text/types.ts";
import type { Builder } from "./builder.ts";
import { reinterpret, reinterpretAsInteger } from "./conversions.ts";
import { extreme } from "./float-intrinsics.ts";
import { floatArithmetic } from "./floats.ts";
import { saturatingSubtract } from "./integer-intrinsics.ts";
import { arithmetic, compare, type IntegerOp, wrap } from "./integers.ts";
import type { AccessOptions } from "./memory.ts";
import { choose, integer, literal, mapLanes, type Scalar, scalar, single, type Value } from "./values.ts";

interface Update {
  readonly native?: AtomicOperation;
  readonly compute: (builder: Builder, old: Scalar, operand: Scalar) => Scalar;
}

function integerUpdate(op: IntegerOp & AtomicOperation): Update {
  return { native: op, compute: (builder, old, operand) => arithmetic(builder, op, old, operand) };
}

function floatUpdate(op: "fadd" | "fmin" | "fmax"): Update {
  return { native: op, compute: (builder, old, operand) => floatArithmetic(builder, op, old, operand) };
}

const UPDATES: ReadonlyMap<string, Update> = new Map(
  Object.entries<Update>({
    xchg: { native: "exchange", compute: (_builder, _old, operand) => operand },
    add: integerUpdate("add"),
    sub: integerUpdate("sub"),
    and: integerUpdate("and"),
    or: integerUpdate("or"),
    xor: integerUpdate("xor"),
    min: integerUpdate("smin"),
    max: integerUpdate("smax"),
    umin: integerUpdate("umin"),
    umax: integerUpdate("umax"),
    fadd: floatUpdate("fadd"),
    fmin: floatUpdate("fmin"),
    fmax: floatUpdate("fmax"),
    fminimum: { compute: (builder, old, operand) => extreme(builder, "fmin", [old, operand], true) },
    fmaximum: { compute: (builder, old, operand) => extreme(builder, "fmax", [old, operand], true) },
    nand: {
      compute: (builder, old, operand) =>
        arithmetic(builder, "xor", arithmetic(builder, "and", old, operand), -1n),
    },
    usub_sat: { compute: saturatingSubtract },
    usub_cond: {
      compute: (builder, old, operand) =>
        choose(builder, compare(builder, "uge", old, operand), arithmetic(builder, "sub", old, operand), old),
    },
    uinc_wrap: {
      native: "incrementWrap",
      compute: (builder, old, limit) =>
        choose(
          builder,
          compare(builder, "uge", old, limit),
          literal(builder, old, 0n),
          arithmetic(builder, "add", old, 1n),
        ),
    },
    udec_wrap: {
      native: "decrementWrap",
      compute: (builder, old, limit) =>
        arithmetic(builder, "umin", arithmetic(builder, "sub", old, 1n), limit),
    },
  }),
);

function accessOf(bits: number, options: AccessOptions): Access {
  if (bits > 64) throw new Untranslatable("atomic operations on more than 64 bits are not supported");
  const bytes = bits === 64 ? 8 : 4;
  return { ...options, bytes, align: bytes };
}

function emitAtomic(
  builder: Builder,
  operation: AtomicOperation,
  pointer: ValueId,
  operands: Scalar[],
  options: AccessOptions,
): Scalar {
  const access = accessOf(operands[0].bits, options);
  const args = operands.map(({ parts }) => parts[0]);
  const results = builder.emit(
    { op: "atomic", operation, access },
    [pointer, ...args],
    [builder.types[args[0]]],
  );
  return scalar(operands[0], ...results);
}

/** Replaces an integer with `next` of it, and gives the old value. */
function retry(
  builder: Builder,
  pointer: ValueId,
  bits: number,
  options: AccessOptions,
  next: (old: Scalar) => Scalar,
): Scalar {
  const access = accessOf(bits, options);
  const wordBits = 8 * access.bytes;
  const type = wordBits === 64 ? "i64" : "i32";
  let word = pointer;
  let shift = builder.constant(type, 0n);
  if (bits < wordBits) {
    const inset = builder.binary("and", builder.compute("ptrtoint", "i64", pointer), 3n);
    word = builder.compute("ptradd", "ptr", pointer, builder.binary("sub", 0n, inset));
    shift = builder.binary("shl", builder.compute("trunc", "i32", inset), 3n);
  }
  const fieldOf = (value: ValueId): Scalar => wrap(builder, bits, [builder.binary("lshr", value, shift)]);
  const atomic = { order: "relaxed", scope: options.atomic?.scope ?? "system" } as const;
  const guess = builder.emit({ op: "load", access: { ...access, atomic } }, [word], [type]);
  const [last] = builder.loop(guess, ([expected]) => {
    const old = fieldOf(expected);
    const change = builder.binary("shl", builder.binary("xor", old.parts[0], next(old).parts[0]), shift);
    const operands = [expected, builder.binary("xor", expected, change)].map((value) =>
      integer(wordBits, value),
    );
    const [found] = emitAtomic(builder, "compareExchange", word, operands, options).parts;
    return { next: [found], again: builder.compare("ne", found, expected) };
  });
  return fieldOf(last);
}

/** `name` is the operation of an `atomicrmw`. */
export function atomicUpdate(
  builder: Builder,
  name: string,
  pointer: ValueId,
  operand: Value,
  options: AccessOptions,
): Value {
  const { type, scalars } = operand;
  if (name === "fsub") {
    const negated = scalars.map((lane) => floatArithmetic(builder, "fneg", lane));
    return atomicUpdate(builder, "fadd", pointer, { type, scalars: negated }, options);
  }
  const update = UPDATES.get(name);
  if (!update) throw new Untranslatable(`the atomic operation ${name} is not supported`);
  const typed = (bits: Scalar): Value => reinterpret(builder, single(bits), type);
  if (update.native && isScalar(type) && type.bits >= 32) {
    return name === "xchg"
      ? typed(emitAtomic(builder, update.native, pointer, [reinterpretAsInteger(builder, operand)], options))
      : single(emitAtomic(builder, update.native, pointer, [...scalars], options));
  }
  const old = retry(builder, pointer, scalars.length * scalars[0].bits, options, (bits) => {
    const lanes = mapLanes([typed(bits), operand], (lane, other) => update.compute(builder, lane, other));
    return reinterpretAsInteger(builder, { type, scalars: lanes });
  });
  return typed(old);
}

/** Gives the old value and whether it was the expected one. */
export function compareExchange(
  builder: Builder,
  pointer: ValueId,
  operands: [expected: Value, replacement: Value],
  options: AccessOptions,
): Value {
  const [expected, replacement] = operands.map((operand) => reinterpretAsInteger(builder, operand));
  const isExpected = (value: Scalar): ValueId => compare(builder, "eq", value, expected);
  const old =
    expected.bits >= 32
      ? emitAtomic(builder, "compareExchange", pointer, [expected, replacement], options)
      : retry(builder, pointer, expected.bits, options, (found) =>
          choose(builder, isExpected(found), replacement, found),
        );
  const scalars = [
    ...reinterpret(builder, single(old), operands[0].type).scalars,
    integer(1, isExpected(old)),
  ];
  return { type: structOf(scalars), scalars };
}
