/**
 * How a value differs between threads. A gang is a run of consecutive threads that execute together.
 *
 * Unless a value is `Lane`, lane `n` of a gang holds the first lane's value plus `n * stride`, idle lanes
 * included, and the first lane's value is the operation applied to the operands' first lanes.
 */
import type { Instruction, ValueId, ValueType } from "../instructions.ts";
import { exactLog2, widthOf } from "../passes/evaluate.ts";
import type { Range } from "./ranges.ts";

/** The largest group whose threads are known to agree. */
export const Spread = { Block: 0, Gang: 1, Lane: 2 } as const;
export type Spread = (typeof Spread)[keyof typeof Spread];

export interface Shape {
  readonly spread: Spread;
  readonly stride: number;
  /** The number of low bits that are zero in the first lane. */
  readonly zeros: number;
}

const MAX_ZEROS = 12;
const MAX_STRIDE = 2 ** 20;
export const VARYING: Shape = { spread: Spread.Lane, stride: 0, zeros: 0 };

export function isUniform({ spread, stride }: Shape): boolean {
  return spread !== Spread.Lane && stride === 0;
}

export function wider(a: Spread, b: Spread): Spread {
  return a > b ? a : b;
}

/** The shape of a value that is `a` or `b`, by a choice that has the given spread. */
export function joinShapes(a: Shape, b: Shape, choice: Spread = Spread.Block): Shape {
  const spread = wider(wider(a.spread, b.spread), choice);
  if (spread === Spread.Lane || a.stride !== b.stride) return VARYING;
  return { spread, stride: a.stride, zeros: Math.min(a.zeros, b.zeros) };
}

export interface ShapeFacts {
  /** Threads in a gang: a power of two. */
  readonly lanes: number;
  /** The distance between two threads' private memory. */
  readonly privateStride: number;
  readonly types: readonly ValueType[];
  readonly ranges: readonly (Range | undefined)[];
  readonly shapes: readonly Shape[];
  constantOf(value: ValueId): bigint | undefined;
}

/** Whether the lanes of a gang never straddle the point where an integer wraps around. */
export function neverWraps(facts: ShapeFacts, value: ValueId, signed: boolean): boolean {
  const range = facts.ranges[value];
  const shape = facts.shapes[value];
  return (
    shape.stride === 0 || (range !== undefined && (signed || range[0] >= 0)) || laneBits(facts, shape) !== 0n
  );
}

/** The bits that hold the lane number, if it has some to itself. */
function laneBits({ lanes }: ShapeFacts, { stride, zeros }: Shape): bigint {
  const apart = exactLog2(BigInt(stride)) !== undefined && stride * lanes <= 2 ** zeros;
  return apart ? BigInt(stride * (lanes - 1)) : 0n;
}

export function shapeOf(instruction: Instruction, facts: ShapeFacts): Shape {
  const operands = instruction.args.map((arg) => facts.shapes[arg]);
  const make = (spread: Spread, stride = 0, zeros = 0): Shape =>
    Math.abs(stride) > MAX_STRIDE ? VARYING : { spread, stride, zeros: Math.min(zeros, MAX_ZEROS) };
  switch (instruction.op) {
    case "const":
      return make(Spread.Block, 0, exactLog2(instruction.bits & -instruction.bits) ?? MAX_ZEROS);
    case "threadIdx":
      return instruction.axis === 0
        ? make(Spread.Gang, Math.min(facts.lanes - 1, 1), Math.log2(facts.lanes))
        : VARYING;
    case "local":
      return make(Spread.Gang, facts.lanes > 1 ? facts.privateStride : 0);
    case "load":
      // Another gang may load after a store.
      return isUniform(operands[0]) ? make(Spread.Gang) : VARYING;
    case "ballot":
    case "clock":
      return make(Spread.Gang);
    case "shuffle": {
      const wholeWarp = facts.constantOf(instruction.args[3]) === BigInt(facts.lanes);
      return instruction.mode === "index" && wholeWarp && isUniform(operands[2])
        ? make(Spread.Gang)
        : VARYING;
    }
    case "laneId":
    case "atomic":
    case "printf":
    case "call":
      return VARYING;
  }
  const spread = operands.reduce((all: Spread, operand) => wider(all, operand.spread), Spread.Block);
  if (spread === Spread.Lane) return VARYING;
  const stride = strideOf(instruction, operands, facts);
  return stride === undefined ? VARYING : make(spread, stride, zerosOf(instruction, operands, facts));
}

