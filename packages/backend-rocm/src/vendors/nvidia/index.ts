/** HIP on CUDA's driver. Each gpu has contexts of its own, so that closing it frees all that it made. */
import { hipStreamWaitValueGte, type KernelSignature } from "@hipts/core";
import { checkElf, startsWith, untypedKernel } from "../../code/elf.ts";
import { VendorCompiler } from "../../code/vendor-compiler.ts";
import { fail, succeeds } from "../../errors.ts";
import { addon } from "../../native/addon.ts";
import { Binding } from "../../native/binding.ts";
import { callOnThread, Library, unpackWords } from "../../native/library.ts";
import type { Vendor } from "../vendor.ts";
import { HIP_HEADERS, PRELUDE_NAME } from "./dialect.ts";
import { propertyAdapters } from "./properties.ts";
import { structAdapters } from "./structs.ts";
import { DRIVER_SYMBOLS } from "./symbols.ts";

/** The first that tells a kernel's parameters. */
const OLDEST_DRIVER = 12040;

const SHARED_FLAGS = 0x7;

function nvidiaCompiler(architecture: string): VendorCompiler {
  const roots = [process.env.CUDA_PATH, "/usr/local/cuda"];
  const folders = roots.flatMap((root) => (root ? [`${root}/lib64`, `${root}/lib`] : []));
  const library = new Library(["libnvrtc.so.13", "libnvrtc.so.12"], folders);
  const include = addon()
    .pathOf(library.find("nvrtcVersion"))
    .replace(/[^/]*$/, "../include");
  const flags = [
    `-arch=${architecture}`,
    "-default-device",
    "--device-int128",
    `--pre-include=${PRELUDE_NAME}`,
    ...[include, ...roots.flatMap((root) => (root ? `${root}/include` : []))].flatMap((folder) => [
      `-I${folder}`,
      `-I${folder}/cccl`,
    ]),
    // HIP's lane masks are rightly cut to 32 bits, and CUDA's library defines the prelude's limits again.
    "--diag-suppress=69,47",
  ];
  return new VendorCompiler({ library, prefix: "nvrtc", code: "CUBIN", flags, headers: HIP_HEADERS });
}

function kernelsOf(binding: Binding, handle: number): KernelSignature[] {
  const module = binding.handles.native("hipModule_t", handle);
  const functions = new BigUint64Array(binding.ask("cuModuleGetFunctionCount", module));
  if (functions.length > 0)
    binding.callSymbol("cuModuleEnumerateFunctions", functions, functions.length, module);
  return unpackWords(functions).map((kernel) => {
    const places: { offset: number; size: number }[] = [];
    const place = new BigUint64Array(2);
    while (
      succeeds(() =>
        binding.callSymbol("cuFuncGetParamInfo", kernel, places.length, place, place.subarray(1)),
      )
    )
      places.push({ offset: Number(place[0]), size: Number(place[1]) });
    return untypedKernel(addon().readText(binding.ask("cuFuncGetName", kernel)), places);
  });
}

export function openNvidia(): Vendor {
  const binding = new Binding(new Library(["libcuda.so.1"]), (name) => DRIVER_SYMBOLS[name]);
  const driver = binding.ask("cuDriverGetVersion");
  const version = `CUDA ${Math.floor(driver / 1000)}.${(driver % 1000) / 10}`;
  if (driver < OLDEST_DRIVER) throw new Error(`the driver is for ${version}, and hipts needs 12.4 or later`);
  if (!succeeds(() => binding.call("hipInit", 0)))
    throw new Error(`${version} is installed, but finds no device`);

  const contexts: (number | undefined)[] = [];
  const contextOf = (device: number): number => {
    if (!contexts[device]) {
      contexts[device] = binding.ask("cuCtxCreate_v2", 0, device);
      binding.ask("cuCtxPopCurrent_v2");
    }
    return contexts[device];
  };
  const stream = (handle: number): number => binding.handles.native("hipStream_t", handle);
  const waitValue =
    (bits: 32 | 64) =>
    (
      handle: number,
      pointer: number,
      value: number | bigint,
      flags = hipStreamWaitValueGte,
      mask: number | bigint,
    ): void => {
      if (BigInt(mask) !== 2n ** BigInt(bits) - 1n)
        fail("hipErrorNotSupported", "CUDA cannot mask the value that a stream waits for");
      binding.callSymbol(`cuStreamWaitValue${bits}_v2`, stream(handle), pointer, value, flags);
    };
  const properties = propertyAdapters(binding);
  const hipVersion = 70_000_000;
  return {
    description: `NVIDIA's driver for ${version}`,
    deviceCount: binding.ask("cuDeviceGetCount"),
    binding,
    adapters: {
      ...properties,
      ...structAdapters(binding, () => binding.ask("cuCtxGetCurrent")),
      hipRuntimeGetVersion: () => hipVersion,
      hipDriverGetVersion: () => hipVersion,
      hipMemcpyAsync: (target, source, bytes, _kind, handle) =>
        binding.callSymbol("cuMemcpyAsync", target, source, bytes, stream(handle)),
      hipDeviceEnablePeerAccess: (peer, flags) =>
        binding.callSymbol("cuCtxEnablePeerAccess", contextOf(peer), flags),
      hipDeviceDisablePeerAccess: (peer) => binding.callSymbol("cuCtxDisablePeerAccess", contextOf(peer)),
      // HIP's own flags, in the high bits, only tune AMD's caches.
      hipHostMalloc: (size, flags) => binding.call("hipHostMalloc", size, flags & SHARED_FLAGS),
      hipHostRegister: (memory, size, flags) =>
        binding.call("hipHostRegister", memory, size, flags & SHARED_FLAGS),
      hipEventCreateWithFlags: (flags) => binding.call("hipEventCreateWithFlags", flags & SHARED_FLAGS),
      hipStreamWaitValue32: waitValue(32),
      hipStreamWaitValue64: waitValue(64),
      hipModuleOccupancyMaxPotentialBlockSize(kernel, sharedBytes, limit) {
        const sizes = new Int32Array(2);
        const native = binding.handles.native("hipFunction_t", kernel);
        binding.callSymbol(
          "cuOccupancyMaxPotentialBlockSize",
          sizes,
          sizes.subarray(1),
          native,
          0,
          sharedBytes,
          limit,
        );
        return { gridSize: sizes[0], blockSize: sizes[1] };
      },
    },
    compiler: (device) => nvidiaCompiler(properties.hipGetDeviceProperties?.(device).gcnArchName ?? ""),
    select: (device) => [binding.address("cuCtxSetCurrent"), contextOf(device)],
    kernelsOf: (module) => kernelsOf(binding, module),
    checkImage(image) {
      const isPtx = startsWith(image, "//") || startsWith(image, ".version");
      if (!isPtx) checkElf(image);
    },
    async discard(device) {
      const context = contexts[device];
      contexts[device] = undefined;
      if (context) await callOnThread([binding.address("cuCtxDestroy_v2"), context]);
    },
  };
}
