import { createCompiler } from "@hipts/compiler";
import { open } from "@hipts/core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { simulator } from "../src/index.ts";

const LENGTH = 100;
const THREADS = 64;

/** Each takes a different path through the back end. With `k` at `last` it is within bounds, at the very edge. */
const CASES = {
  consecutive: { code: "p[t + k] = 1;", last: 36, bad: 37, thread: 63 },
  before: { code: "p[t + k] = 1;", last: 0, bad: -1, thread: 0 },
  guarded: { code: "if (t < k) p[t + 60] = 1;", last: 40, bad: 41, thread: 40 },
  idleFirstLane: { code: "if (t > 0) p[(unsigned)t - 1 + k] = 1;", last: 37, bad: 38, thread: 63 },
  uniform: { code: "if (t == 5) p[k] = 1;", last: 99, bad: 100, thread: 5 },
  wrapsAround: { code: "p[t + k] = 1;", last: 0, bad: 2 ** 30, thread: 0 },
  wideWrapsAround: { code: "p[t + ((size_t)k << 32)] = 1;", last: 0, bad: 1, thread: 0 },
  backwards: { code: "p[k - t] = 1;", last: 63, bad: 62, thread: 63 },
  interior: {
    code: "int* middle = p + 50 + zeros[0]; middle[k + zeros[t]] = 1;",
    last: -50,
    bad: -51,
    thread: 0,
  },
  scattered: { code: "p[zeros[t] + (t == 21) * k] = 1;", last: 99, bad: 100, thread: 21 },
  scatteredWrapsAround: { code: "p[zeros[t] + (t == 21) * k] = 1;", last: 0, bad: 2 ** 30, thread: 21 },
  twoIndices: { code: "((int(*)[10])p)[zeros[t] + 9][(t == 7) * k] = 1;", last: 9, bad: 10, thread: 7 },
  wideScattered: {
    code: "p[(long long)zeros[t] * k + ((long long)(t == 9) * k << 32)] = 1;",
    last: 0,
    bad: 1,
    thread: 9,
  },
  rows: { code: "p[t * k] = 1;", last: 1, bad: 2, thread: 50 },
  clamped: { code: "p[min(t + 60, k)] = 1;", last: 99, bad: 100, thread: 40 },
  record: { code: "if (t < k) ((int3*)p)[t] = make_int3(1, 1, t);", last: 33, bad: 34, thread: 33 },
  byte: { code: "((char*)p)[t + k] = 1;", last: 336, bad: 337, thread: 63 },
  straddling: { code: "if (t == 0) *(int*)((char*)p + k) = 1;", last: 396, bad: 397, thread: 0 },
  atomic: { code: "atomicAdd(p + t + k, 1);", last: 36, bad: 37, thread: 63 },
  read: { code: "p[t] = zeros[t + k];", last: 36, bad: 37, thread: 63 },
  unevenLoop: {
    code: "for (int i = zeros[t]; i < (t == 3) * k; i++) p[zeros[i % 64] + i] = 1;",
    last: 100,
    bad: 101,
    thread: 3,
  },
  chosen: { code: "(t & 1 ? p : zeros)[t == 11 ? k : 0] = 0;", last: 99, bad: 100, thread: 11 },
  stored: {
    code: "__shared__ int* at; at = p; __syncthreads(); at[t + k] = 1;",
    last: 36,
    bad: 37,
    thread: 63,
  },
  passed: { code: "deeper(p + k, t == 2 ? 3 : 0);", last: 99, bad: 4096, thread: 2 },
  shared: {
    code: "__shared__ int s[70]; s[t + k] = t; __syncthreads(); p[t] = s[t];",
    last: 6,
    bad: 7,
    thread: 63,
  },
  dynamicShared: {
    code: "extern __shared__ int d[]; d[t + k] = t; __syncthreads(); p[t] = d[t];",
    last: 6,
    bad: 7,
    thread: 63,
  },
  private: { code: "int a[8] = {}; a[(t == 4) * k] = 1; p[t] = a[zeros[t]];", last: 7, bad: 8, thread: 4 },
  privatePassed: {
    code: "int a[8] = {}; deeper(a + k, t == 6 ? 2 : 0); p[t] = a[zeros[t]];",
    last: 7,
    bad: 100000,
    thread: 6,
  },
  variable: { code: "variable[t + k] = 1;", last: 6, bad: 7, thread: 63 },
  nullRead: { code: "p[t] = *(k ? nullptr : zeros);", last: 0, bad: 1, thread: 0 },
};

const OPENING = `__device__ int variable[70];
__device__ void deeper(int* p, int depth) { if (depth > 1) deeper(p, depth - 1), deeper(p, depth - 1); if (depth) *p += 1; }
`;
const kernels = Object.entries(CASES).map(
  ([name, { code }]) =>
    `__global__ void ${name}_(int* p, int* zeros, int k) { int t = threadIdx.x; ${code} }`,
);

const compiler = createCompiler();
const gpu = await open({ backend: simulator, compiler });
const source = OPENING + kernels.join("\n");
const module = await gpu.compile(source, { fileName: "bounds.hip" });
const [below, target, above, zeros] = [0, 1, 2, 3].map(() => gpu.zeros(Int32Array, LENGTH));
afterAll(() => Promise.all([gpu.close(), compiler.close()]));

test.each(Object.keys(CASES))("%s: the last valid access runs, and the next one faults", async (name) => {
  const { last, bad, thread } = CASES[name];
  const run = (k) => {
    module.kernel(`${name}_`).launch({ grid: 1, block: THREADS, sharedMem: 280 }, target, zeros, k);
    return gpu.synchronize();
  };
  await run(last);
  const error = await run(bad).catch((caught) => caught);
  expect(error).toMatchObject({ name: "hipErrorIllegalAddress" });
  const line = /passed/i.test(name) ? 2 : 3 + Object.keys(CASES).indexOf(name);
  expect(error.message).toContain(`bounds.hip:${line}`);
  expect(error.message).toContain(`thread (${thread}, 0, 0)`);
  for (const other of [below, above, zeros]) expect(await other.read()).toEqual(new Int32Array(LENGTH));
});

test("two private arrays have different addresses", async () => {
  const source = `__global__ void compare(int* out, const int* zeros) {
    int a[4] = {}, b[4] = {};
    a[zeros[0]] = 1, b[zeros[1]] = 2;
    *out = a[zeros[2]] + b[zeros[3]] + 100 * (a + zeros[4] == b + zeros[5]);
  }`;
  (await gpu.compile(source)).kernel("compare").launch({ grid: 1, block: 1 }, target, zeros);
  expect((await target.read())[0]).toBe(3);
});

test.each(["consecutive", "scattered", "rows", "uniform"])(
  "%s: null, freed and made-up pointers fault",
  async (name) => {
    const early = await open({ backend: simulator, compiler });
    onTestFinished(() => early.close());
    // Allocated before any launch, so it lies below the workers' own memory.
    const [freed, indices] = [early.hip.hipMalloc(4096), early.zeros(Int32Array, LENGTH)];
    await early.hip.hipFree(freed);
    const kernel = (await early.compile(source, { fileName: "bounds.hip" })).kernel(`${name}_`);
    for (const pointer of [null, freed, 70_000, 2 ** 32 - 4096, 2 ** 40]) {
      kernel.launch({ grid: 1, block: THREADS }, pointer, indices, 1);
      await expect(early.synchronize(), `pointer ${pointer}`).rejects.toMatchObject({
        name: "hipErrorIllegalAddress",
      });
    }
  },
);
