import { join } from "node:path";
import { createCompiler } from "@hipts/compiler";
import { expect, test } from "vitest";
import { scratchFolder } from "../../compiler/test/scratch-folder.ts";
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

test("a code object with 64-bit pointers is compiled again for the program", async () => {
  const source = 'extern "C" __global__ void put(size_t value, size_t* out) { *out = value / 2; }';
  const { code } = await createCompiler().compile(source);
  const args = ["api", "precompiledModule", join(scratchFolder({ "put.co": code }), "put.co")];
  expect(await run("precompiledModule", { args })).toEqual(SILENT_SUCCESS);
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
