__global__ void count(int* counts) {
  int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  counts[block * blockDim.x + threadIdx.x] += 1;
}

__global__ void store(int* values, int badBlock) {
  bool isBad = blockIdx.x == badBlock && threadIdx.x == 3 && threadIdx.y == 1;
  values[isBad ? 1000 : 0] = 1;
}

__global__ void insist(int value) { assert(value > 0); }

__device__ __noinline__ int descend(volatile int* depth, int level) {
  if (*depth == level) return 0;
  return descend(depth, level + 1) * 3 + descend(depth, level + 2);
}

__global__ void recurse(int* depth) { *depth = descend(depth, 0); }

__global__ void endless(int* value) {
  printf("started\n");
  for (int i = *value;; i = 3 * i + 1) value[i & 1] = i;
}

__global__ void say(int launch) { printf("launch %d block %d é %s\n", launch, blockIdx.x, "done"); }

__global__ void waitFor(int* flag, int* seen) {
  __shared__ int own;
  own = blockIdx.x + 1;
  while (atomicAdd(flag, 0) == 0) {}
  seen[blockIdx.x] = *(volatile int*)&own;
}

__global__ void setFlag(int* flag) { atomicExch(flag, 1); }

__global__ void gather(int* arrived, int* seen, bool crashes) {
  if (crashes && blockIdx.x == gridDim.x - 1) arrived[1000] = 1;
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) {}
  seen[blockIdx.x] = atomicAdd(arrived, 0);
}
