/** The peer: PoCL, the usual way to run GPU kernels on a CPU, through OpenCL's C interface. */
import type { BenchKernel, HostArray, Problem } from "./kernels/kernel.ts";
import { type Handle, type Library, loadLibrary } from "./native-library.ts";
import { toOpenCl } from "./opencl-source.ts";
import type { Peer, Prepared } from "./side.ts";

const LIBRARIES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "libOpenCL.dylib",
  win32: "OpenCL.dll",
};
const CL_PLATFORM_VERSION = 0x901;
const CL_DEVICE_TYPE_CPU = 2;
const CL_MEM_READ_WRITE = 1;
const CL_PROGRAM_BUILD_LOG = 0x1183;

const PROTOTYPES = {
  clGetPlatformIDs: "int (uint, void*, void*)",
  clGetPlatformInfo: "int (uint64, uint, size_t, void*, void*)",
  clGetDeviceIDs: "int (uint64, uint64, uint, void*, void*)",
  clCreateContext: "uint64 (void*, uint, void*, void*, void*, void*)",
  clCreateCommandQueue: "uint64 (uint64, uint64, uint64, void*)",
  clCreateProgramWithSource: "uint64 (uint64, uint, const char**, void*, void*)",
  clBuildProgram: "int (uint64, uint, void*, const char*, void*, void*)",
  clGetProgramBuildInfo: "int (uint64, uint64, uint, size_t, void*, void*)",
  clCreateKernel: "uint64 (uint64, const char*, void*)",
  clCreateBuffer: "uint64 (uint64, uint64, size_t, void*, void*)",
  clSetKernelArg: "int (uint64, uint, size_t, void*)",
  clEnqueueWriteBuffer: "int (uint64, uint64, uint, size_t, size_t, void*, uint, void*, void*)",
  clEnqueueReadBuffer: "int (uint64, uint64, uint, size_t, size_t, void*, uint, void*, void*)",
  clEnqueueNDRangeKernel: "int (uint64, uint64, uint, void*, void*, void*, uint, void*, void*)",
  clFinish: "int (uint64)",
  clReleaseMemObject: "int (uint64)",
  clReleaseKernel: "int (uint64)",
  clReleaseProgram: "int (uint64)",
} as const;

type OpenCl = Library<keyof typeof PROTOTYPES>;

async function loadOpenCl(): Promise<OpenCl> {
  const { default: koffi } = await import("koffi");
  // PoCL runs LLVM on the caller's stack.
  koffi.config({ sync_stack_size: 8 << 20 });
  return loadLibrary(LIBRARIES[process.platform] ?? "libOpenCL.so.1", PROTOTYPES);
}

function readText(query: (size: number, into: Uint8Array) => void): string {
  const text = Buffer.alloc(1 << 16);
  query(text.length, text);
  return text.toString("utf8", 0, text.indexOf(0));
}

/** Rejects with the reason if PoCL is not installed. */
export async function openPocl(): Promise<Peer> {
  const cl = await loadOpenCl();
  const platforms = new BigUint64Array(16);
  cl.clGetPlatformIDs(platforms.length, platforms, null);
  const versionOf = (platform: bigint): string | undefined =>
    /PoCL [\d.]+/i.exec(
      readText((...text) => cl.clGetPlatformInfo(platform, CL_PLATFORM_VERSION, ...text, null)),
    )?.[0];
  const platform = platforms.find((handle) => handle !== 0n && versionOf(handle) !== undefined);
  if (platform === undefined) throw new Error("OpenCL has no PoCL platform");
  const devices = new BigUint64Array(1);
  cl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, devices, null);
  const context = cl.clCreateContext(null, 1, devices, null, null, null);
  const queue = cl.clCreateCommandQueue(context, devices[0], 0, null);

  function build(source: string): Handle {
    const program = cl.clCreateProgramWithSource(context, 1, [source], null, null);
    try {
      cl.clBuildProgram(program, 1, devices, "", null, null);
    } catch (cause) {
      const log = readText((...text) =>
        cl.clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BUILD_LOG, ...text, null),
      );
      throw new Error(`PoCL cannot compile the kernel:\n${log}`, { cause });
    }
    return program;
  }

  function prepare({ name, source, openCl, grid, block }: BenchKernel, { args, output }: Problem): Prepared {
    const program = build(openCl ?? toOpenCl(source));
    const kernel = cl.clCreateKernel(program, name, null);
    const buffers = new Map<HostArray, Handle>();
    args.forEach((arg, index) => {
      let bytes: ArrayBufferView;
      if (ArrayBuffer.isView(arg)) {
        const buffer = cl.clCreateBuffer(context, CL_MEM_READ_WRITE, arg.byteLength, null, null);
        buffers.set(arg, buffer);
        bytes = BigUint64Array.of(BigInt(buffer));
      } else bytes = arg.bytes;
      cl.clSetKernelArg(kernel, index, bytes.byteLength, bytes);
    });
    const reset = (): void => {
      for (const [array, buffer] of buffers) {
        cl.clEnqueueWriteBuffer(queue, buffer, 1, 0, array.byteLength, array, 0, null, null);
      }
    };
    reset();
    const dimensions = grid[1] * block[1] > 1 ? 2 : 1;
    const localSize = BigUint64Array.from(block, BigInt);
    const globalSize = BigUint64Array.from(grid, (blocks, axis) => BigInt(blocks * block[axis]));
    return {
      reset,
      launch: () =>
        cl.clEnqueueNDRangeKernel(queue, kernel, dimensions, null, globalSize, localSize, 0, null, null),
      wait: () => void cl.clFinish(queue),
      readOutput(): HostArray {
        const result = output.slice();
        cl.clEnqueueReadBuffer(queue, buffers.get(output), 1, 0, result.byteLength, result, 0, null, null);
        return result;
      },
      dispose(): void {
        for (const buffer of buffers.values()) cl.clReleaseMemObject(buffer);
        cl.clReleaseKernel(kernel);
        cl.clReleaseProgram(program);
      },
    };
  }

  return { name: "PoCL", version: versionOf(platform) as string, prepare };
}
