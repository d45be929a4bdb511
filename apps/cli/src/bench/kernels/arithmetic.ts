/** Kernels that spend their time computing. */
import { type BenchKernel, float, int, MEGA, random, type Sizing, sum } from "./kernel.ts";

function mandelbrot(pick: Sizing): BenchKernel {
  const n = pick(1024, 4096);
  return {
    name: "mandelbrot",
    size: `${n} x ${n}, 256 rounds`,
    source: `
      __global__ void mandelbrot(int* counts, int width, int height, int limit) {
        int px = blockIdx.x * blockDim.x + threadIdx.x;
        int py = blockIdx.y * blockDim.y + threadIdx.y;
        if (px >= width || py >= height) return;
        float cx = -2.0f + 3.0f * px / width, cy = -1.5f + 3.0f * py / height;
        float x = 0.0f, y = 0.0f;
        int count = 0;
        while (count < limit && x * x + y * y <= 4.0f) {
          float next = x * x - y * y + cx;
          y = 2.0f * x * y + cy;
          x = next;
          count++;
        }
        counts[py * width + px] = count;
      }`,
    grid: [n / 16, n / 16],
    block: [16, 16],
    problem() {
      const counts = new Int32Array(n * n);
      const expected = (i: number): number => {
        const cx = -2 + (3 * (i % n)) / n;
        const cy = -1.5 + (3 * Math.floor(i / n)) / n;
        let count = 0;
        for (let x = 0, y = 0; count < 256 && x * x + y * y <= 4; count++) {
          const next = x * x - y * y + cx;
          y = 2 * x * y + cy;
          x = next;
        }
        return count;
      };
      return { args: [counts, int(n), int(n), int(256)], output: counts, expected, outliers: 0.002 };
    },
  };
}

function nbody(pick: Sizing): BenchKernel {
  const n = pick(4096, 131072);
  return {
    name: "nbody",
    launchesOnGpu: 2,
    size: `${n} bodies`,
    source: `
      __global__ void nbody(const float4* bodies, float4* pulls, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i >= n) return;
        float4 self = bodies[i];
        float ax = 0.0f, ay = 0.0f, az = 0.0f;
        for (int j = 0; j < n; j++) {
          float4 other = bodies[j];
          float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
          float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
          float strength = other.w * inverse * inverse * inverse;
          ax += dx * strength;
          ay += dy * strength;
          az += dz * strength;
        }
        pulls[i] = make_float4(ax, ay, az, 0.0f);
      }`,
    grid: [n / 256, 1],
    block: [256, 1],
    problem() {
      const bodies = random(new Float32Array(4 * n), 1);
      const pulls = new Float32Array(4 * n);
      const expected = (index: number): number => {
        const axis = index % 4;
        if (axis === 3) return 0;
        return sum(n, (j) => {
          const distance = (k: number): number => bodies[4 * j + k] - bodies[index - axis + k];
          const squared = distance(0) ** 2 + distance(1) ** 2 + distance(2) ** 2 + 0.01;
          return (distance(axis) * bodies[4 * j + 3]) / (squared * Math.sqrt(squared));
        });
      };
      return { args: [bodies, pulls, int(n)], output: pulls, expected, tolerance: 2e-3 };
    },
  };
}

function blackScholes(pick: Sizing): BenchKernel {
  const n = pick(1, 32) * MEGA;
  return {
    name: "blackScholes",
    size: `${n / MEGA}M options, expf and logf`,
    source: `
      __device__ float cumulativeNormal(float d) {
        float k = 1.0f / (1.0f + 0.2316419f * fabsf(d));
        float series = k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
        float tail = 0.39894228f * expf(-0.5f * d * d) * series;
        return d > 0.0f ? 1.0f - tail : tail;
      }
      __global__ void blackScholes(const float* spots, const float* strikes, const float* years, float* calls,
                                   float rate, float volatility, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i >= n) return;
        float spread = volatility * sqrtf(years[i]);
        float d = (logf(spots[i] / strikes[i]) + (rate + 0.5f * volatility * volatility) * years[i]) / spread;
        calls[i] = spots[i] * cumulativeNormal(d) - strikes[i] * expf(-rate * years[i]) * cumulativeNormal(d - spread);
      }`,
    grid: [n / 256, 1],
    block: [256, 1],
    problem() {
      const spots = random(new Float32Array(n), 1, 5, 30);
      const strikes = random(new Float32Array(n), 2, 1, 100);
      const years = random(new Float32Array(n), 3, 0.25, 10);
      const calls = new Float32Array(n);
      const [rate, volatility] = [0.02, 0.3];
      const normal = (d: number): number => {
        const k = 1 / (1 + 0.2316419 * Math.abs(d));
        const series =
          k * (0.31938153 + k * (-0.35656378 + k * (1.7814779 + k * (-1.821256 + k * 1.3302744))));
        const tail = 0.39894228 * Math.exp(-0.5 * d * d) * series;
        return d > 0 ? 1 - tail : tail;
      };
      const expected = (i: number): number => {
        const spread = volatility * Math.sqrt(years[i]);
        const d = (Math.log(spots[i] / strikes[i]) + (rate + 0.5 * volatility ** 2) * years[i]) / spread;
        return spots[i] * normal(d) - strikes[i] * Math.exp(-rate * years[i]) * normal(d - spread);
      };
      const args = [spots, strikes, years, calls, float(rate), float(volatility), int(n)];
      return { args, output: calls, expected, tolerance: 1e-4 };
    },
  };
}

