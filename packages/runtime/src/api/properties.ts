import { hipDeviceAttribute_t, type hipDeviceProp_tInit } from "@hipts/core";
import type { DeviceInfo } from "../device.ts";
import { invalidValue } from "../errors.ts";
import { ALIGNMENT } from "../memory/address-space.ts";
import { MAX_GRID } from "../modules/launch.ts";
import { threadsPerMultiprocessor } from "../modules/occupancy.ts";
import { PITCH_ALIGNMENT } from "./allocation.ts";

/** Programs test this for features, and this generation has all those that we run. */
export const COMPUTE_CAPABILITY = { major: 9, minor: 0 };

/** A kernel's clocks count nanoseconds. */
const CLOCK_KILOHERTZ = 1_000_000;
const INT_MAX = 2 ** 31 - 1;
const ATTRIBUTE_PREFIX = "hipDeviceAttribute";

export function uuidOf({ name }: DeviceInfo, ordinal: number): number[] {
  const letters = `${ordinal}:${name}`.replace(/[^!-~]/g, "").padEnd(16, "0");
  return Array.from({ length: 16 }, (_, index) => letters.charCodeAt(index));
}

/** Figures for parts that the device does not have, such as registers, are nominal. The rest are 0. */
export function deviceProperties(info: DeviceInfo, ordinal: number): hipDeviceProp_tInit {
  const { maxThreadsPerBlock, maxSharedBytesPerBlock } = info;
  const coherent = Number(info.coherentHostMemory);
  const overlaps = Number(!info.serial);
  return {
    ...COMPUTE_CAPABILITY,
    name: info.name,
    gcnArchName: info.architecture,
    uuid: { bytes: uuidOf(info, ordinal) },
    pciBusID: ordinal + 1,
    isMultiGpuBoard: Number(info.count > 1),
    totalGlobalMem: info.memoryBytes,
    totalConstMem: Math.min(info.maxAllocationBytes, INT_MAX),
    memPitch: Math.min(info.maxAllocationBytes, INT_MAX),
    sharedMemPerBlock: maxSharedBytesPerBlock,
    sharedMemPerBlockOptin: maxSharedBytesPerBlock,
    sharedMemPerMultiprocessor: maxSharedBytesPerBlock,
    maxSharedMemoryPerMultiProcessor: maxSharedBytesPerBlock,
    warpSize: info.warpSize,
    multiProcessorCount: info.multiprocessors,
    maxThreadsPerBlock,
    maxThreadsDim: [maxThreadsPerBlock, maxThreadsPerBlock, maxThreadsPerBlock],
    maxGridSize: [MAX_GRID.x, MAX_GRID.y, MAX_GRID.z],
    maxThreadsPerMultiProcessor: threadsPerMultiprocessor(info),
    maxBlocksPerMultiProcessor: Math.floor(threadsPerMultiprocessor(info) / info.warpSize),
    regsPerBlock: 65536,
    regsPerMultiprocessor: 65536,
    clockRate: CLOCK_KILOHERTZ,
    clockInstructionRate: CLOCK_KILOHERTZ,
    memoryClockRate: CLOCK_KILOHERTZ,
    memoryBusWidth: 256,
    l2CacheSize: 4 * 1024 * 1024,
    textureAlignment: ALIGNMENT,
    surfaceAlignment: ALIGNMENT,
    texturePitchAlignment: PITCH_ALIGNMENT,
    concurrentKernels: overlaps,
    deviceOverlap: overlaps,
    asyncEngineCount: overlaps,
    streamPrioritiesSupported: 1,
    cooperativeLaunch: Number(info.maxCooperativeThreads > 0),
    canMapHostMemory: 1,
    hostRegisterSupported: 1,
    unifiedAddressing: 1,
    managedMemory: 1,
    memoryPoolsSupported: 1,
    concurrentManagedAccess: coherent,
    directManagedMemAccessFromHost: coherent,
    hostNativeAtomicSupported: coherent,
    arch: {
      hasGlobalInt32Atomics: 1,
      hasGlobalFloatAtomicExch: 1,
      hasSharedInt32Atomics: 1,
      hasSharedFloatAtomicExch: 1,
      hasFloatAtomicAdd: 1,
      hasGlobalInt64Atomics: 1,
      hasSharedInt64Atomics: 1,
      hasDoubles: 1,
      hasWarpVote: 1,
      hasWarpBallot: 1,
      hasWarpShuffle: 1,
      hasFunnelShift: 1,
      hasThreadFenceSystem: 1,
      hasSyncThreadsExt: 1,
      has3dGrid: 1,
    },
  };
}

/** Most attributes are a property of the same name. These are the others, less their prefix. */
function otherAttributes(
  info: DeviceInfo,
  properties: hipDeviceProp_tInit,
): Record<string, number | undefined> {
  return {
    ComputeCapabilityMajor: properties.major,
    ComputeCapabilityMinor: properties.minor,
    MaxBlockDimX: info.maxThreadsPerBlock,
    MaxBlockDimY: info.maxThreadsPerBlock,
    MaxBlockDimZ: info.maxThreadsPerBlock,
    MaxThreadsDim: info.maxThreadsPerBlock,
    MaxGridDimX: MAX_GRID.x,
    MaxGridDimY: MAX_GRID.y,
    MaxGridDimZ: MAX_GRID.z,
    MaxPitch: properties.memPitch,
    MaxRegistersPerBlock: properties.regsPerBlock,
    MaxRegistersPerMultiprocessor: properties.regsPerMultiprocessor,
    MaxSharedMemoryPerBlock: properties.sharedMemPerBlock,
    TotalConstantMemory: properties.totalConstMem,
    PhysicalMultiProcessorCount: info.multiprocessors,
    WallClockRate: CLOCK_KILOHERTZ,
    VirtualMemoryManagementSupported: 1,
    CanUseStreamWaitValue: 1,
    FineGrainSupport: properties.hostNativeAtomicSupported,
    NumberOfXccs: 1,
  };
}

/** Gives the value of each attribute. */
export function deviceAttributes(
  info: DeviceInfo,
  ordinal: number,
): (attribute: hipDeviceAttribute_t) => number {
  const properties = deviceProperties(info, ordinal);
  const entries = Object.entries({ ...properties, ...otherAttributes(info, properties) });
  const values = new Map(entries.map(([name, value]) => [`${ATTRIBUTE_PREFIX}${name}`.toLowerCase(), value]));
  return (attribute) => {
    const name: string | undefined = hipDeviceAttribute_t[attribute];
    if (!name || /(Unused\d|Begin|End)$/.test(name)) invalidValue(`${attribute} is not a device attribute`);
    return Math.min(Number(values.get(name.toLowerCase()) ?? 0), INT_MAX);
  };
}
