/** What passes between a kernel and its launch: shapes, arguments, memory and output. */
import { defineCases } from "../../case.ts";

const kernels = {
  instantiate: ["scaled<short>"],
  source: `
#include <hip/hip_cooperative_groups.h>

__global__ void coordinates(int* out) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const dim3 own = threadIdx;
  const int thread = (own.z * blockDim.y + own.y) * blockDim.x + own.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] += block * 1000 + thread;
}

__global__ void eachBlock(int* visits) { if (threadIdx.x == 0) visits[blockIdx.x] += 1; }

struct Gappy { char small; int large; char last; };
__global__ void arguments(bool flag, Gappy gappy, short narrow, float4 aligned, char letter, double real, double* out) {
  const double all[] = {1.0 * flag, 1.0 * gappy.small, 1.0 * gappy.large, 1.0 * gappy.last, 1.0 * narrow, aligned.w, 1.0 * letter, real};
  out[threadIdx.x] = all[threadIdx.x];
}

namespace { template <class Element> __device__ Element twice(Element value) { return 2 * value; } }
template <class Element> __global__ void scaled(Element* values) { values[threadIdx.x] = twice(values[threadIdx.x]); }

__global__ void twoSharedArrays(int* out) {
  __shared__ short fixed[96];
  extern __shared__ double sized[];
  char* letters = (char*)(sized + blockDim.x);
  const int own = threadIdx.x, mirror = blockDim.x - 1 - own;
  fixed[own] = -own, sized[own] = 1000.0 * own, letters[own] = own;
  __syncthreads();
  out[own] = sized[mirror] + 3 * letters[mirror] + fixed[mirror];
}

__global__ void everyThirdByte(unsigned char* bytes, short* shorts) {
  bytes[3 * threadIdx.x] = threadIdx.x;
  if (threadIdx.x % 2) shorts[threadIdx.x] = -threadIdx.x;
}

__global__ void throughTable(const unsigned long long* rows, int* out) {
  const int* row = ((int* const*)rows)[threadIdx.x];
  out[threadIdx.x] = row[0] + row[2];
}

__global__ void contend(float* sums, float addend) { atomicAdd(sums + threadIdx.x % 2, addend); }

__global__ void wide(unsigned long long base, unsigned long long* out) {
  out[threadIdx.x] = (base + threadIdx.x) * 2654435761ull / 11 % (base + 3);
}

__constant__ int gain;
__device__ int accumulated;
__global__ void accumulate() { atomicAdd(&accumulated, gain); }

__global__ void speak(double real, long long large) {
  printf("thread %02d: %s %.2f %lld %c %x%%\\n", int(threadIdx.x), "says", real, large, 'a' + threadIdx.x, 255u);
}

__global__ void insist(int limit) { assert(threadIdx.x < limit); }

__global__ void passAlong(int* ring, int rounds) {
  const auto grid = cooperative_groups::this_grid();
  const int own = grid.thread_rank(), size = grid.size();
  ring[own] = own;
  for (int round = 0; round < rounds; round++) {
    grid.sync();
    const int taken = ring[(own + 65) % size];
    grid.sync();
    ring[own] = taken;
  }
}
`,
};

