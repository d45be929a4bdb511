/** Evaluates C++ expressions on the device and in TypeScript, for many operands, and compares the two. */
import { structureModule, validateModule } from "@hipts/kernel-ir";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readLlvm } from "../../src/llvm/index.ts";
import { runClang } from "../run-clang.ts";
import { load } from "./execute.ts";

export interface Suite {
  /** The C++ type `T` of the operands `a`, `b` and `c`. */
  type: string;
  /** The bits of the operands. */
  rows: bigint[][];
  /** What each expression gives: an integer's value or a float's bits. Nothing if C++ leaves it open. */
  expressions: Record<string, (a: bigint, b: bigint, c: bigint) => bigint | boolean | undefined>;
}

export const ANY_NAN = -1n;

const PRELUDE = `
using u8 = unsigned char; using u16 = unsigned short; using u32 = unsigned;
using u64 = unsigned long long; using u128 = unsigned __int128;
template <class To, class From> __device__ To as(const From& value) { return __builtin_bit_cast(To, value); }
template <class T> __device__ T operand(u128 bits) { return T(bits); }
template <> __device__ _Float16 operand(u128 bits) { return as<_Float16>(u16(bits)); }
template <> __device__ float operand(u128 bits) { return as<float>(u32(bits)); }
template <> __device__ double operand(u128 bits) { return as<double>(u64(bits)); }
template <class T> __device__ u128 result(T value) { return u128(value); }
__device__ u128 result(_Float16 value) { return value != value ? ~u128(0) : as<u16>(value); }
__device__ u128 result(float value) { return value != value ? ~u128(0) : as<u32>(value); }
__device__ u128 result(double value) { return value != value ? ~u128(0) : as<u64>(value); }
`;

function kernelFor({ type, expressions }: Suite, index: number) {
  const sources = Object.keys(expressions);
  return `__global__ void suite${index}(const u64* input, u64* output, int rows) {
    using T = ${type};
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    const u128* in = (const u128*)input + 3 * row;
    u128* out = (u128*)output + ${sources.length} * row;
    const T a = operand<T>(in[0]), b = operand<T>(in[1]), c = operand<T>(in[2]);
    ${sources.map((source, column) => `out[${column}] = result(${source});`).join("\n")}
  }`;
}

const MODES = [
  { dataModel: "LP64", optimize: true },
  { dataModel: "LP64", optimize: false },
  { dataModel: "ILP32", optimize: true },
] as const;

/** `declarations` is C++ that the expressions may use. */
export function differential(suites: Record<string, Suite>, declarations = "") {
  describe.each(MODES)("$dataModel, optimize: $optimize", (mode) => {
    let program: Awaited<ReturnType<typeof load>>;
    beforeAll(async () => {
      const source = [PRELUDE, declarations, ...Object.values(suites).map(kernelFor)].join("\n");
      const { llvm } = await runClang(source, mode);
      program = await load(validateModule(structureModule(readLlvm(llvm))));
    });
    afterAll(() => program?.close());

    test.each(Object.keys(suites).map((name, index) => [name, index]))("%s", async (name, index) => {
      const { rows, expressions } = suites[name];
      const columns = Object.entries(expressions);
      const operands = rows.map(([a, b = 0n, c = 0n]) => [a, b, c] as const);
      const input = BigUint64Array.from(operands.flat().flatMap((bits) => [bits, bits >> 64n]));
      const output = await program.run(`suite${index}`, input, rows.length, 2 * rows.length * columns.length);
      const mismatches = columns.flatMap(([source, compute], column) =>
        operands
          .flatMap((values, row) => {
            const place = 2 * (row * columns.length + column);
            const found = output[place] | (output[place + 1] << 64n);
            const expected = compute(...values);
            if (expected === undefined || BigInt.asUintN(128, BigInt(expected)) === found) return [];
            return [
              `${source} of ${values.map(hex).join(", ")} is ${hex(found)}, not ${hex(BigInt(expected))}`,
            ];
          })
          .slice(0, 2),
      );
      expect(mismatches).toEqual([]);
    });
  });
}

function hex(value: bigint) {
  return value.toString(16);
}

export function sorted(a: bigint, b: bigint) {
  return a < b ? [a, b] : [b, a];
}

/** A repeatable stream of 128-bit numbers. */
export function randomBits(seed: bigint) {
  let state = seed;
  return () => {
    state = BigInt.asUintN(
      192,
      state * 0xda942042e4dd58b5c2b2ae3d27d4eb4f9e3779b97f4a7c15n + 1442695040888963407n,
    );
    return state >> 64n;
  };
}

/** Every pair of `edges`, and then `count` rows from `draw`. */
export function rowsOf(edges: bigint[], count: number, draw: () => bigint) {
  const pairs = edges.flatMap((a) => edges.map((b) => [a, b, draw()]));
  return [...pairs, ...Array.from({ length: count }, () => [draw(), draw(), draw()])];
}
