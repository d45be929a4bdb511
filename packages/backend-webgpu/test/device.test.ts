/** What is particular to this backend. The conformance suite covers the rest. */
import { type Gpu, hipMemcpyKind, open } from "hipts";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { findAdapter } from "../src/adapter.ts";
import { describeOn } from "./adapters.ts";

const MANY = Array.from({ length: 20 }, (_, index) => `p${index}`);
const SOURCE = `
  __global__ void add(int* values, int n, int amount) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] += amount;
  }
  __global__ void setByte(unsigned char* bytes, int at, int value) { bytes[at] = value; }
  __global__ void follow(int** links) { *links[threadIdx.x] += 1; }
  __global__ void sumAll(int* total, ${MANY.map((name) => `const int* ${name}`)}) {
    *total = ${MANY.map((name) => `*${name}`).join(" + ")};
  }`;
const ONE = { grid: 1, block: 1 };

function randomNumbers(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % limit;
  };
}

async function start(options = {}) {
  const gpu = await open({ backend: "webgpu", ...options });
  const module = await gpu.compile(SOURCE);
  const launch = (name, shape, ...args) => module.kernel(name).launch(shape, ...args);
  return { gpu, launch };
}

async function readRaw({ device, buffer, offset, size }) {
  const staging = device.createBuffer({ size, usage: 0x9 });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, offset, staging, 0, size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(0x1);
  return [...new Int32Array(staging.getMappedRange())];
}

