/** Whole programs, through the `hipts run` command itself. */
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { median, timeInTurns, timeOnce } from "./timing.ts";

const CACHED_RUNS = 5;
const SIDE = 256;

const GREETING = `
  #include <hip/hip_runtime.h>
  #include <iostream>
  #include <vector>
  __global__ void twice(float* values) { values[threadIdx.x] *= 2; }
  int main() {
    std::vector<float> values(256, 21);
    float* device;
    hipMalloc(&device, 1024);
    hipMemcpy(device, values.data(), 1024, hipMemcpyHostToDevice);
    twice<<<1, 256>>>(device);
    hipMemcpy(values.data(), device, 1024, hipMemcpyDeviceToHost);
    std::cout << values.back() << std::endl;
    return values.back() != 42;
  }`;

/** `report` prints the median time of one step, in microseconds. */
const TIMER = `
  static double now() {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
  }
  template <class Step> void report(int steps, Step step) {
    double times[15];
    for (double& time : times) {
      time = now();
      for (int count = 0; count < steps; count++) step();
      hipDeviceSynchronize();
      time = (now() - time) / steps;
    }
    qsort(times, 15, sizeof(double), [](const void* a, const void* b) { return *(double*)a < *(double*)b ? -1 : 1; });
    printf("%f\\n", times[7]);
  }`;

const CALLS = ["hipGetDevice", "queued launch", "hipMemcpy of 4 bytes"];
const CALLER = `${TIMER}
  __global__ void increment(int* value) { ++*value; }
  int main() {
    int *counter, value;
    hipMalloc(&counter, sizeof value);
    hipMemset(counter, 0, sizeof value);
    report(2000, [&] { hipGetDevice(&value); });
    report(2000, [&] { increment<<<1, 1>>>(counter); });
    report(2000, [&] { hipMemcpy(&value, counter, sizeof value, hipMemcpyDeviceToHost); });
    return value != 15 * 2000;
  }`;

const SQUARE = `
  __global__ void square(const float* a, float* out, int n) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * a[k * n + column];
    out[row * n + column] = sum;
  }`;
const SQUARER = `${TIMER}${SQUARE}
  int main() {
    const int n = ${SIDE};
    float *a, *out;
    hipMallocManaged(&a, n * n * sizeof(float));
    hipMallocManaged(&out, n * n * sizeof(float));
    for (int i = 0; i < n * n; i++) a[i] = 1;
    report(8, [&] { square<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, out, n); hipDeviceSynchronize(); });
    return out[n * n - 1] != n;
  }`;

/** `measure` gets a function that runs the program and gives the numbers it prints. The cache starts empty. */
function programBenchmark(
  id: string,
  source: string,
  measure: (run: () => Promise<number[]>, rig: Rig) => Promise<Figure[]>,
): Benchmark {
  return {
    id,
    async measure(rig): Promise<Figure[]> {
      const folder = await mkdtemp(join(tmpdir(), "hipts-bench-"));
      const cli = fileURLToPath(new URL("cli.js", import.meta.resolve("hipts")));
      const run = async (): Promise<number[]> => {
        const args = [cli, "run", "--backend", "sim", "main.hip"];
        const env = { ...process.env, HIPTS_CACHE_DIR: folder };
        const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: folder, env });
        return stdout.trim().split("\n").map(Number);
      };
      try {
        await writeFile(join(folder, "main.hip"), source);
        return await measure(run, rig);
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
  };
}

async function timeFromTypeScript({ gpu }: Rig): Promise<number> {
  using module = await gpu.compile(SQUARE);
  using input = gpu.upload(new Float32Array(SIDE * SIDE).fill(1));
  using output = gpu.zeros(Float32Array, SIDE * SIDE);
  const shape = { grid: [SIDE / 16, SIDE / 16], block: [16, 16] };
  const [time] = await timeInTurns([
    () => {
      module.kernel("square").launch(shape, input, output, SIDE);
      return gpu.synchronize();
    },
  ]);
  return time;
}

export const programBenchmarks: readonly Benchmark[] = [
  programBenchmark("program/start", GREETING, async (run) => {
    const first = await timeOnce(run);
    const cached: number[] = [];
    while (cached.length < CACHED_RUNS) cached.push(await timeOnce(run));
    return [
      { name: "program start", detail: "iostream and vector, empty cache", unit: "ms", hipts: first },
      { name: "program start", detail: "iostream and vector, cached", unit: "ms", hipts: median(cached) },
    ];
  }),
  programBenchmark("program/calls", CALLER, async (run) =>
    (await run()).map((hipts, index) => ({
      name: "call from a program",
      detail: CALLS[index],
      unit: "µs",
      hipts,
    })),
  ),
  programBenchmark("program/kernel", SQUARER, async (run, rig) => {
    const [microseconds] = await run();
    const peer = { name: "TypeScript", value: await timeFromTypeScript(rig) };
    return [
      { name: "kernel in a program", detail: `matmul ${SIDE}`, unit: "ms", hipts: microseconds / 1000, peer },
    ];
  }),
];
