/** What AMD's real libraries can show with no GPU. Set ROCM_PATH to run these. */
import { createCompiler } from "@hipts/compiler";
import { API_FUNCTION_NAMES, apiFunction, CompileError, enumMembers, errorName } from "@hipts/core";
import { describe, expect, test } from "vitest";
import { buildFromSource, compilerFor } from "../src/code/build.ts";
import { checkElf, readAmdKernels } from "../src/code/elf.ts";
import { rocm } from "../src/index.ts";
import { addon } from "../src/native/addon.ts";
import { Frames } from "../src/native/library.ts";
import { amdCompiler, bindAmd } from "../src/vendors/amd.ts";

const SOURCE = `
  #include <hip/hip_runtime.h>
  struct Particle { double mass; float charge; char kind; long long id; };
  __device__ int counter;
  __global__ void mixed(float* out, const int* in, float scale, char tag, Particle particle, size_t count, short last) {
    out[0] = in[0] * scale + tag + particle.mass + count + last + counter;
  }
  __global__ void vectors(bool flag, float4 value, float4* out) { if (flag) *out = value; }
  template <int N> __global__ void sized(int* out, double) { *out = N; }`;

describe.runIf(process.env.ROCM_PATH)("AMD's library", { timeout: 120_000 }, () => {
  test("loads, and has the table's functions", () => {
    const { binding, version } = bindAmd();
    expect(version).toMatch(/^HIP [67]\./);
    const runtime = API_FUNCTION_NAMES.filter((name) => apiFunction(name).topic !== "hiprtc");
    expect(runtime.filter((name) => binding.has(name)).length).toBeGreaterThan(390);
    expect(binding.addressFor("hipGetDeviceProperties")).toBe(binding.address("hipGetDevicePropertiesR0600"));
    expect(() => binding.address("hipFromTheFuture")).toThrow("hipErrorNotSupported");
  });

  test("names errors as we do", () => {
    const { binding } = bindAmd();
    const frame = new Frames();
    const named = enumMembers("hipError_t").flatMap(([, code]) => {
      frame.fill([binding.addressFor("hipGetErrorName"), code]);
      addon().call(frame.address);
      const name = addon().readText(frame.result);
      return name === "hipErrorUnknown" ? [] : [[name, errorName(code)]];
    });
    expect(named.length).toBeGreaterThan(70);
    expect(named.filter(([theirs, ours]) => theirs !== ours)).toEqual([]);
  });

  test("says so where there is no device", async ({ skip }) => {
    const probe = await rocm.probe();
    if (probe.usable) return skip("there is one");
    expect(probe.reason).toMatch(/AMD: HIP \d\.\d+ is installed, but finds no device \(hipErrorNoDevice\)/);
    const { binding } = bindAmd();
    expect(() => binding.call("hipMalloc", 4)).toThrow("hipErrorNoDevice");
    await expect(binding.callOnThread([], "hipFree", [0])).rejects.toThrow("hipErrorNoDevice");
  });

  test.each(["gfx90a", "gfx1100"])("lays out arguments for %s as we do", async (architecture) => {
    const { code } = await createCompiler().compile(SOURCE, { instantiate: ["sized<3>"] });
    const build = await buildFromSource(amdCompiler(architecture), code);
    const places = ({ parameters }) => parameters.map(({ offset, type }) => [offset, type.size]);
    const theirs = new Map(readAmdKernels(build.code).map((kernel) => [kernel.symbol, places(kernel)]));
    expect(build.signature.kernels).toHaveLength(3);
    for (const kernel of build.signature.kernels)
      expect(theirs.get(build.symbols[kernel.symbol])).toEqual(places(kernel));
    expect(() => checkElf(build.code.subarray(0, 2000))).toThrow("truncated");
  });

  test("compiles what only the vendor accepts, and keeps Clang's message for the rest", async () => {
    const compiler = compilerFor(() => amdCompiler("gfx90a"), createCompiler());
    const { code } = await compiler.compile(
      `__global__ void idle(int* out, char) { asm volatile("s_nop 0"); *out = __builtin_amdgcn_workitem_id_x(); }`,
    );
    expect(readAmdKernels(code)).toMatchObject([{ name: "idle", argumentBytes: 9 }]);
    await expect(compiler.compile("__global__ void broken() { missing = 1; }")).rejects.toThrow(CompileError);
  });

  test("is not given an architecture that would crash it", () => {
    expect(() => amdCompiler("gfx9999")).toThrow("HIPRTC_ERROR_INVALID_OPTION");
  });
});
