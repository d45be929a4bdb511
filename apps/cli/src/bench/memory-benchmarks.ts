import { hipPointer_attribute } from "@hipts/core";
import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { MEGA, random } from "./kernels/kernel.ts";
import { median, timeInTurns, timeOnce } from "./timing.ts";

const LIVE_ALLOCATIONS = 100_000;
const CALLS = 10_000;
const ROUNDS = 15;
const COPY_BYTES = 256 * MEGA;

async function measureAllocation({ gpu: { hip } }: Rig): Promise<Figure[]> {
  const sizes = random(new Uint32Array(LIVE_ALLOCATIONS), 1, 16, 8192);
  const pointers = Array.from(sizes, (size) => hip.hipMalloc(size));
  const allocating: number[] = [];
  const lookingUp: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    // New sizes in scattered holes are harder for an allocator than growth at the end.
    const chosen = [...new Set(random(new Uint32Array(CALLS), round + 2, 0, LIVE_ALLOCATIONS))];
    for (const index of chosen) await hip.hipFree(pointers[index]);
    const allocate = (): void => {
      for (const [call, index] of chosen.entries()) pointers[index] = hip.hipMalloc(sizes[call]);
    };
    const lookUp = (): void => {
      for (const index of chosen) {
        const pointer = pointers[index];
        const start = hip.hipPointerGetAttribute(
          hipPointer_attribute.HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR,
          pointer + 15,
        );
        if (start !== pointer) throw new Error(`a pointer into ${pointer} was said to be in ${start}`);
      }
    };
    allocating.push((1000 * (await timeOnce(allocate))) / chosen.length);
    lookingUp.push((1000 * (await timeOnce(lookUp))) / chosen.length);
  }
  for (const pointer of pointers) await hip.hipFree(pointer);
  const detail = `${LIVE_ALLOCATIONS.toLocaleString("en")} live allocations`;
  return [
    { name: "hipMalloc", detail, unit: "µs", hipts: median(allocating) },
    { name: "hipPointerGetAttribute", detail, unit: "µs", hipts: median(lookingUp) },
  ];
}

async function measureCopies({ gpu }: Rig): Promise<Figure[]> {
  const { hip } = gpu;
  const source = new Uint8Array(random(new Uint32Array(COPY_BYTES / 4), 1, 0, 2 ** 32).buffer);
  const result = new Uint8Array(COPY_BYTES);
  const plain = new Uint8Array(COPY_BYTES);
  using first = gpu.zeros(Uint8Array, COPY_BYTES);
  using second = gpu.zeros(Uint8Array, COPY_BYTES);
  const andWait = (call: () => Promise<void>) => (): Promise<void> => call().then(() => gpu.synchronize());
  const [upload, onDevice, download, set] = await timeInTurns([
    andWait(() => hip.hipMemcpyHtoD(first.pointer, source, COPY_BYTES)),
    andWait(() => hip.hipMemcpyDtoD(second.pointer, first.pointer, COPY_BYTES)),
    () => hip.hipMemcpyDtoH(result, second.pointer, COPY_BYTES),
    () => plain.set(source),
  ]);
  if (Buffer.compare(result, source) !== 0) throw new Error("the copies changed the bytes");

  const [deviceFill, fill] = await timeInTurns([
    andWait(() => hip.hipMemset(first.pointer, 7, COPY_BYTES)),
    () => plain.fill(7),
  ]);
  if (Buffer.compare(await first.read(), plain) !== 0) throw new Error("the fill left other bytes");

  const common = { detail: `${COPY_BYTES / MEGA} MiB`, unit: "ms" } as const;
  const peer = { name: "TypedArray.set", value: set };
  return [
    { name: "copy to device", ...common, hipts: upload, peer },
    { name: "copy to host", ...common, hipts: download, peer },
    { name: "copy on device", ...common, hipts: onDevice, peer },
    { name: "fill", ...common, hipts: deviceFill, peer: { name: "TypedArray.fill", value: fill } },
  ];
}

export const memoryBenchmarks: readonly Benchmark[] = [
  { id: "memory/allocate", measure: measureAllocation },
  { id: "memory/copy", backend: "sim", measure: measureCopies },
];
