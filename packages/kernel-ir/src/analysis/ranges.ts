import type { ValueId, ValueType } from "../instructions.ts";
import type { Statement } from "../module.ts";
import { widthOf } from "../passes/evaluate.ts";
import { type Entry, findInflows } from "../passes/rewrite.ts";
import { forEachStatement } from "../statements.ts";

/** The least and greatest value of an integer, read as signed, or of an `i1` as 0 or 1. It does not depend on any branch's condition. */
export type Range = readonly [number, number];

export interface LaunchLimits {
  readonly threads: Range;
  readonly grid: readonly [number, number, number];
}

export function findRanges(
  entries: readonly Entry[],
  types: readonly ValueType[],
  limits: LaunchLimits,
): (Range | undefined)[] {
  const ranges: (Range | undefined)[] = [];
  const inflows = findInflows(entries);
  const record = (value: ValueId, range: Range | undefined): void => {
    ranges[value] = fitRange(range, types[value]);
  };
  for (const { body } of entries) {
    const blocks = new Map<unknown, readonly ValueId[]>();
    forEachStatement(
      body,
      (statement) => {
        if (statement.op === "block") blocks.set(statement.body, statement.results);
        else if (statement.results.length > 0) {
          const operands = statement.args.map((arg) => ranges[arg]);
          record(statement.results[0], rangeOf(statement, operands, types, limits));
        }
      },
      (finished) => {
        for (const result of blocks.get(finished) ?? []) {
          record(result, hull((inflows.get(result) ?? []).map((input) => ranges[input])));
        }
      },
    );
  }
  return ranges;
}

/** Nothing if a value of the type could have wrapped around. */
export function fitRange(range: Range | undefined, type: ValueType): Range | undefined {
  const limit = type === "i32" ? 2 ** 31 : type === "i64" ? 2 ** 52 : type === "i1" ? 2 : 0;
  return range !== undefined && range[0] >= -limit && range[1] < limit ? range : undefined;
}

function truth(value: boolean): Range {
  return [Number(value), Number(value)];
}

export function hull(ranges: readonly (Range | undefined)[]): Range | undefined {
  if (!ranges.every((range) => range !== undefined)) return undefined;
  return [Math.min(...ranges.map(([low]) => low)), Math.max(...ranges.map(([, high]) => high))];
}

export function rangeOf(
  statement: Statement,
  operands: readonly (Range | undefined)[],
  types: readonly ValueType[],
  limits: LaunchLimits,
): Range | undefined {
  const [a, b] = operands;
  const width = widthOf(types[statement.results[0]]);
  const natural = (range: Range | undefined): range is Range => range !== undefined && range[0] >= 0;
  const constant = natural(b) && b[0] === b[1] ? b[0] : undefined;
  const shift = constant === undefined ? undefined : 2 ** (constant % width);
  const divided = (range: Range, by: number): Range => [Math.floor(range[0] / by), Math.floor(range[1] / by)];
  switch (statement.op) {
    case "const": {
      const value = Number(width === 1 ? statement.bits : BigInt.asIntN(width, statement.bits));
      return [value, value];
    }
    case "threadIdx":
      return limits.threads;
    case "blockIdx":
      return [0, limits.grid[statement.axis] - 1];
    case "gridDim":
      return [1, limits.grid[statement.axis]];
    case "load":
      return statement.access.bytes < 4 ? [0, 256 ** statement.access.bytes - 1] : undefined;
    case "clz":
    case "ctz":
    case "popcount":
      return [0, width];
    case "add":
      return a && b && [a[0] + b[0], a[1] + b[1]];
    case "sub":
      return a && b && [a[0] - b[1], a[1] - b[0]];
    case "mul":
      return a && b && hull([a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]].map((end) => [end, end]));
    case "shl":
      return a && shift ? [a[0] * shift, a[1] * shift] : undefined;
    case "ashr":
      return a && shift ? divided(a, shift) : undefined;
    case "lshr":
      return shift ? divided(natural(a) ? a : [0, 2 ** width - 1], shift) : undefined;
    case "udiv":
    case "sdiv":
      return natural(a) && constant ? divided(a, constant) : undefined;
    case "urem":
      return constant ? [0, constant - 1] : undefined;
    case "srem":
      return constant ? [natural(a) ? 0 : 1 - constant, constant - 1] : undefined;
    case "and":
    case "umin": {
      const bounds = operands.filter(natural);
      return bounds.length > 0 ? [0, Math.min(...bounds.map(([, high]) => high))] : undefined;
    }
    case "or":
    case "xor":
      return natural(a) && natural(b) ? [0, 2 ** Math.max(a[1], b[1]).toString(2).length - 1] : undefined;
    case "smin":
    case "smax": {
      const whole: Range = [-(2 ** (width - 1)), 2 ** (width - 1) - 1];
      const pick = statement.op === "smin" ? Math.min : Math.max;
      return [pick((a ?? whole)[0], (b ?? whole)[0]), pick((a ?? whole)[1], (b ?? whole)[1])];
    }
    case "eq":
    case "ne":
      return a && b && (a[1] < b[0] || b[1] < a[0]) ? truth(statement.op === "ne") : undefined;
    case "slt":
    case "sle":
    case "ult":
    case "ule": {
      if (!a || !b || (statement.op[0] === "u" && !(natural(a) && natural(b)))) return undefined;
      const slack = statement.op.endsWith("le") ? 1 : 0;
      return a[1] < b[0] + slack ? truth(true) : a[0] >= b[1] + slack ? truth(false) : undefined;
    }
    case "select":
      return hull(operands.slice(1));
    case "trunc":
      return a;
    case "zext":
      if (types[statement.args[0]] === "i1") return [0, 1];
      return natural(a) ? a : [0, 2 ** 32 - 1];
    case "sext":
      return types[statement.args[0]] === "i1" ? [-1, 0] : (a ?? [-(2 ** 31), 2 ** 31 - 1]);
    default:
      return undefined;
  }
}
