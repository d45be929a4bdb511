/** The IR's arithmetic on values that differ by lane. Results of type `i1` are in `predicates.ts`. */

import type { ArithmeticOp, Instruction, ValueId, ValueType } from "@hipts/kernel-ir";
import type { Value } from "./assembler/nodes.ts";
import { divideWords } from "./division.ts";
import type { Gang } from "./gang.ts";
import { extendLanes, laneBytes, laneShape, narrowWith, times, widenWith } from "./lanes.ts";
import { compareVectors, predicateLanes, selectLanes } from "./predicates.ts";
import { DIRECT, scalarArithmetic } from "./scalar.ts";
import { asWords, fitsWord } from "./words.ts";

type Vectors = readonly Value[];

export function vectorArithmetic(gang: Gang, instruction: Instruction): Vectors {
  const { op, args, results } = instruction;
  if (op === "select") return selectLanes(gang, instruction);
  const type = gang.typeOf(results[0]);
  const converts = gang.typeOf(args[0]) !== type;
  const lanes = converts ? convert(gang, instruction, type) : compute(gang, instruction, type);
  return lanes ?? laneByLane(gang, instruction, type);
}

function compute(gang: Gang, instruction: Instruction, type: ValueType): Vectors | undefined {
  const { fn } = gang;
  const { args } = instruction;
  const op = instruction.op as ArithmeticOp;
  const shape = laneShape(type);
  const bytes = laneBytes(type);
  const sign = 1n << BigInt(8 * bytes - 1);
  const [a, b] = args.map((arg) => gang.vectors(arg));
  const each = (name: string): Vectors =>
    a.map((lanes, index) => fn.op(name, lanes, ...(b ? [b[index]] : [])));
  switch (op) {
    case "and":
    case "or":
    case "xor":
      return each(`v128.${op}`);
    case "mul":
      return (bytes === 8 && multiplyWords(gang, args)) || each(`${shape}.mul`);
    case "shl":
    case "lshr":
    case "ashr": {
      if (!gang.isUniform(args[1])) return bytes === 4 ? shiftWordsByLane(gang, op, a, b) : undefined;
      const count = bytes === 8 ? fn.op("i32.wrap_i64", gang.scalar(args[1])) : gang.scalar(args[1]);
      return a.map((lanes) => fn.op(`${shape}.${DIRECT[op]}`, lanes, count));
    }
    case "udiv":
    case "urem":
    case "sdiv":
    case "srem": {
      if (bytes === 4) return divideWords(gang, instruction);
      const small = (arg: ValueId): boolean =>
        fitsWord(gang, arg, false) && (op[0] === "u" || fitsWord(gang, arg, true));
      return args.every(small) ? extendLanes(fn, divideWords(gang, instruction), false) : undefined;
    }
    case "umin":
    case "umax":
    case "smin":
    case "smax": {
      if (bytes === 4) return each(`i32x4.${op.slice(1)}_${op[0]}`);
      const wins = compareVectors(gang, shape, `${op.endsWith("min") ? "lt" : "gt"}_${op[0]}`, a, b);
      return wins.map((mask, index) => fn.op("v128.bitselect", a[index], b[index], mask));
    }
    case "popcount": {
      if (bytes === 8) return undefined;
      const pairs = each("i8x16.popcnt").map((counts) => fn.op("i16x8.extadd_pairwise_i8x16_u", counts));
      return pairs.map((counts) => fn.op("i32x4.extadd_pairwise_i16x8_u", counts));
    }
    case "clz":
    case "ctz":
      return undefined;
    case "fmin":
    case "fmax": {
      // The pseudo-minimum is its first operand unless the second is less, so it drops a NaN in the second.
      const name = `${shape}.p${op.slice(1)}`;
      if (isNumber(gang, args[1])) return a.map((lanes, index) => fn.op(name, b[index], lanes));
      const chosen = each(name);
      return chosen.map((lanes, index) =>
        fn.op("v128.bitselect", b[index], lanes, fn.op(`${shape}.ne`, a[index], a[index])),
      );
    }
    case "fabs":
      return a.map((lanes) => fn.op("v128.and", lanes, fn.vector(bytes, [sign - 1n])));
    case "fneg":
      return a.map((lanes) => fn.op("v128.xor", lanes, fn.vector(bytes, [sign])));
    case "copysign":
      return a.map((lanes, index) => fn.op("v128.bitselect", b[index], lanes, fn.vector(bytes, [sign])));
    default:
      return each(`${shape}.${DIRECT[op]}`);
  }
}

