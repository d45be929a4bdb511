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
const DRIVER_ONLY =
  /^hip(Init$|Ctx|Module|Link|DevicePrimaryCtx|Device(Get|GetName|GetUuid|TotalMem|ComputeCapability)$|Memcpy[ADH]to[ADH]|MemsetD\d|Mem(Address|AllocHost|AllocPitch|Create|Map|Unmap|Release|GetAddressRange|[GS]etAccess|GetAllocation))/;

/** What CUDA lacks altogether. */
const HIP_ONLY = /^hip(Drv|Ext[A-Z]|Hcc|Host(Malloc|Free)|DeviceMalloc|ApiName|MemcpyWithStream)/;

/** Functions that the driver API shares with the runtime API, with the same parameters. */
const SHARED_WITH_DRIVER =
  /^hip(DriverGetVersion|DeviceGetAttribute|DeviceCanAccessPeer|MemGetInfo|FuncGetAttribute|(Stream|Event)(Destroy|Query|Synchronize)|StreamWaitEvent|EventRecord|EventElapsedTime)$/;

function apiNames(): string[] {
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

/** `hipDeviceAttributeMaxBlockDimX` gives `MAX_BLOCK_DIM_X` after `hipDeviceAttribute`. */
function upperSnakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toUpperCase();
}

export function runtimeNames(): string[] {
  return apiNames()
    .filter((name) => /^hip[A-Z]/.test(name) && !DRIVER_ONLY.test(name) && !HIP_ONLY.test(name))
    .map(
      (name) =>
        `#define ${name.replace(/^hipDeviceAttribute(?=[A-Z])/, "cudaDevAttr").replace(/^hip/, "cuda")} ${name}`,
    );
}

export function driverNames(): string[] {
  const functions = API_FUNCTION_NAMES.filter(
    (name) => DRIVER_ONLY.test(name) || SHARED_WITH_DRIVER.test(name),
  );
  const renamed = (enumName: string, from: string, to: string): string[] =>
    enumMembers(enumName)
      .filter(([member]) => member.startsWith(from))
      .map(([member]) => `#define ${to}${upperSnakeCase(member.slice(from.length))} ${member}`);
  return [
    ...functions.map((name) => `#define ${name.replace(/^hip/, "cu")} ${name}`),
    ...renamed("hipError_t", "hipError", "CUDA_ERROR_"),
    ...renamed("hipDeviceAttribute_t", "hipDeviceAttribute", "CU_DEVICE_ATTRIBUTE_"),
    ...apiNames()
      .filter((name) => name.startsWith("HIP_"))
      .map((name) => `#define ${name.replace(/^HIP/, "CU")} ${name}`),
  ];
}
