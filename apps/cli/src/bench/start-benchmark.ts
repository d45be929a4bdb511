import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Benchmark, Figure } from "./benchmark.ts";
import { median } from "./timing.ts";

const COLD_RUNS = 3;
const WARM_RUNS_AFTER_EACH = 3;

/** The README's example. It is given the URL of hipts, and prints its peak memory in KiB. */
const EXAMPLE = `
  const { open } = await import(process.argv[1]);
  const gpu = await open({ backend: "sim" });
  const module = await gpu.compile(\`
    __global__ void saxpy(float a, const float* x, float* y, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) y[i] += a * x[i];
    }\`);
  const x = gpu.upload(new Float32Array(1024).fill(1));
  const y = gpu.zeros(Float32Array, 1024);
  module.kernel("saxpy").launch({ grid: 4, block: 256 }, 2, x, y, 1024);
  if (!(await y.read()).every((value) => value === 2)) throw new Error("the result is wrong");
  await gpu.close();
  console.log(process.resourceUsage().maxRSS);
`;

interface Start {
  readonly milliseconds: number;
  readonly megabytes: number;
}

async function runExample(cache: string): Promise<Start> {
  const args = ["--input-type=module", "--eval", EXAMPLE, import.meta.resolve("hipts")];
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    env: { ...process.env, HIPTS_CACHE_DIR: cache },
  });
  return { milliseconds: performance.now() - start, megabytes: (1024 * Number(stdout)) / 1e6 };
}

function summarise(name: string, cache: string, starts: readonly Start[]): Figure[] {
  return [
    {
      name,
      detail: `whole process, ${cache}`,
      unit: "ms",
      hipts: median(starts.map((run) => run.milliseconds)),
    },
    { name, detail: "peak memory", unit: "MB", hipts: median(starts.map((run) => run.megabytes)) },
  ];
}

export const startBenchmark: Benchmark = {
  id: "start/example",
  backend: "sim",
  async measure(): Promise<Figure[]> {
    const cold: Start[] = [];
    const warm: Start[] = [];
    while (cold.length < COLD_RUNS) {
      const cache = await mkdtemp(join(tmpdir(), "hipts-bench-"));
      try {
        cold.push(await runExample(cache));
        for (let run = 0; run < WARM_RUNS_AFTER_EACH; run++) warm.push(await runExample(cache));
      } finally {
        await rm(cache, { recursive: true, force: true });
      }
    }
    return [
      ...summarise("cold start", "empty cache", cold),
      ...summarise("warm start", "cached kernel", warm),
    ];
  },
};