export const launchCases = defineCases("kernel", { kernels }, (test) => {
  test("three-dimensions", async (t) => {
    const out = t.gpu.zeros(Int32Array, 24 * 105);
    t.kernel("coordinates").launch({ grid: [2, 3, 4], block: [5, 7, 3] }, out);
    t.every(await out.read(), (i) => Math.floor(i / 105) * 1000 + (i % 105));
  });

  test("more-than-65535-blocks", async (t) => {
    const visits = t.gpu.zeros(Int32Array, 66_001);
    t.kernel("eachBlock").launch({ grid: 66_000, block: 16 }, visits);
    t.every(await visits.read(), (i) => (i < 66_000 ? 1 : 0));
  });

  test("padded-and-aligned-arguments", async (t) => {
    const out = t.gpu.zeros(Float64Array, 8);
    const gappy = { small: 3, large: -70_000, last: 5 };
    t.kernel("arguments").launch(
      { grid: 1, block: 8 },
      true,
      gappy,
      -9,
      { x: 0, y: 0, z: 0, w: 6.5 },
      65,
      0.3,
      out,
    );
    t.equal(await out.read(), [1, 3, -70_000, 5, -9, 6.5, 65, 0.3]);
  });

  test("template-instance", async (t) => {
    const values = t.gpu.upload(Int16Array.of(-4, 1000));
    t.kernel("scaled<short>").launch({ grid: 1, block: 2 }, values);
    t.equal(await values.read(), [-8, 2000]);
  });

  test("dynamic-beside-static-shared", { params: { block: [7, 96] } }, async (t, { block }) => {
    const out = t.gpu.zeros(Int32Array, block);
    t.kernel("twoSharedArrays").launch({ grid: 1, block, sharedMem: 9 * block }, out);
    t.every(await out.read(), (i) => 1002 * (block - 1 - i));
  });

  test("narrow-stores-spare-neighbours", async (t) => {
    const bytes = t.gpu.upload(new Uint8Array(301).fill(255));
    const shorts = t.gpu.upload(new Int16Array(99).fill(77));
    t.kernel("everyThirdByte").launch({ grid: 1, block: 99 }, bytes.subarray(1), shorts);
    t.every(await bytes.read(), (i) => (i % 3 === 1 && i < 298 ? (i - 1) / 3 : 255));
    t.every(await shorts.read(), (i) => (i % 2 ? -i : 77));
  });

  test("pointers-loaded-from-memory", async (t) => {
    const rows = Array.from({ length: 24 }, (_, row) =>
      t.upload(Int32Array.of(0, 10, 20, 30).map((n) => n + row)),
    );
    const table = t.gpu.upload(BigUint64Array.from(rows, (pointer, row) => BigInt(pointer + 4 * (row % 2))));
    const out = t.gpu.zeros(Int32Array, 24);
    t.kernel("throughTable").launch({ grid: 1, block: 24 }, table, out);
    t.every(await out.read(), (row) => 2 * row + (row % 2 ? 40 : 20));
  });

  test("contended-float-atomics", { params: { addend: [0.25, Number.NaN] } }, async (t, { addend }) => {
    const sums = t.gpu.zeros(Float32Array, 2);
    t.kernel("contend").launch({ grid: 200, block: 200 }, sums, addend);
    t.every(await sums.read(), 20_000 * addend);
  });

  test("64-bit-integers", async (t) => {
    const base = 0x1234_5678_9abcn;
    const out = t.gpu.zeros(BigUint64Array, 20);
    t.kernel("wide").launch({ grid: 1, block: 20 }, base, out);
    t.every(
      await out.read(),
      (i) => (BigInt.asUintN(64, (base + BigInt(i)) * 2654435761n) / 11n) % (base + 3n),
    );
  });

  test("variables-last-between-launches", async (t) => {
    const accumulated = t.module.global("accumulated", Int32Array).fill(0);
    for (const gain of [2, 30]) {
      t.module.global("gain", Int32Array).fill(gain);
      t.kernel("accumulate").launch({ grid: 2, block: 5 });
    }
    t.equal(await accumulated.read(), [320]);
  });

  test("printf-gives-whole-lines", async (t) => {
    t.kernel("speak").launch({ grid: 1, block: 2 }, -1.005e2, -(2n ** 40n));
    await t.gpu.synchronize();
    t.equal(t.printed.trimEnd().split("\n").sort(), [
      "thread 00: says -100.50 -1099511627776 a ff%",
      "thread 01: says -100.50 -1099511627776 b ff%",
    ]);
  });

  test("assert", { isolated: true }, async (t) => {
    t.kernel("insist").launch({ grid: 1, block: 8 }, 8);
    await t.gpu.synchronize();
    t.kernel("insist").launch({ grid: 1, block: 8 }, 7);
    await t.rejects(["hipErrorAssert", "hipErrorLaunchFailure"], () => t.gpu.synchronize());
  });

  test("grid-barrier", { needs: ["cooperativeLaunch"] }, async (t) => {
    const ring = t.gpu.zeros(Int32Array, 128);
    t.kernel("passAlong").launch({ grid: 2, block: 64, cooperative: true }, ring, 5);
    t.every(await ring.read(), (i) => (i + 5 * 65) % 128);
  });
});
