/** The peer on an NVIDIA card: the same source compiled by nvcc, and run through CUDA's driver. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BenchKernel, HostArray, Problem } from "./kernels/kernel.ts";
import { type Handle, type Library, loadLibrary } from "./native-library.ts";
import type { Peer, Prepared } from "./side.ts";

const PROTOTYPES = {
  cuInit: "int (uint)",
  cuDevicePrimaryCtxRetain: "int (void*, int)",
  cuCtxSetCurrent: "int (uint64)",
  cuCtxSynchronize: "int ()",
  cuModuleLoadData: "int (void*, void*)",
  cuModuleGetFunction: "int (void*, uint64, const char*)",
  cuModuleUnload: "int (uint64)",
  cuMemAlloc_v2: "int (void*, size_t)",
  cuMemFree_v2: "int (uint64)",
  cuMemcpyHtoD_v2: "int (uint64, void*, size_t)",
  cuMemcpyDtoH_v2: "int (void*, uint64, size_t)",
  cuLaunchKernel: "int (uint64, uint, uint, uint, uint, uint, uint, uint, uint64, void**, void*)",
} as const;

type Cuda = Library<keyof typeof PROTOTYPES>;

function handleFrom(create: (into: BigUint64Array) => unknown): bigint {
  const handle = new BigUint64Array(1);
  create(handle);
  return handle[0];
}

/** With nvcc's defaults, which optimise device code and keep IEEE arithmetic. */
function compile(source: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "hipts-bench-"));
  try {
    writeFileSync(
      join(folder, "kernel.cu"),
      `#define __shfl_down(...) __shfl_down_sync(~0u, __VA_ARGS__)\nextern "C" {${source}\n}`,
    );
    execFileSync("nvcc", ["-cubin", "-arch=native", "kernel.cu"], { cwd: folder });
    return readFileSync(join(folder, "kernel.cubin"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function prepare(cuda: Cuda, { name, source, grid, block }: BenchKernel, problem: Problem): Prepared {
  const module = handleFrom((into) => cuda.cuModuleLoadData(into, compile(source)));
  const entry = handleFrom((into) => cuda.cuModuleGetFunction(into, module, name));
  const pointers = new Map<HostArray, Handle>();
  const args = problem.args.map((arg) => {
    if (!ArrayBuffer.isView(arg)) return arg.bytes;
    const pointer = handleFrom((into) => cuda.cuMemAlloc_v2(into, arg.byteLength));
    pointers.set(arg, pointer);
    return BigUint64Array.of(pointer);
  });
  const reset = (): void => {
    for (const [array, pointer] of pointers) cuda.cuMemcpyHtoD_v2(pointer, array, array.byteLength);
  };
  reset();
  return {
    launch: () => void cuda.cuLaunchKernel(entry, ...grid, 1, ...block, 1, 0, 0, args, null),
    wait: () => void cuda.cuCtxSynchronize(),
    reset,
    readOutput(): HostArray {
      const result = problem.output.slice();
      cuda.cuMemcpyDtoH_v2(result, pointers.get(problem.output), result.byteLength);
      return result;
    },
    dispose(): void {
      for (const pointer of pointers.values()) cuda.cuMemFree_v2(pointer);
      cuda.cuModuleUnload(module);
    },
  };
}

export async function openNvcc(): Promise<Peer> {
  const release = /release ([\d.]+)/.exec(execFileSync("nvcc", ["--version"], { encoding: "utf8" }))?.[1];
  const cuda = await loadLibrary(process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1", PROTOTYPES);
  cuda.cuInit(0);
  const context = handleFrom((into) => cuda.cuDevicePrimaryCtxRetain(into, 0));
  // The native backend makes its own context current on this thread.
  const inContext =
    <Result>(action: () => Result) =>
    (): Result => {
      cuda.cuCtxSetCurrent(context);
      return action();
    };
  return {
    name: "nvcc",
    version: `nvcc ${release}`,
    prepare(kernel, problem): Prepared {
      const { launch, wait, reset, readOutput, dispose } = inContext(() => prepare(cuda, kernel, problem))();
      return {
        launch: inContext(launch),
        wait: inContext(wait),
        reset: inContext(reset),
        readOutput: inContext(readOutput),
        dispose: inContext(dispose),
      };
    },
  };
}
