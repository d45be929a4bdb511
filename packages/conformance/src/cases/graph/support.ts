import {
  type HipApi,
  type hipKernelNodeParamsInit,
  hipMemAllocationType,
  type hipMemAllocNodeParamsInit,
  hipMemLocationType,
  type hipMemsetParams,
  hipStreamCaptureMode,
} from "@hipts/core";
import type { Kernels } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";

export const GRAPH_KERNELS: Kernels = {
  source: `
    __device__ int slots[4];
    // Appends a decimal digit, so that the result spells out which kernels ran, and in what order.
    __global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
    __global__ void subtract(int* number, int amount) { *number -= amount; }
    __global__ void add(int* sum, const int* term) { *sum += *term; }`,
};

export const INVALID = "hipErrorInvalidValue";

/** A new `int` on the device. */
export function cell(t: Fixture, value = 0): number {
  return t.upload(Int32Array.of(value));
}

export async function valueAt(t: Fixture, pointer: number): Promise<number> {
  return (await t.read(Int32Array, pointer, 1))[0];
}

export function kernelNode(
  t: Fixture,
  name: string,
  pointer: number,
  operand: number,
): hipKernelNodeParamsInit {
  return { func: t.kernel(name).handle, gridDim: 1, blockDim: 1, kernelParams: [pointer, operand] };
}

export function addAppend(
  t: Fixture,
  graph: number,
  after: number[],
  pointer: number,
  digit: number,
): number {
  return t.hip.hipGraphAddKernelNode(graph, after, after.length, kernelNode(t, "append", pointer, digit));
}

export function launchAppend(t: Fixture, stream: number, pointer: number, digit: number): void {
  t.hip.hipLaunchKernel(t.kernel("append").handle, 1, 1, [pointer, digit], 0, stream);
}

/** Sets one `int`. */
export function setInt(dst: number, value: number): hipMemsetParams {
  return { dst, value, elementSize: 4, width: 1, height: 1, pitch: 0 };
}

export function allocationOf(bytesize: number): hipMemAllocNodeParamsInit {
  const location = { type: hipMemLocationType.hipMemLocationTypeDevice, id: 0 };
  return { bytesize, poolProps: { allocType: hipMemAllocationType.hipMemAllocationTypePinned, location } };
}

export function instantiate(hip: HipApi, graph: number): number {
  return hip.hipGraphInstantiate(graph).pGraphExec;
}

export function launchAndWait(hip: HipApi, executable: number): Promise<void> {
  hip.hipGraphLaunch(executable, 0);
  return hip.hipStreamSynchronize(0);
}

export function run(hip: HipApi, graph: number): Promise<void> {
  return launchAndWait(hip, instantiate(hip, graph));
}

/** A new stream, which is being captured. */
export function capturingStream(hip: HipApi, mode = hipStreamCaptureMode.hipStreamCaptureModeGlobal): number {
  const stream = hip.hipStreamCreate();
  hip.hipStreamBeginCapture(stream, mode);
  return stream;
}

/** Makes `waiting` wait for the work of `earlier` so far, through a new event, which it returns. */
export function follow(hip: HipApi, waiting: number, earlier: number): number {
  const event = hip.hipEventCreate();
  hip.hipEventRecord(event, earlier);
  hip.hipStreamWaitEvent(waiting, event, 0);
  return event;
}

export function sorted(handles: readonly number[]): number[] {
  return handles.toSorted((a, b) => a - b);
}
