import { readFileSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join, relative } from "node:path";
import { CompileError } from "@hipts/core";
import { decodeCodeObject } from "@hipts/kernel-ir";
import { describe, expect, test } from "vitest";
import { createCompiler, type KernelOptions } from "../src/index.ts";
import { scratchFolder } from "./scratch-folder.ts";

const compiler = createCompiler({ cacheDir: false });
const EMPTY = "__global__ void empty() {}";
const ENDLESS = `constexpr int spin(int n) { int x = 0; while (x < 100000) x++; return n; }
  template <int N> struct A { enum { v = spin(N) + A<2 * N>::v + A<2 * N + 1>::v }; };
  template <int N> requires(N > 1 << 24) struct A<N> { enum { v = 0 }; };
  int x = A<1>::v;`;

async function kernelNames(source: string | Uint8Array, options?: KernelOptions) {
  const { module } = decodeCodeObject((await compiler.compile(source, options)).code);
  return module.kernels.map(({ signature }) => signature.name).sort();
}

async function failure(source: string | Uint8Array, options?: KernelOptions) {
  const error = await compiler.compile(source, options).catch((error) => error);
  expect(error).toBeInstanceOf(CompileError);
  return error as CompileError;
}

test("a 10 ms timer keeps firing while Clang loads and compiles", async () => {
  let ticks = 0;
  const timer = setInterval(() => ticks++, 10);
  const started = performance.now();
  await compiler.compile(EMPTY);
  clearInterval(timer);
  // A blocked event loop would allow only a handful.
  expect(ticks).toBeGreaterThan((performance.now() - started) / 50);
});

describe("options", () => {
  test("defines, headers and std reach the source, and a short macro name breaks no header", async () => {
    const source = `#include <sub/size.h>
      #include "sub/size.h"
      template <class X> concept Small = sizeof(X) <= SIZE;
      static_assert(Small<T> && width == 3 && ON && TWICE(2) == 4 && once == 1);
      __global__ void NAME() {}`;
    const options = {
      std: "c++20",
      defines: { NAME: "named", T: "unsigned int", width: 3, ON: true, "TWICE(v)": "(2 *\n v)" },
      headers: {
        "sub/size.h": '#pragma once\n#include "../base.h"\nconstexpr int once = 1;',
        "base.h": "#define SIZE 4",
      },
    };
    expect(await kernelNames(source, options)).toEqual(["named"]);
  });

  test.each([
    [{ define: { N: 1 } }, 'there is no option "define"'],
    [{ defines: ["N=1"] }, "defines must be an object"],
    [{ defines: { N: undefined } }, "defines must be an object"],
    [{ instantiate: "gemm<32>" }, "instantiate must be an array"],
  ])("%j is refused", async (options, message) => {
    await expect(compiler.compile(EMPTY, options as never)).rejects.toThrow(message);
  });

  test("name expressions instantiate templates and give lowered names", async () => {
    const source = `namespace blas { template <class T, int N> __global__ void gemm(T* out) { *out = N; } }
      namespace physics { __constant__ float gravity = 9.8f; }
      extern "C" __global__ void plain() {} // no line break, and a backslash \\`;
    const instantiate = ["blas::gemm<float, 32>", "&blas::gemm<int, 2 * 4>", "&physics::gravity", "plain"];
    const { code, loweredNames } = await compiler.compile(source, { instantiate });
    expect(loweredNames).toEqual({
      "blas::gemm<float, 32>": "_ZN4blas4gemmIfLi32EEEvPT_",
      "&blas::gemm<int, 2 * 4>": "_ZN4blas4gemmIiLi8EEEvPT_",
      "&physics::gravity": "_ZN7physics7gravityE",
      plain: "plain",
    });
    const { module } = decodeCodeObject(code);
    expect(module.kernels).toHaveLength(3);
    expect(module.globals.map(({ symbol }) => symbol)).toEqual(["_ZN7physics7gravityE"]);
  });

  test("files as users save them are included from the disk, and kept in the code object", async () => {
    const folder = scratchFolder({
      "src é/beside.h":
        '\uFEFF#pragma once\r\n#include "../common/shared.h"\r\nconstexpr int beside = 1;\r\n',
      "common/shared.h": Buffer.from("#pragma once\n// caf\xe9\nconstexpr int shared = 2;\n", "latin1"),
      "common/unused.h": "#error not included",
    });
    symlinkSync(join(folder, "common"), join(folder, "link"));
    const source = `\uFEFF#include "beside.h"\r\n#include <shared.h>\r\n__global__ void sum(int* out) { *out = beside + shared; }`;
    const options = {
      fileName: join(folder, "src é/main.hip"),
      includeDirs: [relative(".", join(folder, "link"))],
    };
    const object = decodeCodeObject((await compiler.compile(source, options)).code);
    expect(object.module.files).toContain(options.fileName);
    expect(Object.keys(object.source?.options.headers ?? {}).join()).not.toContain("unused.h");

    rmSync(folder, { recursive: true });
    expect(await kernelNames(source, object.source?.options)).toEqual(["sum"]);
  });
});

