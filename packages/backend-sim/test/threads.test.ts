import { createCompiler } from "@hipts/compiler";
import { open } from "@hipts/core";
import { expect, onTestFinished, test } from "vitest";
import { simulator } from "../src/index.ts";

test("a thread that returns on a block-wide condition inside a branch of its own stays returned", async () => {
  const gpu = await open({ backend: simulator, compiler: createCompiler() });
  onTestFinished(() => gpu.close());
  const module = await gpu.compile(`__global__ void leave(int* out, int flag) {
    if (threadIdx.x == 16) {
      out[64] = 5;
      if (flag) return;
    }
    __syncthreads();
    out[threadIdx.x] = 1;
  }`);
  const out = gpu.zeros(Int32Array, 65);
  module.kernel("leave").launch({ grid: 1, block: 64 }, out, 1);
  expect([...(await out.read())]).toEqual([...Array.from({ length: 64 }, (_, t) => Number(t !== 16)), 5]);
});

test("every thread of a 3D launch runs once, whatever the order of rows and blocks", async () => {
  const gpu = await open({ backend: simulator, compiler: createCompiler() });
  onTestFinished(() => gpu.close());
  const module = await gpu.compile(`__global__ void visit(int* out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    int i = (z * gridDim.y * blockDim.y + y) * gridDim.x * blockDim.x + x;
    out[i] += i + 1;
  }`);
  for (const block of [
    [32, 2, 2],
    [16, 3, 1],
    [4, 1, 5],
    [3, 5, 2],
  ]) {
    const out = gpu.zeros(Int32Array, 37 * 5 * 3 * block[0] * block[1] * block[2]);
    module.kernel("visit").launch({ grid: [37, 5, 3], block }, out);
    expect((await out.read()).findIndex((value, i) => value !== i + 1)).toBe(-1);
  }
});
