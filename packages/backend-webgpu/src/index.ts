import {
  type Backend,
  type BackendOptions,
  type BackendPlugin,
  type BackendProbe,
  HipError,
} from "@hipts/core";
import { checkDeviceCount, createRuntime } from "@hipts/runtime";
import { findAdapter, nameOf, openAdapter, type WebGpuOptions } from "./adapter.ts";
import { WebGpuDevice } from "./device.ts";

export type { WebGpuOptions };

async function probe({ device }: WebGpuOptions): Promise<BackendProbe> {
  try {
    const info = device?.adapterInfo ?? (await findAdapter()).info;
    const emulated = info.isFallbackAdapter;
    return { usable: true, emulated, detail: `${nameOf(info)}, ${emulated ? "in software" : "a GPU"}` };
  } catch (error) {
    return { usable: false, reason: (error as Error).message };
  }
}

function checkSettings({ device, memoryBytes = 1 }: WebGpuOptions): void {
  const refuse = (detail: string): never => {
    throw new HipError("hipErrorInvalidValue", { call: "open", detail });
  };
  if (device !== undefined && typeof device?.createBuffer !== "function")
    refuse("device must be a GPUDevice");
  if (!Number.isSafeInteger(memoryBytes) || memoryBytes <= 0)
    refuse(`memoryBytes must be 1 or more, but got ${memoryBytes}`);
}

async function open(options: BackendOptions, settings: WebGpuOptions): Promise<Backend> {
  checkDeviceCount(options);
  checkSettings(settings);
  if (options.check) throw new HipError("hipErrorNotSupported", { detail: "WebGPU has no check mode" });
  const adapter = await openAdapter(settings).catch((cause: Error) => {
    const detail = `the backend "webgpu" cannot start: ${cause.message}`;
    throw new HipError("hipErrorNoDevice", { detail, hint: 'The backend "sim" needs no GPU.' });
  });
  let device: WebGpuDevice;
  const runtime = createRuntime((host) => {
    device = new WebGpuDevice(host, adapter, { ...options, ...settings });
    return device;
  }, options);
  return { ...runtime, gpuBuffer: (pointer, byteLength) => device.lendBuffer(pointer, byteLength) };
}

export function createWebGpuBackend(settings: WebGpuOptions): BackendPlugin {
  return { name: "webgpu", probe: () => probe(settings), open: (options) => open(options, settings) };
}

/** Runs kernels as WGSL, on Dawn in Node and on `navigator.gpu` in browsers. */
export const webgpu: BackendPlugin = createWebGpuBackend({});
