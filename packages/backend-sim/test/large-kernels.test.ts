import { createCompiler } from "@hipts/compiler";
import { open } from "@hipts/core";
import { decodeCodeObject, UnsupportedError } from "@hipts/kernel-ir";
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { emitInBackground } from "../src/emitter/background.ts";
import { isLargeKernel } from "../src/emitter/size.ts";
import { simulator } from "../src/index.ts";
import { emitKernel } from "../src/wasm/index.ts";

// The emitter's worker is bundled apart, so this counts the main thread's calls alone.
vi.mock("../src/wasm/index.ts", { spy: true });
vi.mock("../src/emitter/background.ts", { spy: true });

const ROUNDS = 400;
const SOURCE = `
  __global__ void large(unsigned* values, unsigned salt) {
    unsigned value = values[threadIdx.x];
    ${"value = (value ^ (value >> 7)) * 31 + salt;".repeat(ROUNDS)}
    values[threadIdx.x] = value;
  }
  __global__ void small(unsigned* values) { values[threadIdx.x] += 1; }`;

function mixed(start, salt) {
  let value = start;
  for (let round = 0; round < ROUNDS; round++) value = (Math.imul(value ^ (value >>> 7), 31) + salt) >>> 0;
  return value;
}

let code: Uint8Array;
beforeAll(async () => {
  const compiler = createCompiler();
  ({ code } = await compiler.compile(SOURCE, { fileName: "large.hip" }));
  await compiler.close();
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.clearAllMocks();
});

async function openSimulator() {
  const gpu = await open({ backend: simulator });
  onTestFinished(() => gpu.close());
  const module = await gpu.load(code);
  const values = gpu.upload(Uint32Array.of(5));
  const launch = (name, ...args) => module.kernel(name).launch({ grid: 1, block: 1 }, values, ...args);
  return { gpu, module, values, launch };
}

test("only a kernel with many statements counts as large", () => {
  const { module } = decodeCodeObject(code);
  const sizes = module.kernels.map(({ signature }, index) => [signature.name, isLargeKernel(module, index)]);
  expect(Object.fromEntries(sizes)).toEqual({ large: true, small: false });
});

test.each([true, false])(
  "timers fire during a large kernel's first launch, and later work waits (shared memory: %s)",
  async (sharesMemory) => {
    vi.stubGlobal("crossOriginIsolated", sharesMemory);
    const { module, values, launch } = await openSimulator();
    let ticks = 0;
    const timer = setInterval(() => ticks++, 10);
    onTestFinished(() => clearInterval(timer));
    launch("large", 1);
    launch("small");
    launch("large", 2);
    module.dispose();
    expect([...(await values.read())]).toEqual([mixed(mixed(5, 1) + 1, 2)]);
    expect(ticks).toBeGreaterThan(0);
    const emittedHere = vi
      .mocked(emitKernel)
      .mock.calls.map(([{ kernels }, index]) => kernels[index].signature.name);
    expect(emittedHere).toEqual(["small"]);
  },
);

test("close ends a translation and its wait, and another gpu's goes on", async () => {
  const [closing, staying] = [await openSimulator(), await openSimulator()];
  closing.launch("large", 1);
  staying.launch("large", 3);
  const outcome = closing.gpu.synchronize().catch((error) => error.name);
  await new Promise((resolve) => setTimeout(resolve));
  await closing.gpu.close();
  expect(await outcome).toBe("hipErrorDeinitialized");
  expect([...(await staying.values.read())]).toEqual([mixed(5, 3)]);
});

test("a refusal rejects the next wait with its line, each time, and later work runs", async () => {
  const refusal = new UnsupportedError("it is too large", { file: "large.hip", line: 3, column: 1 });
  vi.mocked(emitInBackground).mockRejectedValueOnce(refusal);
  const { gpu, values, launch } = await openSimulator();
  for (const expected of [6, 7]) {
    launch("large", 1);
    launch("small");
    await expect(gpu.synchronize()).rejects.toThrow(/large.hip:3: it is too large.*hipErrorNotSupported/);
    expect([...(await values.read())]).toEqual([expected]);
  }
});
