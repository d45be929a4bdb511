/** hipts beside the WebGPU calls that one would write by hand, on the same device. */
import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { MEGA, random } from "./kernels/kernel.ts";
import { increment, LAUNCHES, THREADS } from "./launch-benchmarks.ts";
import { timeInTurns } from "./timing.ts";

const MAP_READ = 0x1;
const COPY_TARGET = 0x8;
const NAME = "raw WebGPU";

const INCREMENT = `
  @group(0) @binding(0) var<storage, read_write> values: array<i32>;
  @compute @workgroup_size(${THREADS})
  fn main(@builtin(global_invocation_id) id: vec3u) { values[id.x] += 1; }`;

function submit(device: GPUDevice, record: (encoder: GPUCommandEncoder) => void): void {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

async function measureLaunches({ gpu }: Rig): Promise<Figure[]> {
  using module = await gpu.compile(increment.source);
  using values = gpu.zeros(Int32Array, THREADS);
  const kernel = module.kernel(increment.name);
  const { device, buffer } = values.gpuBuffer();
  const pipeline = device.createComputePipeline({
    layout: "auto",
    compute: { module: device.createShaderModule({ code: INCREMENT }) },
  });
  const entries = [{ binding: 0, resource: { buffer } }];
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  const shape = { grid: 1, block: THREADS };
  const launchRaw = (): void =>
    submit(device, (encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(1);
      pass.end();
    });
  let launches = 0;
  const many = (launch: () => void, wait: () => Promise<void>) => (): Promise<void> => {
    for (let index = 0; index < LAUNCHES; index++) launch();
    launches += LAUNCHES;
    return wait();
  };
  const times = await timeInTurns([
    many(
      () => kernel.launch(shape, values, THREADS),
      () => gpu.synchronize(),
    ),
    many(launchRaw, () => device.queue.onSubmittedWorkDone()),
  ]);
  const [count] = await values.read();
  if (count !== launches) throw new Error(`${count} launches ran, where ${launches} should have`);
  const [hipts, value] = times.map((time) => (1000 * time) / LAUNCHES);
  return [
    {
      name: "queued launch",
      detail: "the peer submits each",
      unit: "µs",
      hipts,
      peer: { name: NAME, value },
    },
  ];
}

async function measureTransfers({ gpu }: Rig, mebibytes: number): Promise<Figure[]> {
  const size = mebibytes * MEGA;
  const source = new Uint8Array(random(new Uint32Array(size / 4), 1, 0, 2 ** 32).buffer);
  const results = [new Uint8Array(size), new Uint8Array(size)];
  using ours = gpu.alloc(Uint8Array, size);
  using theirs = gpu.alloc(Uint8Array, size);
  const { device, buffer } = theirs.gpuBuffer();
  const staging = device.createBuffer({ size, usage: MAP_READ | COPY_TARGET });
  const [upload, rawUpload, readBack, rawReadBack] = await timeInTurns([
    () => {
      ours.write(source);
      // A wait covers the upload only if the GPU has been given something after it.
      return ours.subarray(0, 4).read();
    },
    () => {
      device.queue.writeBuffer(buffer, 0, source);
      return device.queue.onSubmittedWorkDone();
    },
    () => ours.read(results[0]),
    async () => {
      submit(device, (encoder) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, size));
      await staging.mapAsync(MAP_READ);
      results[1].set(new Uint8Array(staging.getMappedRange()));
      staging.unmap();
    },
  ]);
  staging.destroy();
  if (results.some((result) => Buffer.compare(result, source) !== 0))
    throw new Error("the copies changed the bytes");
  const figure = (name: string, hipts: number, value: number): Figure => {
    const detail = `${mebibytes} MiB, ${(size / hipts / 1e6).toFixed(1)} GB/s`;
    return { name, detail, unit: "ms", hipts, peer: { name: NAME, value } };
  };
  return [figure("upload", upload, rawUpload), figure("read-back", readBack, rawReadBack)];
}

export const webGpuBenchmarks: readonly Benchmark[] = [
  { id: "webgpu/launch", backend: "webgpu", measure: measureLaunches },
  ...[4, 128].map((mebibytes) => ({
    id: `webgpu/transfer-${mebibytes}`,
    backend: "webgpu",
    measure: (rig: Rig) => measureTransfers(rig, mebibytes),
  })),
];
