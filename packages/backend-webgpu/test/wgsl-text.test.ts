import { createCompiler } from "@hipts/compiler";
import { decodeCodeObject, UnsupportedError } from "@hipts/kernel-ir";
import { expect, test } from "vitest";
import { describeKernel, emitKernel } from "../src/wgsl/index.ts";

const SOURCE = `
__global__ void saxpy(float a, const float* x, float* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}
__global__ void vectors(const float4* in, float4* out) {
  float4 v = in[threadIdx.x];
  out[threadIdx.x] = make_float4(v.w, v.z, v.y, v.x);
}
__global__ void tiles(const float* in, float* out, int rounds) {
  __shared__ float tile[256];
  float total = 0;
  for (int i = 0; i < rounds; i++) {
    tile[threadIdx.x] = in[i];
    __syncthreads();
    total += __shfl_down(tile[255 - threadIdx.x], 1);
    __syncthreads();
  }
  out[threadIdx.x] = total;
}
__global__ void fused(float* x) { x[0] = fmaf(x[1], x[2], x[3]); }
__global__ void fusedTiny(float* x) { x[0] = fmaf(x[1], x[1], 0x1p-100f) == 2 && fmaf(x[1], x[1], -0x1p-100f) == 1; }
__global__ void widened(float* x) { x[0] = double(x[1]) * x[2] + x[3]; }
__global__ void probing(int* keys, int key) { for (int i = key; atomicCAS(keys + i % 64, 0, key) != 0; ) i++; }
__global__ void chosen(int* a, int* b, int** unused) { (threadIdx.x & 1 ? a : b)[0] = 1; }
__global__ void following(int** rows) { rows[0][1] = 2; }
__global__ void secret_name(int secret_value) { __shared__ int secret_array[4]; printf("secret %d", secret_array[secret_value]); }
__global__ void timed(long long* out) {
  *out = clock64();
}`;

const compiler = createCompiler();
const { module } = decodeCodeObject((await compiler.compile(SOURCE, { fileName: "text.hip" })).code);
await compiler.close();

const GPU = {
  maxInvocations: 1024,
  maxWorkgroupBytes: 49152,
  subgroupSize: 32,
  immediateBytes: 64,
  inSoftware: false,
  followsIeee: true,
};

const indexOf = (name) => module.kernels.findIndex(({ signature }) => signature.name === name);
const factsOf = (name) => describeKernel(module, indexOf(name));

function emit(name, adapter = {}, known = undefined) {
  return emitKernel(module, indexOf(name), {
    adapter: { ...GPU, ...adapter },
    block: [256, 1, 1],
    warpSize: 32,
    roots: factsOf(name).roots.map((_, buffer) => ({ buffer, atStart: true, align: 16 })),
    tableBuffers: 0,
    globalAddresses: module.globals.map((_, index) => 2 ** 30 + 4096 * index),
    dynamicSharedCapacity: 0,
    stackBytes: 1024,
    foldedGrid: false,
    largeGrid: false,
    known,
  });
}

test("a plain kernel has a read-only input, immediates, and nothing emulated", () => {
  const { code, bindings } = emit("saxpy");
  expect(bindings.filter(({ kind }) => kind === "data").map(({ writable }) => writable)).toEqual([
    false,
    true,
  ]);
  expect(code).toContain("var<immediate>");
  expect(code).not.toMatch(/i64_|f64_|data\d: array<atomic/);
});

test("a known launch needs no checks, unless an index can be one too far", () => {
  const sitesFor = (n, room) =>
    emit("saxpy", {}, { grid: [5, 1, 1], arguments: new Map([[24, n]]), room }).sites;
  expect(factsOf("saxpy").steeringArguments).toEqual([24]);
  expect(sitesFor(1100, [4400, 4400])).toEqual([]);
  expect(sitesFor(1101, [4400, 4404])).toMatchObject([{ kind: "read", from: { root: 0 } }]);
  const loopSites = (rounds) =>
    emit("tiles", {}, { grid: [1, 1, 1], arguments: new Map([[16, rounds]]), room: [400, 1024] }).sites;
  expect([100, 101].map((rounds) => loopSites(rounds).length)).toEqual([0, 1]);
});

test("aligned vectors move as one", () => {
  expect(emit("vectors").code.match(/array<vec4u>/g)).toHaveLength(2);
});

test("barriers under uniform control stay, and a shuffle is the subgroup's", () => {
  const { code } = emit("tiles");
  expect(code.match(/\w+Barrier/g)).toEqual(["workgroupBarrier", "workgroupBarrier"]);
  expect(code).toContain("subgroupShuffle");
  expect(emit("tiles", { subgroupSize: 0 }).code).not.toMatch(/subgroup|region/);
});

test("fmaf is one instruction where that rounds once, but the same sum in doubles is not", () => {
  for (const name of ["fused", "fusedTiny"]) expect(emit(name).code).not.toContain("f64_");
  expect(emit("fused", { followsIeee: false }).code).toContain("f64_fmul");
  expect(emit("widened").code).toContain("f64_fmul");
});

test("a search with atomics is not taken for a wait", () => {
  expect(emit("probing").code).not.toContain("region");
});

test("only a pointer from memory needs the address table", () => {
  expect(factsOf("chosen")).toMatchObject({
    roots: expect.arrayContaining([0, 8].map((offset) => ({ kind: "argument", offset, writes: true }))),
    followsPointers: false,
  });
  expect(factsOf("following")).toMatchObject({
    roots: [{ kind: "argument", offset: 0, writes: false }],
    followsPointers: true,
  });
});

test("no text of the source reaches the shader", () => {
  expect(emit("secret_name").code).not.toContain("secret");
});

test("what WebGPU cannot do is refused with its line", () => {
  const where = expect.objectContaining({ file: "text.hip", line: SOURCE.split("\n").length - 1 });
  expect(() => emit("timed")).toThrow(UnsupportedError);
  expect(() => emit("timed")).toThrow(expect.objectContaining({ where }));
  expect(() => emit("tiles", { subgroupSize: 0, maxWorkgroupBytes: 1024 })).toThrow(/2048 bytes.*has 1024/);
});
