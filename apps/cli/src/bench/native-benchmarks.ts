import { hipMemcpyKind } from "@hipts/core";
import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { increment, LAUNCHES, THREADS } from "./launch-benchmarks.ts";
import { LARGE_BLOCK, LARGE_COUNT, RUNS, type Times, timeC, timeCuPy } from "./native-peers.ts";
import { median, timeOnce } from "./timing.ts";

const ROUNDS = 100_000;
const MEBIBYTE = 2 ** 20;

async function measureCalls({ gpu }: Rig): Promise<Figure[]> {
  const [c, cupy] = [timeC(), timeCuPy()];
  using module = await gpu.compile(increment.source);
  using values = gpu.zeros(Int32Array, LARGE_COUNT);
  using host = gpu.pinned(Int32Array, LARGE_COUNT);
  using stream = gpu.stream();
  const kernel = module.kernel(increment.name);
  const small = { grid: 1, block: THREADS, stream };
  const large = { grid: LARGE_COUNT / LARGE_BLOCK, block: LARGE_BLOCK, stream };
  const launchAll = (): void => {
    for (let launch = 0; launch < LAUNCHES; launch++) kernel.launch(small, values, THREADS);
  };
  const launchAndWait = async (): Promise<void> => {
    for (let launch = 0; launch < LAUNCHES; launch++) {
      kernel.launch(small, values, THREADS);
      await stream.synchronize();
    }
  };
  const launchLarge = (): void => {
    for (let launch = 0; launch < 10; launch++) kernel.launch(large, values, LARGE_COUNT);
  };
  const copy = (target: number, source: number) => (): void =>
    gpu.hip.hipMemcpyAsync(target, source, values.byteLength, hipMemcpyKind.hipMemcpyDefault, stream.handle);
  using graph = stream.capture(launchAll);
  const size = `${values.byteLength / MEBIBYTE} MiB`;
  const tasks: [keyof Times, name: string, detail: string, count: number, () => unknown][] = [
    ["launch", "queued launch", increment.size, LAUNCHES, launchAll],
    ["wait", "launch and wait", increment.size, LAUNCHES, launchAndWait],
    ["graph", "graph replay", "each node", LAUNCHES, () => graph.launch({ stream })],
    ["kernel", "increment", size, 10, launchLarge],
    ["download", "pinned copy to host", size, 1, copy(host.pointer, values.pointer)],
    ["upload", "pinned copy to device", size, 1, copy(values.pointer, host.pointer)],
  ];
  const figures: Figure[] = [];
  for (const [key, name, detail, count, task] of tasks) {
    const times: number[] = [];
    for (let run = 0; run < 2 * RUNS; run++)
      times.push(await timeOnce(async () => Promise.all([await task(), stream.synchronize()])));
    const figure = { name, detail, unit: "µs", hipts: (1000 * median(times.slice(RUNS))) / count } as const;
    figures.push({ ...figure, peer: c[key] ? { name: "C", value: c[key] } : undefined });
    if (cupy[key]) figures.push({ ...figure, peer: { name: "CuPy", value: cupy[key] } });
  }
  if (host.view[0] !== 2 * RUNS * (3 * LAUNCHES + 10)) throw new Error(`${host.view[0]} launches ran`);
  return figures;
}

async function measureGrowth({ gpu }: Rig): Promise<Figure[]> {
  using module = await gpu.compile(increment.source);
  const kernel = module.kernel(increment.name);
  // Without this, the vendor would map and unmap a whole page each round.
  using _neighbour = gpu.alloc(Int32Array, 1024);
  const usage = async (): Promise<number[]> => {
    for (let round = 0; round < ROUNDS / 2; round++) {
      using values = gpu.alloc(Int32Array, 1024);
      kernel.launch({ grid: 1, block: THREADS }, values, THREADS);
      if (round % 1000 === 0) await gpu.synchronize();
    }
    await gpu.hip.hipFree(gpu.hip.hipMalloc(1));
    return [process.memoryUsage.rss(), -gpu.hip.hipMemGetInfo().free];
  };
  const [before, , after] = [await usage(), await usage(), await usage()];
  const detail = `over ${ROUNDS.toLocaleString("en")} allocations`;
  return ["host", "device"].map((side, index) => ({
    name: `${side} memory growth`,
    detail,
    unit: "MB",
    hipts: (after[index] - before[index]) / MEBIBYTE,
  }));
}

export const nativeBenchmarks: readonly Benchmark[] = [
  { id: "native/calls", backend: "rocm", measure: measureCalls },
  { id: "native/growth", backend: "rocm", measure: measureGrowth },
];
