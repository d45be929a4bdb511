import {
  hipDeviceLmemResizeToMax,
  hipDeviceMapHost,
  hipDeviceP2PAttr,
  hipDeviceScheduleMask,
  hipDeviceScheduleSpin,
  hipFuncCache_t,
  hipLimit_t,
  hipSharedMemConfig,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, checkFlags, fail, invalidValue } from "../errors.ts";
import type { LogicalDevice } from "../logical-device.ts";
import { Pool } from "../memory/pool.ts";
import type { Functions } from "./functions.ts";
import { destroyPool } from "./pools.ts";
import { COMPUTE_CAPABILITY, deviceAttributes, deviceProperties, uuidOf } from "./properties.ts";
import { destroyStream } from "./streams.ts";

/** HIP 7.1.0 */
const VERSION = 70_100_000;
const MAX_STACK_BYTES = 128 * 1024;
/** `HSA_AMD_LINK_INFO_TYPE_PCIE` */
const PCIE_LINK = 2;

function busIdOf(ordinal: number): string {
  return `0000:${(ordinal + 1).toString(16).padStart(2, "0")}:00.0`;
}

function refuseLimit(limit: hipLimit_t): never {
  if (limit >= hipLimit_t.hipLimitRange) invalidValue(`${limit} is not a valid hipLimit_t`);
  return fail("hipErrorUnsupportedLimit", `this device has no limit ${hipLimit_t[limit] ?? limit}`);
}

/** Frees the device's memory, streams and pools. Loaded modules stay, as they do on AMD's devices. */
export function resetDevice(context: Context, device: LogicalDevice): Promise<void> {
  const { memory, mirrors, scheduler } = context;
  const { ordinal } = device;
  context.captures?.beforeDeviceWait();
  const markers = scheduler.outstanding(ordinal);
  for (const mirror of mirrors.values()) {
    if (mirror.allocation.ordinal === ordinal)
      void scheduler.after(scheduler.outstanding(), mirrors.unregister(mirror));
  }
  for (const allocation of memory.allocationsOf(ordinal)) {
    if (allocation.owner instanceof Pool) allocation.owner.free(allocation, undefined);
    else if (!allocation.owner && allocation.kind !== "physical" && allocation.kind !== "pageable") {
      context.discard(allocation);
    }
  }
  for (const stream of context.streams.values())
    if (stream.ordinal === ordinal) destroyStream(context, stream);
  for (const pool of context.pools.values()) {
    if (pool.ordinal === ordinal && pool !== device.defaultPool) destroyPool(context, pool);
  }
  device.defaultPool.releaseThreshold = 0;
  device.heap = undefined;
  device.flags = hipDeviceScheduleSpin;
  device.enabledPeers.clear();
  return context.wait(markers);
}

/** Every device can already reach all memory, so this only keeps HIP's books. */
export function setPeerAccess(context: Context, peer: number, enabled: boolean): void {
  const { ordinal, enabledPeers } = context.current;
  if (context.deviceAt(peer).ordinal === ordinal)
    fail("hipErrorInvalidDevice", "a device is not its own peer");
  if (enabledPeers.has(peer) === enabled) {
    const error = enabled ? "hipErrorPeerAccessAlreadyEnabled" : "hipErrorPeerAccessNotEnabled";
    fail(error, `access from device ${ordinal} to ${peer} is ${enabled ? "already" : "not"} enabled`);
  }
  if (enabled) enabledPeers.add(peer);
  else enabledPeers.delete(peer);
}

