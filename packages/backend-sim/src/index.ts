import {
  type Backend,
  type BackendOptions,
  type BackendPlugin,
  type BackendProbe,
  HipError,
} from "@hipts/core";
import { checkDeviceCount, createRuntime } from "@hipts/runtime";
import { SimDevice } from "./device.ts";
import { canShareMemory, coreCount, enableBranchHints, hasThreads } from "./platform.ts";

async function probe(): Promise<BackendProbe> {
  if (typeof WebAssembly !== "object") return { usable: false, reason: "WebAssembly is turned off" };
  if (!hasThreads()) return { usable: false, reason: "there are no Web Workers here" };
  const detail = canShareMemory()
    ? `WebAssembly SIMD on ${coreCount()} threads`
    : "WebAssembly SIMD on one thread, because the page has no COOP and COEP headers";
  return { usable: true, detail };
}

async function open(options: BackendOptions): Promise<Backend> {
  checkDeviceCount(options);
  if (options.check)
    throw new HipError("hipErrorNotSupported", { detail: "the simulator has no check mode" });
  const found = await probe();
  if (!found.usable) {
    throw new HipError("hipErrorNoDevice", { detail: `the simulator cannot start: ${found.reason}` });
  }
  enableBranchHints();
  return createRuntime((host) => new SimDevice(host, options), options);
}

/** Runs kernels on the CPU, as WebAssembly SIMD on worker threads. */
export const simulator: BackendPlugin = { name: "sim", probe, open };
