import { expect, test } from "vitest";
import { SILENT_SUCCESS, scenariosOf } from "./support.ts";

const run = scenariosOf("api.hip");

// A scenario prints each expectation that fails.
test.each([
  "launches",
  "repeatedLaunches",
  "variables",
  "outputs",
  "functionPointers",
  "callbacks",
  "runtimeCompilation",
  "graphs",
  "clocks",
  "graphQueries",
  "channelFormats",
  "copyFromPageableToPinned",
])("%s", async (scenario) => {
  expect(await run(scenario)).toEqual(SILENT_SUCCESS);
});

test("the heap and the device share the address space", async () => {
  expect(await run("hostMemory")).toEqual({ ...SILENT_SUCCESS, stdout: "high\n" });
});

test("kernel output comes at the wait that covers it, or at the end", async () => {
  const { stdout } = await run("outputOrder");
  expect(stdout).toBe("before\nqueued\nkernel 1 é\nafter\nkernel 2 é\nqueried\nkernel 3 é\n");
});

test("kernel output larger than the buffer arrives whole", async () => {
  const lines = (await run("muchOutput")).stdout.trimEnd().split("\n");
  expect(new Set(lines.map(Number)).size).toBe(4000);
  expect(lines.every((line) => line.length === 63)).toBe(true);
});

test("a signal ends a program that never would", async () => {
  const controller = new AbortController();
  const output = () => controller.abort(new Error("enough"));
  await expect(run("endless", { signal: controller.signal, output })).rejects.toThrow("enough");
});
