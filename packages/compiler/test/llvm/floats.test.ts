import { differential, randomBits, rowsOf, type Suite } from "./differential.ts";
import { biasOf, decode, encode, FRACTION_BITS, type Width } from "./float-model.ts";

const DECLARATIONS = `
__device__ _Float16 scaled(_Float16 value, int power) { return __builtin_ldexpf16(value, power); }
__device__ float scaled(float value, int power) { return __builtin_ldexpf(value, power); }
__device__ double scaled(double value, int power) { return __builtin_ldexp(value, power); }
__device__ _Float16 split(_Float16 value, int* power) { return __builtin_frexpf16(value, power); }
__device__ float split(float value, int* power) { return __builtin_frexpf(value, power); }
__device__ double split(double value, int* power) { return __builtin_frexp(value, power); }
__device__ signed char clampedByte(double) asm("llvm.fptosi.sat.i8.f64");
__device__ u128 clampedWide(float) asm("llvm.fptoui.sat.i128.f32");
`;

const isNegative = (value: number) => value < 0 || Object.is(value, -0);
const withSign = (magnitude: number, sign: number) =>
  isNegative(sign) ? -Math.abs(magnitude) : Math.abs(magnitude);

function suiteFor(width: Width, type: string): Suite {
  const [precision, bias] = [FRACTION_BITS[width], biasOf(width)];
  const smallestNormal = 2 ** (1 - bias);
  const exact = (compute: (a: number, b: number) => bigint | boolean | undefined) => (a: bigint, b: bigint) =>
    compute(decode(width, a), decode(width, b));
  const rounded = (compute: (a: number, b: number) => number) =>
    exact((a, b) => encode(width, compute(a, b)));
  const truncated = (lowest: number, end: number) =>
    exact((a) => (a > lowest && a < end ? BigInt(Math.trunc(a)) : undefined));
  const exponentOf = (value: number) => {
    const guess = Math.floor(Math.log2(Math.abs(value)));
    return 2 ** guess > Math.abs(value) ? guess : guess + 1;
  };
  const isOrdinary = (value: number) => value !== 0 && Number.isFinite(value);
  const infinity = encode(width, Infinity);
  const edges = [
    ...[0, -0, 1, -1.5, 0.5, -2.5, Infinity, -Infinity, smallestNormal].map((value) => encode(width, value)),
    ...[1n, infinity - 1n, infinity | (1n << BigInt(precision - 1)), encode(width, 0.5) - 1n],
  ];
  // Just around the values that lie halfway between two halves.
  const ties = [2 ** -25, 3 * 2 ** -25, 2 ** -14 - 2 ** -25, 1 + 2 ** -11, 1 + 3 * 2 ** -11, 65520].flatMap(
    (value) => [-1n, 0n, 1n].map((step) => [encode(width, -value) + step]),
  );
  const random = randomBits(BigInt(width));
  const draw = () =>
    random() % 3n === 0n
      ? BigInt.asUintN(width, random())
      : encode(
          width,
          Number(BigInt.asIntN(53, random())),
          Number(random() % (random() % 2n ? 45n : 160n)) - 80,
        );
  const power = `(int(result(c) % ${8 * bias}) - ${4 * bias})`;
  return {
    type,
    rows: [...rowsOf(edges, 300, draw), ...ties],
    expressions: {
      "a + b": rounded((a, b) => a + b),
      "a - b": rounded((a, b) => a - b),
      "a * b": rounded((a, b) => a * b),
      "a / b": rounded((a, b) => a / b),
      "-a": rounded((a) => -a),
      "a < b": exact((a, b) => a < b),
      "!(a <= b)": exact((a, b) => !(a <= b)),
      "a >= b": exact((a, b) => a >= b),
      "a != b": exact((a, b) => a !== b),
      "__builtin_islessgreater(a, b)": exact((a, b) => a < b || a > b),
      "__builtin_isunordered(a, b)": exact((a, b) => Number.isNaN(a) || Number.isNaN(b)),
      "__builtin_isfinite(a)": exact(Number.isFinite),
      "__builtin_isnormal(a)": exact((a) => Number.isFinite(a) && Math.abs(a) >= smallestNormal),
      "__builtin_isfpclass(a, 0x0a4)": exact(
        (a) => a === -Infinity || Object.is(a, -0) || (a > 0 && a < smallestNormal),
      ),
      "_Float16(a)": exact((a) => encode(16, a)),
      "float(a)": exact((a) => encode(32, a)),
      "double(a)": exact((a) => encode(64, a)),
      "(signed char)a": truncated(-129, 128),
      "u16(a)": truncated(-1, 2 ** 16),
      "u64(a)": truncated(-1, 2 ** 64),
      "__int128(a)": truncated(-(2 ** 127), 2 ** 127),
      "u128(a)": truncated(-1, 2 ** 128),
      "clampedByte(a)": exact((a) => BigInt(Math.trunc(Math.min(Math.max(a, -128), 127)) || 0)),
      "clampedWide(a)": exact((a) => {
        const single = Math.fround(a);
        return single === Infinity ? -1n : BigInt(single > 0 ? Math.trunc(single) : 0);
      }),
      "__builtin_llround(a)": exact((a) =>
        Math.abs(a) < 2 ** 62 ? BigInt(withSign(Math.round(Math.abs(a)), a)) : undefined,
      ),
      "({ double whole; __builtin_modf(a, &whole); })": exact((a) =>
        encode(64, Math.abs(a) === Infinity ? withSign(0, a) : a % 1),
      ),
      "__builtin_elementwise_sqrt(a)": rounded(Math.sqrt),
      "__builtin_elementwise_floor(a)": rounded(Math.floor),
      "__builtin_elementwise_round(a)": rounded((a) => withSign(Math.round(Math.abs(a)), a)),
      "__builtin_elementwise_copysign(a, b)": exact((a, b) =>
        Number.isNaN(b) ? undefined : encode(width, withSign(a, b)),
      ),
      "__builtin_elementwise_minimum(a, b)": rounded(Math.min),
      "__builtin_elementwise_maximum(a, b)": rounded(Math.max),
      [`scaled(a, ${power})`]: (a, _, c) =>
        Number.isNaN(decode(width, c))
          ? undefined
          : encode(width, decode(width, a), Number(c % BigInt(8 * bias)) - 4 * bias),
      "({ int power; split(a, &power); })": exact((a) =>
        encode(width, a, isOrdinary(a) ? -exponentOf(a) : 0),
      ),
      "({ int power; split(a, &power); power; })": exact((a) =>
        isOrdinary(a) ? BigInt(exponentOf(a)) : undefined,
      ),
    },
  };
}

differential(
  { half: suiteFor(16, "_Float16"), float: suiteFor(32, "float"), double: suiteFor(64, "double") },
  DECLARATIONS,
);
