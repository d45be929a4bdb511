/** A device's attributes and properties, from `CUdevice_attribute`s. */
import { hipDeviceAttribute_t, type hipDeviceProp_t } from "@hipts/core";
import { fail } from "../../errors.ts";
import type { Binding, DirectFunctions } from "../../native/binding.ts";

/** CUDA's number for each property, and HIP's attribute where its name is not the property's. */
const SOURCES: Readonly<Partial<Record<keyof hipDeviceProp_t, readonly [cuda: number, attribute?: string]>>> =
  {
    maxThreadsPerBlock: [1],
    sharedMemPerBlock: [8, "MaxSharedMemoryPerBlock"],
    totalConstMem: [9, "TotalConstantMemory"],
    warpSize: [10],
    memPitch: [11, "MaxPitch"],
    regsPerBlock: [12, "MaxRegistersPerBlock"],
    clockRate: [13],
    clockInstructionRate: [13],
    textureAlignment: [14],
    deviceOverlap: [15],
    multiProcessorCount: [16],
    kernelExecTimeoutEnabled: [17, "KernelExecTimeout"],
    integrated: [18],
    canMapHostMemory: [19],
    computeMode: [20],
    surfaceAlignment: [30],
    concurrentKernels: [31],
    ECCEnabled: [32],
    pciBusID: [33],
    pciDeviceID: [34],
    tccDriver: [35],
    memoryClockRate: [36],
    memoryBusWidth: [37],
    l2CacheSize: [38],
    maxThreadsPerMultiProcessor: [39],
    asyncEngineCount: [40],
    unifiedAddressing: [41],
    pciDomainID: [50],
    texturePitchAlignment: [51],
    major: [75, "ComputeCapabilityMajor"],
    minor: [76, "ComputeCapabilityMinor"],
    streamPrioritiesSupported: [78],
    globalL1CacheSupported: [79],
    localL1CacheSupported: [80],
    sharedMemPerMultiprocessor: [81],
    maxSharedMemoryPerMultiProcessor: [81],
    regsPerMultiprocessor: [82, "MaxRegistersPerMultiprocessor"],
    managedMemory: [83],
    isMultiGpuBoard: [84],
    multiGpuBoardGroupID: [85],
    hostNativeAtomicSupported: [86],
    singleToDoublePrecisionPerfRatio: [87],
    pageableMemoryAccess: [88],
    concurrentManagedAccess: [89],
    computePreemptionSupported: [90],
    canUseHostPointerForRegisteredMem: [91],
    cooperativeLaunch: [95],
    sharedMemPerBlockOptin: [97],
    hostRegisterSupported: [99],
    pageableMemoryAccessUsesHostPageTables: [100],
    directManagedMemAccessFromHost: [101],
    maxBlocksPerMultiProcessor: [106],
    persistingL2CacheMaxSize: [108],
    accessPolicyMaxWindowSize: [109],
    reservedSharedMemPerBlock: [111],
    memoryPoolsSupported: [115],
  };

const OTHER_ATTRIBUTES = {
  MaxBlockDimX: 2,
  MaxBlockDimY: 3,
  MaxBlockDimZ: 4,
  MaxGridDimX: 5,
  MaxGridDimY: 6,
  MaxGridDimZ: 7,
  PhysicalMultiProcessorCount: 16,
  WallClockRate: 13,
  VirtualMemoryManagementSupported: 102,
  CanUseStreamWaitValue: 122,
};

const BY_ATTRIBUTE = new Map(
  [
    ...Object.entries(SOURCES).map(([property, [cuda, attribute = property]]) => [attribute, cuda] as const),
    ...Object.entries(OTHER_ATTRIBUTES),
  ].map(([name, cuda]) => [`hipDeviceAttribute${name}`.toLowerCase(), cuda]),
);

export function propertyAdapters(binding: Binding): Partial<DirectFunctions> {
  const read = (attribute: number, device: number): number =>
    binding.ask("cuDeviceGetAttribute", attribute, device);
  return {
    hipDeviceGetAttribute(attribute, device) {
      const name =
        hipDeviceAttribute_t[attribute] ?? fail("hipErrorInvalidValue", `${attribute} is not an attribute`);
      const cuda = BY_ATTRIBUTE.get(name.toLowerCase());
      // The rest are AMD's alone, or describe what is not mapped, such as textures.
      return cuda === undefined ? 0 : read(cuda, device);
    },
    hipGetDeviceProperties: (device) => ({
      ...Object.fromEntries(Object.entries(SOURCES).map(([name, [cuda]]) => [name, read(cuda, device)])),
      name: binding.call("hipDeviceGetName", device),
      uuid: binding.call("hipDeviceGetUuid", device),
      totalGlobalMem: binding.call("hipDeviceTotalMem", device),
      maxThreadsDim: [2, 3, 4].map((attribute) => read(attribute, device)),
      maxGridSize: [5, 6, 7].map((attribute) => read(attribute, device)),
      gcnArchName: `sm_${read(75, device)}${read(76, device)}`,
    }),
  };
}
