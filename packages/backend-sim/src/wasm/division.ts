/** SIMD has no integer division. A double holds any 32-bit quotient exactly. */
import { exactLog2, type Instruction } from "@hipts/kernel-ir";
import type { WasmFunction } from "./assembler/function.ts";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";
import { lowHalves, widenWith } from "./lanes.ts";
import { asWords } from "./words.ts";

/** Divides the low words of the operands. */
export function divideWords(gang: Gang, { op, args }: Instruction): Value[] {
  const { fn, facts } = gang;
  const [dividends, divisors] = args.map((arg) => asWords(gang, arg));
  const range = facts.ranges[args[0]];
  const natural = range !== undefined && range[0] >= 0 && range[1] < 2 ** 31;
  const constant = facts.constantOf(args[1]) ?? 0n;
  const positive = constant > 0n && constant < 2n ** 31n;
  const signed = op.startsWith("s");
  const log2 = positive ? exactLog2(constant) : undefined;

  let quotients = positive && natural ? byMultiplying(fn, dividends, Number(constant), range[1]) : undefined;
  if (quotients === undefined && signed && log2) {
    const shift = (name: string, lanes: Value, count: number): Value => fn.op(`i32x4.${name}`, lanes, count);
    quotients = dividends.map((lanes) =>
      shift("shr_s", fn.op("i32x4.add", lanes, shift("shr_u", shift("shr_s", lanes, 31), 32 - log2)), log2),
    );
  }
  if (quotients === undefined) {
    const toDoubles = (words: readonly Value[], asSigned: boolean): Value[] =>
      widenWith(fn, `f64x2.convert_low_i32x4_${asSigned ? "s" : "u"}`, words);
    const [a, b] = [toDoubles(dividends, signed || natural), toDoubles(divisors, signed)];
    // A reciprocal that is a little too large keeps exact quotients from rounding down, and moves no other.
    const reciprocal = gang.isUniform(args[1]) && fn.op("f64x2.div", doubles(fn, 1 + 2 ** -45), b[0]);
    const exact = a.map((lanes, index) =>
      reciprocal ? fn.op("f64x2.mul", lanes, reciprocal) : fn.op("f64x2.div", lanes, b[index]),
    );
    // Adding this leaves a whole number in the low bits of the significand.
    const shifted = exact.map((lanes) =>
      fn.op("f64x2.add", fn.op("f64x2.trunc", lanes), doubles(fn, 1.5 * 2 ** 52)),
    );
    quotients = lowHalves(fn, shifted);
  }
  if (op.endsWith("div")) return quotients;
  return quotients.map((lanes, index) =>
    fn.op("i32x4.sub", dividends[index], fn.op("i32x4.mul", lanes, divisors[index])),
  );
}

/** For dividends so small that a fixed-point reciprocal is exact within 32 bits. */
function byMultiplying(
  fn: WasmFunction,
  words: readonly Value[],
  divisor: number,
  most: number,
): Value[] | undefined {
  for (let shift = 0; shift < 32; shift++) {
    const factor = Math.ceil(2 ** shift / divisor);
    if (most * factor >= 2 ** 32) break;
    if (most * (factor * divisor - 2 ** shift) >= 2 ** shift) continue;
    const scale = (lanes: Value): Value =>
      factor === 1 ? lanes : fn.op("i32x4.mul", lanes, fn.vector(4, [factor]));
    return words.map((lanes) => fn.op("i32x4.shr_u", scale(lanes), shift));
  }
  return undefined;
}

function doubles(fn: WasmFunction, value: number): Value {
  return fn.vector(8, [...new BigUint64Array(Float64Array.of(value).buffer)]);
}