function fourier(pick: Sizing): BenchKernel {
  const n = pick(2048, 524288);
  return {
    name: "fourier",
    launchesOnGpu: 16,
    size: `${n} x 1024 terms, sinf and cosf`,
    source: `
      __global__ void fourier(const float* signal, float* power, int samples, int frequencies) {
        int k = blockIdx.x * blockDim.x + threadIdx.x;
        if (k >= frequencies) return;
        float step = 3.14159265f * k / frequencies, real = 0.0f, imaginary = 0.0f;
        for (int t = 0; t < samples; t++) {
          real += signal[t] * cosf(step * t);
          imaginary -= signal[t] * sinf(step * t);
        }
        power[k] = sqrtf(real * real + imaginary * imaginary);
      }`,
    grid: [n / 128, 1],
    block: [128, 1],
    problem() {
      const signal = random(new Float32Array(1024), 1, -1, 1);
      const power = new Float32Array(n);
      const expected = (k: number): number => {
        const step = Math.fround(Math.fround(Math.PI) * k) / power.length;
        const part = (wave: (angle: number) => number): number =>
          sum(signal.length, (t) => signal[t] * wave(Math.fround(step * t)));
        return Math.hypot(part(Math.cos), part(Math.sin));
      };
      return {
        args: [signal, power, int(signal.length), int(power.length)],
        output: power,
        expected,
        tolerance: 1e-4,
      };
    },
  };
}

function dgemm(pick: Sizing): BenchKernel {
  const n = pick(384, 1024);
  return {
    name: "dgemm",
    launchesOnGpu: 2,
    size: `${n} x ${n} doubles, untiled`,
    emulatedOnWebGpu: true,
    source: `
      __global__ void dgemm(const double* a, const double* b, double* c, int n) {
        int column = blockIdx.x * blockDim.x + threadIdx.x;
        int row = blockIdx.y * blockDim.y + threadIdx.y;
        if (row >= n || column >= n) return;
        double total = 0.0;
        for (int k = 0; k < n; k++) total += a[row * n + k] * b[k * n + column];
        c[row * n + column] = total;
      }`,
    grid: [n / 16, n / 16],
    block: [16, 16],
    problem() {
      const a = random(new Float64Array(n * n), 1);
      const b = random(new Float64Array(n * n), 2);
      const c = new Float64Array(n * n);
      const expected = (i: number): number => sum(n, (k) => a[i - (i % n) + k] * b[k * n + (i % n)]);
      return { args: [a, b, c, int(n)], output: c, expected, tolerance: 1e-13 };
    },
  };
}

function hash(pick: Sizing): BenchKernel {
  const n = pick(1, 32) * MEGA;
  return {
    name: "hash",
    size: `${n / MEGA}M keys, 32 integer rounds`,
    source: `
      __global__ void hash(const unsigned int* keys, unsigned int* hashes, int rounds, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i >= n) return;
        unsigned int h = keys[i];
        for (int r = 0; r < rounds; r++) {
          h = (h ^ (h >> 16)) * 0x85ebca6bu;
          h = ((h << 13) | (h >> 19)) + r;
        }
        hashes[i] = h;
      }`,
    grid: [n / 256, 1],
    block: [256, 1],
    problem() {
      const keys = random(new Uint32Array(n), 1, 0, 2 ** 32);
      const hashes = new Uint32Array(n);
      const expected = (i: number): number => {
        let h = keys[i];
        for (let round = 0; round < 32; round++) {
          h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
          h = (((h << 13) | (h >>> 19)) + round) | 0;
        }
        return h >>> 0;
      };
      return { args: [keys, hashes, int(32), int(n)], output: hashes, expected };
    },
  };
}

export const arithmeticKernels = [mandelbrot, nbody, blackScholes, fourier, dgemm, hash];
