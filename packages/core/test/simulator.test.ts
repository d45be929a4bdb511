import { simulator } from "@hipts/backend-sim";
import { createCompiler } from "@hipts/compiler";
import { CompileError, type Gpu, type Module, open } from "@hipts/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const SOURCE = `
  #include <hip/hip_fp16.h>
  #include <hip/hip_bf16.h>

  __global__ void saxpy(float a, const float* x, float* y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
  }
  __global__ void increment(int* values) { values[threadIdx.x]++; }
  __global__ void greet(int n) { printf("hello %d\\n", n); }

  enum class Mode : short { Off, On = -3 };
  struct Base { char tag; };
  struct Options : Base { const float2* points; int taps[2]; double scale; unsigned low : 3; int high : 7; };
  __global__ void echo(double* out, bool flag, Mode mode, size_t big, __half h, __hip_bfloat16 b, float3 v, Options o) {
    double values[] = {(double)flag, (double)mode, (double)(big >> 60), __half2float(h), __bfloat162float(b), v.z,
                       (double)o.tag, o.points[1].y, (double)o.taps[1], o.scale, (double)o.low, (double)o.high};
    for (int i = 0; i < 12; i++) out[i] = values[i];
  }

  namespace blas { template <int N, class T> __global__ void store(T* out) { *out = N; } }
  __global__ void mark(int* out) { *out = 1; }
  __global__ void mark(float* out) { *out = 2; }

  namespace physics { __constant__ float weights[3] = {1, 2, 3}; }
  __device__ int total;
  __global__ void weigh() { total = physics::weights[0] + physics::weights[2]; }`;

const compiler = createCompiler();
const one = { grid: 1, block: 1 };
let code: Uint8Array;
let gpu: Gpu;
let module: Module;

async function withOwnGpu(options, body) {
  const own = await open({ backend: simulator, ...options });
  try {
    await body(own, await own.load(code));
  } finally {
    await own.close();
  }
}

beforeAll(async () => {
  const options = { instantiate: ["blas::store<2 + 3, int>", "blas::store<7, float>"] };
  gpu = await open({ backend: simulator, compiler });
  module = await gpu.compile(SOURCE, options);
  ({ code } = await compiler.compile(SOURCE, options));
}, 120_000);

afterAll(async () => {
  await gpu.close();
  await compiler.close();
});

describe("kernels", () => {
  test("saxpy", async () => {
    const x = gpu.upload(new Float32Array(1000).fill(1));
    const y = gpu.zeros(Float32Array, 1000);
    module.kernel("saxpy").launch({ grid: 4, block: 256 }, 2, x, y, 1000);
    expect(await y.read()).toEqual(new Float32Array(1000).fill(2));
  });

  test("each kind of argument arrives", async () => {
    const out = gpu.zeros(Float64Array, 12);
    const points = gpu.upload(Float32Array.of(0, 0, 0, 9));
    const options = { tag: 65, points, taps: [1, -2], scale: 0.1, low: 5, high: -60 };
    module.kernel("echo").launch(one, out, true, -3, 15n << 60n, 1.5, -256, [1, 2, 3], options);
    expect([...(await out.read())]).toEqual([1, -3, 15, 1.5, -256, 3, 65, 9, -2, 0.1, 5, -60]);
  });

  test("a wrong array is named as the source names it", () => {
    const [x, y] = [gpu.zeros(Float64Array, 1), gpu.zeros(Float32Array, 1)];
    expect(() => module.kernel("saxpy").launch(one, 2, x, y, 1)).toThrow(
      /argument 2 of saxpy, "x" \(const float ?\*\)/,
    );
  });

  test.each([
    ["blas::store<2+3,int>", Int32Array, 5],
    ["store<5, int>", Int32Array, 5],
    ["::blas::store<7, float>", Float32Array, 7],
    ["mark(int*)", Int32Array, 1],
    ["_Z4markPf", Float32Array, 2],
  ])("%s is found", async (name, type, value) => {
    const out = gpu.zeros(type, 1);
    module.kernel(name).launch(one, out);
    expect((await out.read())[0]).toBe(value);
  });

  test("a name that finds none, or several, says what to write", () => {
    expect(() => module.kernel("saxy")).toThrow(/no kernel "saxy".*It has .*saxpy/);
    expect(() => module.kernel("blas::store<1, int>")).toThrow('{ instantiate: ["blas::store<1, int>"] }');
    expect(() => module.kernel("mark")).toThrow(/names 2 kernels.*"mark\(float ?\*\)"/);
  });

  test("globals are read and written by name", async () => {
    const weights = module.global("weights");
    expect(await weights.read()).toEqual(Float32Array.of(1, 2, 3));
    weights.write([10]);
    module.kernel("weigh").launch(one);
    expect(await module.global("total").read()).toEqual(Int32Array.of(13));
  });

  test("bad source rejects with a CompileError", async () => {
    await expect(gpu.compile("__global__ void k() { nothing; }")).rejects.toBeInstanceOf(CompileError);
  }, 60_000);

  test("print takes what a kernel prints", async () => {
    let printed = "";
    await withOwnGpu({ print: (text) => (printed += text) }, async (own, ownModule) => {
      ownModule.kernel("greet").launch(one, 7);
      await own.synchronize();
      expect(printed).toBe("hello 7\n");
    });
  });
});

describe("arrays", () => {
  test.each([
    [Uint8Array, 200],
    [Int16Array, -300],
    [Float32Array, 0.5],
    [Float64Array, 0.1],
    [BigInt64Array, -5n],
  ])("a view of %o is filled with %s, and nothing beside it", async (type, value) => {
    const array = gpu.zeros(type, 13);
    array.subarray(1, -1).fill(value);
    expect(await array.read()).toEqual(new type(13).fill(value, 1, -1));
  });

  test("operations take effect in call order, with the bytes of that moment", async () => {
    const source = Int32Array.of(1, 2, 3);
    const array = gpu.upload(source);
    source.fill(9);
    const before = array.read();
    array.subarray(1).copyFrom(gpu.upload(Int32Array.of(7)));
    const into = new Int32Array(4).fill(-1);
    expect(await array.read(into)).toBe(into);
    expect([[...(await before)], [...into]]).toEqual([
      [1, 2, 3],
      [1, 7, 3, -1],
    ]);
  });

  test("a Buffer, an empty array and another element type", async () => {
    expect(
      await gpu
        .upload(Buffer.from([0, 0, 128, 63]))
        .as(Float32Array)
        .read(),
    ).toEqual(Float32Array.of(1));
    expect(await gpu.upload(new Float32Array()).read()).toEqual(new Float32Array());
  });

  test("a mistake is refused and changes nothing", async () => {
    const array = gpu.upload(Int32Array.of(1, 2));
    expect(() => array.write(new Int32Array(3))).toThrow("source has 3 elements, but this array holds 2");
    expect(() => array.write(new Float32Array(2))).toThrow("must be an Int32Array, but got a Float32Array");
    expect(() => array.write([0, 0.5])).toThrow("cannot hold 0.5");
    expect(() => array.subarray(1, 3)).toThrow("is not a range within 2 elements");
    expect(() => array.subarray(1).as(Float64Array)).toThrow("are not whole, aligned elements");
    expect(() => gpu.upload([1, 2])).toThrow("must be a typed array");
    expect(() => gpu.zeros(Float32Array, -1)).toThrow("whole number of elements");
    expect(() => gpu.zeros(Float32Array, 2 ** 45)).toThrow("hipErrorOutOfMemory");
    await expect(array.read(new Int32Array(1))).rejects.toThrow("room for 1 of the 2 elements");
    expect(await array.read()).toEqual(Int32Array.of(1, 2));
  });

  test.each(["pinned", "managed"])("%s memory is shared with kernels", async (kind) => {
    const array = gpu[kind](Int32Array, 4);
    array.subarray(2).view.set([5, 6]);
    module.kernel("increment").launch({ grid: 1, block: 4 }, array);
    await gpu.synchronize();
    expect([...array.view]).toEqual([1, 1, 6, 7]);
    array.dispose();
    expect(() => array.view).toThrow("has been disposed");
  });
});

describe("streams", () => {
  test("an event orders two streams, and times them", async () => {
    const [first, second] = [gpu.stream({ nonBlocking: true }), gpu.stream({ nonBlocking: true })];
    const values = gpu.zeros(Int32Array, 1, { stream: first });
    const start = gpu.event().record(first);
    for (let round = 0; round < 500; round++)
      module.kernel("increment").launch({ ...one, stream: first }, values);
    const end = gpu.event().record(first);
    second.wait(end);
    expect(await values.read({ stream: second })).toEqual(Int32Array.of(500));
    expect([end.done, second.done]).toEqual([true, true]);
    expect(await end.elapsedSince(start)).toBeGreaterThan(0);
  });

  test("a graph replays its capture, which survives a disposal but not an exception", async () => {
    const stream = gpu.stream();
    const [values, spare] = [gpu.zeros(Int32Array, 1), gpu.zeros(Int32Array, 1)];
    expect(() => stream.capture(() => module.kernel("increment").launch({ ...one, stream }))).toThrow(
      "takes 1 argument",
    );
    const graph = stream.capture(() => {
      module.kernel("increment").launch({ ...one, stream }, values);
      spare.dispose();
    });
    graph.launch({ stream });
    graph.launch();
    expect(await values.read()).toEqual(Int32Array.of(2));
  });

  test("work that a capture would lose is refused", async () => {
    const [stream, values] = [gpu.stream(), gpu.zeros(Int32Array, 1)];
    const increment = () => module.kernel("increment").launch(one, values);
    expect(() => stream.capture(increment)).toThrow("missing from the graph");
    const reads = [];
    stream.capture(() => void reads.push(values.read({ stream })));
    await expect(reads[0]).rejects.toThrow("is being captured");
    increment();
    expect(await values.read({ stream })).toEqual(Int32Array.of(1));
  });

  test("a misspelt option is refused", () => {
    expect(() => gpu.stream({ nonblocking: true })).toThrow('no option "nonblocking"');
    expect(() => gpu.event({ timed: false })).toThrow('no option "timed"');
    expect(() => gpu.zeros(Int32Array, 1, { steam: 0 })).toThrow('no option "steam"');
  });

  test("an array stays with its device", () =>
    withOwnGpu({ devices: 2 }, async (own, ownModule) => {
      own.device = 1;
      const values = own.zeros(Int32Array, 1);
      for (let round = 0; round < 500; round++) ownModule.kernel("increment").launch(one, values);
      ownModule.kernel("weigh").launch(one);
      const total = ownModule.global("total");
      own.device = 0;
      expect([...(await total.read()), ...(await ownModule.global("total").read())]).toEqual([4, 0]);
      expect([values.device, await values.read(), own.device]).toEqual([1, Int32Array.of(500), 0]);
    }));
});

describe("disposal", () => {
  test("lets queued work finish, and gives the memory back", () =>
    withOwnGpu({}, async (own, ownModule) => {
      const y = own.zeros(Float32Array, 64);
      const { free } = own.hip.hipMemGetInfo();
      const [x, stream] = [own.upload(new Float32Array(1 << 20).fill(1)), own.stream()];
      for (let round = 0; round < 200; round++)
        ownModule.kernel("saxpy").launch({ grid: 1, block: 64, stream }, 1, x, y, 64);
      for (const resource of [x, stream, ownModule]) resource.dispose();
      expect(await y.read()).toEqual(new Float32Array(64).fill(200));
      await own.synchronize();
      expect(own.hip.hipMemGetInfo().free).toBeGreaterThanOrEqual(free);
      await expect(x.read()).rejects.toThrow("has been disposed");
    }));

  test("does not hide a kernel's fault, and a reset clears it", () =>
    withOwnGpu({}, async (own, ownModule) => {
      const [values, spare] = [own.zeros(Int32Array, 1), own.zeros(Int32Array, 1)];
      ownModule.kernel("increment").launch({ grid: 1, block: 256 }, values);
      values.dispose();
      await expect(own.synchronize()).rejects.toMatchObject({ name: "hipErrorIllegalAddress" });
      spare.dispose();
      await own.hip.hipDeviceReset();
      expect(await own.zeros(Int32Array, 1).read()).toEqual(Int32Array.of(0));
    }));

  test("closing a gpu ends its compilations, and leaves the compiler to others", async () => {
    const endless = `constexpr int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }
      template <int N> constexpr int sum = f(22) + sum<N - 1>;
      template <> constexpr int sum<0> = 0;
      __global__ void k(int* out) { *out = sum<900>; }`;
    const own = await open({ backend: simulator, compiler });
    const program = own.hip.hiprtcCreateProgram(endless, "endless.hip", 0, [], []);
    const results = Promise.allSettled([own.compile(endless), own.hip.hiprtcCompileProgram(program, 0, [])]);
    await own.close();
    const reason = { message: expect.stringContaining("closed before the compilation finished") };
    expect(await results).toMatchObject([{ reason }, { reason }]);
    expect((await compiler.compile("__global__ void k() {}")).log).toBe("");
  });

  test("a closed gpu says so", () =>
    withOwnGpu({}, async (own) => {
      const values = own.zeros(Int32Array, 1);
      await own.close();
      values.dispose();
      expect(() => own.zeros(Int32Array, 1)).toThrow("the gpu is closed");
      await expect(values.read()).rejects.toMatchObject({ name: "hipErrorDeinitialized" });
    }));
});
