import { open } from "@hipts/core";

/** A backend that does nothing but note what core passes to it. */
export async function openRecording({ functions = {}, kernels = [], globals = [], loweredNames } = {}) {
  const calls = [];
  const launches = [];
  let nextPointer = 2 ** 40;
  const answers = {
    hipMalloc: () => (nextPointer += 4096),
    hipFree() {},
    hipMemsetAsync() {},
    hipModuleLoadData: () => 100,
    hipModuleUnload() {},
    hipModuleGetFunction: (_, symbol) => 200 + kernels.findIndex((kernel) => kernel.symbol === symbol),
    ...functions,
  };
  const recorded = Object.entries(answers).map(([name, answer]) => [
    name,
    (...values) => {
      calls.push([name, ...values]);
      return answer(...values);
    },
  ]);
  const backend = {
    functions: Object.fromEntries(recorded),
    moduleSignature: () => ({ kernels, globals, loweredNames }),
    kernelSignature: (handle) => kernels[handle - 200],
    launch: (handle, shape, bytes) => launches.push({ handle, shape, bytes: bytes.slice() }),
    close: async () => {},
  };
  const gpu = await open({ backend: { name: "recording", open: async () => backend } });
  return { gpu, hip: gpu.hip, calls, launches, module: await gpu.load(new Uint8Array(1)) };
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown");
}
