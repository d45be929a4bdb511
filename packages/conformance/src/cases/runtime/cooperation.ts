/** Threads that wait for each other: grid-wide barriers, and spin locks. */
import { defineCases, type Kernels } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import { COOPERATIVE_ROUTES, SMALLEST } from "./launch-routes.ts";
import { BASIC_KERNELS, expectHeld, independentStream, keysOf, newInt, readInt } from "./support.ts";

const GRID_BARRIER: Kernels = {
  source: `
    #include <hip/hip_cooperative_groups.h>
    // Each round, every block takes over its neighbour's total. Registers and shared memory must survive.
    extern "C" __global__ void passAround(int* totals, int rounds) {
      __shared__ int own;
      auto grid = cooperative_groups::this_grid();
      if (threadIdx.x == 0) own = blockIdx.x;
      int index = blockIdx.x * blockDim.x + threadIdx.x, size = gridDim.x * blockDim.x;
      for (int round = 0; round < rounds; round++) {
        int taken = totals[(index + blockDim.x) % size];
        grid.sync();
        totals[index] = taken + own;
        grid.sync();
      }
    }`,
};

const SPINNING: Kernels = {
  source: `
    extern "C" {
    // The critical section is inside the loop, which is the form that also works in lockstep.
    __device__ void addUnderLock(int* lock, volatile int* total) {
      for (bool done = false; !done;) {
        if (atomicCAS(lock, 0, 1) == 0) {
          __threadfence();
          *total = *total + 1;
          __threadfence();
          atomicExch(lock, 0);
          done = true;
        }
      }
    }
    __global__ void lockEachThread(int* lock, int* total) { addUnderLock(lock, total); }
    __global__ void lockEachBlock(int* lock, volatile int* total) {
      if (threadIdx.x == 0) while (atomicCAS(lock, 0, 1) != 0) {}
      __syncthreads();
      if (threadIdx.x == blockDim.x - 1) { *total = *total + 1; __threadfence(); }
      __syncthreads();
      if (threadIdx.x == 0) atomicExch(lock, 0);
    }
    // The holder's unlock lies past the loop in which its neighbours spin. The limit turns a hang into a failure.
    __global__ void lockThenLeaveTheLoop(int* lock, volatile int* total) {
      for (int tries = 0; atomicCAS(lock, 0, 1) != 0; tries++) if (tries > 100000) return;
      __threadfence();
      *total = *total + 1;
      __threadfence();
      atomicExch(lock, 0);
    }
    __global__ void lastWarpFirst(int* digits) {
      __shared__ volatile int turn;
      int warp = threadIdx.x / warpSize;
      if (threadIdx.x == 0) turn = blockDim.x / warpSize - 1;
      __syncthreads();
      if (threadIdx.x % warpSize) return;
      while (turn != warp) {}
      atomicExch(digits, atomicAdd(digits, 0) * 10 + warp + 1);
      __threadfence();
      turn = warp - 1;
    }
    __global__ void takeTurns(int* turn, int* log, int reversed) {
      if (threadIdx.x) return;
      int place = reversed ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
      while (atomicAdd(turn, 0) != place) {}
      log[place] = blockIdx.x;
      atomicAdd(turn, 1);
    }
    __global__ void rally(volatile int* ball, int side, int strokes) {
      for (int stroke = side; stroke < strokes; stroke += 2) {
        while (*ball != stroke) {}
        *ball = stroke + 1;
        __threadfence_system();
      }
    }
    }`,
};

function residentBlocks(t: Fixture, kernel: string, threads: number): number {
  const each = t.hip.hipOccupancyMaxActiveBlocksPerMultiprocessor(t.kernel(kernel).handle, threads, 0);
  return each * t.gpu.properties().multiProcessorCount;
}

const params = { route: keysOf(COOPERATIVE_ROUTES) };

