import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { besidePeer, timeOnBothSides } from "./kernel-benchmarks.ts";
import { type BenchKernel, int } from "./kernels/kernel.ts";
import type { Prepared } from "./side.ts";
import { timeInTurns } from "./timing.ts";

export const LAUNCHES = 1000;
export const THREADS = 64;

export const increment: BenchKernel = {
  name: "increment",
  size: `one block of ${THREADS}`,
  source: `
    __global__ void increment(int* values, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) values[i] += 1;
    }`,
  grid: [1, 1],
  block: [THREADS, 1],
  problem() {
    const values = new Int32Array(THREADS);
    return { args: [values, int(THREADS)], output: values, expected: () => 1 };
  },
};

function launchBenchmark(id: string, name: string, task: (side: Prepared) => Promise<void>): Benchmark {
  return {
    id,
    async measure(rig): Promise<Figure[]> {
      const times = await timeOnBothSides(rig, increment, task);
      const each = times.map((time) => (1000 * time) / LAUNCHES);
      return [{ name, detail: increment.size, unit: "µs", ...besidePeer(rig, each) }];
    },
  };
}

/** Times per node, which stay level from one size to the next if graphs take linear time. */
async function measureGraph({ gpu }: Rig, nodes: number): Promise<Figure[]> {
  using module = await gpu.compile(increment.source);
  using values = gpu.zeros(Int32Array, THREADS);
  using stream = gpu.stream();
  const kernel = module.kernel(increment.name);
  const shape = { grid: 1, block: THREADS, stream };
  const launchAll = (): void => {
    for (let node = 0; node < nodes; node++) kernel.launch(shape, values, THREADS);
  };
  let runs = 0;
  const runAndWait = (submit: () => void) => (): Promise<void> => {
    runs++;
    submit();
    return stream.synchronize();
  };

  using graph = stream.capture(launchAll);
  const times = await timeInTurns([
    () => stream.capture(launchAll).dispose(),
    runAndWait(() => graph.launch({ stream })),
    runAndWait(launchAll),
  ]);
  const [count] = await values.read();
  if (count !== runs * nodes) throw new Error(`${count} launches ran, where ${runs * nodes} should have`);

  const [building, replay, plain] = times.map((time) => (1000 * time) / nodes);
  const detail = `each of ${nodes.toLocaleString("en")} nodes`;
  return [
    { name: "graph build", detail, unit: "µs", hipts: building },
    { name: "graph replay", detail, unit: "µs", hipts: replay, peer: { name: "launches", value: plain } },
  ];
}

export const launchBenchmarks: readonly Benchmark[] = [
  launchBenchmark("launch/queued", "queued launch", async (side) => {
    for (let launch = 0; launch < LAUNCHES; launch++) side.launch();
    await side.wait();
  }),
  launchBenchmark("launch/wait", "launch and wait", async (side) => {
    for (let launch = 0; launch < LAUNCHES; launch++) {
      side.launch();
      await side.wait();
    }
  }),
  ...[10_000, 100_000].map((nodes) => ({
    id: `graph/${nodes}`,
    measure: (rig: Rig) => measureGraph(rig, nodes),
  })),
];