function isNumber({ facts }: Gang, value: ValueId): boolean {
  const bits = facts.constantOf(value);
  const [width, infinity] = facts.types[value] === "f32" ? [31, 0xffn << 23n] : [63, 0x7ffn << 52n];
  return bits !== undefined && BigInt.asUintN(width, bits) <= infinity;
}

function multiplyWords(gang: Gang, args: readonly ValueId[]): Vectors | undefined {
  const signed = [false, true].find((sign) => args.every((arg) => fitsWord(gang, arg, sign)));
  if (signed === undefined) return undefined;
  const [a, b] = args.map((arg) => asWords(gang, arg));
  return a.flatMap((words, index) =>
    ["low", "high"].map((half) =>
      gang.fn.op(`i64x2.extmul_${half}_i32x4_${signed ? "s" : "u"}`, words, b[index]),
    ),
  );
}

/** Wasm shifts all lanes by one count. A left shift can multiply by a power of two instead. */
function shiftWordsByLane(
  { fn }: Gang,
  op: ArithmeticOp,
  values: Vectors,
  counts: Vectors,
): Vectors | undefined {
  if (op !== "shl") return undefined;
  const powers = fn.vector(1, [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
  const lowBytes = times(16, (byte) => byte & ~3);
  return values.map((lanes, index) => {
    const count = fn.op("v128.and", counts[index], fn.vector(4, [31]));
    const bitInByte = fn.op(
      "i8x16.sub",
      fn.opWithLanes("i8x16.shuffle", 1, lowBytes, count, count),
      fn.vector(1, [0, 8, 16, 24]),
    );
    return fn.op("i32x4.mul", lanes, fn.op("i8x16.swizzle", powers, bitInByte));
  });
}

function convert(gang: Gang, { op, args: [value] }: Instruction, to: ValueType): Vectors | undefined {
  const { fn } = gang;
  const from = gang.typeOf(value);
  if (from === "i1") {
    const masks = predicateLanes(gang, value, laneBytes(to));
    return op === "sext"
      ? masks
      : masks.map((mask) => fn.op("v128.and", mask, fn.vector(laneBytes(to), [1])));
  }
  switch (op) {
    case "zext":
    case "sext":
      return extendLanes(fn, gang.vectors(value), op === "sext");
    case "trunc":
      return asWords(gang, value);
    case "sitofp":
    case "uitofp": {
      const natural = fitsWord(gang, value, false);
      const signed =
        op === "sitofp"
          ? from === "i32" || fitsWord(gang, value, true)
          : natural && fitsWord(gang, value, true);
      if (!signed && !natural && from === "i64") return undefined;
      const sign = signed ? "s" : "u";
      const words = asWords(gang, value);
      if (to === "f64") return widenWith(fn, `f64x2.convert_low_i32x4_${sign}`, words);
      return words.map((lanes) => fn.op(`f32x4.convert_i32x4_${sign}`, lanes));
    }
    case "fptosi":
    case "fptoui":
      if (to === "i64") return undefined;
      if (from === "f64") return narrowWith(fn, `i32x4.trunc_sat_f64x2_${op[4]}_zero`, gang.vectors(value));
      return gang.vectors(value).map((lanes) => fn.op(`i32x4.trunc_sat_f32x4_${op[4]}`, lanes));
    case "fpext":
      return widenWith(fn, "f64x2.promote_low_f32x4", gang.vectors(value));
    case "fptrunc":
      return narrowWith(fn, "f32x4.demote_f64x2_zero", gang.vectors(value));
    default:
      return gang.vectors(value);
  }
}

function laneByLane(gang: Gang, { op, args }: Instruction, type: ValueType): Vectors {
  const { fn } = gang;
  const shape = laneShape(type);
  const perVector = 16 / laneBytes(type);
  const scalars = times(gang.lanes, (lane) => {
    const operands = args.map((arg) => gang.laneOf(arg, lane));
    return scalarArithmetic(fn, op as ArithmeticOp, operands, gang.typeOf(args[0]), type);
  });
  return times(gang.vectorCount(type), (vector) => {
    const [first, ...rest] = scalars.slice(vector * perVector, (vector + 1) * perVector);
    const place = (lanes: Value, scalar: Value, index: number): Value =>
      fn.opOnLane(`${shape}.replace_lane`, index + 1, lanes, scalar);
    return rest.reduce(place, fn.op(`${shape}.splat`, first));
  });
}