const cooperativeCases = defineCases("cooperative", { kernels: BASIC_KERNELS }, (test) => {
  const needs = ["cooperativeLaunch"] as const;

  test("grid-barrier", { params, needs, kernels: GRID_BARRIER }, async (t, { route }) => {
    const [threads, rounds] = [96, 3];
    const blocks = residentBlocks(t, "passAround", threads);
    t.ok(blocks > t.gpu.properties().multiProcessorCount, "there are more blocks than multiprocessors");
    const totals = t.upload(new Int32Array(blocks * threads));
    const launch = { grid: [blocks, 1, 1], block: [threads, 1, 1], values: [totals, rounds] } as const;
    COOPERATIVE_ROUTES[route].launch(t.hip, { ...SMALLEST, ...launch, kernel: t.kernel("passAround") });
    const totalOf = (block: number): number => block + ((block + 1) % blocks) + ((block + 2) % blocks);
    t.every(await t.read(Int32Array, totals, blocks * threads), (index) =>
      totalOf(Math.floor(index / threads)),
    );
  });

  test("refuses", { params, needs }, (t, { route }) => {
    const { launch, badShape } = COOPERATIVE_ROUTES[route];
    const usual = { ...SMALLEST, kernel: t.kernel("store"), values: [newInt(t), 1] };
    const blocks = residentBlocks(t, "store", 256) + 1;
    t.throws("hipErrorCooperativeLaunchTooLarge", () =>
      launch(t.hip, { ...usual, grid: [blocks, 1, 1], block: [256, 1, 1] }),
    );
    t.throws(badShape, () => launch(t.hip, { ...usual, block: [0, 1, 1] }));
  });

  test("is-refused-where-unsupported", { params, needs: ["noCooperativeLaunch"] }, (t, { route }) => {
    const launch = { ...SMALLEST, kernel: t.kernel("store"), values: [newInt(t), 1] };
    t.throws("hipErrorNotSupported", () => COOPERATIVE_ROUTES[route].launch(t.hip, launch));
  });
});

// A device that can keep a whole grid resident is one that promises progress to a waiting thread.
const spinCases = defineCases("spin", { kernels: SPINNING, needs: ["cooperativeLaunch"] }, (test) => {
  const locks = [
    ["lock-between-threads", "lockEachThread", 3, 96, 288],
    ["lock-between-lanes-that-diverge", "lockThenLeaveTheLoop", 1, 32, 32],
    ["lock-between-blocks", "lockEachBlock", 100, 128, 100],
  ] as const;
  for (const [name, kernel, grid, block, expected] of locks) {
    test(name, async (t) => {
      const total = newInt(t);
      t.kernel(kernel).launch({ grid, block }, newInt(t), total);
      t.equal(await readInt(t, total), expected);
    });
  }

  test("warps-wait-for-later-warps", async (t) => {
    const digits = newInt(t);
    t.kernel("lastWarpFirst").launch({ grid: 1, block: 4 * t.warpSize }, digits);
    t.equal(await readInt(t, digits), 4321);
  });

  test("blocks-wait-for-blocks", { params: { order: ["earlier", "later"] } }, async (t, { order }) => {
    const blocks = Math.min(24, residentBlocks(t, "takeTurns", 64));
    const log = t.upload(new Int32Array(blocks).fill(-1));
    t.kernel("takeTurns").launch({ grid: blocks, block: 64 }, newInt(t), log, Number(order === "later"));
    t.every(await t.read(Int32Array, log, blocks), (place) =>
      order === "later" ? blocks - 1 - place : place,
    );
  });

  test("between-streams", { needs: ["concurrentKernels"] }, async (t) => {
    const ball = newInt(t);
    for (const [side, stream] of [await independentStream(t), await independentStream(t)].entries()) {
      t.hip.hipLaunchKernel(t.kernel("rally").handle, 1, 1, [ball, 1 - side, 20], 0, stream);
    }
    await t.hip.hipDeviceSynchronize();
    t.equal(await readInt(t, ball), 20);
  });

  test("on-the-host", { needs: ["concurrentManagedAccess"] }, async (t) => {
    const { pointer, view } = t.gpu.pinned(Int32Array, 1);
    t.kernel("rally").launch({ grid: 1, block: 1 }, pointer, 1, 2);
    await expectHeld(t, t.hip.hipDeviceSynchronize(), () => view.fill(1));
    t.equal(view[0], 2);
  });
});

export const cooperationCases = [...cooperativeCases, ...spinCases];