function strideOf(
  { op, args }: Instruction,
  operands: readonly Shape[],
  facts: ShapeFacts,
): number | undefined {
  if (operands.every(({ stride }) => stride === 0)) return 0;
  const [a, b, c] = operands;
  const width = widthOf(facts.types[args[0]]);
  const constant = args.length > 1 ? facts.constantOf(args[1]) : undefined;
  const field = laneBits(facts, a);
  const span = BigInt(a.stride * facts.lanes);
  switch (op) {
    case "add":
    case "ptradd":
      return a.stride + b.stride;
    case "sub":
      return a.stride - b.stride;
    case "mul":
      return constant === undefined ? undefined : a.stride * Number(BigInt.asIntN(width, constant));
    case "shl":
      return constant === undefined ? undefined : a.stride * 2 ** Number(constant % BigInt(width));
    case "trunc":
    case "ptrtoint":
    case "inttoptr":
      return a.stride;
    case "zext":
    case "sext":
      return neverWraps(facts, args[0], op === "sext") ? a.stride : undefined;
    case "select":
      return b.stride === c.stride ? b.stride : undefined;
    case "lshr":
    case "ashr": {
      if (constant === undefined) return undefined;
      const divisor = 2 ** Number(constant % BigInt(width));
      if (field !== 0n && divisor >= span) return 0;
      return a.stride % divisor === 0 && neverWraps(facts, args[0], op === "ashr")
        ? a.stride / divisor
        : undefined;
    }
    case "and":
      if (field === 0n || constant === undefined) return undefined;
      if ((constant & field) === 0n) return 0;
      return (constant & field) === field ? a.stride : undefined;
    case "or":
    case "xor":
    case "ult":
    case "slt":
    case "ule":
    case "sle": {
      const [moving, fixed] = a.stride === 0 ? [b, a] : [a, b];
      const movingField = laneBits(facts, moving);
      if (fixed.stride !== 0 || movingField === 0n) return undefined;
      const aligned = 2 ** fixed.zeros > movingField;
      if (op === "or" || op === "xor") {
        const misses = constant !== undefined && (constant & movingField) === 0n;
        return aligned || misses ? moving.stride : undefined;
      }
      // A bound between two gangs gives the same answer to all lanes of each.
      if (op.endsWith("lt") === (moving === a)) return aligned ? 0 : undefined;
      const bound = facts.constantOf(args[moving === a ? 1 : 0]);
      return bound !== undefined && (bound & movingField) === movingField ? 0 : undefined;
    }
    case "udiv":
    case "urem":
    case "sdiv":
    case "srem": {
      if (field === 0n || !constant || constant % span !== 0n || BigInt.asIntN(width, constant) < 0n)
        return undefined;
      if (op.startsWith("s") && (facts.ranges[args[0]]?.[0] ?? -1) < 0) return undefined;
      return op.endsWith("div") ? 0 : a.stride;
    }
    default:
      return undefined;
  }
}

function zerosOf({ op, args }: Instruction, [a, b, c]: readonly Shape[], facts: ShapeFacts): number {
  const count = (): number | undefined => {
    const constant = facts.constantOf(args[1]);
    return constant === undefined ? undefined : Number(constant % BigInt(widthOf(facts.types[args[0]])));
  };
  switch (op) {
    case "add":
    case "sub":
    case "or":
    case "xor":
      return Math.min(a.zeros, b.zeros);
    case "urem":
    case "srem":
      return facts.constantOf(args[1]) ? Math.min(a.zeros, b.zeros) : 0;
    case "and":
      return Math.max(a.zeros, b.zeros);
    case "mul":
      return a.zeros + b.zeros;
    case "shl":
      return a.zeros + (count() ?? 0);
    case "lshr":
    case "ashr":
      return Math.max(0, a.zeros - (count() ?? MAX_ZEROS));
    case "zext":
    case "sext":
    case "trunc":
      return a.zeros;
    case "select":
      return Math.min(b.zeros, c.zeros);
    default:
      return 0;
  }
}
