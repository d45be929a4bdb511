import { open } from "hipts";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { run } from "../src/bench/index.ts";
import { benchKernels, checkResults } from "../src/bench/kernel-benchmarks.ts";
import { prepareOnHipts } from "../src/bench/side.ts";

// As one source, the kernels cost one run of Clang.
const source = benchKernels.map((kernel) => kernel.source).join("\n");
const gpu = await open({ backend: "sim" });
afterAll(() => gpu.close());
afterEach(() => vi.restoreAllMocks());

test.each(benchKernels)("$name is right on the simulator", async (kernel) => {
  const problem = kernel.problem();
  const side = await prepareOnHipts(gpu, { ...kernel, source }, problem);
  expect(() => checkResults(problem, { unset: problem.output })).toThrow(/is right/);
  side.launch();
  const result = await side.readOutput();
  side.dispose();
  expect(() => checkResults(problem, { result })).not.toThrow();
});

test("--json prints the rows that --filter selects, and nothing else", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  expect(await run(["--json", "--filter", "histogram"])).toBe(0);
  expect(log).toHaveBeenCalledOnce();
  expect(JSON.parse(log.mock.calls[0][0])).toMatchObject({
    rows: [{ id: "kernel/histogram" }],
    failures: [],
  });
});

test("a filter that matches nothing lists the benchmarks", async () => {
  await expect(run(["--filter", "nothing"])).rejects.toThrow(/kernel\/saxpy/);
});
