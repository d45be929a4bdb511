import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import os from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createCompiler } from "@hipts/compiler";
import { open } from "@hipts/core";
import { build } from "esbuild";
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { inlineImportsForEsbuild } from "../../../scripts/inline-imports.ts";
import { simulator } from "../src/index.ts";

let code: Uint8Array;
beforeAll(async () => {
  const compiler = createCompiler();
  const source = await readFile(new URL("launches.hip", import.meta.url));
  ({ code } = await compiler.compile(source, { fileName: "launches.hip" }));
  await compiler.close();
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

async function openSimulator(sharesMemory = true) {
  vi.stubGlobal("crossOriginIsolated", sharesMemory);
  const output = { text: "" };
  const gpu = await open({ backend: simulator, print: (text) => (output.text += text) });
  onTestFinished(() => gpu.close());
  const module = await gpu.load(code);
  const launch = (name, options, ...args) =>
    module.kernel(name).launch({ grid: 1, block: 1, ...options }, ...args);
  return { gpu, launch, output };
}

describe.each([
  ["in shared memory", true],
  ["without shared memory", false],
])("%s", (_, sharesMemory) => {
  test("every block of a grid runs once for each launch, on streams that run side by side", async () => {
    const { gpu, launch } = await openSimulator(sharesMemory);
    const runs = [32, 7, 64].map((block) => ({
      block,
      stream: gpu.stream(),
      counts: gpu.zeros(Int32Array, 37 * 11 * 5 * block),
    }));
    for (let round = 0; round < 200; round++) {
      for (const { block, stream, counts } of runs)
        launch("count", { grid: [37, 11, 5], block, stream }, counts);
    }
    for (const { counts } of runs) expect(new Set(await counts.read())).toEqual(new Set([200]));
  });

  test("a kernel reaches memory that was added after it last ran", async () => {
    const { gpu, launch } = await openSimulator(sharesMemory);
    for (let round = 0; round < 4; round++) {
      const last = gpu
        .alloc(Int32Array, 150 << 20)
        .subarray(-64)
        .fill(0);
      launch("count", { grid: 2, block: 32 }, last);
      expect(new Set(await last.read())).toEqual(new Set([1]));
    }
  });

  test("a module can go while its launch is queued, and its successor runs its own code", async () => {
    const { gpu } = await openSimulator(sharesMemory);
    const counts = gpu.zeros(Int32Array, 40);
    for (let block = 1; block <= 40; block++) {
      using module = await gpu.load(code);
      module.kernel("count").launch({ grid: 1, block }, counts);
    }
    expect([...(await counts.read())]).toEqual(Array.from({ length: 40 }, (_, index) => 40 - index));
  });

  test("a bad write names its kernel, line, block and thread, and the gpu goes on", async () => {
    const { gpu, launch } = await openSimulator(sharesMemory);
    const values = gpu.zeros(Int32Array, 4);
    launch("store", { grid: 500, block: [8, 2] }, values, 321);
    await expect(gpu.synchronize()).rejects.toMatchObject({
      name: "hipErrorIllegalAddress",
      message: expect.stringMatching(
        /store at \S*launches.hip:8, block \(321, 0, 0\), thread \(3, 1, 0\).*write/,
      ),
    });
    launch("count", { block: 4 }, values);
    expect([...(await values.read())]).toEqual([2, 1, 1, 1]);
  });

  test("a failed assertion and endless recursion are errors", async () => {
    const { gpu, launch } = await openSimulator(sharesMemory);
    launch("insist", {}, 0);
    await expect(gpu.synchronize()).rejects.toThrow(/launches.hip:11.*value > 0.*hipErrorAssert/);
    launch("recurse", {}, gpu.upload(Int32Array.of(-1)));
    await expect(gpu.synchronize()).rejects.toThrow(/stack overflowed/);
  });

  test("printf gives whole lines, launch by launch, before the wait resolves", async () => {
    const { gpu, launch, output } = await openSimulator(sharesMemory);
    const blocks = 3000;
    for (const index of [0, 1, 2]) launch("say", { grid: blocks }, index);
    await gpu.synchronize();
    const lines = output.text.split("\n");
    expect(lines.pop()).toBe("");
    for (const index of [0, 1, 2]) {
      const expected = Array.from({ length: blocks }, (_, block) => `launch ${index} block ${block} é done`);
      expect(lines.splice(0, blocks).sort()).toEqual(expected.sort());
    }
    expect(lines).toEqual([]);
  });

  test("a short launch prints in block order", async () => {
    const { gpu, launch, output } = await openSimulator(sharesMemory);
    const expected = Array.from({ length: 100 }, (_, block) => `launch 0 block ${block} é done\n`).join("");
    // A launch that a busy machine slows down is shown as it goes, so one in a few may differ.
    const outputs = [];
    for (let attempt = 0; attempt < 8; attempt++) {
      output.text = "";
      launch("say", { grid: 100 }, 0);
      await gpu.synchronize();
      outputs.push(output.text);
    }
    expect(outputs.filter((text) => text === expected).length).toBeGreaterThanOrEqual(7);
  });

  test("timers fire during an endless kernel, and close ends it and its wait", async () => {
    const { gpu, launch, output } = await openSimulator(sharesMemory);
    launch("endless", {}, gpu.zeros(Int32Array, 2));
    const outcome = gpu.synchronize().catch((error) => error);
    await vi.waitUntil(() => output.text === "started\n", { interval: 10, timeout: 60_000 });
    await gpu.close();
    expect(await outcome).toBeInstanceOf(Error);
  });

  test.each([false, true])("300 blocks can wait for each other (cooperative: %s)", async (cooperative) => {
    const { gpu, launch } = await openSimulator(sharesMemory);
    const seen = gpu.zeros(Int32Array, 300);
    launch("gather", { grid: 300, cooperative }, gpu.zeros(Int32Array, 1), seen, false);
    expect(new Set(await seen.read())).toEqual(new Set([300]));
  });

  test("a fault also ends the blocks that wait for the faulting one", async () => {
    const { gpu, launch } = await openSimulator(sharesMemory);
    launch("gather", { grid: 40 }, gpu.zeros(Int32Array, 1), gpu.zeros(Int32Array, 40), true);
    await expect(gpu.synchronize()).rejects.toThrow(/block \(39, 0, 0\)/);
  });
});

test("blocks keep their shared memory while they wait for a kernel on another stream", async () => {
  const { gpu, launch } = await openSimulator();
  const flag = gpu.zeros(Int32Array, 1);
  const results = Array.from({ length: 5 }, () => gpu.zeros(Int32Array, 20));
  await gpu.synchronize();
  for (const seen of results) launch("waitFor", { grid: 20, stream: gpu.stream() }, flag, seen);
  await new Promise((resolve) => setTimeout(resolve, 100));
  launch("setFlag", { stream: gpu.stream() }, flag);
  for (const seen of results)
    expect([...(await seen.read())]).toEqual(Array.from(Array(20), (_, block) => block + 1));
});

test("a running kernel sees the host's write to pinned memory", async () => {
  const { gpu, launch } = await openSimulator();
  const flag = gpu.pinned(Int32Array, 1);
  const seen = gpu.zeros(Int32Array, 1);
  flag.view[0] = 0;
  launch("waitFor", {}, flag, seen);
  setTimeout(() => Atomics.store(flag.view, 0, 1), 50);
  expect([...(await seen.read())]).toEqual([1]);
});

test("a large machine starts few workers at first, and all of them under load", async () => {
  vi.spyOn(os, "availableParallelism").mockReturnValue(9);
  let workers = 0;
  const countWorker = () => workers++;
  process.on("worker", countWorker);
  onTestFinished(() => void process.off("worker", countWorker));
  const { gpu, launch } = await openSimulator();
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(workers).toBe(4);

  const counts = gpu.zeros(Int32Array, 1 << 22);
  let launches = 0;
  for (let roundsWithAll = 0; roundsWithAll < 5; roundsWithAll += Number(workers === 9)) {
    for (let queued = 0; queued < 50; queued++, launches++)
      launch("count", { grid: 1 << 14, block: 256 }, counts);
    await gpu.synchronize();
  }
  expect((await counts.read()).every((count) => count === launches)).toBe(true);
});

test("Node exits without close, but only after pending waits and queued work", async () => {
  const folder = await mkdtemp(join(os.tmpdir(), "hipts-exit-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "code"), code);
  const contents = `
    import { readFileSync } from "node:fs";
    import { open } from "@hipts/core";
    import { simulator } from "@hipts/backend-sim";
    const gpu = await open({ backend: simulator });
    const say = (await gpu.load(readFileSync("code"))).kernel("say");
    say.launch({ grid: 1, block: 1 }, 1);
    await gpu.synchronize();
    console.log("waited");
    say.launch({ grid: 1, block: 1 }, 2);`;
  await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL("../src", import.meta.url)) },
    tsconfig: fileURLToPath(new URL("../../../tsconfig.json", import.meta.url)),
    bundle: true,
    format: "esm",
    platform: "node",
    outfile: join(folder, "main.mjs"),
    plugins: [inlineImportsForEsbuild()],
  });
  const { stdout } = await promisify(execFile)(process.execPath, ["main.mjs"], {
    cwd: folder,
    timeout: 60_000,
  });
  expect(stdout).toBe("launch 1 block 0 é done\nwaited\nlaunch 2 block 0 é done\n");
});
