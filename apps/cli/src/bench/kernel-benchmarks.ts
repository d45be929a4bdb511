import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { arithmeticKernels } from "./kernels/arithmetic.ts";
import { cooperatingKernels } from "./kernels/cooperating.ts";
import { type BenchKernel, CPU_SIZES, GPU_SIZES, type HostArray, type Problem } from "./kernels/kernel.ts";
import { streamingKernels } from "./kernels/streaming.ts";
import { type Prepared, prepareOnHipts } from "./side.ts";
import { timeInTurns } from "./timing.ts";

const KERNELS = [...streamingKernels, ...cooperatingKernels, ...arithmeticKernels];

export const benchKernels = KERNELS.map((define) => define(CPU_SIZES));

/** A GPU's kernels are too short beside the wait for them, so several share one. */
const LAUNCHES_ON_HARDWARE = 128;
/** JavaScript cannot work out all of a GPU's results, so it checks scattered ones for this long. */
const SAMPLING_MILLISECONDS = 1000;
/** A prime, so that steps of it meet every index once. */
const SCATTER = 1_000_003;

/** Throws unless the results are right: all of them, or as many as there is time for. */
export function checkResults(
  problem: Problem,
  results: Readonly<Record<string, HostArray>>,
  milliseconds = Infinity,
): void {
  const { expected, output, tolerance = 0, outliers = 0 } = problem;
  const sides = Object.entries(results).map(([name, values]) => ({ name, values, wrong: 0, example: "" }));
  const until = performance.now() + milliseconds;
  const step = milliseconds === Infinity ? 1 : SCATTER;
  let checked = 0;
  for (; checked < output.length && (checked % 64 !== 0 || performance.now() < until); checked++) {
    const index = (checked * step) % output.length;
    const wanted = expected(index);
    const allowed = tolerance * Math.max(Math.abs(wanted), 1);
    for (const side of sides) {
      if (Math.abs(side.values[index] - wanted) <= allowed || side.wrong++ > 0) continue;
      side.example = `${side.name} gave ${side.values[index]} at index ${index}, where ${wanted} is right`;
    }
  }
  for (const { wrong, example } of sides) if (wrong > outliers * checked) throw new Error(example);
}

/** Times `task` on hipts, and on the peer if there is one. Checks a launch afterwards, when the code is optimised. */
export async function timeOnBothSides(
  { gpu, peer, isHardware }: Rig,
  kernel: BenchKernel,
  task: (side: Prepared) => unknown,
): Promise<number[]> {
  const problem = kernel.problem();
  const sides = new Map([["hipts", await prepareOnHipts(gpu, kernel, problem)]]);
  try {
    if (peer) sides.set(peer.name, peer.prepare(kernel, problem));
    const times = await timeInTurns([...sides.values()].map((side) => () => task(side)));
    const results: Record<string, HostArray> = {};
    for (const [name, side] of sides) {
      await side.reset();
      side.launch();
      results[name] = await side.readOutput();
    }
    checkResults(problem, results, isHardware ? SAMPLING_MILLISECONDS : Infinity);
    return times;
  } finally {
    for (const side of sides.values()) side.dispose();
  }
}

export function besidePeer({ peer }: Rig, [hipts, value]: readonly number[]): Pick<Figure, "hipts" | "peer"> {
  return { hipts, peer: peer && { name: peer.name, value } };
}

export const kernelBenchmarks: readonly Benchmark[] = KERNELS.map((define) => ({
  id: `kernel/${define(CPU_SIZES).name}`,
  async measure(rig): Promise<Figure[]> {
    const kernel = define(rig.isHardware ? GPU_SIZES : CPU_SIZES);
    const launches = rig.isHardware ? (kernel.launchesOnGpu ?? LAUNCHES_ON_HARDWARE) : 1;
    const times = await timeOnBothSides(rig, kernel, (side) => {
      for (let launch = 0; launch < launches; launch++) side.launch();
      return side.wait();
    });
    const emulated = rig.gpu.backend === "webgpu" && kernel.emulatedOnWebGpu;
    const each = times.map((time) => time / launches);
    return [{ name: kernel.name, detail: kernel.size, unit: "ms", emulated, ...besidePeer(rig, each) }];
  },
}));
