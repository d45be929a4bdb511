import { hipDeviceScheduleMask, hipFuncCache_t, hipLimit_t, hipSharedMemConfig } from "@hipts/core";
import { expectFlags, expectValue, fail } from "../errors.ts";
import type { Functions } from "../native/binding.ts";
import { newHandle } from "../native/handles.ts";
import type { Session } from "../session.ts";

const DEVICE_FLAGS = 0x1f;

export function deviceFunctions(session: Session): Functions {
  const { direct, waits, captures, vendor } = session;
  const checkPeer = (peer: number, device = session.device): number =>
    peer === device
      ? fail("hipErrorInvalidDevice", "a device is not its own peer")
      : session.checkDevice(peer);
  const checkLimit = (limit: hipLimit_t): hipLimit_t => {
    expectValue(limit < hipLimit_t.hipLimitRange, `${limit} is not a limit`);
    return limit in hipLimit_t ? limit : fail("hipErrorUnsupportedLimit", `${limit} is not a limit`);
  };
  return {
    hipGetDeviceCount: () => vendor.deviceCount,
    hipGetDevice: () => session.device,
    hipSetDevice(device) {
      session.device = session.checkDevice(device);
    },
    hipSetValidDevices(devices) {
      session.device = devices.map((device) => session.checkDevice(device))[0] ?? 0;
    },
    hipChooseDevice({ major, minor }) {
      const all = Array.from({ length: vendor.deviceCount }, (_, device) =>
        direct.hipDeviceComputeCapability(device),
      );
      return Math.max(
        0,
        all.findIndex((found) => found.major > major || (found.major === major && found.minor >= minor)),
      );
    },
    hipDeviceSynchronize() {
      captures.refuseAny("hipErrorStreamCaptureUnsupported");
      const { device } = session;
      const wait = waits.forDevice(device);
      if (!session.allocations.hasPooled) return waits.report(wait);
      // Pools give memory back only in the vendor's own wait, which an idle device ends at once.
      return waits.report(
        wait.then(() => {
          if (captures.open.size === 0 && waits.isIdle(device))
            session.onDevice(device, direct.hipDeviceSynchronize);
        }),
      );
    },
    hipDeviceReset: () => session.reset(session.device),
    hipSetDeviceFlags(flags) {
      expectFlags(flags, DEVICE_FLAGS);
      expectValue(
        [0, 1, 2, 4].includes(flags & hipDeviceScheduleMask),
        "only one way to schedule can be chosen",
      );
      direct.hipSetDeviceFlags(flags);
    },
    hipDeviceGetLimit: (limit) => direct.hipDeviceGetLimit(checkLimit(limit)),
    hipDeviceSetLimit: (limit, value) => direct.hipDeviceSetLimit(checkLimit(limit), value),
    hipDeviceSetCacheConfig(config) {
      expectValue(config in hipFuncCache_t, `${config} is not a cache preference`);
      direct.hipDeviceSetCacheConfig(config);
    },
    hipDeviceSetSharedMemConfig(config) {
      expectValue(config in hipSharedMemConfig, `${config} is not a bank size`);
      direct.hipDeviceSetSharedMemConfig(config);
    },
    hipDeviceGetP2PAttribute: (attribute, device, peer) =>
      direct.hipDeviceGetP2PAttribute(attribute, device, checkPeer(peer, device)),
    hipDeviceCanAccessPeer: (device, peer) =>
      device === peer ? 0 : direct.hipDeviceCanAccessPeer(device, peer),
    hipDeviceEnablePeerAccess: (peer, flags) => direct.hipDeviceEnablePeerAccess(checkPeer(peer), flags),
    hipDeviceDisablePeerAccess: (peer) => direct.hipDeviceDisablePeerAccess(checkPeer(peer)),
    hipCreateChannelDesc: (x, y, z, w, f) => ({ x, y, z, w, f }),
  };
}

/** A HIP context is only a name for its device. */
export function contextFunctions(session: Session): Functions {
  const contexts = Array.from({ length: session.vendor.deviceCount }, newHandle);
  const stack: number[] = [];
  const deviceOf = (context: number): number =>
    session.checkDevice(contexts.indexOf(context), "hipErrorInvalidContext");
  const push = (context: number): void => {
    session.device = deviceOf(context);
    stack.push(context);
  };
  return {
    hipCtxCreate(_flags, device) {
      stack.push(contexts[session.checkDevice(device, "hipErrorInvalidValue")]);
      return contexts[device];
    },
    hipCtxDestroy(context) {
      expectValue(contexts.includes(context), `${context} is not a context`);
      if (stack.at(-1) === context) stack.pop();
    },
    hipCtxPushCurrent: push,
    hipCtxPopCurrent: () => stack.pop() ?? fail("hipErrorInvalidContext", "no context has been pushed"),
    hipCtxSetCurrent(context) {
      if (context) push(context);
      stack.splice(context ? -2 : -1, stack.length > Number(context > 0) ? 1 : 0);
    },
    hipCtxGetCurrent: () => contexts[session.device],
    hipCtxGetDevice: () => session.device,
    hipCtxGetSharedMemConfig: () => session.direct.hipDeviceGetSharedMemConfig(),
    hipCtxEnablePeerAccess: (peer, flags) => session.direct.hipDeviceEnablePeerAccess(deviceOf(peer), flags),
    hipCtxDisablePeerAccess: (peer) => session.direct.hipDeviceDisablePeerAccess(deviceOf(peer)),
    hipDevicePrimaryCtxGetState: (device) => ({
      flags: 0,
      active: Number(session.usedDevices.includes(session.checkDevice(device))),
    }),
    hipDevicePrimaryCtxRetain: (device) => contexts[session.checkDevice(device)],
    hipDevicePrimaryCtxRelease: (device) => void session.checkDevice(device),
    hipDevicePrimaryCtxReset: (device) => session.reset(session.checkDevice(device)),
    hipDevicePrimaryCtxSetFlags: (device) =>
      fail("hipErrorContextAlreadyInUse", `device ${session.checkDevice(device)} has started`),
  };
}
