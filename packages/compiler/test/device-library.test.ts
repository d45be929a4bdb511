import { readFileSync } from "node:fs";
import { open } from "hipts";
import { afterAll, describe, expect, test } from "vitest";
import { createCompiler } from "../src/index.ts";
import { dialectDefines, omissionDefines } from "../src/prelude.ts";

const compiler = createCompiler();
afterAll(() => compiler.close());

const fileName = "device-library.cu";
const source = readFileSync(new URL(`fixtures/${fileName}`, import.meta.url), "utf8");
const kernels = [...source.matchAll(/__global__ void (\w+)/g)].map(([, name]) => name);

describe.each([
  { warpSize: 32, optimize: true },
  { warpSize: 64, optimize: true },
  { warpSize: 32, optimize: false },
] as const)("warp size $warpSize, optimised: $optimize", async ({ warpSize, optimize }) => {
  const { code } = await compiler.compile(source, { fileName, optimize });

  test.each(kernels)("%s", async (name) => {
    const gpu = await open({ backend: "sim", warpSize });
    try {
      (await gpu.load(code)).kernel(name).launch({ grid: 1, block: 128 });
      await expect(gpu.synchronize()).resolves.toBeUndefined();
    } finally {
      await gpu.close();
    }
  });
});

describe("fitting the forced header to a source", () => {
  test.each([
    ["a.cu", "__global__ void k() {}", true],
    ["a.hip", "#ifdef __CUDA_ARCH__", true],
    ["a.cu", "// not hipMalloc\ncudaMalloc", true],
    ["a.cu", "#include <hip/hip_runtime.h>", false],
    ["a.cpp", "#if defined(__CUDACC__) || defined(__HIPCC__)", false],
    ["a.hip", "__global__ void k() {}", false],
  ])("%s with %j is CUDA: %s", (name, text, isCuda) => {
    expect("__HIPTS_CUDA__" in dialectDefines({ [name]: text })).toBe(isCuda);
  });

  test("only the parts that no text mentions are left out", () => {
    const sources = { "a.hip": '#include "b.h" // atomicAdd', "b.h": "float4 v = OPERATION(1);" };
    expect(Object.keys(omissionDefines(sources, ["expf"]))).toEqual(
      ["ATOMICS", "WARP", "ROUNDING", "PACKED", "HOST"].map((part) => `__HIPTS_WITHOUT_${part}`),
    );
  });

  test.each(['#include "on-disk.h"', "#include <complex>", "#include NAME"])(
    "%s keeps every part",
    (text) => {
      expect(omissionDefines({ "a.hip": text }, [])).toEqual({});
    },
  );

  test.each(["unsigned long", "unsigned long long"])("a source may define uint64_t as %s", async (type) => {
    expect((await compiler.compile(`typedef ${type} uint64_t; __global__ void k(uint64_t*) {}`)).log).toBe(
      "",
    );
  });

  test("a name that a macro assembles is still found", async () => {
    const pasting = "#define JOIN(a, b) a##b\n__global__ void k(float* x) { *x = JOIN(e, xpf)(*x); }";
    expect((await compiler.compile(pasting)).log).toBe("");
  });
});