test.each([
  ["host-program.hip", ["count", "scale<double>", "scale<float>", "scale<int>"]],
  ["host-program.cu", ["fill"]],
])("%s yields its kernels, host code and all", async (name, kernels) => {
  expect(await kernelNames(readFileSync(new URL(`fixtures/${name}`, import.meta.url)))).toEqual(kernels);
});

describe("messages", () => {
  test("an error has its file, line and caret", async () => {
    const error = await failure("__global__ void k(int* out) {\n  *out = missing;\n}", {
      fileName: "-k.hip",
    });
    expect(error.message).toBe(
      "./-k.hip:2:10: error: use of undeclared identifier 'missing'\n    2 |   *out = missing;\n      |          ^~~~~~~",
    );
    expect(error.diagnostics).toEqual([
      {
        severity: "error",
        message: "use of undeclared identifier 'missing'",
        file: "./-k.hip",
        line: 2,
        column: 10,
      },
    ]);
  });

  test("what the passes cannot handle is shown in the same way", async () => {
    const headers = { "fast.h": '__device__ void fast() {\r\n  /* é */ asm volatile("exit;");\r\n}' };
    const error = await failure("#include <fast.h>\n__global__ void k() { fast(); }", { headers });
    expect(error.message).toMatch(
      /^fast\.h:2:12: error: .*assembly.*\n {4}2 \| {3}\/\* é \*\/ asm.*\n {6}\| {11}\^$/i,
    );
    expect(error.diagnostics).toMatchObject([{ file: "fast.h", line: 2 }]);
  });

  test("warnings are in the log", async () => {
    const { log } = await compiler.compile("__global__ void k(int* out) { if (*out = 1) out[1] = 2; }");
    expect(log).toMatch(/^kernel\.hip:1:\d+: warning: using the result of an assignment/);
  });

  test.each([
    ["#include <cublas_v2.h>", {}, /'cublas_v2.h' file not found: BLAS .* not supported/],
    ["#include <thrust/sort.h>", {}, /Thrust is not supported/],
    [
      "texture<float, 2> old; __device__ float f(hipTextureObject_t t) { return tex2D<float>(t, 0, 0); }",
      {},
      /'texture': textures and surfaces are not supported.*'tex2D': textures/s,
    ],
    [EMPTY, { instantiate: ["gemm<32>"] }, /^<instantiate>:1:\d+: error: .*'gemm'/],
    ["#include <fenv.h>\nint mode = FE_UPWARD;", {}, /'FE_UPWARD': host rounding modes are not supported/],
    [EMPTY, { std: "c++99" }, /invalid value 'c\+\+99'/],
    [Buffer.from(`\uFEFF${EMPTY}`, "utf16le"), {}, /UTF-16/],
  ])("bad input %# names its cause", async (source, options, message) => {
    expect((await failure(source, options)).message).toMatch(message);
  });
});

describe("limits and recovery", () => {
  test("a source or a header past the size limit is refused", async () => {
    expect((await failure(new Uint8Array(2 ** 24 + 1))).message).toMatch(/limit is 16 MiB/);
    const folder = scratchFolder({ "huge.h": "" });
    truncateSync(join(folder, "huge.h"), 2 ** 30);
    expect((await failure("#include <huge.h>", { includeDirs: [folder] })).message).toMatch(
      /huge\.h.*limit is 16 MiB/,
    );
  });

  test("a crash of Clang is an error, and the next compilation works", async () => {
    expect((await failure("#pragma clang __debug crash")).message).toMatch(/clang crashed/);
    expect(await kernelNames(EMPTY)).toEqual(["empty"]);
  });

  test("the time limit and closing each end a compilation, and other compilers go on", async () => {
    const hurried = createCompiler({ cacheDir: false, timeoutMs: 300 });
    await expect(hurried.compile(ENDLESS, { std: "c++20" })).rejects.toThrow(
      /longer than the limit of 0.3 s/,
    );

    const closed = createCompiler({ cacheDir: false });
    const [abandoned, queued] = [closed.compile(ENDLESS, { std: "c++20" }), kernelNames(EMPTY)];
    setTimeout(() => closed.close(), 100);
    await expect(abandoned).rejects.toThrow("The compiler is closed.");
    expect(await queued).toEqual(["empty"]);
  });
});
