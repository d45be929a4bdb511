import type { Backend, BackendOptions, BackendPlugin, BackendProbe } from "@hipts/core";
import { createBackend } from "./backend.ts";
import { addon } from "./native/addon.ts";
import { openAmd } from "./vendors/amd.ts";
import { openNvidia } from "./vendors/nvidia/index.ts";
import type { Vendor } from "./vendors/vendor.ts";

/** The first that has a device and a compiler: a machine can have ROCm installed, and only an NVIDIA card. */
function openVendor(): Vendor {
  addon();
  const reasons: string[] = [];
  for (const [name, open] of [
    ["AMD", openAmd],
    ["NVIDIA", openNvidia],
  ] as const) {
    try {
      const vendor = open();
      vendor.compiler(0);
      return vendor;
    } catch (error) {
      reasons.push(`${name}: ${(error as Error).message}`);
    }
  }
  throw new Error(reasons.join("; "));
}

function checkOptions(vendor: Vendor, { check, devices, warpSize }: BackendOptions): void {
  if (check) throw new Error("only the simulator can check kernels");
  if (devices !== undefined && devices !== vendor.deviceCount)
    throw new Error(`${devices} devices were asked for, and there are ${vendor.deviceCount}`);
  const actual = (
    vendor.adapters.hipGetDeviceProperties?.(0) ?? vendor.binding.call("hipGetDeviceProperties", 0)
  ).warpSize;
  if (warpSize !== undefined && warpSize !== actual)
    throw new Error(`a warp size of ${warpSize} was asked for, and the device's is ${actual}`);
}

/** HIP on a vendor's own runtime: AMD's, or NVIDIA's driver. */
export const rocm: BackendPlugin = {
  name: "rocm",
  async probe(): Promise<BackendProbe> {
    try {
      return { usable: true, detail: openVendor().description };
    } catch (error) {
      return { usable: false, reason: (error as Error).message };
    }
  },
  async open(options: BackendOptions): Promise<Backend> {
    try {
      const vendor = openVendor();
      checkOptions(vendor, options);
      return createBackend(vendor, options);
    } catch (cause) {
      throw new Error(`The backend "rocm" cannot start: ${(cause as Error).message}.`, { cause });
    }
  },
};
