import { type Gpu, hipDeviceAttribute_t } from "@hipts/core";

type Reported = (gpu: Gpu) => boolean;

function attribute(name: keyof typeof hipDeviceAttribute_t): Reported {
  return ({ hip }) => hip.hipDeviceGetAttribute(hipDeviceAttribute_t[name], 0) !== 0;
}

function not(reported: Reported): Reported {
  return (gpu) => !reported(gpu);
}

const cooperativeLaunch = attribute("hipDeviceAttributeCooperativeLaunch");

/** The only reasons to skip a case. Each is the device's own answer to a HIP query. */
export const CAPABILITIES = {
  twoDevices: (gpu) => gpu.deviceCount > 1,
  peerAccess: (gpu) => gpu.deviceCount > 1 && gpu.hip.hipDeviceCanAccessPeer(0, 1) !== 0,
  cooperativeLaunch,
  noCooperativeLaunch: not(cooperativeLaunch),
  noCooperativeMultiDeviceLaunch: not(attribute("hipDeviceAttributeCooperativeMultiDeviceLaunch")),
  concurrentKernels: attribute("hipDeviceAttributeConcurrentKernels"),
  managedMemory: attribute("hipDeviceAttributeManagedMemory"),
  concurrentManagedAccess: attribute("hipDeviceAttributeConcurrentManagedAccess"),
  noPageableMemoryAccess: not(attribute("hipDeviceAttributePageableMemoryAccess")),
  hostRegister: attribute("hipDeviceAttributeHostRegisterSupported"),
  memoryPools: attribute("hipDeviceAttributeMemoryPoolsSupported"),
  virtualMemory: attribute("hipDeviceAttributeVirtualMemoryManagementSupported"),
  streamWaitValue: attribute("hipDeviceAttributeCanUseStreamWaitValue"),
  noInterprocessSharing: (gpu) => gpu.properties(0).ipcEventSupported === 0,
  noImages: not(attribute("hipDeviceAttributeImageSupport")),
} satisfies Record<string, Reported>;

export type Capability = keyof typeof CAPABILITIES;
