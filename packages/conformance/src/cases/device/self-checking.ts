/** Cases whose kernels hold their own expectations, so that many share one compilation. */
import { type Case, defineCases } from "../../case.ts";

/** `opaque` hides a value from the optimiser, so that the device does the work. */
const PRELUDE = `
#define CASE(name, ...) extern "C" __global__ void name(int* report, int* scratch)
#define CHECK(...) ((__VA_ARGS__) ? report[0] = 1 : atomicMax(report + 1, __LINE__))
#define t int(threadIdx.x)
template <class Value> __device__ Value opaque(Value value) { volatile Value hidden = value; return hidden; }
`;

const SCRATCH_WORDS = 4096;

/**
 * One case for each `CASE(name, blocks, threads)` in `kernels`. It passes if a `CHECK` ran and none failed.
 * `scratch` starts zeroed, and `t` is the thread's index in its block.
 */
export function selfCheckingCases(topic: string, kernels: string): Case[] {
  const source = kernels.replace(/^(#include .*\n|\n)*/, (includes) => includes + PRELUDE);
  const lines = source.split("\n");
  return defineCases(topic, { kernels: { source } }, (test) => {
    for (const [, name, grid, block] of kernels.matchAll(/CASE\((\w+), (\d+), (\d+)\)/g)) {
      test(name.replaceAll("_", "-"), async (t) => {
        const report = t.gpu.zeros(Int32Array, 2);
        const scratch = t.gpu.zeros(Int32Array, SCRATCH_WORDS);
        t.kernel(name).launch({ grid: Number(grid), block: Number(block) }, report, scratch);
        const [passed, failedLine] = await report.read();
        t.ok(failedLine === 0, lines[failedLine - 1]?.trim());
        t.ok(passed === 1, "a check ran");
      });
    }
  });
}
