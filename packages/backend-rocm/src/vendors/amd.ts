import { apiFunction } from "@hipts/core";
import { checkElf, readAmdKernels } from "../code/elf.ts";
import { VendorCompiler } from "../code/vendor-compiler.ts";
import { fail } from "../errors.ts";
import { Binding } from "../native/binding.ts";
import { Library } from "../native/library.ts";
import type { Vendor } from "./vendor.ts";

/** hiprtc ends the process if it does not know an architecture. Every HIP 6 knows these. */
const HIP_6_ARCHITECTURES =
  /^gfx(80[0-3]|810|90[024689ac]|94[0-2]|101[0-3]|103[0-6]|110[0-3]|115[01])(:(xnack|sramecc)[+-])*$/;

/** hiprtc has these built in, and finds no file for them. */
const BUILT_IN_HEADERS =
  `hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_fp16.h cuda.h cuda_runtime.h cuda_fp16.h
  stdint.h cstdint stddef.h stdio.h cstdio math.h assert.h cassert`.split(/\s+/);

function load(name: string): Library {
  const folders = [process.env.ROCM_PATH, "/opt/rocm"].map((root) => root && `${root}/lib`);
  return new Library(
    [".so.7", ".so.6", ".so", ".so.5"].map((suffix) => name + suffix),
    folders,
  );
}

/** An architecture that the runtime has reported for a device is one that its compiler knows. */
export function amdCompiler(architecture: string, isReported = false): VendorCompiler {
  if (!isReported && !HIP_6_ARCHITECTURES.test(architecture))
    fail("HIPRTC_ERROR_INVALID_OPTION", `hiprtc may not know the architecture "${architecture}"`);
  return new VendorCompiler({
    library: load("libhiprtc"),
    prefix: "hiprtc",
    code: "Code",
    flags: [`--offload-arch=${architecture}`, "-O3"],
    headers: Object.fromEntries(BUILT_IN_HEADERS.map((name) => [name, ""])),
  });
}

export function bindAmd(): { binding: Binding; version: string } {
  const binding = new Binding(load("libamdhip64"), (name) => apiFunction(name).symbol);
  const number = binding.call("hipRuntimeGetVersion");
  const major = Math.floor(number / 1e7);
  const version = `HIP ${major}.${Math.floor(number / 1e5) % 100}`;
  if (major !== 6 && major !== 7) throw new Error(`libamdhip64 is ${version}, and hipts needs HIP 6 or 7`);
  return { binding, version };
}

export function openAmd(): Vendor {
  const { binding, version } = bindAmd();
  let deviceCount: number;
  try {
    deviceCount = binding.call("hipGetDeviceCount");
  } catch (cause) {
    throw new Error(`${version} is installed, but finds no device (${(cause as Error).name})`, { cause });
  }
  return {
    description: `AMD's ${version}`,
    deviceCount,
    binding,
    adapters: {},
    compiler: (device) => amdCompiler(binding.call("hipGetDeviceProperties", device).gcnArchName ?? "", true),
    select: (device) => [binding.addressFor("hipSetDevice"), device],
    kernelsOf: (_module, image) => readAmdKernels(image),
    checkImage: (image) => void readAmdKernels(checkElf(image)),
  };
}
