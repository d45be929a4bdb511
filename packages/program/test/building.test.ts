import { buildProgram } from "@hipts/compiler";
import { expect, test } from "vitest";
import { run, SILENT_SUCCESS } from "./support.ts";

const build = (files, options?) =>
  buildProgram(
    Object.entries<string>(files).map(([fileName, text]) => ({ fileName, text })),
    options,
  );

test("C, C++ and CUDA files make one program", async () => {
  const shared = "template <int N> __global__ void add(int* value) { *value += N; }";
  const program = await build(
    {
      "main.cu": `
        #include "shared.h"
        extern "C" int triple(int);
        __global__ void twice(int*);
        void addInOtherFile(int*);
        static __device__ int own = 1;
        static __global__ void addOwn(int* value) { *value += own; }
        int main() {
          int* value;
          cudaMallocManaged(&value, sizeof(int));
          *value = triple(START);
          add<1><<<1, 1>>>(value);
          twice<<<1, 1>>>(value);
          addOwn<<<1, 1>>>(value);
          addInOtherFile(value);
          cudaDeviceSynchronize();
          return *value;
        }`,
      "kernels.cpp": `
        #include "shared.h"
        static __device__ int own = 100;
        static __global__ void addOwn(int* value) { *value += own; }
        __global__ void twice(int* value) { *value *= 2; }
        void addInOtherFile(int* value) { add<1><<<1, 1>>>(value); addOwn<<<1, 1>>>(value); }`,
      "triple.c": `
        #include <stdlib.h>
        int triple(int class) { int* new = malloc(sizeof(int)); *new = 3 * class; return *new; }`,
    },
    { headers: { "shared.h": shared }, defines: { START: 4 }, std: "c++20" },
  );
  expect(await run(program)).toEqual({ ...SILENT_SUCCESS, exitCode: (12 + 1) * 2 + 1 + 1 + 100 });
});

test("a program may rely on what one standard header includes of another", async () => {
  const text =
    "#include <utility>\n#include <array>\nint main() { int a[] = {3, 9, 4}; return *std::max_element(a, a + 3); }";
  expect((await run(await build({ "a.hip": text }))).exitCode).toBe(9);
});

test("constants that need 64 bits are errors, each with its line", async () => {
  const lines = [
    "long cut = 5000000000;",
    "size_t wide = 1UL << 40;",
    "long product = 100000L * 100000;",
    "long sign = 3L << 31;",
    "const size_t gibibytes = 4UL << 30;",
    "constexpr size_t factors = (size_t)8 * 1024 * 1024 * 1024;",
    "#define LIMIT (6ul * 1024 * 1024 * 1024)\nsize_t limit = LIMIT;",
    "constexpr size_t giga = 1 << 30, some = 3 * giga;\nconstexpr auto many = 2 * giga * sizeof(float);",
    'void read(uint64_t* value) { scanf("%lu", value); }',
  ];
  const fine =
    'size_t a = 3UL << 30, b = 2UL * 1024; uint64_t c = 4ULL << 30; auto d = "4UL << 30"; // 4UL << 30';
  const error = await build({ "a.hip": `${lines.join("\n")}\n${fine}\nint main() {}` }).catch((e) => e);
  expect(error.diagnostics.map(({ line }) => line).sort((a, b) => a - b)).toEqual([
    1, 2, 3, 4, 5, 6, 8, 10, 11,
  ]);
  expect(error.message).toContain("use long long");
});

test.each([
  ["void missing(int); int main() { missing(1); }", /a\.hip: error: undefined symbol: missing\(int\)/],
  ["void helper() {}", "the program has no main"],
  ['int main() { int x; asm("mov %0, 1" : "=r"(x)); return x; }', "inline assembly is not supported"],
  ["#include <hipblas/hipblas.h>", /BLAS.* not supported/],
])("%s is refused", async (text, message) => {
  await expect(build({ "a.hip": text })).rejects.toThrow(message);
});