export function deviceFunctions(context: Context): Functions {
  const { info } = context;
  const attributes = context.devices.map(({ ordinal }) => deviceAttributes(info, ordinal));
  const ordinalOf = (device: number): number => context.deviceAt(device).ordinal;
  let deviceChosen = false;

  /** A fact that is the same for every device. */
  function ofAnyDevice<T>(fact: () => T): (device: number) => T {
    return (device) => {
      context.deviceAt(device);
      return fact();
    };
  }

  return {
    hipInit: (flags) => checkFlags(flags, 0),
    hipDriverGetVersion: () => VERSION,
    hipRuntimeGetVersion: () => VERSION,
    hipGetDeviceCount: () => info.count,
    hipDeviceGet: ordinalOf,
    hipGetDevice: () => context.current.ordinal,
    hipSetDevice(device) {
      context.current = context.deviceAt(device);
      deviceChosen = true;
    },
    hipSetValidDevices(devices, count) {
      if (count > info.count) invalidValue(`there are fewer than ${count} devices`);
      const [first = 0] = devices.map(ordinalOf);
      if (!deviceChosen) context.current = context.devices[first];
    },
    // The devices are all alike, so the first is as good a match as any.
    hipChooseDevice: () => 0,
    hipGetDeviceProperties: (device) => deviceProperties(info, ordinalOf(device)),
    hipDeviceGetAttribute: (attribute, device) => attributes[ordinalOf(device)](attribute),
    hipDeviceComputeCapability: ofAnyDevice(() => ({ ...COMPUTE_CAPABILITY })),
    hipDeviceGetName: ofAnyDevice(() => info.name),
    hipDeviceTotalMem: ofAnyDevice(() => info.memoryBytes),
    hipDeviceGetUuid: (device) => ({ bytes: uuidOf(info, ordinalOf(device)) }),
    hipDeviceGetPCIBusId: (device) => busIdOf(ordinalOf(device)),
    hipDeviceGetByPCIBusId: (busId) =>
      context.devices.find(({ ordinal }) => busIdOf(ordinal) === busId.toLowerCase())?.ordinal ??
      invalidValue(`no device has the bus id "${busId}"`),
    hipDeviceSynchronize() {
      context.captures?.beforeDeviceWait();
      return context.wait(context.scheduler.outstanding(context.current.ordinal));
    },
    hipDeviceReset: () => resetDevice(context, context.current),
    hipGetDeviceFlags: () => context.current.flags,
    hipSetDeviceFlags(flags) {
      checkFlags(flags, hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax);
      const schedule = flags & hipDeviceScheduleMask;
      if (schedule & (schedule - 1)) invalidValue("at most one scheduling flag may be set");
      context.current.flags = schedule;
    },
    hipDeviceGetLimit(limit) {
      if (limit === hipLimit_t.hipLimitStackSize) return context.current.stackBytes;
      return limit === hipLimit_t.hipLimitMallocHeapSize ? context.current.heapBytes : refuseLimit(limit);
    },
    hipDeviceSetLimit(limit, value) {
      const device = context.current;
      if (limit === hipLimit_t.hipLimitStackSize) {
        if (value > MAX_STACK_BYTES) invalidValue(`a stack may have at most ${MAX_STACK_BYTES} bytes`);
        device.stackBytes = value;
      } else if (limit === hipLimit_t.hipLimitMallocHeapSize) {
        if (value > info.maxAllocationBytes)
          invalidValue(`the heap may have at most ${info.maxAllocationBytes} bytes`);
        if (device.heap && device.heap.size !== value) {
          invalidValue("a kernel has already used the heap", "Set its size first, or call hipDeviceReset.");
        }
        device.heapBytes = value;
      } else refuseLimit(limit);
    },
    // As on AMD's devices, the cache and the shared memory banks have one arrangement, whatever is preferred.
    hipDeviceSetCacheConfig: (config) => checkEnum(hipFuncCache_t, config, "hipFuncCache_t"),
    hipDeviceGetCacheConfig: () => hipFuncCache_t.hipFuncCachePreferNone,
    hipDeviceSetSharedMemConfig: (config) => checkEnum(hipSharedMemConfig, config, "hipSharedMemConfig"),
    hipDeviceGetSharedMemConfig: () => hipSharedMemConfig.hipSharedMemBankSizeFourByte,

    hipDeviceCanAccessPeer: (device, peer) =>
      Number(device !== peer && ordinalOf(device) !== ordinalOf(peer)),
    hipDeviceEnablePeerAccess(peer, flags) {
      checkFlags(flags, 0);
      setPeerAccess(context, peer, true);
    },
    hipDeviceDisablePeerAccess: (peer) => setPeerAccess(context, peer, false),
    hipDeviceGetP2PAttribute(attribute, from, to) {
      if (ordinalOf(from) === ordinalOf(to)) fail("hipErrorInvalidDevice", "a device is not its own peer");
      checkEnum(hipDeviceP2PAttr, attribute, "hipDeviceP2PAttr");
      const { hipDevP2PAttrAccessSupported, hipDevP2PAttrNativeAtomicSupported } = hipDeviceP2PAttr;
      return Number(
        attribute === hipDevP2PAttrAccessSupported || attribute === hipDevP2PAttrNativeAtomicSupported,
      );
    },
    hipExtGetLinkTypeAndHopCount(from, to) {
      if (from === to || from < 0 || to < 0) invalidValue(`there is no link from device ${from} to ${to}`);
      context.deviceAt(Math.max(from, to));
      return { linktype: PCIE_LINK, hopcount: 1 };
    },
  };
}
