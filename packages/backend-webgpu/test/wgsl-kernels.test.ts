import { createCompiler } from "@hipts/compiler";
import { open } from "@hipts/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createWebGpuBackend } from "../src/index.ts";
import { describeOn } from "./adapters.ts";

const FAULTS = {
  pastTheEnd: { code: "p[t + k] = 1;", good: 36, bad: 37, thread: 63 },
  beforeTheStart: { code: "(p + 50)[t + k] = 1;", good: -50, bad: -51, thread: 0 },
  wideIndex: { code: "p[(size_t)(t == 9) * k << 32] = 1;", good: 0, bad: 1, thread: 9 },
  scaledIndex: { code: "((int(*)[4])p)[(t == 3) * k][1] = 1;", good: 24, bad: 2 ** 30, thread: 3 },
  lastByte: { code: "((char*)p)[t + k] = 1;", good: 336, bad: 337, thread: 63 },
  misaligned: { code: "if (k) *(short*)((char*)p + 3) = 1;", good: 0, bad: 1, thread: 0, threads: 1 },
  endlessLoop: {
    code: "if (t == 5) for (size_t i = 0; i != k; i++) p[i] ^= i;",
    good: 100,
    bad: -1,
    thread: 5,
  },
  storedPointer: {
    code: "__shared__ int* at; at = p; __syncthreads(); at[t + k] = 1;",
    good: 36,
    bad: 37,
    thread: 63,
  },
  shared: {
    code: "__shared__ int s[70]; s[t + k] = t; __syncthreads(); p[t] = s[t];",
    good: 6,
    bad: 7,
    thread: 63,
  },
  tooDeep: { code: "p[t] = descend(t == 2 ? k : 0);", good: 30, bad: 100000, thread: 2, line: 1 },
  asserted: {
    code: "assert(t != k); __syncthreads(); p[t] = 1;",
    good: 64,
    bad: 7,
    thread: 7,
    error: "hipErrorAssert",
  },
};

const CASES = 90;
const SOURCE = `__device__ int descend(int depth) { return depth ? descend(depth - 1) * 3 ^ depth : 1; }
${Object.entries(FAULTS)
  .map(([name, { code }]) => `__global__ void ${name}_(int* p, int k) { int t = threadIdx.x; ${code} }`)
  .join("\n")}
__global__ void doubles(const double* a, const double* b, double* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double results[] = {a[i] + b[i], a[i] * b[i], a[i] / b[i], sqrt(a[i]), floor(a[i]), (float)a[i], double(a[i] < b[i])};
  for (int k = 0; k < 7; k++) out[7 * i + k] = results[k];
}
__global__ void series(double* values) {
  double x = values[threadIdx.x], total = 1;
  _Pragma("unroll") for (int k = 0; k < 20; k++) total = total * x - k;
  values[threadIdx.x] = total;
}
__global__ void floats(const float* a, const float* b, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = a[i] + b[i], part = sum - a[i];
  float results[] = {a[i] / b[i], sqrtf(a[i]), (a[i] - (sum - part)) + (b[i] - part), float(a[i] < b[i]), fmaxf(a[i], b[i])};
  for (int k = 0; k < 5; k++) out[5 * i + k] = results[k];
}
__global__ void pooled(float* sums, unsigned long long* count, unsigned char* bytes, short* shorts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  atomicAdd(sums, 1.0f);
  atomicAdd(sums + 1 + i % 2, 2.0f);
  atomicAdd(count, 0xffffffffull);
  if (i % 37 != 0) bytes[i] = i, shorts[i] = -i;
}
__global__ void largeBlock(int* values, const int* rounds) {
  __shared__ int ring[1000];
  int t = threadIdx.x, own[3] = {t, 0, 0};
  if (t >= 1000) return;
  for (int i = 0; i < *rounds; i++) {
    ring[t] = own[i % 3];
    __syncthreads();
    own[(i + 1) % 3] = ring[(t + 1) % 1000];
    __syncthreads();
  }
  values[t] = own[*rounds % 3];
}
__global__ void manyExits(int* values) {
  int t = threadIdx.x, x = 0;
  ${Array.from({ length: CASES }, (_, k) => `if (values[${k}] == t) { x += ${k}; goto done; }`).join("")}
  x = -1;
done:
  __syncthreads();
  values[t] = x;
}
__global__ void speak(int digit) {
  char word[4] = {'n', char('0' + digit), 0, 0};
  printf("%s %s %.1f %lld\\n", digit ? "yes" : "no", word, 2.5, 1ll << 40);
}`;

const compiler = createCompiler();
afterAll(() => compiler.close());

/** Every pair of the edges, and then numbers with random digits. */
function operands(Elements, edges) {
  const a = edges.flatMap((edge) => edges.map(() => edge));
  const b = edges.flatMap(() => edges);
  for (let i = 1; a.length < 512; i++) {
    a.push(Math.sin(i) * 2 ** ((i * 7) % 40));
    b.push(Math.cos(3 * i) * 2 ** ((i * 11) % 30));
  }
  return [Elements.from(a), Elements.from(b)];
}

