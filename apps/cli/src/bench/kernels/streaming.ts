/** Kernels that do little with each byte that they read. */
import { type BenchKernel, float, int, MEGA, random, type Sizing, size, sum } from "./kernel.ts";

function saxpy(pick: Sizing): BenchKernel {
  const n = pick(16, 64) * MEGA;
  return {
    name: "saxpy",
    size: `${n / MEGA}M floats`,
    source: `
      __global__ void saxpy(float a, const float* x, float* y, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) y[i] += a * x[i];
      }`,
    grid: [n / 256, 1],
    block: [256, 1],
    problem() {
      const x = random(new Float32Array(n), 1);
      const y = random(new Float32Array(x.length), 2);
      return {
        args: [float(2), x, y, int(x.length)],
        output: y,
        expected: (i) => y[i] + 2 * x[i],
        tolerance: 1e-6,
      };
    },
  };
}

function triad(pick: Sizing): BenchKernel {
  const n = pick(4, 32) * MEGA;
  return {
    name: "triad",
    size: `${n / MEGA}M doubles, size_t grid stride`,
    emulatedOnWebGpu: true,
    source: `
      __global__ void triad(double* a, const double* b, const double* c, size_t n) {
        size_t stride = (size_t)gridDim.x * blockDim.x;
        for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
          a[i] = b[i] + 0.4 * c[i];
      }`,
    grid: [1024, 1],
    block: [256, 1],
    problem() {
      const a = new Float64Array(n);
      const b = random(new Float64Array(a.length), 1);
      const c = random(new Float64Array(a.length), 2);
      return {
        args: [a, b, c, size(a.length)],
        output: a,
        expected: (i) => b[i] + 0.4 * c[i],
        tolerance: 1e-15,
      };
    },
  };
}

function grayscale(pick: Sizing): BenchKernel {
  const n = pick(2048, 8192);
  return {
    name: "grayscale",
    size: `${n} x ${n} RGB bytes`,
    emulatedOnWebGpu: true,
    source: `
      __global__ void grayscale(const unsigned char* rgb, unsigned char* gray, int width, int height) {
        int x = blockIdx.x * blockDim.x + threadIdx.x;
        int y = blockIdx.y * blockDim.y + threadIdx.y;
        if (x >= width || y >= height) return;
        int i = y * width + x;
        gray[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
      }`,
    grid: [n / 16, n / 16],
    block: [16, 16],
    problem() {
      const gray = new Uint8Array(n * n);
      const rgb = random(new Uint8Array(3 * gray.length), 1, 0, 256);
      return {
        args: [rgb, gray, int(n), int(n)],
        output: gray,
        expected: (i) => (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8,
      };
    },
  };
}

function stencil(pick: Sizing): BenchKernel {
  const n = pick(2048, 8192);
  return {
    name: "stencil",
    size: `${n} x ${n}, five points`,
    source: `
      __global__ void stencil(const float* in, float* out, int width, int height) {
        int x = blockIdx.x * blockDim.x + threadIdx.x;
        int y = blockIdx.y * blockDim.y + threadIdx.y;
        if (x > 0 && x < width - 1 && y > 0 && y < height - 1) {
          int i = y * width + x;
          out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
        }
      }`,
    grid: [n / 32, n / 8],
    block: [32, 8],
    problem() {
      const input = random(new Float32Array(n * n), 1);
      const output = new Float32Array(n * n);
      const isInside = (coordinate: number): boolean => coordinate > 0 && coordinate < n - 1;
      const expected = (i: number): number =>
        isInside(i % n) && isInside(Math.floor(i / n))
          ? 0.2 * (input[i] + input[i - 1] + input[i + 1] + input[i - n] + input[i + n])
          : 0;
      return { args: [input, output, int(n), int(n)], output, expected, tolerance: 1e-6 };
    },
  };
}

function blur(pick: Sizing): BenchKernel {
  const n = pick(1024, 4096);
  return {
    name: "blur",
    size: `${n} x ${n}, 5 x 5, clamped`,
    source: `
      __global__ void blur(const float* in, const float* weights, float* out, int width, int height, int radius) {
        int x = blockIdx.x * blockDim.x + threadIdx.x;
        int y = blockIdx.y * blockDim.y + threadIdx.y;
        if (x >= width || y >= height) return;
        float total = 0.0f;
        for (int dy = -radius; dy <= radius; dy++) {
          for (int dx = -radius; dx <= radius; dx++) {
            int sx = min(max(x + dx, 0), width - 1);
            int sy = min(max(y + dy, 0), height - 1);
            total += in[sy * width + sx] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
          }
        }
        out[y * width + x] = total;
      }`,
    grid: [n / 16, n / 16],
    block: [16, 16],
    problem() {
      const input = random(new Float32Array(n * n), 1);
      const weights = random(new Float32Array(25), 2);
      const output = new Float32Array(n * n);
      const clamp = (coordinate: number): number => Math.min(Math.max(coordinate - 2, 0), n - 1);
      const expected = (i: number): number =>
        sum(
          25,
          (k) =>
            weights[k] * input[clamp(Math.floor(i / n) + Math.floor(k / 5)) * n + clamp((i % n) + (k % 5))],
        );
      return { args: [input, weights, output, int(n), int(n), int(2)], output, expected, tolerance: 1e-5 };
    },
  };
}

function spmv(pick: Sizing): BenchKernel {
  const rows = pick(256, 2048) * 1024;
  return {
    name: "spmv",
    size: `${rows / 1024}K rows of 4 to 27, gathers`,
    source: `
      __global__ void spmv(const int* starts, const int* columns, const float* values, const float* x, float* y, int rows) {
        int row = blockIdx.x * blockDim.x + threadIdx.x;
        if (row >= rows) return;
        float total = 0.0f;
        for (int k = starts[row]; k < starts[row + 1]; k++) total += values[k] * x[columns[k]];
        y[row] = total;
      }`,
    grid: [rows / 128, 1],
    block: [128, 1],
    problem() {
      const starts = random(new Int32Array(rows + 1), 1, 4, 28);
      starts[0] = 0;
      for (let row = 0; row < rows; row++) starts[row + 1] += starts[row];
      const columns = random(new Int32Array(starts[rows]), 2, 0, rows);
      const values = random(new Float32Array(columns.length), 3);
      const x = random(new Float32Array(rows), 4);
      const y = new Float32Array(rows);
      const expected = (row: number): number =>
        sum(starts[row + 1] - starts[row], (k) => values[starts[row] + k] * x[columns[starts[row] + k]]);
      return { args: [starts, columns, values, x, y, int(rows)], output: y, expected, tolerance: 1e-5 };
    },
  };
}

export const streamingKernels = [saxpy, triad, grayscale, stencil, blur, spmv];
