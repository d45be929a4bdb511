/** Kernels whose threads work together, through shared memory, atomics or shuffles. */
import { type BenchKernel, int, MEGA, random, type Sizing, sum } from "./kernel.ts";

function matmul(pick: Sizing): BenchKernel {
  const n = pick(512, 2048);
  return {
    name: "matmul",
    launchesOnGpu: 16,
    size: `${n} x ${n}, tiled`,
    source: `
      #define TILE 16
      __global__ void matmul(const float* a, const float* b, float* c, int n) {
        __shared__ float tileA[TILE][TILE];
        __shared__ float tileB[TILE][TILE];
        int tx = threadIdx.x, ty = threadIdx.y;
        int row = blockIdx.y * TILE + ty, column = blockIdx.x * TILE + tx;
        float total = 0.0f;
        for (int t = 0; t < n; t += TILE) {
          tileA[ty][tx] = a[row * n + t + tx];
          tileB[ty][tx] = b[(t + ty) * n + column];
          __syncthreads();
          for (int k = 0; k < TILE; k++) total += tileA[ty][k] * tileB[k][tx];
          __syncthreads();
        }
        c[row * n + column] = total;
      }`,
    grid: [n / 16, n / 16],
    block: [16, 16],
    problem() {
      const a = random(new Float32Array(n * n), 1);
      const b = random(new Float32Array(n * n), 2);
      const c = new Float32Array(n * n);
      const expected = (i: number): number => sum(n, (k) => a[i - (i % n) + k] * b[k * n + (i % n)]);
      return { args: [a, b, c, int(n)], output: c, expected, tolerance: 1e-5 };
    },
  };
}

function reduce(pick: Sizing): BenchKernel {
  const n = pick(4, 64) * MEGA;
  return {
    name: "reduce",
    size: `${n / MEGA}M floats, shared tree`,
    source: `
      __global__ void reduce(const float* in, float* sums, int n) {
        __shared__ float partial[256];
        int t = threadIdx.x;
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        partial[t] = i < n ? in[i] : 0.0f;
        __syncthreads();
        for (int s = blockDim.x / 2; s > 0; s >>= 1) {
          if (t < s) partial[t] += partial[t + s];
          __syncthreads();
        }
        if (t == 0) sums[blockIdx.x] = partial[0];
      }`,
    grid: [n / 256, 1],
    block: [256, 1],
    problem() {
      const input = random(new Float32Array(n), 1);
      const sums = new Float32Array(input.length / 256);
      const expected = (block: number): number => sum(256, (t) => input[256 * block + t]);
      return { args: [input, sums, int(input.length)], output: sums, expected, tolerance: 1e-5 };
    },
  };
}

function histogram(pick: Sizing): BenchKernel {
  const n = pick(4, 128) * MEGA;
  return {
    name: "histogram",
    size: `${n / MEGA}M bytes, atomics`,
    emulatedOnWebGpu: true,
    source: `
      __global__ void histogram(const unsigned char* data, unsigned int* bins, int n) {
        __shared__ unsigned int counts[256];
        counts[threadIdx.x] = 0;
        __syncthreads();
        for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
          atomicAdd(&counts[data[i]], 1u);
        __syncthreads();
        atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
      }`,
    grid: [pick(256, 2048), 1],
    block: [256, 1],
    problem() {
      const data = random(new Uint8Array(n), 1, 0, 256);
      const bins = new Uint32Array(256);
      const counts = new Uint32Array(256);
      for (const byte of data) counts[byte]++;
      return { args: [data, bins, int(data.length)], output: bins, expected: (bin) => counts[bin] };
    },
  };
}

function transpose(pick: Sizing): BenchKernel {
  const n = pick(2048, 8192);
  return {
    name: "transpose",
    size: `${n} x ${n}, tiled`,
    source: `
      __global__ void transpose(const float* in, float* out, int n) {
        __shared__ float tile[32][33];
        int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
        for (int j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
        __syncthreads();
        x = blockIdx.y * 32 + threadIdx.x;
        y = blockIdx.x * 32 + threadIdx.y;
        for (int j = 0; j < 32; j += 8) out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
      }`,
    grid: [n / 32, n / 32],
    block: [32, 8],
    problem() {
      const input = random(new Float32Array(n * n), 1);
      const output = new Float32Array(n * n);
      return {
        args: [input, output, int(n)],
        output,
        expected: (i) => input[(i % n) * n + Math.floor(i / n)],
      };
    },
  };
}

function scan(pick: Sizing): BenchKernel {
  const n = pick(4, 64) * MEGA;
  return {
    name: "scan",
    size: `${n / MEGA}M integers, per block`,
    source: `
      __global__ void scan(const int* in, int* out, int n) {
        __shared__ int values[256];
        int t = threadIdx.x;
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        values[t] = i < n ? in[i] : 0;
        __syncthreads();
        for (int offset = 1; offset < blockDim.x; offset *= 2) {
          int earlier = t >= offset ? values[t - offset] : 0;
          __syncthreads();
          values[t] += earlier;
          __syncthreads();
        }
        if (i < n) out[i] = values[t];
      }`,
    grid: [n / 256, 1],
    block: [256, 1],
    problem() {
      const input = random(new Int32Array(n), 1, 0, 1000);
      const output = new Int32Array(input.length);
      const sums = input.slice();
      for (let i = 0; i < sums.length; i++) if (i % 256 !== 0) sums[i] += sums[i - 1];
      return { args: [input, output, int(input.length)], output, expected: (i) => sums[i] };
    },
  };
}

function matvec(pick: Sizing): BenchKernel {
  const rows = pick(16, 256) * 1024;
  return {
    name: "matvec",
    size: `${rows / 1024}K x 256, shuffles`,
    source: `
      __global__ void matvec(const float* matrix, const float* x, float* y, int columns) {
        int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
        int lane = threadIdx.x % 32;
        float total = 0.0f;
        for (int k = lane; k < columns; k += 32) total += matrix[row * columns + k] * x[k];
        for (int offset = 16; offset > 0; offset /= 2) total += __shfl_down(total, offset, 32);
        if (lane == 0) y[row] = total;
      }`,
    // PoCL 3 has no sub-groups on the CPU, so its lanes meet in local memory.
    openCl: `
      __kernel void matvec(__global const float* matrix, __global const float* x, __global float* y, int columns) {
        __local float partial[256];
        int row = get_global_id(0) / 32;
        int t = get_local_id(0), lane = t % 32;
        float total = 0.0f;
        for (int k = lane; k < columns; k += 32) total += matrix[row * columns + k] * x[k];
        partial[t] = total;
        for (int offset = 16; offset > 0; offset /= 2) {
          barrier(CLK_LOCAL_MEM_FENCE);
          if (lane < offset) partial[t] += partial[t + offset];
        }
        if (lane == 0) y[row] = partial[t];
      }`,
    grid: [rows / 8, 1],
    block: [256, 1],
    problem() {
      const x = random(new Float32Array(256), 1);
      const y = new Float32Array(rows);
      const matrix = random(new Float32Array(y.length * x.length), 2);
      const expected = (row: number): number => sum(x.length, (k) => matrix[row * x.length + k] * x[k]);
      return { args: [matrix, x, y, int(x.length)], output: y, expected, tolerance: 1e-5 };
    },
  };
}

export const cooperatingKernels = [matmul, reduce, histogram, transpose, scan, matvec];
