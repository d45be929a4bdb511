import type { Gpu } from "@hipts/core";
import type { BenchKernel, HostArray, Problem } from "./kernels/kernel.ts";

/** A kernel that is compiled, with its buffers, on hipts or on the peer. */
export interface Prepared {
  launch(): void;
  wait(): void | Promise<void>;
  /** Puts the problem's contents back into the buffers. */
  reset(): void | Promise<void>;
  readOutput(): HostArray | Promise<HostArray>;
  dispose(): void;
}

/** Another way to run the same kernels. */
export interface Peer {
  readonly name: string;
  readonly version: string;
  prepare(kernel: BenchKernel, problem: Problem): Prepared;
}

export async function prepareOnHipts(gpu: Gpu, kernel: BenchKernel, problem: Problem): Promise<Prepared> {
  const module = await gpu.compile(kernel.source);
  const entry = module.kernel(kernel.name);
  const shape = { grid: kernel.grid, block: kernel.block };
  const hostArrays = problem.args.filter((arg) => ArrayBuffer.isView(arg));
  const buffers = hostArrays.map((array) => gpu.upload(array));
  const bufferOf = (array: HostArray): (typeof buffers)[number] => buffers[hostArrays.indexOf(array)];
  const args = problem.args.map((arg) => (ArrayBuffer.isView(arg) ? bufferOf(arg) : arg.value));
  return {
    launch: () => entry.launch(shape, ...args),
    wait: () => gpu.synchronize(),
    async reset(): Promise<void> {
      for (const array of hostArrays)
        await gpu.hip.hipMemcpyHtoD(bufferOf(array).pointer, array, array.byteLength);
    },
    readOutput: () => bufferOf(problem.output).read(),
    dispose(): void {
      for (const owner of [...buffers, module]) owner.dispose();
    },
  };
}
