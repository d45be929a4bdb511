import { selfCheckingCases } from "./self-checking.ts";

export const synchronizationCases = selfCheckingCases(
  "synchronization",
  `
CASE(barrier_after_some_return, 3, 200) {
  __shared__ int values[200];
  const int staying = 150 - 50 * blockIdx.x;
  if (t >= staying) return;
  values[t] = t * t;
  __syncthreads();
  CHECK(values[staying - 1 - t] == (staying - 1 - t) * (staying - 1 - t));
}

CASE(barrier_in_loop_with_loaded_bound, 3, 96) {
  __shared__ int rounds, ring[96];
  if (t == 0) rounds = 33 * blockIdx.x + scratch[0];
  __syncthreads();
  int held = t;
  for (int round = 0; round < rounds; round++) {
    ring[(t + 2) % 96] = held;
    __syncthreads();
    held = ring[t];
    __syncthreads();
  }
  CHECK((held + 66 * blockIdx.x) % 96 == t);
}

__device__ __noinline__ int blockSum(int value) {
  __shared__ int sums[1024];
  __syncthreads();
  sums[t] = value;
  for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (t < stride) sums[t] += sums[t + stride];
  }
  __syncthreads();
  return sums[0];
}
CASE(barrier_in_function_of_largest_block, 2, 1024) {
  CHECK(blockSum(t) == 1023 * 512);
  if (blockIdx.x == 1) CHECK(blockSum(2) == 2048);
}

CASE(counting_barriers, 2, 100) {
  for (int divisor = 1; divisor < 5; divisor++) CHECK(__syncthreads_count(t % divisor == 0) == 99 / divisor + 1);
  CHECK(__syncthreads_or(t == 99));
  CHECK(!__syncthreads_or(t > 99));
  CHECK(__syncthreads_and(t + 1));
  CHECK(!__syncthreads_and(t != 70));
}

CASE(last_block_sees_fenced_writes, 50, 32) {
  if (t != 0) return;
  scratch[1 + blockIdx.x] = blockIdx.x;
  __threadfence();
  if (atomicAdd(scratch, 1) != 49) return;
  __threadfence();
  for (int block = 0; block < 50; block++) CHECK(((volatile int*)scratch)[1 + block] == block);
}

template <class Number> __device__ void numberAtomics(int* report, Number* cells) {
  if (t < 5) cells[t] = 50;
  __syncthreads();
  atomicAdd(cells, Number(t));
  atomicMin(cells + 1, Number(t + 7));
  atomicMax(cells + 2, Number(t));
  atomicAdd(cells + 3, atomicExch(cells + 4, Number(t)));
  __syncthreads();
  CHECK(cells[0] == 5000 && cells[1] == 7 && cells[2] == 99 && cells[3] + cells[4] == 5050);
  __syncthreads();
  CHECK(__syncthreads_count(atomicCAS(cells + 1, Number(7), Number(8 + t)) == 7) == 1);
}
template <class Number> __device__ void inBothMemories(int* report, int* scratch) {
  __shared__ Number cells[5];
  numberAtomics(report, cells);
  numberAtomics(report, (Number*)scratch);
}
CASE(int_atomics, 1, 100) { inBothMemories<int>(report, scratch); }
CASE(unsigned_atomics, 1, 100) { inBothMemories<unsigned>(report, scratch); }
CASE(wide_atomics, 1, 100) { inBothMemories<unsigned long long>(report, scratch); }
CASE(float_atomics, 1, 100) { inBothMemories<float>(report, scratch); }
CASE(double_atomics, 1, 100) { inBothMemories<double>(report, scratch); }

CASE(bitwise_and_wrapping_atomics, 1, 100) {
  unsigned* cells = (unsigned*)scratch;
  atomicOr(cells, 1u << t % 20);
  atomicXor(cells + 1, t + 1u);
  atomicInc(cells + 2, 6u);
  atomicDec(cells + 3, 6u);
  atomicSub(scratch + 4, 3);
  atomicMin_system(scratch + 5, -t);
  __hip_atomic_fetch_add(scratch + 6, 2, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  __syncthreads();
  atomicAnd(cells, ~(1u << t % 4));
  __syncthreads();
  CHECK(cells[0] == 0xffff0 && cells[1] == 100 && cells[2] == 2 && cells[3] == 5);
  CHECK(scratch[4] == -300 && scratch[5] == -99 && scratch[6] == 200);
}

CASE(shuffles, 1, 128) {
  const int lane = t % warpSize, first = t - lane;
  CHECK(__shfl(t, 3) == first + 3);
  CHECK(__shfl(t, t + 1, 8) == (t & ~7) + (t + 1) % 8);
  CHECK(__shfl_up(t, 5) == (lane < 5 ? t : t - 5));
  CHECK(__shfl_down_sync(~0ull, t, 16) == (lane + 16 < warpSize ? t + 16 : t));
  CHECK(__shfl_down(t + 0.5f, 1, 4) == t + (t % 4 == 3 ? 0.5f : 1.5f));
  CHECK(__shfl_xor(t + 0x1p-40, 9) == (t ^ 9) + 0x1p-40);
  CHECK(__shfl_xor(0x100000001ll * t, 1) == 0x100000001ll * (t ^ 1));
  int sum = t;
  for (int flipped = warpSize / 2; flipped > 0; flipped /= 2) sum += __shfl_xor_sync(~0ull, sum, flipped);
  CHECK(2 * sum == warpSize * (2 * first + warpSize - 1));
}

CASE(votes, 1, 128) {
  const unsigned long long whole = ~0ull >> (64 - warpSize), thirds = 0x9249249249249249 & whole;
  const int lane = t % warpSize;
  CHECK(__ballot(lane % 3 == 0) == thirds);
  CHECK(__any(t == 5) == (t < warpSize));
  CHECK(__all(t != 127) == (t < 128 - warpSize));
  if (lane % 3 == 0) {
    CHECK(__activemask() == thirds);
    CHECK(__all_sync(thirds, lane % 3 == 0));
    CHECK(__ballot_sync(thirds, lane < 4) == 9);
  }
}

CASE(votes_in_partial_wavefront, 1, 21) { CHECK(__ballot(1) == (1 << 21) - 1); }

CASE(matches_and_reductions, 1, 128) {
  const unsigned long long whole = ~0ull >> (64 - warpSize);
  const int lane = t % warpSize;
  CHECK(__match_any_sync(whole, t / 4 + 0.5) == 15ull << (lane & ~3));
  int same;
  CHECK(__match_all_sync(whole, t / warpSize, &same) == whole && same);
  CHECK(__match_all_sync(whole, t, &same) == 0 && !same);
  CHECK(2 * __reduce_add_sync(whole, lane) == warpSize * (warpSize - 1));
  CHECK(__reduce_min_sync(whole, -lane) == 1 - warpSize);
  if (lane < 8) CHECK(__reduce_or_sync(255ull, 4u << lane) == 0x3fc);
}

CASE(warp_barrier_orders_shared_memory, 1, 128) {
  __shared__ int values[128];
  values[t] = t;
  __syncwarp();
  CHECK(values[t ^ 31] == (t ^ 31));
}
`,
);
