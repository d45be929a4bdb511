import { differential, randomBits, rowsOf, type Suite, sorted } from "./differential.ts";
import { roundScaled } from "./float-model.ts";

const DECLARATIONS = `
#define OVERFLOWS(op) ({ T ignored; __builtin_##op##_overflow(a, b, &ignored); })
#define WRAPPED(op) ({ T value; __builtin_##op##_overflow(a, b, &value); value; })
`;

/** `_BitInt` is not promoted, so each operation happens at its own width. */
function suiteFor(bits: number, signed: boolean): Suite {
  const width = BigInt(bits);
  const fit = (value: bigint) => (signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value));
  const lowest = signed ? -(1n << (width - 1n)) : 0n;
  const highest = fit(lowest - 1n);
  const clamp = (value: bigint) => (value < lowest ? lowest : value > highest ? highest : value);
  const digits = (value: bigint) => BigInt.asUintN(bits, value).toString(2).padStart(bits, "0");
  const countOf = (value: bigint) => BigInt.asUintN(32, value) % width;
  const count = `u32(b) % ${bits}`;
  const divisible = "b != T(0) && !(b == T(-1) && a < T(0))";
  const random = randomBits(width);
  const edges = [0n, 1n, -1n, -2n, lowest, highest, 1n << (width - 1n), (1n << (width / 2n)) - 1n].map(fit);
  const both: Suite["expressions"] = {
    "WRAPPED(add)": (a, b) => fit(a + b),
    "WRAPPED(sub)": (a, b) => fit(a - b),
    "WRAPPED(mul)": (a, b) => fit(a * b),
    "OVERFLOWS(add)": (a, b) => fit(a + b) !== a + b,
    "OVERFLOWS(sub)": (a, b) => fit(a - b) !== a - b,
    "OVERFLOWS(mul)": (a, b) => fit(a * b) !== a * b,
    [`${divisible} ? a / b : a`]: (a, b) => (b === 0n || (b === fit(-1n) && a < 0n) ? a : a / b),
    [`${divisible} ? a % b : a`]: (a, b) => (b === 0n || (b === fit(-1n) && a < 0n) ? a : a % b),
    "(a & ~b) | (b ^ c)": (a, b, c) => fit((a & ~b) | (b ^ c)),
    [`a >> ${count}`]: (a, b) => a >> countOf(b),
    [`a >> ${bits - 3}`]: (a) => a >> (width - 3n),
    "(a < b) + 2 * (a <= c) + 4 * (a == b)": (a, b, c) =>
      BigInt(a < b) + 2n * BigInt(a <= c) + 4n * BigInt(a === b),
    "(a > b) - (a < b)": (a, b) => BigInt(a > b) - BigInt(a < b),
    "__builtin_elementwise_min(a, b)": (a, b) => sorted(a, b)[0],
    "__builtin_elementwise_max(a, b)": (a, b) => sorted(a, b)[1],
    "__builtin_elementwise_add_sat(a, b)": (a, b) => clamp(a + b),
    "__builtin_elementwise_sub_sat(a, b)": (a, b) => clamp(a - b),
    "short(a)": (a) => BigInt.asIntN(16, a),
    "_Float16(a)": (a) => roundScaled(16, a),
    "float(a)": (a) => roundScaled(32, a),
    "double(a)": (a) => roundScaled(64, a),
    "({ volatile T stored = a; +stored; })": (a) => a,
    "({ int r = 0; switch (a) { case T(1): r = 5; break; case T(-1): r = b > c; break; case T(-2): r = 9; } r; })":
      (a, b, c) => (a === 1n ? 5n : a === fit(-1n) ? b > c : a === fit(-2n) ? 9n : 0n),
  };
  const unsignedOnly: Suite["expressions"] = {
    "a * b + c - a": (a, b, c) => fit(a * b + c - a),
    [`a << ${count}`]: (a, b) => fit(a << countOf(b)),
    [`__builtin_clzg(a, ${bits})`]: (a) => BigInt(`${digits(a)}1`.indexOf("1")),
    [`__builtin_ctzg(a, ${bits})`]: (a) => width - BigInt(`1${digits(a)}`.lastIndexOf("1")),
    "__builtin_popcountg(a)": (a) => BigInt(digits(a).replaceAll("0", "").length),
    "__builtin_elementwise_bitreverse(a)": (a) => BigInt(`0b${[...digits(a)].reverse().join("")}`),
    "__builtin_elementwise_fshl(a, b, c)": (a, b, c) => fit((((a << width) | b) << (c % width)) >> width),
    "__builtin_elementwise_fshr(a, b, c)": (a, b, c) => fit(((a << width) | b) >> (c % width)),
    "__builtin_elementwise_fshl(a, b, T(3))": (a, b) => fit((a << 3n) | (b >> (width - 3n))),
    "__builtin_bswap16(a)": (a) => ((a & 255n) << 8n) | ((a >> 8n) & 255n),
  };
  const signedOnly: Suite["expressions"] = { "__builtin_elementwise_abs(a)": (a) => fit(a < 0n ? -a : a) };
  return {
    type: `${signed ? "signed" : "unsigned"} _BitInt(${bits})`,
    rows: rowsOf(edges, 60, () => fit(fit(random()) >> (random() % 2n ? 0n : random() % width))),
    expressions: { ...both, ...(signed ? signedOnly : unsignedOnly) },
  };
}

differential(
  Object.fromEntries(
    [8, 13, 32, 40, 64, 65, 128].flatMap((bits) => [
      [`unsigned ${bits} bits`, suiteFor(bits, false)],
      [`signed ${bits} bits`, suiteFor(bits, true)],
    ]),
  ),
  DECLARATIONS,
);
