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
