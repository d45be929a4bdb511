/** CUDA's names as macros for HIP's. Most differ only in the prefix; the headers spell out the rest. */
import {
  API_CALLBACKS,
  API_CONSTANTS,
  API_ENUMS,
  API_FUNCTION_NAMES,
  API_HANDLES,
  API_STRUCT_NAMES,
  API_TYPE_ALIASES,
  enumMembers,
} from "@hipts/core";

/** What CUDA has only in its driver API. Programs use names such as `cudaInit` for functions of their own. */
export const DRIVER_ONLY =
  /^hip(Init$|Ctx|Module|Link|DevicePrimaryCtx|Device(Get|GetName|GetUuid|TotalMem|ComputeCapability)$|Memcpy[ADH]to[ADH]|MemsetD\d|Mem(Address|AllocHost|AllocPitch|Create|Map|Unmap|Release|GetAddressRange|[GS]etAccess|GetAllocation))/;

/** What CUDA lacks altogether, or has with another effect. */
const HIP_ONLY = /^hip(Profiler|Drv|Ext[A-Z]|Hcc|Host(Malloc|Free)|DeviceMalloc|ApiName|MemcpyWithStream)/;

export function apiNames(): string[] {
  const members = Object.keys(API_ENUMS).flatMap((name) => enumMembers(name).map(([member]) => member));
  const named = Object.keys({
    ...API_ENUMS,
    ...API_CONSTANTS,
    ...API_HANDLES,
    ...API_CALLBACKS,
    ...API_TYPE_ALIASES,
  });
  return [...API_FUNCTION_NAMES, ...API_STRUCT_NAMES, ...named, ...members];
}

export function runtimeNames(): string[] {
  return apiNames()
    .filter((name) => /^hip[A-Z]/.test(name) && !DRIVER_ONLY.test(name) && !HIP_ONLY.test(name))
    .map(
      (name) =>
        `#define ${name.replace(/^hipDeviceAttribute(?=[A-Z])/, "cudaDevAttr").replace(/^hip/, "cuda")} ${name}`,
    );
}

export function nvrtcNames(): string[] {
  return apiNames()
    .filter((name) => /^hiprtc(?!Link|JIT)|^HIPRTC_(SUCCESS|ERROR)/.test(name))
    .map((name) => `#define ${name.replace(/^hip/, "nv").replace(/^HIP/, "NV")} ${name}`);
}