await describeOn("lavapipe", "the WebGPU device's tests", () => {
  let gpu: Gpu;
  let launch: Awaited<ReturnType<typeof start>>["launch"];
  beforeAll(async () => {
    ({ gpu, launch } = await start());
  });
  afterAll(() => gpu.close());

  test("copies, fills, writes and launches at any alignment match a model, on all kinds of memory", async () => {
    const size = 200;
    const arrays = [
      gpu.zeros(Uint8Array, size),
      gpu.zeros(Uint8Array, size),
      gpu.pinned(Uint8Array, size),
      gpu.managed(Uint8Array, size),
    ];
    const models = arrays.map(() => new Uint8Array(size));
    const random = randomNumbers(1);
    for (let step = 0; step < 1500; step++) {
      const [to, from, start, source, length, value] = [4, 4, 100, 100, 99, 256].map(random);
      const end = start + length + 1;
      const [target, model] = [arrays[to].subarray(start, end), models[to].subarray(start, end)];
      const action = random(6);
      if (action === 0) {
        target.fill(value);
        model.fill(value);
      } else if (action === 1) {
        model.set(Uint8Array.from(model, () => random(256)));
        target.write(model);
      } else if (action === 2) {
        gpu.hip.hipMemcpyAsync(
          target.pointer,
          arrays[from].pointer + source,
          model.length,
          hipMemcpyKind.hipMemcpyDefault,
          0,
        );
        model.set(models[from].slice(source, source + model.length));
      } else if (action === 3) {
        launch("setByte", ONE, arrays[to], start, value);
        model[0] = value;
      } else if (action === 4) await Promise.resolve();
      else if (random(4) === 0) {
        expect(await arrays[to].read(), `step ${step}`).toEqual(models[to]);
        await gpu.synchronize();
        if (to >= 2) arrays[to].view[start] = model[0] = value;
      }
    }
    for (const [index, array] of arrays.entries()) expect(await array.read()).toEqual(models[index]);
    for (const array of arrays) array.dispose();
  });

  test("the host and queued kernels can write neighbouring bytes of pinned memory", async () => {
    using bytes = gpu.pinned(Uint8Array, 64);
    for (let at = 0; at < 64; at += 2) {
      launch("setByte", ONE, bytes, at, at + 1);
      await Promise.resolve();
      bytes.view[at + 1] = at + 2;
    }
    await gpu.synchronize();
    const expected = Uint8Array.from({ length: 64 }, (_, at) => at + 1);
    expect(bytes.view).toEqual(expected);
    using copy = gpu.alloc(Uint8Array, 64);
    launch("setByte", ONE, bytes, 0, 1);
    expect(await copy.copyFrom(bytes).read()).toEqual(expected);
  });

  test("large transfers keep their bytes, from shared memory and at odd places too", async () => {
    const source = new Uint8Array(new SharedArrayBuffer(17 * 2 ** 20 + 2));
    for (let index = 0; index < source.length; index += 251) source[index] = index >> 7;
    using array = gpu.zeros(Uint8Array, source.length + 4);
    for (const start of [1, 3]) {
      const part = array.subarray(start, start + source.length);
      expect(Buffer.compare(await part.write(source).read(), source)).toBe(0);
    }
  });

  test("a kernel can take more arrays than a shader has bindings", async () => {
    const arrays = MANY.map((_, index) => gpu.upload(Int32Array.of(index)));
    using total = gpu.zeros(Int32Array, 1);
    launch("sumAll", ONE, total, ...arrays);
    expect([...(await total.read())]).toEqual([190]);
    for (const array of arrays) array.dispose();
  });

  test("an array's GPUBuffer shows earlier launches, and stays the same when other memory moves", async () => {
    using moved = gpu.upload(Int32Array.of(1, 2, 3));
    using other = gpu.upload(Int32Array.of(7));
    using links = gpu.upload(BigUint64Array.of(BigInt(moved.pointer + 4), BigInt(other.pointer)));
    const follow = () => launch("follow", { grid: 1, block: 2 }, links);
    follow();
    const range = moved.subarray(1).gpuBuffer();
    expect(await readRaw(range)).toEqual([3, 3]);
    using _grows = gpu.zeros(Uint8Array, 2 ** 21);
    follow();
    expect(moved.gpuBuffer().buffer).toBe(range.buffer);
    expect(await readRaw(range)).toEqual([4, 3]);
    expect([...(await other.read())]).toEqual([9]);
    using pinned = gpu.pinned(Int32Array, 1);
    expect(() => pinned.gpuBuffer()).toThrow("only an array of device memory");
  });

  test("a repeated launch is specialised, and its sizes can still change", async () => {
    using values = gpu.zeros(Int32Array, 65536);
    const shape = { grid: 256, block: 256 };
    const { device } = values.gpuBuffer();
    const background = vi.spyOn(device, "createComputePipelineAsync");
    onTestFinished(() => background.mockRestore());
    for (const n of [65534, 65535]) {
      for (let turn = 0; turn < 10; turn++) {
        launch("add", shape, values, n, 1);
        await Promise.all([gpu.synchronize(), ...background.mock.results.map(({ value }) => value)]);
      }
    }
    launch("add", shape, values, 65536, 100);
    expect(background).toHaveBeenCalledTimes(2);
    expect([...(await values.subarray(-3).read())]).toEqual([120, 110, 100]);

    using smaller = gpu.zeros(Int32Array, 65535);
    launch("add", shape, smaller, 65536, 1);
    await expect(gpu.synchronize()).rejects.toThrow("hipErrorIllegalAddress");
  });

  test("a write out of bounds faults, and changes no other allocation", async () => {
    const arrays = [0, 1, 2].map(() => gpu.zeros(Int32Array, 4));
    launch("add", { grid: 8, block: 256 }, arrays[1], 2048, 1);
    await expect(gpu.synchronize()).rejects.toThrow(/invalid .* 16-byte allocation.*hipErrorIllegalAddress/);
    expect([...(await arrays[0].read()), ...(await arrays[2].read())]).toEqual(new Array(8).fill(0));
  });

  test("limits are refused with their numbers", () => {
    expect(() => gpu.alloc(Uint8Array, 2 ** 28)).toThrow(
      /268435456 bytes.*at most 134217728.*hipErrorOutOfMemory/,
    );
    using values = gpu.zeros(Int32Array, 1);
    expect(() => launch("add", { ...ONE, sharedMem: 40000 }, values, 1, 1)).toThrow(
      /40000 dynamic.*has 32704/,
    );
  });

  test("a user's device is used, and outlives the gpu", async () => {
    const device = await (await findAdapter()).requestDevice();
    onTestFinished(() => device.destroy());
    const own = await start({ backend: undefined, webgpu: { device } });
    const values = own.gpu.upload(Int32Array.of(1));
    own.launch("add", ONE, values, 1, 2);
    expect(values.gpuBuffer().device).toBe(device);
    expect(await readRaw(values.gpuBuffer())).toEqual([3]);
    await own.gpu.close();
    const buffer = device.createBuffer({ size: 4, usage: 0x4 });
    expect(await readRaw({ device, buffer, offset: 0, size: 4 })).toEqual([0]);
  });

  test("a lost device fails every later wait, and the gpu still closes", async () => {
    const own = await start();
    const values = own.gpu.upload(Int32Array.of(1));
    values.gpuBuffer().device.destroy();
    own.launch("add", ONE, values, 1, 2);
    await expect(own.gpu.synchronize()).rejects.toThrow(/WebGPU device was lost.*hipErrorContextIsDestroyed/);
    await expect(values.read()).rejects.toThrow("WebGPU device was lost");
    await own.gpu.close();
  });
});
