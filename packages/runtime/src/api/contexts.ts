/** The driver-style context calls. Those that AMD's runtime refuses, such as `hipCtxGetFlags`, are left out. */
import { hipSharedMemConfig } from "@hipts/core";
import type { Context } from "../context.ts";
import { checkFlags, fail } from "../errors.ts";
import type { LogicalDevice } from "../logical-device.ts";
import { resetDevice, setPeerAccess } from "./devices.ts";
import type { Functions } from "./functions.ts";

export function contextFunctions(context: Context): Functions {
  const stack: LogicalDevice[] = [];

  function push(device: LogicalDevice): void {
    stack.push(device);
    context.current = device;
  }

  return {
    hipCtxCreate(flags, ordinal) {
      const device = context.deviceAt(ordinal, "hipErrorInvalidValue");
      device.flags = flags;
      stack.push(device);
      return device.contextHandle;
    },
    hipCtxDestroy(handle) {
      if (context.deviceWithContext(handle, "hipErrorInvalidValue") === stack.at(-1)) stack.pop();
    },
    hipCtxPushCurrent: (handle) => push(context.deviceWithContext(handle)),
    hipCtxPopCurrent: () =>
      stack.pop()?.contextHandle ?? fail("hipErrorInvalidContext", "no context has been pushed"),
    hipCtxSetCurrent(handle) {
      const device = handle === 0 ? undefined : context.deviceWithContext(handle);
      stack.pop();
      if (device) push(device);
    },
    hipCtxGetCurrent: () => context.current.contextHandle,
    hipCtxGetDevice: () => context.current.ordinal,
    hipCtxGetSharedMemConfig: () => hipSharedMemConfig.hipSharedMemBankSizeFourByte,
    hipCtxEnablePeerAccess(peer, flags) {
      checkFlags(flags, 0);
      setPeerAccess(context, context.deviceWithContext(peer).ordinal, true);
    },
    hipCtxDisablePeerAccess: (peer) => setPeerAccess(context, context.deviceWithContext(peer).ordinal, false),
    hipDevicePrimaryCtxGetState: (device) => ({
      flags: 0,
      active: Number(context.memory.hasAllocatedOn(context.deviceAt(device).ordinal)),
    }),
    hipDevicePrimaryCtxRetain: (device) => context.deviceAt(device).contextHandle,
    // A device's one context lives as long as the gpu, so there is no count to lower.
    hipDevicePrimaryCtxRelease: (device) => void context.deviceAt(device),
    hipDevicePrimaryCtxReset: (device) => resetDevice(context, context.deviceAt(device)),
    hipDevicePrimaryCtxSetFlags: (device) =>
      fail(
        "hipErrorContextAlreadyInUse",
        `the context of device ${context.deviceAt(device).ordinal} is in use`,
      ),
  };
}
