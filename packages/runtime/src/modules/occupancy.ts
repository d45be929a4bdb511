import type { DeviceInfo } from "../device.ts";
import { alignUp } from "../memory/numbers.ts";
import type { Kernel } from "./module.ts";

const USUAL_THREADS_PER_MULTIPROCESSOR = 2048;

/** Programs size cooperative launches by occupancy, so the two limits must agree. */
export function threadsPerMultiprocessor(info: DeviceInfo): number {
  const cooperative = Math.floor(info.maxCooperativeThreads / info.multiprocessors);
  return Math.max(info.maxThreadsPerBlock, cooperative || USUAL_THREADS_PER_MULTIPROCESSOR);
}

export function maxThreadsPerBlock(info: DeviceInfo, kernel: Kernel): number {
  return Math.min(info.maxThreadsPerBlock, kernel.signature.maxThreadsPerBlock ?? Infinity);
}

export function blocksPerMultiprocessor(
  info: DeviceInfo,
  kernel: Kernel,
  threads: number,
  dynamicSharedBytes: number,
): number {
  if (threads > maxThreadsPerBlock(info, kernel)) return 0;
  const byThreads = threadsPerMultiprocessor(info) / alignUp(threads, info.warpSize);
  const byShared = info.maxSharedBytesPerBlock / (kernel.resources.sharedBytes + dynamicSharedBytes);
  return Math.floor(Math.min(byThreads, byShared));
}
