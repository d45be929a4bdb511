/** What the runtime's cases have in common. */
import {
  type HipApi,
  type HipErrorName,
  type hipMemLocationInit,
  hipMemLocationType,
  hipStreamNonBlocking,
} from "@hipts/core";
import type { Kernels } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";

export const BASIC_KERNELS: Kernels = {
  source: `
    __device__ int table[8] = {10, 11, 12, 13, 14, 15, 16, 17};
    __constant__ int factor = 1;
    extern "C" {
    __global__ void store(int* target, int value) { *target = value; }
    __global__ void transfer(int* target, const int* source) { *target = *source; }
    __global__ void append(int* digits, int digit) { *digits = *digits * 10 + digit; }
    __global__ void add(int* values, int count, int amount) {
      for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        values[i] += amount;
    }
    __global__ void measure(int* report, int amount) {
      atomicAdd(report, amount);
      if (threadIdx.x + threadIdx.y + threadIdx.z + blockIdx.x + blockIdx.y + blockIdx.z) return;
      report[1] = gridDim.x, report[2] = gridDim.y, report[3] = gridDim.z;
      report[4] = blockDim.x, report[5] = blockDim.y, report[6] = blockDim.z;
    }
    __global__ void reverse(int* values) {
      extern __shared__ int staged[];
      staged[threadIdx.x] = values[threadIdx.x];
      __syncthreads();
      values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
    }
    __global__ void rotate(int* values) {
      __shared__ int tile[256];
      tile[threadIdx.x] = values[threadIdx.x];
      __syncthreads();
      values[threadIdx.x] = tile[(threadIdx.x + 1) % blockDim.x];
    }
    __global__ __launch_bounds__(64) void bounded(int* count) { atomicAdd(count, 1); }
    __global__ void scaleTable() { table[threadIdx.x] *= factor; }
    }
    __global__ void mangled(float* value) { *value = 1; }`,
};

/** An enum's value that no release of HIP defines. */
export const UNDEFINED_VALUE = 12345 as never;
export const UNDEFINED_FLAG = 0x4000;
export const TOO_MANY_BYTES = 2 ** 50;
export const INVALID_VALUE = "hipErrorInvalidValue";
export const INVALID_DEVICE = "hipErrorInvalidDevice";
export const INVALID_HANDLE = "hipErrorInvalidHandle";
export const DESTROYED = "hipErrorContextIsDestroyed";

/** Bytes that repeat only after a prime number of them, so that a misplaced copy shows. None is 0. */
export function pattern(length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, index) => 1 + (index % 251));
}

export function onDevice(id: number): hipMemLocationInit {
  return { type: hipMemLocationType.hipMemLocationTypeDevice, id };
}

/** The address of a new `int` that is 0. */
export function newInt(t: Fixture): number {
  return t.upload(new Int32Array(1));
}

export async function readInt(t: Fixture, pointer: number): Promise<number> {
  return (await t.read(Int32Array, pointer, 1))[0];
}

/** Launches one thread of a basic kernel. */
export function launchOne(t: Fixture, name: string, stream: number, ...values: number[]): void {
  t.hip.hipLaunchKernel(t.kernel(name).handle, 1, 1, values, 0, stream);
}

/** A stream that waits for nothing, once earlier work such as uploads has finished. */
export async function independentStream({ hip }: Fixture): Promise<number> {
  await hip.hipDeviceSynchronize();
  return hip.hipStreamCreateWithFlags(hipStreamNonBlocking);
}

/** Make no other stream afterwards: a vendor's runtime may give it the same handle. */
export function destroyedStream({ hip }: Fixture): number {
  const stream = hip.hipStreamCreate();
  hip.hipStreamDestroy(stream);
  return stream;
}

/** Allocate nothing afterwards, or the address may be valid again. */
export async function freedPointer({ hip }: Fixture, bytes = 4096): Promise<number> {
  const pointer = hip.hipMalloc(bytes);
  await hip.hipFree(pointer);
  return pointer;
}

/** `pending` does not settle until `release` is called, and then it does. */
export async function expectHeld(t: Fixture, pending: Promise<unknown>, release: () => void): Promise<void> {
  const outcome = await Promise.race([pending.then(() => "finished"), t.pause().then(() => "held")]);
  t.equal(outcome, "held", "the wait for work that is held back");
  release();
  await pending;
}

export const FORMS = ["blocking", "async"] as const;

type Leading<Name extends keyof HipApi> = Parameters<HipApi[Name]>;
type Paired = { [Name in keyof HipApi]: `${Name}Async` extends keyof HipApi ? Name : never }[keyof HipApi];

/** Calls `name`, or `nameAsync` on a stream of its own, and waits for the work. */
export function inForm<Name extends Exclude<Paired, "hipMalloc" | "hipFree">>(
  { hip }: Fixture,
  form: (typeof FORMS)[number],
  name: Name,
): (...values: Leading<Name>) => Promise<void> {
  const functions = hip as unknown as Record<string, (...values: unknown[]) => Promise<void>>;
  if (form === "blocking") return functions[name];
  const stream = hip.hipStreamCreate();
  return async (...values) => {
    functions[`${name}Async`](...values, stream);
    await hip.hipStreamSynchronize(stream);
  };
}

/** Each call, given a device that does not exist, throws `error`. */
export function expectNoSuchDevice(
  t: Fixture,
  error: HipErrorName,
  ...calls: ((device: number) => unknown)[]
): void {
  for (const call of calls) for (const device of [-5, t.gpu.deviceCount]) t.throws(error, () => call(device));
}

/** A table's keys, as the values of a parameter. */
export function keysOf<Table extends object>(table: Table): (keyof Table & string)[] {
  return Object.keys(table) as (keyof Table & string)[];
}
