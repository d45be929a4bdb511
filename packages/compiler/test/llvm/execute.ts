import { simulator } from "@hipts/backend-sim";
import { open } from "@hipts/core";
import { encodeCodeObject, type KernelModule } from "@hipts/kernel-ir";

/** Loads kernels that take (input, output, rows) on the simulator, to run with one thread for each row. */
export async function load(module: KernelModule) {
  const gpu = await open({ backend: simulator });
  const loaded = await gpu.load(encodeCodeObject({ module }));
  return {
    run(name: string, input: BigUint64Array, rows: number, outputLength: number) {
      const output = gpu.zeros(BigUint64Array, outputLength);
      loaded.kernel(name).launch({ grid: Math.ceil(rows / 32), block: 32 }, gpu.upload(input), output, rows);
      return output.read();
    },
    close: () => gpu.close(),
  };
}
