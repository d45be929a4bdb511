import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { arithmeticKernels } from "./kernels/arithmetic.ts";
import { cooperatingKernels } from "./kernels/cooperating.ts";
import type { BenchKernel, HostArray, Problem } from "./kernels/kernel.ts";
import { streamingKernels } from "./kernels/streaming.ts";
import { type Prepared, prepareOnHipts } from "./side.ts";
import { timeInTurns } from "./timing.ts";

export const benchKernels = [...streamingKernels, ...cooperatingKernels, ...arithmeticKernels];

const SIDE_NAMES = ["hipts", "PoCL"];

/** Throws unless every result is right. */
export function checkResults(problem: Problem, results: readonly HostArray[]): void {
  const { expected, output, tolerance = 0, outliers = 0 } = problem;
  const wrong = results.map(() => 0);
  for (let index = 0; index < output.length; index++) {
    const wanted = expected(index);
    const allowed = tolerance * Math.max(Math.abs(wanted), 1);
    for (let side = 0; side < results.length; side++) {
      const found = results[side][index];
      if (Math.abs(found - wanted) <= allowed || ++wrong[side] <= outliers * output.length) continue;
      throw new Error(`${SIDE_NAMES[side]} gave ${found} at index ${index}, where ${wanted} is right`);
    }
  }
}

/** Times `task` on hipts, and on PoCL if it is there. Checks a launch afterwards, when the code is optimised. */
export async function timeOnBothSides(
  { gpu, pocl }: Rig,
  kernel: BenchKernel,
  task: (side: Prepared) => unknown,
): Promise<number[]> {
  const problem = kernel.problem();
  const sides = [await prepareOnHipts(gpu, kernel, problem)];
  try {
    if (pocl) sides.push(pocl.prepare(kernel, problem));
    const times = await timeInTurns(sides.map((side) => () => task(side)));
    const results: HostArray[] = [];
    for (const side of sides) {
      await side.reset();
      side.launch();
      results.push(await side.readOutput());
    }
    checkResults(problem, results);
    return times;
  } finally {
    for (const side of sides) side.dispose();
  }
}

export function besidePocl([hipts, pocl]: readonly number[]): Pick<Figure, "hipts" | "peer"> {
  return { hipts, peer: pocl === undefined ? undefined : { name: "PoCL", value: pocl } };
}

export const kernelBenchmarks: readonly Benchmark[] = benchKernels.map((kernel) => ({
  id: `kernel/${kernel.name}`,
  async measure(rig): Promise<Figure[]> {
    const times = await timeOnBothSides(rig, kernel, (side) => {
      side.launch();
      return side.wait();
    });
    return [{ name: kernel.name, detail: kernel.size, unit: "ms", ...besidePocl(times) }];
  },
}));
