import { open } from "hipts";

const count = 1 << 16;
const gpu = await open();
const module = await gpu.compile(`
  __global__ void saxpy(float a, const float* x, float* y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
  }`);
const x = gpu.upload(new Float32Array(count).map((_, i) => i));
const y = gpu.upload(new Float32Array(count).fill(1));

const launched = performance.now();
module.kernel("saxpy").launch({ grid: count / 256, block: 256 }, 2, x, y, count);
const result = await y.read();
const finished = performance.now();
await gpu.close();

const wrong = result.findIndex((value, i) => value !== 2 * i + 1);
if (wrong >= 0) throw new Error(`y[${wrong}] is ${result[wrong]}, and should be ${2 * wrong + 1}`);
console.log(`backend: ${gpu.backend}`);
console.log(`result:  all ${count} values of y = 2x + 1 are right`);
console.log(
  `time:    ${(finished - launched).toFixed(1)} ms to launch and read, ${finished.toFixed(0)} ms in all`,
);