await describeOn("lavapipe", "the tests of WGSL kernels", () => {
  describe.each([true, false])("with optional features: %s", (optionalFeatures) => {
    let [gpu, module, printed] = [undefined, undefined, ""];
    beforeAll(async () => {
      const print = (text) => {
        printed += text;
      };
      gpu = await open({ backend: createWebGpuBackend({ optionalFeatures }), compiler, print });
      module = await gpu.compile(SOURCE, { fileName: "kernels.hip" });
    });
    afterAll(() => gpu.close());
    const launch = (name, grid, block, ...args) => module.kernel(name).launch({ grid, block }, ...args);

    test("a block of 1,024 passes barriers after a return, in a loop bounded by data", async () => {
      const values = gpu.zeros(Int32Array, 1000);
      launch("largeBlock", 1, 1024, values, gpu.upload(Int32Array.of(5)));
      expect(await values.read()).toEqual(Int32Array.from({ length: 1000 }, (_, t) => (t + 5) % 1000));
    });

    test("atomic sums and narrow stores lose nothing", async () => {
      const n = 2002;
      const arrays = [
        gpu.zeros(Float32Array, 3),
        gpu.zeros(BigUint64Array, 1),
        gpu.zeros(Uint8Array, n),
        gpu.zeros(Int16Array, n),
      ];
      launch("pooled", 16, 128, ...arrays, n);
      expect(await Promise.all(arrays.map((array) => array.read()))).toEqual([
        Float32Array.of(n, n, n),
        BigUint64Array.of(BigInt(n) * 0xffffffffn),
        Uint8Array.from({ length: n }, (_, i) => (i % 37 ? i : 0)),
        Int16Array.from({ length: n }, (_, i) => (i % 37 ? -i : 0)),
      ]);
    });

    // The rest comes out the same either way.
    if (!optionalFeatures) return;

    test.each(Object.keys(FAULTS))("%s faults, with its line and thread, and harms nothing", async (name) => {
      const { good, bad, thread, error = "hipErrorIllegalAddress", line, threads = 64 } = FAULTS[name];
      const [below, target, above] = [0, 1, 2].map(() => gpu.zeros(Int32Array, 100));
      launch(`${name}_`, 1, threads, target, good);
      await gpu.synchronize();
      launch(`${name}_`, 1, threads, target, bad);
      const place = `kernels.hip:${line ?? 2 + Object.keys(FAULTS).indexOf(name)}, block (0, 0, 0), thread (${thread}, 0, 0)`;
      await expect(gpu.synchronize()).rejects.toMatchObject({
        name: error,
        message: expect.stringContaining(place),
      });
      for (const other of [below, above]) expect(await other.read()).toEqual(new Int32Array(100));
    });

    test("doubles are exact", async () => {
      const edges = [
        0,
        -0,
        1,
        -1.5,
        Infinity,
        -Infinity,
        NaN,
        5e-324,
        2 ** -1022,
        Number.MAX_VALUE,
        1 + 2 ** -52,
        2 ** -53,
      ];
      const [a, b] = operands(Float64Array, edges);
      const out = gpu.zeros(Float64Array, 7 * a.length);
      launch("doubles", a.length / 64, 64, gpu.upload(a), gpu.upload(b), out);
      const wanted = (x, y) => [
        x + y,
        x * y,
        x / y,
        Math.sqrt(x),
        Math.floor(x),
        Math.fround(x),
        Number(x < y),
      ];
      expect([...(await out.read())]).toEqual([...a].flatMap((x, i) => wanted(x, b[i])));
    });

    test("a long run of doubles gives the same as one step at a time", async () => {
      const inputs = Float64Array.from({ length: 32 }, (_, i) => Math.sin(i));
      const values = gpu.upload(inputs);
      launch("series", 1, inputs.length, values);
      const steps = Array.from({ length: 20 }, (_, k) => k);
      expect(await values.read()).toEqual(inputs.map((x) => steps.reduce((total, k) => total * x - k, 1)));
    });

    test("floats round correctly, keep their order, and know NaN", async () => {
      const [a, b] = operands(Float32Array, [0, -0, 1, -3, Infinity, -Infinity, NaN, 1e18, 1e-18]);
      const out = gpu.zeros(Float32Array, 5 * a.length);
      launch("floats", a.length / 64, 64, gpu.upload(a), gpu.upload(b), out);
      const { fround } = Math;
      const wanted = (x, y) => {
        const part = fround(fround(x + y) - x);
        const error = fround(x - fround(fround(x + y) - part)) + fround(y - part);
        const greater = Number.isNaN(x) || y > x ? y : x;
        return [x / y, Math.sqrt(x), error, Number(x < y), greater + 0].map(fround);
      };
      const found = [...(await out.read())].map((value, i) => (i % 5 === 4 ? value + 0 : value));
      expect(found).toEqual([...a].flatMap((x, i) => wanted(x, b[i])));
    });

    test("more branches in a row than WGSL can nest", async () => {
      const values = gpu.upload(Int32Array.from({ length: 256 }, (_, i) => 255 - i));
      launch("manyExits", 1, 256, values);
      expect(await values.read()).toEqual(
        Int32Array.from({ length: 256 }, (_, t) => (255 - t < CASES ? 255 - t : -1)),
      );
    });

    test("printf takes strings from the module and from the thread's own memory", async () => {
      launch("speak", 1, 1, 7);
      await gpu.synchronize();
      expect(printed).toBe("yes n7 2.5 1099511627776\n");
    });
  });
});
