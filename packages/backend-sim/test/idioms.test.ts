import { createCompiler } from "@hipts/compiler";
import { type Gpu, type Module, open } from "@hipts/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { simulator } from "../src/index.ts";

// Each kernel leaves the number of its threads in `o[0]`.
const COUNTERS = {
  lockInLowBit: `
    int seen = 0, expected;
    do { expected = seen & ~1; seen = atomicCAS(o + 1, expected, expected | 1); } while (seen != expected);
    *(volatile int*)o += 1;
    atomicAdd(o + 1, 1);`,
  semaphore: `
    for (int seen = 0;;) {
      int expected = min(seen, 0);
      if ((seen = atomicCAS(o + 1, expected, expected + 1)) == expected) break;
    }
    *(volatile int*)o += 1;
    atomicSub(o + 1, 1);`,
  lastThreadFirst: `
    int turn = 255 - (blockIdx.x * 64 + threadIdx.x);
    while (atomicCAS(o, turn + o[1], turn + 1) != turn);`,
  blockPollsTogether: `
    if (blockIdx.x == 3) atomicExch(o + 1, 1);
    else while (!__syncthreads_or(threadIdx.x == 5 && ((volatile int*)o)[1]));
    atomicAdd(o, 1);`,
  restrictedStoreBeforeBarrier: `
    int* own = o + 1 + blockIdx.x * 64 + threadIdx.x;
    own[0] = 1;
    __syncthreads();
    int next = threadIdx.x < 63 ? own[1] : 1;
    __syncthreads();
    own[0] = 0;
    atomicAdd(o, next);`,
  restrictedStoreBeforeWarpBarrier: `
    int* own = o + 1 + blockIdx.x * 64 + threadIdx.x;
    own[0] = 1;
    __syncwarp();
    int next = threadIdx.x % 32 < 31 ? own[1] : 1;
    __syncwarp();
    own[0] = 0;
    atomicAdd(o, next);`,
  restrictedLoadAfterBarrier: `
    int* slot = o + 1 + blockIdx.x;
    int before = *slot;
    __syncthreads();
    if (threadIdx.x == 5) *slot = 1;
    __syncthreads();
    atomicAdd(o, *slot - before);`,
  restrictedParameterOfHelper: `
    __shared__ int slot;
    slot = 0;
    atomicAdd(o, change(&slot, o + 1));`,
  shuffleOfWhatOneLaneSet: `
    int first;
    if (threadIdx.x % 32 == 0) first = atomicAdd(o + 1, 32);
    first = __shfl_sync(0xffffffff, first, 0);
    if (first + threadIdx.x % 32 < 256 && atomicExch(o + 2 + first + threadIdx.x % 32, 1) == 0) atomicAdd(o, 1);
    if (first >= 256) atomicSub(o, 1);`,
};
const HELPER = `__device__ int change(int* __restrict__ slot, int* __restrict__ other) {
  int before = *slot + *other;
  __syncthreads();
  if (threadIdx.x == 5) *slot = 1;
  __syncthreads();
  return *slot - before;
}`;
const SOURCE = Object.entries(COUNTERS)
  .map(([name, body]) => `__global__ void ${name}(int* __restrict__ o) {${body}}`)
  .join("\n");

describe.each([true, false])("with optimize = %s", (optimize) => {
  let gpu: Gpu;
  let module: Module;
  beforeAll(async () => {
    gpu = await open({ backend: simulator, compiler: createCompiler() });
    const overrun =
      "__global__ void overrun(int* o) { __shared__ int a[64]; a[o[0] + 64] = 1; o[1] = a[o[2]]; }";
    module = await gpu.compile(HELPER + SOURCE + overrun, { optimize });
  });
  afterAll(() => gpu.close());

  async function run(name) {
    const out = gpu.zeros(Int32Array, 258);
    module.kernel(name).launch({ grid: 4, block: 64 }, out);
    return (await out.read())[0];
  }

  test.each(Object.keys(COUNTERS))("%s counts every thread", async (name) => {
    expect(await run(name)).toBe(256);
  });

  test("an overrun of shared memory is called that", async () => {
    await expect(run("overrun")).rejects.toThrow("outside its shared or private array");
  });
});
