// Generated from the API table by type-declarations.ts. Do not edit.
import type * as enums from "./enums/index.ts";
import type { ApiFunctionPointer, CheckedMemory, Dimensions, Handle, KernelArguments, Memory, Pointer } from "./values.ts";

export type hipHostFn_t = (userData: Pointer) => unknown;

export type hipStreamCallback_t = (stream: Handle, status: enums.hipError_t, userData: Pointer) => unknown;

export interface HIP_ARRAY3D_DESCRIPTOR {
  Width: number;
  Height: number;
  Depth: number;
  Format: enums.hipArray_Format;
  NumChannels: number;
  Flags: number;
}

export interface HIP_ARRAY3D_DESCRIPTORInit {
  Width?: number;
  Height?: number;
  Depth?: number;
  Format?: enums.hipArray_Format;
  NumChannels?: number;
  Flags?: number;
}

export interface HIP_ARRAY_DESCRIPTOR {
  Width: number;
  Height: number;
  Format: enums.hipArray_Format;
  NumChannels: number;
}

export interface HIP_ARRAY_DESCRIPTORInit {
  Width?: number;
  Height?: number;
  Format?: enums.hipArray_Format;
  NumChannels?: number;
}

export interface HIP_LAUNCH_CONFIG {
  gridDimX: number;
  gridDimY: number;
  gridDimZ: number;
  blockDimX: number;
  blockDimY: number;
  blockDimZ: number;
  sharedMemBytes: number;
  hStream: Handle;
  attrs: hipLaunchAttribute[];
  numAttrs: number;
}

export interface HIP_LAUNCH_CONFIGInit {
  gridDimX?: number;
  gridDimY?: number;
  gridDimZ?: number;
  blockDimX?: number;
  blockDimY?: number;
  blockDimZ?: number;
  sharedMemBytes?: number;
  hStream?: Handle | null;
  attrs?: ArrayLike<hipLaunchAttributeInit> | null;
  numAttrs?: number;
}

export interface HIP_MEMCPY3D {
  srcXInBytes: number;
  srcY: number;
  srcZ: number;
  srcLOD: number;
  srcMemoryType: enums.hipMemoryType;
  srcHost: CheckedMemory;
  srcDevice: Pointer;
  srcArray: Handle;
  srcPitch: number;
  srcHeight: number;
  dstXInBytes: number;
  dstY: number;
  dstZ: number;
  dstLOD: number;
  dstMemoryType: enums.hipMemoryType;
  dstHost: CheckedMemory;
  dstDevice: Pointer;
  dstArray: Handle;
  dstPitch: number;
  dstHeight: number;
  WidthInBytes: number;
  Height: number;
  Depth: number;
}

export interface HIP_MEMCPY3DInit {
  srcXInBytes?: number;
  srcY?: number;
  srcZ?: number;
  srcLOD?: number;
  srcMemoryType?: enums.hipMemoryType;
  srcHost?: Memory;
  srcDevice?: Pointer | null;
  srcArray?: Handle | null;
  srcPitch?: number;
  srcHeight?: number;
  dstXInBytes?: number;
  dstY?: number;
  dstZ?: number;
  dstLOD?: number;
  dstMemoryType?: enums.hipMemoryType;
  dstHost?: Memory;
  dstDevice?: Pointer | null;
  dstArray?: Handle | null;
  dstPitch?: number;
  dstHeight?: number;
  WidthInBytes?: number;
  Height?: number;
  Depth?: number;
}

export interface HIP_RESOURCE_DESC {
  resType: enums.HIPresourcetype;
  res: { array?: { hArray: Handle; }; mipmap?: { hMipmappedArray: Handle; }; linear?: { devPtr: Pointer; format: enums.hipArray_Format; numChannels: number; sizeInBytes: number; }; pitch2D?: { devPtr: Pointer; format: enums.hipArray_Format; numChannels: number; width: number; height: number; pitchInBytes: number; }; };
  flags: number;
}

export interface HIP_RESOURCE_DESCInit {
  resType?: enums.HIPresourcetype;
  res?: { array?: { hArray?: Handle | null; }; mipmap?: { hMipmappedArray?: Handle | null; }; linear?: { devPtr?: Pointer | null; format?: enums.hipArray_Format; numChannels?: number; sizeInBytes?: number; }; pitch2D?: { devPtr?: Pointer | null; format?: enums.hipArray_Format; numChannels?: number; width?: number; height?: number; pitchInBytes?: number; }; };
  flags?: number;
}

export interface HIP_RESOURCE_VIEW_DESC {
  format: enums.HIPresourceViewFormat;
  width: number;
  height: number;
  depth: number;
  firstMipmapLevel: number;
  lastMipmapLevel: number;
  firstLayer: number;
  lastLayer: number;
}

export interface HIP_RESOURCE_VIEW_DESCInit {
  format?: enums.HIPresourceViewFormat;
  width?: number;
  height?: number;
  depth?: number;
  firstMipmapLevel?: number;
  lastMipmapLevel?: number;
  firstLayer?: number;
  lastLayer?: number;
}

export interface HIP_TEXTURE_DESC {
  addressMode: enums.HIPaddress_mode[];
  filterMode: enums.HIPfilter_mode;
  flags: number;
  maxAnisotropy: number;
  mipmapFilterMode: enums.HIPfilter_mode;
  mipmapLevelBias: number;
  minMipmapLevelClamp: number;
  maxMipmapLevelClamp: number;
  borderColor: number[];
}

export interface HIP_TEXTURE_DESCInit {
  addressMode?: ArrayLike<enums.HIPaddress_mode> | null;
  filterMode?: enums.HIPfilter_mode;
  flags?: number;
  maxAnisotropy?: number;
  mipmapFilterMode?: enums.HIPfilter_mode;
  mipmapLevelBias?: number;
  minMipmapLevelClamp?: number;
  maxMipmapLevelClamp?: number;
  borderColor?: ArrayLike<number> | null;
}

export interface dim3 {
  x: number;
  y: number;
  z: number;
}

export interface hipAccessPolicyWindow {
  base_ptr: Pointer;
  hitProp: enums.hipAccessProperty;
  hitRatio: number;
  missProp: enums.hipAccessProperty;
  num_bytes: number;
}

export interface hipAccessPolicyWindowInit {
  base_ptr?: Pointer | null;
  hitProp?: enums.hipAccessProperty;
  hitRatio?: number;
  missProp?: enums.hipAccessProperty;
  num_bytes?: number;
}

export interface hipArrayMapInfo {
  resourceType: enums.hipResourceType;
  resource: { mipmap?: hipMipmappedArray; array?: Handle; };
  subresourceType: enums.hipArraySparseSubresourceType;
  subresource: { sparseLevel?: { level: number; layer: number; offsetX: number; offsetY: number; offsetZ: number; extentWidth: number; extentHeight: number; extentDepth: number; }; miptail?: { layer: number; offset: number; size: number; }; };
  memOperationType: enums.hipMemOperationType;
  memHandleType: enums.hipMemHandleType;
  memHandle: { memHandle?: Handle; };
  offset: number;
  deviceBitMask: number;
  flags: number;
}

export interface hipArrayMapInfoInit {
  resourceType?: enums.hipResourceType;
  resource?: { mipmap?: hipMipmappedArrayInit; array?: Handle | null; };
  subresourceType?: enums.hipArraySparseSubresourceType;
  subresource?: { sparseLevel?: { level?: number; layer?: number; offsetX?: number; offsetY?: number; offsetZ?: number; extentWidth?: number; extentHeight?: number; extentDepth?: number; }; miptail?: { layer?: number; offset?: number; size?: number; }; };
  memOperationType?: enums.hipMemOperationType;
  memHandleType?: enums.hipMemHandleType;
  memHandle?: { memHandle?: Handle | null; };
  offset?: number;
  deviceBitMask?: number;
  flags?: number;
}

export interface hipBatchMemOpNodeParams {
  ctx: Handle;
  count: number;
  paramArray: hipStreamBatchMemOpParams[];
  flags: number;
}

export interface hipBatchMemOpNodeParamsInit {
  ctx?: Handle | null;
  count?: number;
  paramArray?: ArrayLike<hipStreamBatchMemOpParamsInit> | null;
  flags?: number;
}

export interface hipChannelFormatDesc {
  x: number;
  y: number;
  z: number;
  w: number;
  f: enums.hipChannelFormatKind;
}

export interface hipChannelFormatDescInit {
  x?: number;
  y?: number;
  z?: number;
  w?: number;
  f?: enums.hipChannelFormatKind;
}

export interface hipChildGraphNodeParams {
  graph: Handle;
}

export interface hipChildGraphNodeParamsInit {
  graph?: Handle | null;
}

export interface hipDeviceArch_t {
  hasGlobalInt32Atomics: number;
  hasGlobalFloatAtomicExch: number;
  hasSharedInt32Atomics: number;
  hasSharedFloatAtomicExch: number;
  hasFloatAtomicAdd: number;
  hasGlobalInt64Atomics: number;
  hasSharedInt64Atomics: number;
  hasDoubles: number;
  hasWarpVote: number;
  hasWarpBallot: number;
  hasWarpShuffle: number;
  hasFunnelShift: number;
  hasThreadFenceSystem: number;
  hasSyncThreadsExt: number;
  hasSurfaceFuncs: number;
  has3dGrid: number;
  hasDynamicParallelism: number;
}

export interface hipDeviceArch_tInit {
  hasGlobalInt32Atomics?: number;
  hasGlobalFloatAtomicExch?: number;
  hasSharedInt32Atomics?: number;
  hasSharedFloatAtomicExch?: number;
  hasFloatAtomicAdd?: number;
  hasGlobalInt64Atomics?: number;
  hasSharedInt64Atomics?: number;
  hasDoubles?: number;
  hasWarpVote?: number;
  hasWarpBallot?: number;
  hasWarpShuffle?: number;
  hasFunnelShift?: number;
  hasThreadFenceSystem?: number;
  hasSyncThreadsExt?: number;
  hasSurfaceFuncs?: number;
  has3dGrid?: number;
  hasDynamicParallelism?: number;
}

export interface hipDeviceProp_t {
  name: string;
  uuid: hipUUID;
  luid: number[];
  luidDeviceNodeMask: number;
  totalGlobalMem: number;
  sharedMemPerBlock: number;
  regsPerBlock: number;
  warpSize: number;
  memPitch: number;
  maxThreadsPerBlock: number;
  maxThreadsDim: number[];
  maxGridSize: number[];
  clockRate: number;
  totalConstMem: number;
  major: number;
  minor: number;
  textureAlignment: number;
  texturePitchAlignment: number;
  deviceOverlap: number;
  multiProcessorCount: number;
  kernelExecTimeoutEnabled: number;
  integrated: number;
  canMapHostMemory: number;
  computeMode: number;
  maxTexture1D: number;
  maxTexture1DMipmap: number;
  maxTexture1DLinear: number;
  maxTexture2D: number[];
  maxTexture2DMipmap: number[];
  maxTexture2DLinear: number[];
  maxTexture2DGather: number[];
  maxTexture3D: number[];
  maxTexture3DAlt: number[];
  maxTextureCubemap: number;
  maxTexture1DLayered: number[];
  maxTexture2DLayered: number[];
  maxTextureCubemapLayered: number[];
  maxSurface1D: number;
  maxSurface2D: number[];
  maxSurface3D: number[];
  maxSurface1DLayered: number[];
  maxSurface2DLayered: number[];
  maxSurfaceCubemap: number;
  maxSurfaceCubemapLayered: number[];
  surfaceAlignment: number;
  concurrentKernels: number;
  ECCEnabled: number;
  pciBusID: number;
  pciDeviceID: number;
  pciDomainID: number;
  tccDriver: number;
  asyncEngineCount: number;
  unifiedAddressing: number;
  memoryClockRate: number;
  memoryBusWidth: number;
  l2CacheSize: number;
  persistingL2CacheMaxSize: number;
  maxThreadsPerMultiProcessor: number;
  streamPrioritiesSupported: number;
  globalL1CacheSupported: number;
  localL1CacheSupported: number;
  sharedMemPerMultiprocessor: number;
  regsPerMultiprocessor: number;
  managedMemory: number;
  isMultiGpuBoard: number;
  multiGpuBoardGroupID: number;
  hostNativeAtomicSupported: number;
  singleToDoublePrecisionPerfRatio: number;
  pageableMemoryAccess: number;
  concurrentManagedAccess: number;
  computePreemptionSupported: number;
  canUseHostPointerForRegisteredMem: number;
  cooperativeLaunch: number;
  cooperativeMultiDeviceLaunch: number;
  sharedMemPerBlockOptin: number;
  pageableMemoryAccessUsesHostPageTables: number;
  directManagedMemAccessFromHost: number;
  maxBlocksPerMultiProcessor: number;
  accessPolicyMaxWindowSize: number;
  reservedSharedMemPerBlock: number;
  hostRegisterSupported: number;
  sparseHipArraySupported: number;
  hostRegisterReadOnlySupported: number;
  timelineSemaphoreInteropSupported: number;
  memoryPoolsSupported: number;
  gpuDirectRDMASupported: number;
  gpuDirectRDMAFlushWritesOptions: number;
  gpuDirectRDMAWritesOrdering: number;
  memoryPoolSupportedHandleTypes: number;
  deferredMappingHipArraySupported: number;
  ipcEventSupported: number;
  clusterLaunch: number;
  unifiedFunctionPointers: number;
  gcnArchName: string;
  maxSharedMemoryPerMultiProcessor: number;
  clockInstructionRate: number;
  arch: hipDeviceArch_t;
  hdpMemFlushCntl: Pointer;
  hdpRegFlushCntl: Pointer;
  cooperativeMultiDeviceUnmatchedFunc: number;
  cooperativeMultiDeviceUnmatchedGridDim: number;
  cooperativeMultiDeviceUnmatchedBlockDim: number;
  cooperativeMultiDeviceUnmatchedSharedMem: number;
  isLargeBar: number;
  asicRevision: number;
}

export interface hipDeviceProp_tInit {
  name?: string;
  uuid?: hipUUIDInit;
  luid?: ArrayLike<number> | null;
  luidDeviceNodeMask?: number;
  totalGlobalMem?: number;
  sharedMemPerBlock?: number;
  regsPerBlock?: number;
  warpSize?: number;
  memPitch?: number;
  maxThreadsPerBlock?: number;
  maxThreadsDim?: ArrayLike<number> | null;
  maxGridSize?: ArrayLike<number> | null;
  clockRate?: number;
  totalConstMem?: number;
  major?: number;
  minor?: number;
  textureAlignment?: number;
  texturePitchAlignment?: number;
  deviceOverlap?: number;
  multiProcessorCount?: number;
  kernelExecTimeoutEnabled?: number;
  integrated?: number;
  canMapHostMemory?: number;
  computeMode?: number;
  maxTexture1D?: number;
  maxTexture1DMipmap?: number;
  maxTexture1DLinear?: number;
  maxTexture2D?: ArrayLike<number> | null;
  maxTexture2DMipmap?: ArrayLike<number> | null;
  maxTexture2DLinear?: ArrayLike<number> | null;
  maxTexture2DGather?: ArrayLike<number> | null;
  maxTexture3D?: ArrayLike<number> | null;
  maxTexture3DAlt?: ArrayLike<number> | null;
  maxTextureCubemap?: number;
  maxTexture1DLayered?: ArrayLike<number> | null;
  maxTexture2DLayered?: ArrayLike<number> | null;
  maxTextureCubemapLayered?: ArrayLike<number> | null;
  maxSurface1D?: number;
  maxSurface2D?: ArrayLike<number> | null;
  maxSurface3D?: ArrayLike<number> | null;
  maxSurface1DLayered?: ArrayLike<number> | null;
  maxSurface2DLayered?: ArrayLike<number> | null;
  maxSurfaceCubemap?: number;
  maxSurfaceCubemapLayered?: ArrayLike<number> | null;
  surfaceAlignment?: number;
  concurrentKernels?: number;
  ECCEnabled?: number;
  pciBusID?: number;
  pciDeviceID?: number;
  pciDomainID?: number;
  tccDriver?: number;
  asyncEngineCount?: number;
  unifiedAddressing?: number;
  memoryClockRate?: number;
  memoryBusWidth?: number;
  l2CacheSize?: number;
  persistingL2CacheMaxSize?: number;
  maxThreadsPerMultiProcessor?: number;
  streamPrioritiesSupported?: number;
  globalL1CacheSupported?: number;
  localL1CacheSupported?: number;
  sharedMemPerMultiprocessor?: number;
  regsPerMultiprocessor?: number;
  managedMemory?: number;
  isMultiGpuBoard?: number;
  multiGpuBoardGroupID?: number;
  hostNativeAtomicSupported?: number;
  singleToDoublePrecisionPerfRatio?: number;
  pageableMemoryAccess?: number;
  concurrentManagedAccess?: number;
  computePreemptionSupported?: number;
  canUseHostPointerForRegisteredMem?: number;
  cooperativeLaunch?: number;
  cooperativeMultiDeviceLaunch?: number;
  sharedMemPerBlockOptin?: number;
  pageableMemoryAccessUsesHostPageTables?: number;
  directManagedMemAccessFromHost?: number;
  maxBlocksPerMultiProcessor?: number;
  accessPolicyMaxWindowSize?: number;
  reservedSharedMemPerBlock?: number;
  hostRegisterSupported?: number;
  sparseHipArraySupported?: number;
  hostRegisterReadOnlySupported?: number;
  timelineSemaphoreInteropSupported?: number;
  memoryPoolsSupported?: number;
  gpuDirectRDMASupported?: number;
  gpuDirectRDMAFlushWritesOptions?: number;
  gpuDirectRDMAWritesOrdering?: number;
  memoryPoolSupportedHandleTypes?: number;
  deferredMappingHipArraySupported?: number;
  ipcEventSupported?: number;
  clusterLaunch?: number;
  unifiedFunctionPointers?: number;
  gcnArchName?: string;
  maxSharedMemoryPerMultiProcessor?: number;
  clockInstructionRate?: number;
  arch?: hipDeviceArch_tInit;
  hdpMemFlushCntl?: Pointer | null;
  hdpRegFlushCntl?: Pointer | null;
  cooperativeMultiDeviceUnmatchedFunc?: number;
  cooperativeMultiDeviceUnmatchedGridDim?: number;
  cooperativeMultiDeviceUnmatchedBlockDim?: number;
  cooperativeMultiDeviceUnmatchedSharedMem?: number;
  isLargeBar?: number;
  asicRevision?: number;
}

export interface hipEventRecordNodeParams {
  event: Handle;
}

export interface hipEventRecordNodeParamsInit {
  event?: Handle | null;
}

export interface hipEventWaitNodeParams {
  event: Handle;
}

export interface hipEventWaitNodeParamsInit {
  event?: Handle | null;
}

export interface hipExtent {
  width: number;
  height: number;
  depth: number;
}

export interface hipExtentInit {
  width?: number;
  height?: number;
  depth?: number;
}

export interface hipExternalMemoryBufferDesc {
  offset: number;
  size: number;
  flags: number;
}

export interface hipExternalMemoryBufferDescInit {
  offset?: number;
  size?: number;
  flags?: number;
}

export interface hipExternalMemoryHandleDesc {
  type: enums.hipExternalMemoryHandleType;
  handle: { fd?: number; win32?: { handle: Pointer; name: Pointer; }; nvSciBufObject?: Pointer; };
  size: number;
  flags: number;
}

export interface hipExternalMemoryHandleDescInit {
  type?: enums.hipExternalMemoryHandleType;
  handle?: { fd?: number; win32?: { handle?: Pointer | null; name?: Pointer | null; }; nvSciBufObject?: Pointer | null; };
  size?: number;
  flags?: number;
}

export interface hipExternalMemoryMipmappedArrayDesc {
  offset: number;
  formatDesc: hipChannelFormatDesc;
  extent: hipExtent;
  flags: number;
  numLevels: number;
}

export interface hipExternalMemoryMipmappedArrayDescInit {
  offset?: number;
  formatDesc?: hipChannelFormatDescInit;
  extent?: hipExtentInit;
  flags?: number;
  numLevels?: number;
}

export interface hipExternalSemaphoreHandleDesc {
  type: enums.hipExternalSemaphoreHandleType;
  handle: { fd?: number; win32?: { handle: Pointer; name: Pointer; }; NvSciSyncObj?: Pointer; };
  flags: number;
}

export interface hipExternalSemaphoreHandleDescInit {
  type?: enums.hipExternalSemaphoreHandleType;
  handle?: { fd?: number; win32?: { handle?: Pointer | null; name?: Pointer | null; }; NvSciSyncObj?: Pointer | null; };
  flags?: number;
}

export interface hipExternalSemaphoreSignalNodeParams {
  extSemArray: Handle[];
  paramsArray: hipExternalSemaphoreSignalParams[];
  numExtSems: number;
}

export interface hipExternalSemaphoreSignalNodeParamsInit {
  extSemArray?: ArrayLike<Handle | null> | null;
  paramsArray?: ArrayLike<hipExternalSemaphoreSignalParamsInit> | null;
  numExtSems?: number;
}

export interface hipExternalSemaphoreSignalParams {
  params: { fence: { value: number; }; nvSciSync: { fence?: Pointer; }; keyedMutex: { key: number; }; };
  flags: number;
}

export interface hipExternalSemaphoreSignalParamsInit {
  params?: { fence?: { value?: number; }; nvSciSync?: { fence?: Pointer | null; }; keyedMutex?: { key?: number; }; };
  flags?: number;
}

export interface hipExternalSemaphoreWaitNodeParams {
  extSemArray: Handle[];
  paramsArray: hipExternalSemaphoreWaitParams[];
  numExtSems: number;
}

export interface hipExternalSemaphoreWaitNodeParamsInit {
  extSemArray?: ArrayLike<Handle | null> | null;
  paramsArray?: ArrayLike<hipExternalSemaphoreWaitParamsInit> | null;
  numExtSems?: number;
}

export interface hipExternalSemaphoreWaitParams {
  params: { fence: { value: number; }; nvSciSync: { fence?: Pointer; }; keyedMutex: { key: number; timeoutMs: number; }; };
  flags: number;
}

export interface hipExternalSemaphoreWaitParamsInit {
  params?: { fence?: { value?: number; }; nvSciSync?: { fence?: Pointer | null; }; keyedMutex?: { key?: number; timeoutMs?: number; }; };
  flags?: number;
}

export interface hipFuncAttributes {
  binaryVersion: number;
  cacheModeCA: number;
  constSizeBytes: number;
  localSizeBytes: number;
  maxDynamicSharedSizeBytes: number;
  maxThreadsPerBlock: number;
  numRegs: number;
  preferredShmemCarveout: number;
  ptxVersion: number;
  sharedSizeBytes: number;
}

export interface hipFuncAttributesInit {
  binaryVersion?: number;
  cacheModeCA?: number;
  constSizeBytes?: number;
  localSizeBytes?: number;
  maxDynamicSharedSizeBytes?: number;
  maxThreadsPerBlock?: number;
  numRegs?: number;
  preferredShmemCarveout?: number;
  ptxVersion?: number;
  sharedSizeBytes?: number;
}

export interface hipFunctionLaunchParams {
  function: Handle;
  gridDimX: number;
  gridDimY: number;
  gridDimZ: number;
  blockDimX: number;
  blockDimY: number;
  blockDimZ: number;
  sharedMemBytes: number;
  hStream: Handle;
  kernelParams: Uint8Array | null;
}

export interface hipFunctionLaunchParamsInit {
  function?: Handle | null;
  gridDimX?: number;
  gridDimY?: number;
  gridDimZ?: number;
  blockDimX?: number;
  blockDimY?: number;
  blockDimZ?: number;
  sharedMemBytes?: number;
  hStream?: Handle | null;
  kernelParams?: KernelArguments;
}

export interface hipGraphEdgeData {
  from_port: number;
  to_port: number;
  type: number;
}

export interface hipGraphEdgeDataInit {
  from_port?: number;
  to_port?: number;
  type?: number;
}

export interface hipGraphInstantiateParams {
  errNode_out: Handle;
  flags: number;
  result_out: enums.hipGraphInstantiateResult;
  uploadStream: Handle;
}

export interface hipGraphInstantiateParamsInit {
  errNode_out?: Handle | null;
  flags?: number;
  result_out?: enums.hipGraphInstantiateResult;
  uploadStream?: Handle | null;
}

export interface hipGraphNodeParams {
  type: enums.hipGraphNodeType;
  kernel?: hipKernelNodeParams;
  memcpy?: hipMemcpyNodeParams;
  memset?: hipMemsetParams;
  host?: hipHostNodeParams;
  graph?: hipChildGraphNodeParams;
  eventWait?: hipEventWaitNodeParams;
  eventRecord?: hipEventRecordNodeParams;
  extSemSignal?: hipExternalSemaphoreSignalNodeParams;
  extSemWait?: hipExternalSemaphoreWaitNodeParams;
  alloc?: hipMemAllocNodeParams;
  free?: hipMemFreeNodeParams;
}

export interface hipGraphNodeParamsInit {
  type?: enums.hipGraphNodeType;
  kernel?: hipKernelNodeParamsInit;
  memcpy?: hipMemcpyNodeParamsInit;
  memset?: hipMemsetParamsInit;
  host?: hipHostNodeParamsInit;
  graph?: hipChildGraphNodeParamsInit;
  eventWait?: hipEventWaitNodeParamsInit;
  eventRecord?: hipEventRecordNodeParamsInit;
  extSemSignal?: hipExternalSemaphoreSignalNodeParamsInit;
  extSemWait?: hipExternalSemaphoreWaitNodeParamsInit;
  alloc?: hipMemAllocNodeParamsInit;
  free?: hipMemFreeNodeParamsInit;
}

export interface hipHostNodeParams {
  fn: hipHostFn_t | null;
  userData: Pointer;
}

export interface hipHostNodeParamsInit {
  fn?: hipHostFn_t | null;
  userData?: Pointer | null;
}

export interface hipIpcEventHandle_t {
  reserved: number[];
}

export interface hipIpcEventHandle_tInit {
  reserved?: ArrayLike<number> | null;
}

export interface hipIpcMemHandle_t {
  reserved: number[];
}

export interface hipIpcMemHandle_tInit {
  reserved?: ArrayLike<number> | null;
}

export interface hipKernelNodeParams {
  blockDim: dim3;
  extra: Uint8Array | null;
  func: Pointer;
  gridDim: dim3;
  kernelParams: Uint8Array | null;
  sharedMemBytes: number;
}

export interface hipKernelNodeParamsInit {
  blockDim?: Dimensions;
  extra?: KernelArguments;
  func?: Pointer | null;
  gridDim?: Dimensions;
  kernelParams?: KernelArguments;
  sharedMemBytes?: number;
}

export interface hipLaunchAttribute {
  id: enums.hipLaunchAttributeID;
  val?: hipLaunchAttributeValue;
  value?: hipLaunchAttributeValue;
}

export interface hipLaunchAttributeInit {
  id?: enums.hipLaunchAttributeID;
  val?: hipLaunchAttributeValueInit;
  value?: hipLaunchAttributeValueInit;
}

export interface hipLaunchAttributeValue {
  accessPolicyWindow?: hipAccessPolicyWindow;
  cooperative?: number;
  priority?: number;
  syncPolicy?: enums.hipSynchronizationPolicy;
  memSyncDomainMap?: hipLaunchMemSyncDomainMap;
  memSyncDomain?: enums.hipLaunchMemSyncDomain;
}

export interface hipLaunchAttributeValueInit {
  accessPolicyWindow?: hipAccessPolicyWindowInit;
  cooperative?: number;
  priority?: number;
  syncPolicy?: enums.hipSynchronizationPolicy;
  memSyncDomainMap?: hipLaunchMemSyncDomainMapInit;
  memSyncDomain?: enums.hipLaunchMemSyncDomain;
}

export interface hipLaunchConfig_t {
  gridDim: dim3;
  blockDim: dim3;
  dynamicSmemBytes: number;
  stream: Handle;
  attrs: hipLaunchAttribute[];
  numAttrs: number;
}

export interface hipLaunchConfig_tInit {
  gridDim?: Dimensions;
  blockDim?: Dimensions;
  dynamicSmemBytes?: number;
  stream?: Handle | null;
  attrs?: ArrayLike<hipLaunchAttributeInit> | null;
  numAttrs?: number;
}

export interface hipLaunchMemSyncDomainMap {
  default_: number;
  remote: number;
}

export interface hipLaunchMemSyncDomainMapInit {
  default_?: number;
  remote?: number;
}

export interface hipLaunchParams {
  func: Pointer;
  gridDim: dim3;
  blockDim: dim3;
  args: Uint8Array | null;
  sharedMem: number;
  stream: Handle;
}

export interface hipLaunchParamsInit {
  func?: Pointer | null;
  gridDim?: Dimensions;
  blockDim?: Dimensions;
  args?: KernelArguments;
  sharedMem?: number;
  stream?: Handle | null;
}

export interface hipMemAccessDesc {
  location: hipMemLocation;
  flags: enums.hipMemAccessFlags;
}

export interface hipMemAccessDescInit {
  location?: hipMemLocationInit;
  flags?: enums.hipMemAccessFlags;
}

export interface hipMemAllocNodeParams {
  poolProps: hipMemPoolProps;
  accessDescs: hipMemAccessDesc[];
  accessDescCount: number;
  bytesize: number;
  dptr: Pointer;
}

export interface hipMemAllocNodeParamsInit {
  poolProps?: hipMemPoolPropsInit;
  accessDescs?: ArrayLike<hipMemAccessDescInit> | null;
  accessDescCount?: number;
  bytesize?: number;
  dptr?: Pointer | null;
}

export interface hipMemAllocationProp {
  type: enums.hipMemAllocationType;
  requestedHandleType?: enums.hipMemAllocationHandleType;
  requestedHandleTypes?: enums.hipMemAllocationHandleType;
  location: hipMemLocation;
  win32HandleMetaData: Pointer;
  allocFlags: { compressionType: number; gpuDirectRDMACapable: number; usage: number; };
}

export interface hipMemAllocationPropInit {
  type?: enums.hipMemAllocationType;
  requestedHandleType?: enums.hipMemAllocationHandleType;
  requestedHandleTypes?: enums.hipMemAllocationHandleType;
  location?: hipMemLocationInit;
  win32HandleMetaData?: Pointer | null;
  allocFlags?: { compressionType?: number; gpuDirectRDMACapable?: number; usage?: number; };
}

export interface hipMemFreeNodeParams {
  dptr: Pointer;
}

export interface hipMemFreeNodeParamsInit {
  dptr?: Pointer | null;
}

export interface hipMemLocation {
  type: enums.hipMemLocationType;
  id: number;
}

export interface hipMemLocationInit {
  type?: enums.hipMemLocationType;
  id?: number;
}

export interface hipMemPoolProps {
  allocType: enums.hipMemAllocationType;
  handleTypes: enums.hipMemAllocationHandleType;
  location: hipMemLocation;
  win32SecurityAttributes: Pointer;
  maxSize: number;
}

export interface hipMemPoolPropsInit {
  allocType?: enums.hipMemAllocationType;
  handleTypes?: enums.hipMemAllocationHandleType;
  location?: hipMemLocationInit;
  win32SecurityAttributes?: Pointer | null;
  maxSize?: number;
}

export interface hipMemPoolPtrExportData {
  reserved: number[];
}

export interface hipMemPoolPtrExportDataInit {
  reserved?: ArrayLike<number> | null;
}

export interface hipMemcpy3DBatchOp {
  src: hipMemcpy3DOperand;
  dst: hipMemcpy3DOperand;
  extent: hipExtent;
  srcAccessOrder: enums.hipMemcpySrcAccessOrder;
  flags: number;
}

export interface hipMemcpy3DBatchOpInit {
  src?: hipMemcpy3DOperandInit;
  dst?: hipMemcpy3DOperandInit;
  extent?: hipExtentInit;
  srcAccessOrder?: enums.hipMemcpySrcAccessOrder;
  flags?: number;
}

export interface hipMemcpy3DOperand {
  type: enums.hipMemcpy3DOperandType;
  op: { ptr?: { ptr: CheckedMemory; rowLength: number; layerHeight: number; locHint: hipMemLocation; }; array?: { array: Handle; offset: hipOffset3D; }; };
}

export interface hipMemcpy3DOperandInit {
  type?: enums.hipMemcpy3DOperandType;
  op?: { ptr?: { ptr?: Memory; rowLength?: number; layerHeight?: number; locHint?: hipMemLocationInit; }; array?: { array?: Handle | null; offset?: hipOffset3DInit; }; };
}

export interface hipMemcpy3DParms {
  srcArray: Handle;
  srcPos: hipPos;
  srcPtr: hipPitchedPtr;
  dstArray: Handle;
  dstPos: hipPos;
  dstPtr: hipPitchedPtr;
  extent: hipExtent;
  kind: enums.hipMemcpyKind;
}

export interface hipMemcpy3DParmsInit {
  srcArray?: Handle | null;
  srcPos?: hipPosInit;
  srcPtr?: hipPitchedPtrInit;
  dstArray?: Handle | null;
  dstPos?: hipPosInit;
  dstPtr?: hipPitchedPtrInit;
  extent?: hipExtentInit;
  kind?: enums.hipMemcpyKind;
}

export interface hipMemcpy3DPeerParms {
  srcArray: Handle;
  srcPos: hipPos;
  srcPtr: hipPitchedPtr;
  srcDevice: number;
  dstArray: Handle;
  dstPos: hipPos;
  dstPtr: hipPitchedPtr;
  dstDevice: number;
  extent: hipExtent;
}

export interface hipMemcpy3DPeerParmsInit {
  srcArray?: Handle | null;
  srcPos?: hipPosInit;
  srcPtr?: hipPitchedPtrInit;
  srcDevice?: number;
  dstArray?: Handle | null;
  dstPos?: hipPosInit;
  dstPtr?: hipPitchedPtrInit;
  dstDevice?: number;
  extent?: hipExtentInit;
}

export interface hipMemcpyAttributes {
  srcAccessOrder: enums.hipMemcpySrcAccessOrder;
  srcLocHint: hipMemLocation;
  dstLocHint: hipMemLocation;
  flags: number;
}

export interface hipMemcpyAttributesInit {
  srcAccessOrder?: enums.hipMemcpySrcAccessOrder;
  srcLocHint?: hipMemLocationInit;
  dstLocHint?: hipMemLocationInit;
  flags?: number;
}

export interface hipMemcpyNodeParams {
  flags: number;
  copyParams: hipMemcpy3DParms;
}

export interface hipMemcpyNodeParamsInit {
  flags?: number;
  copyParams?: hipMemcpy3DParmsInit;
}

export interface hipMemsetParams {
  dst: Pointer;
  elementSize: number;
  height: number;
  pitch: number;
  value: number;
  width: number;
}

export interface hipMemsetParamsInit {
  dst?: Pointer | null;
  elementSize?: number;
  height?: number;
  pitch?: number;
  value?: number;
  width?: number;
}

export interface hipMipmappedArray {
  data: Pointer;
  desc: hipChannelFormatDesc;
  type: number;
  width: number;
  height: number;
  depth: number;
  min_mipmap_level: number;
  max_mipmap_level: number;
  flags: number;
  format: enums.hipArray_Format;
  num_channels: number;
}

export interface hipMipmappedArrayInit {
  data?: Pointer | null;
  desc?: hipChannelFormatDescInit;
  type?: number;
  width?: number;
  height?: number;
  depth?: number;
  min_mipmap_level?: number;
  max_mipmap_level?: number;
  flags?: number;
  format?: enums.hipArray_Format;
  num_channels?: number;
}

export interface hipOffset3D {
  x: number;
  y: number;
  z: number;
}

export interface hipOffset3DInit {
  x?: number;
  y?: number;
  z?: number;
}

export interface hipPitchedPtr {
  ptr: CheckedMemory;
  pitch: number;
  xsize: number;
  ysize: number;
}

export interface hipPitchedPtrInit {
  ptr?: Memory;
  pitch?: number;
  xsize?: number;
  ysize?: number;
}

export interface hipPointerAttribute_t {
  type: enums.hipMemoryType;
  device: number;
  devicePointer: Pointer;
  hostPointer: Pointer;
  isManaged: number;
  allocationFlags: number;
}

export interface hipPointerAttribute_tInit {
  type?: enums.hipMemoryType;
  device?: number;
  devicePointer?: Pointer | null;
  hostPointer?: Pointer | null;
  isManaged?: number;
  allocationFlags?: number;
}

export interface hipPos {
  x: number;
  y: number;
  z: number;
}

export interface hipPosInit {
  x?: number;
  y?: number;
  z?: number;
}

export interface hipResourceDesc {
  resType: enums.hipResourceType;
  res: { array?: { array: Handle; }; mipmap?: { mipmap: Handle; }; linear?: { devPtr: Pointer; desc: hipChannelFormatDesc; sizeInBytes: number; }; pitch2D?: { devPtr: Pointer; desc: hipChannelFormatDesc; width: number; height: number; pitchInBytes: number; }; };
}

export interface hipResourceDescInit {
  resType?: enums.hipResourceType;
  res?: { array?: { array?: Handle | null; }; mipmap?: { mipmap?: Handle | null; }; linear?: { devPtr?: Pointer | null; desc?: hipChannelFormatDescInit; sizeInBytes?: number; }; pitch2D?: { devPtr?: Pointer | null; desc?: hipChannelFormatDescInit; width?: number; height?: number; pitchInBytes?: number; }; };
}

export interface hipResourceViewDesc {
  format: enums.hipResourceViewFormat;
  width: number;
  height: number;
  depth: number;
  firstMipmapLevel: number;
  lastMipmapLevel: number;
  firstLayer: number;
  lastLayer: number;
}

export interface hipResourceViewDescInit {
  format?: enums.hipResourceViewFormat;
  width?: number;
  height?: number;
  depth?: number;
  firstMipmapLevel?: number;
  lastMipmapLevel?: number;
  firstLayer?: number;
  lastLayer?: number;
}

export interface hipStreamBatchMemOpParams {
  operation?: enums.hipStreamBatchMemOpType;
  waitValue?: { operation: enums.hipStreamBatchMemOpType; address: Pointer; value?: number; value64?: bigint; flags: number; alias: Pointer; };
  writeValue?: { operation: enums.hipStreamBatchMemOpType; address: Pointer; value?: number; value64?: bigint; flags: number; alias: Pointer; };
  flushRemoteWrites?: { operation: enums.hipStreamBatchMemOpType; flags: number; };
  memoryBarrier?: { operation: enums.hipStreamBatchMemOpType; flags: number; };
}

export interface hipStreamBatchMemOpParamsInit {
  operation?: enums.hipStreamBatchMemOpType;
  waitValue?: { operation?: enums.hipStreamBatchMemOpType; address?: Pointer | null; value?: number; value64?: number | bigint; flags?: number; alias?: Pointer | null; };
  writeValue?: { operation?: enums.hipStreamBatchMemOpType; address?: Pointer | null; value?: number; value64?: number | bigint; flags?: number; alias?: Pointer | null; };
  flushRemoteWrites?: { operation?: enums.hipStreamBatchMemOpType; flags?: number; };
  memoryBarrier?: { operation?: enums.hipStreamBatchMemOpType; flags?: number; };
}

export interface hipTextureDesc {
  addressMode: enums.hipTextureAddressMode[];
  filterMode: enums.hipTextureFilterMode;
  readMode: enums.hipTextureReadMode;
  sRGB: number;
  borderColor: number[];
  normalizedCoords: number;
  maxAnisotropy: number;
  mipmapFilterMode: enums.hipTextureFilterMode;
  mipmapLevelBias: number;
  minMipmapLevelClamp: number;
  maxMipmapLevelClamp: number;
}

export interface hipTextureDescInit {
  addressMode?: ArrayLike<enums.hipTextureAddressMode> | null;
  filterMode?: enums.hipTextureFilterMode;
  readMode?: enums.hipTextureReadMode;
  sRGB?: number;
  borderColor?: ArrayLike<number> | null;
  normalizedCoords?: number;
  maxAnisotropy?: number;
  mipmapFilterMode?: enums.hipTextureFilterMode;
  mipmapLevelBias?: number;
  minMipmapLevelClamp?: number;
  maxMipmapLevelClamp?: number;
}

export interface hipUUID {
  bytes: number[];
}

export interface hipUUIDInit {
  bytes?: ArrayLike<number> | null;
}

export interface hip_Memcpy2D {
  srcXInBytes: number;
  srcY: number;
  srcMemoryType: enums.hipMemoryType;
  srcHost: CheckedMemory;
  srcDevice: Pointer;
  srcArray: Handle;
  srcPitch: number;
  dstXInBytes: number;
  dstY: number;
  dstMemoryType: enums.hipMemoryType;
  dstHost: CheckedMemory;
  dstDevice: Pointer;
  dstArray: Handle;
  dstPitch: number;
  WidthInBytes: number;
  Height: number;
}

export interface hip_Memcpy2DInit {
  srcXInBytes?: number;
  srcY?: number;
  srcMemoryType?: enums.hipMemoryType;
  srcHost?: Memory;
  srcDevice?: Pointer | null;
  srcArray?: Handle | null;
  srcPitch?: number;
  dstXInBytes?: number;
  dstY?: number;
  dstMemoryType?: enums.hipMemoryType;
  dstHost?: Memory;
  dstDevice?: Pointer | null;
  dstArray?: Handle | null;
  dstPitch?: number;
  WidthInBytes?: number;
  Height?: number;
}

export interface surfaceReference {
  surfaceObject: Handle;
}

export interface surfaceReferenceInit {
  surfaceObject?: Handle | null;
}

export interface textureReference {
  normalized: number;
  readMode: enums.hipTextureReadMode;
  filterMode: enums.hipTextureFilterMode;
  addressMode: enums.hipTextureAddressMode[];
  channelDesc: hipChannelFormatDesc;
  sRGB: number;
  maxAnisotropy: number;
  mipmapFilterMode: enums.hipTextureFilterMode;
  mipmapLevelBias: number;
  minMipmapLevelClamp: number;
  maxMipmapLevelClamp: number;
  textureObject: Handle;
  numChannels: number;
  format: enums.hipArray_Format;
}

export interface textureReferenceInit {
  normalized?: number;
  readMode?: enums.hipTextureReadMode;
  filterMode?: enums.hipTextureFilterMode;
  addressMode?: ArrayLike<enums.hipTextureAddressMode> | null;
  channelDesc?: hipChannelFormatDescInit;
  sRGB?: number;
  maxAnisotropy?: number;
  mipmapFilterMode?: enums.hipTextureFilterMode;
  mipmapLevelBias?: number;
  minMipmapLevelClamp?: number;
  maxMipmapLevelClamp?: number;
  textureObject?: Handle | null;
  numChannels?: number;
  format?: enums.hipArray_Format;
}

/** The HIP API, as `gpu.hip` offers it. */
export interface HipApi {
  __hipPopCallConfiguration(): { gridDim: dim3; blockDim: dim3; sharedMem: number; stream: Handle };
  __hipPushCallConfiguration(gridDim: Dimensions, blockDim: Dimensions, sharedMem?: number, stream?: Handle | null): void;
  hipApiName(id: number): string;
  hipArray3DCreate(pAllocateArray: HIP_ARRAY3D_DESCRIPTORInit): Handle;
  hipArray3DGetDescriptor(array: Handle | null): HIP_ARRAY3D_DESCRIPTOR;
  hipArrayCreate(pAllocateArray: HIP_ARRAY_DESCRIPTORInit): Handle;
  hipArrayDestroy(array: Handle | null): Promise<void>;
  hipArrayGetDescriptor(array: Handle | null): HIP_ARRAY_DESCRIPTOR;
  hipArrayGetInfo(array: Handle | null): { desc: hipChannelFormatDesc; extent: hipExtent; flags: number };
  hipBindTexture(tex: Pointer | null, devPtr: Pointer | null, desc: hipChannelFormatDescInit, size?: number): number;
  hipBindTexture2D(tex: Pointer | null, devPtr: Pointer | null, desc: hipChannelFormatDescInit, width: number, height: number, pitch: number): number;
  hipBindTextureToArray(tex: Pointer | null, array: Handle | null, desc: hipChannelFormatDescInit): void;
  hipBindTextureToMipmappedArray(tex: Pointer | null, mipmappedArray: Handle | null, desc: hipChannelFormatDescInit): void;
  hipChooseDevice(prop: hipDeviceProp_tInit): number;
  hipConfigureCall(gridDim: Dimensions, blockDim: Dimensions, sharedMem?: number, stream?: Handle | null): void;
  hipCreateChannelDesc(x: number, y: number, z: number, w: number, f: enums.hipChannelFormatKind): hipChannelFormatDesc;
  hipCreateSurfaceObject(pResDesc: hipResourceDescInit): Handle;
  hipCreateTextureObject(pResDesc: hipResourceDescInit, pTexDesc: hipTextureDescInit, pResViewDesc?: hipResourceViewDescInit | null): Handle;
  hipCtxCreate(flags: number, device: number): Handle;
  hipCtxDestroy(ctx: Handle | null): void;
  hipCtxDisablePeerAccess(peerCtx: Handle | null): void;
  hipCtxEnablePeerAccess(peerCtx: Handle | null, flags: number): void;
  hipCtxGetApiVersion(ctx: Handle | null): number;
  hipCtxGetCacheConfig(): enums.hipFuncCache_t;
  hipCtxGetCurrent(): Handle;
  hipCtxGetDevice(): number;
  hipCtxGetFlags(): number;
  hipCtxGetSharedMemConfig(): enums.hipSharedMemConfig;
  hipCtxPopCurrent(): Handle;
  hipCtxPushCurrent(ctx: Handle | null): void;
  hipCtxSetCacheConfig(cacheConfig: enums.hipFuncCache_t): void;
  hipCtxSetCurrent(ctx: Handle | null): void;
  hipCtxSetSharedMemConfig(config: enums.hipSharedMemConfig): void;
  hipCtxSynchronize(): Promise<void>;
  hipDestroyExternalMemory(extMem: Handle | null): void;
  hipDestroyExternalSemaphore(extSem: Handle | null): void;
  hipDestroySurfaceObject(surfaceObject: Handle | null): void;
  hipDestroyTextureObject(textureObject: Handle | null): void;
  hipDeviceCanAccessPeer(deviceId: number, peerDeviceId: number): number;
  hipDeviceComputeCapability(device: number): { major: number; minor: number };
  hipDeviceDisablePeerAccess(peerDeviceId: number): void;
  hipDeviceEnablePeerAccess(peerDeviceId: number, flags: number): void;
  hipDeviceGet(ordinal: number): number;
  hipDeviceGetAttribute(attr: enums.hipDeviceAttribute_t, deviceId: number): number;
  hipDeviceGetByPCIBusId(pciBusId: string): number;
  hipDeviceGetCacheConfig(): enums.hipFuncCache_t;
  hipDeviceGetDefaultMemPool(device: number): Handle;
  hipDeviceGetGraphMemAttribute(device: number, attr: enums.hipGraphMemAttributeType): number;
  hipDeviceGetLimit(limit: enums.hipLimit_t): number;
  hipDeviceGetMemPool(device: number): Handle;
  hipDeviceGetName(device: number): string;
  hipDeviceGetP2PAttribute(attr: enums.hipDeviceP2PAttr, srcDevice: number, dstDevice: number): number;
  hipDeviceGetPCIBusId(device: number): string;
  hipDeviceGetSharedMemConfig(): enums.hipSharedMemConfig;
  hipDeviceGetStreamPriorityRange(): { leastPriority: number; greatestPriority: number };
  hipDeviceGetTexture1DLinearMaxWidth(desc: hipChannelFormatDescInit, device: number): number;
  hipDeviceGetUuid(device: number): hipUUID;
  hipDeviceGraphMemTrim(device: number): void;
  hipDevicePrimaryCtxGetState(dev: number): { flags: number; active: number };
  hipDevicePrimaryCtxRelease(dev: number): void;
  hipDevicePrimaryCtxReset(dev: number): Promise<void>;
  hipDevicePrimaryCtxRetain(dev: number): Handle;
  hipDevicePrimaryCtxSetFlags(dev: number, flags: number): void;
  hipDeviceReset(): Promise<void>;
  hipDeviceSetCacheConfig(cacheConfig: enums.hipFuncCache_t): void;
  hipDeviceSetGraphMemAttribute(device: number, attr: enums.hipGraphMemAttributeType, value: number | bigint): void;
  hipDeviceSetLimit(limit: enums.hipLimit_t, value: number): void;
  hipDeviceSetMemPool(device: number, mem_pool: Handle | null): void;
  hipDeviceSetSharedMemConfig(config: enums.hipSharedMemConfig): void;
  hipDeviceSynchronize(): Promise<void>;
  hipDeviceTotalMem(device: number): number;
  hipDriverGetVersion(): number;
  hipDrvGetErrorName(hipError: enums.hipError_t): string;
  hipDrvGetErrorString(hipError: enums.hipError_t): string;
  hipDrvGraphAddMemFreeNode(hGraph: Handle | null, dependencies: ArrayLike<Handle | null> | null, numDependencies: number, dptr: Pointer | null): Handle;
  hipDrvGraphAddMemcpyNode(hGraph: Handle | null, dependencies: ArrayLike<Handle | null> | null, numDependencies: number, copyParams: HIP_MEMCPY3DInit, ctx: Handle | null): Handle;
  hipDrvGraphAddMemsetNode(hGraph: Handle | null, dependencies: ArrayLike<Handle | null> | null, numDependencies: number, memsetParams: hipMemsetParamsInit, ctx: Handle | null): Handle;
  hipDrvGraphExecMemcpyNodeSetParams(hGraphExec: Handle | null, hNode: Handle | null, copyParams: HIP_MEMCPY3DInit, ctx: Handle | null): void;
  hipDrvGraphExecMemsetNodeSetParams(hGraphExec: Handle | null, hNode: Handle | null, memsetParams: hipMemsetParamsInit, ctx: Handle | null): void;
  hipDrvGraphMemcpyNodeGetParams(hNode: Handle | null): HIP_MEMCPY3D;
  hipDrvGraphMemcpyNodeSetParams(hNode: Handle | null, nodeParams: HIP_MEMCPY3DInit): void;
  hipDrvLaunchKernelEx(config: HIP_LAUNCH_CONFIGInit, f: Handle | null, params?: KernelArguments, extra?: KernelArguments): void;
  hipDrvMemcpy2DUnaligned(pCopy: hip_Memcpy2DInit): Promise<void>;
  hipDrvMemcpy3D(pCopy: HIP_MEMCPY3DInit): Promise<void>;
  hipDrvMemcpy3DAsync(pCopy: HIP_MEMCPY3DInit, stream: Handle | null): void;
  hipDrvPointerGetAttributes(numAttributes: number, attributes: ArrayLike<enums.hipPointer_attribute> | null, ptr: Memory): number[];
  hipEventCreate(): Handle;
  hipEventCreateWithFlags(flags: number): Handle;
  hipEventDestroy(event: Handle | null): void;
  hipEventElapsedTime(start: Handle | null, stop: Handle | null): number;
  hipEventQuery(event: Handle | null): void;
  hipEventRecord(event: Handle | null, stream?: Handle | null): void;
  hipEventRecordWithFlags(event: Handle | null, stream?: Handle | null, flags?: number): void;
  hipEventSynchronize(event: Handle | null): Promise<void>;
  hipExtGetLastError(): enums.hipError_t;
  hipExtGetLinkTypeAndHopCount(device1: number, device2: number): { linktype: number; hopcount: number };
  hipExtLaunchKernel(function_address: Pointer | null, numBlocks: Dimensions, dimBlocks: Dimensions, args: KernelArguments, sharedMemBytes: number, stream: Handle | null, startEvent: Handle | null, stopEvent: Handle | null, flags: number): void;
  hipExtLaunchMultiKernelMultiDevice(launchParamsList: ArrayLike<hipLaunchParamsInit> | null, numDevices: number, flags: number): void;
  hipExtMallocWithFlags(sizeBytes: number, flags: number): Pointer;
  hipExtModuleLaunchKernel(f: Handle | null, globalWorkSizeX: number, globalWorkSizeY: number, globalWorkSizeZ: number, localWorkSizeX: number, localWorkSizeY: number, localWorkSizeZ: number, sharedMemBytes: number, hStream: Handle | null, kernelParams?: KernelArguments, extra?: KernelArguments, startEvent?: Handle | null, stopEvent?: Handle | null, flags?: number): void;
  hipExtStreamCreateWithCUMask(cuMaskSize: number, cuMask: ArrayLike<number> | null): Handle;
  hipExtStreamGetCUMask(stream: Handle | null, cuMaskSize: number): number[];
  hipExternalMemoryGetMappedBuffer(extMem: Handle | null, bufferDesc: hipExternalMemoryBufferDescInit): Pointer;
  hipExternalMemoryGetMappedMipmappedArray(extMem: Handle | null, mipmapDesc: hipExternalMemoryMipmappedArrayDescInit): Handle;
  hipFree(ptr: Pointer | null): Promise<void>;
  hipFreeArray(array: Handle | null): Promise<void>;
  hipFreeAsync(dev_ptr: Pointer | null, stream: Handle | null): void;
  hipFreeHost(ptr: Pointer | null): Promise<void>;
  hipFreeMipmappedArray(mipmappedArray: Handle | null): Promise<void>;
  hipFuncGetAttribute(attrib: enums.hipFunction_attribute, hfunc: Handle | null): number;
  hipFuncGetAttributes(func: Pointer | null): hipFuncAttributes;
  hipFuncSetAttribute(func: Pointer | null, attr: enums.hipFuncAttribute, value: number): void;
  hipFuncSetCacheConfig(func: Pointer | null, config: enums.hipFuncCache_t): void;
  hipFuncSetSharedMemConfig(func: Pointer | null, config: enums.hipSharedMemConfig): void;
  hipGLGetDevices(hipDeviceCount: number, deviceList: enums.hipGLDeviceList): { pHipDeviceCount: number; pHipDevices: number[] };
  hipGetChannelDesc(array: Handle | null): hipChannelFormatDesc;
  hipGetDevice(): number;
  hipGetDeviceCount(): number;
  hipGetDeviceFlags(): number;
  hipGetDeviceProperties(deviceId: number): hipDeviceProp_t;
  hipGetDriverEntryPoint(symbol: string, flags: number): { funcPtr: ApiFunctionPointer; driverStatus: enums.hipDriverEntryPointQueryResult };
  hipGetErrorName(hip_error: enums.hipError_t): string;
  hipGetErrorString(hipError: enums.hipError_t): string;
  hipGetFuncBySymbol(symbolPtr: Pointer | null): Handle;
  hipGetLastError(): enums.hipError_t;
  hipGetMipmappedArrayLevel(mipmappedArray: Handle | null, level: number): Handle;
  hipGetProcAddress(symbol: string, hipVersion: number, flags: number | bigint): { pfn: ApiFunctionPointer; symbolStatus: enums.hipDriverProcAddressQueryResult };
  hipGetStreamDeviceId(stream: Handle | null): number;
  hipGetSymbolAddress(symbol: Pointer | null): Pointer;
  hipGetSymbolSize(symbol: Pointer | null): number;
  hipGetTextureAlignmentOffset(texref: Pointer | null): number;
  hipGetTextureObjectResourceDesc(textureObject: Handle | null): hipResourceDesc;
  hipGetTextureObjectResourceViewDesc(textureObject: Handle | null): hipResourceViewDesc;
  hipGetTextureObjectTextureDesc(textureObject: Handle | null): hipTextureDesc;
  hipGetTextureReference(symbol: Pointer | null): Pointer;
  hipGraphAddBatchMemOpNode(hGraph: Handle | null, dependencies: ArrayLike<Handle | null> | null, numDependencies: number, nodeParams: hipBatchMemOpNodeParamsInit): Handle;
  hipGraphAddChildGraphNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, childGraph: Handle | null): Handle;
  hipGraphAddDependencies(graph: Handle | null, from: ArrayLike<Handle | null> | null, to: ArrayLike<Handle | null> | null, numDependencies: number): void;
  hipGraphAddEmptyNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number): Handle;
  hipGraphAddEventRecordNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, event: Handle | null): Handle;
  hipGraphAddEventWaitNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, event: Handle | null): Handle;
  hipGraphAddExternalSemaphoresSignalNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, nodeParams: hipExternalSemaphoreSignalNodeParamsInit): Handle;
  hipGraphAddExternalSemaphoresWaitNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, nodeParams: hipExternalSemaphoreWaitNodeParamsInit): Handle;
  hipGraphAddHostNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, pNodeParams: hipHostNodeParamsInit): Handle;
  hipGraphAddKernelNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, pNodeParams: hipKernelNodeParamsInit): Handle;
  hipGraphAddMemAllocNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, pNodeParams: hipMemAllocNodeParamsInit): { pGraphNode: Handle; pNodeParams: hipMemAllocNodeParams };
  hipGraphAddMemFreeNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, dev_ptr: Pointer | null): Handle;
  hipGraphAddMemcpyNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, pCopyParams: hipMemcpy3DParmsInit): Handle;
  hipGraphAddMemcpyNode1D(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, dst: Memory, src: Memory, count: number, kind: enums.hipMemcpyKind): Handle;
  hipGraphAddMemcpyNodeFromSymbol(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, dst: Memory, symbol: Pointer | null, count: number, offset: number, kind: enums.hipMemcpyKind): Handle;
  hipGraphAddMemcpyNodeToSymbol(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, symbol: Pointer | null, src: Memory, count: number, offset: number, kind: enums.hipMemcpyKind): Handle;
  hipGraphAddMemsetNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, pMemsetParams: hipMemsetParamsInit): Handle;
  hipGraphAddNode(graph: Handle | null, pDependencies: ArrayLike<Handle | null> | null, numDependencies: number, nodeParams: hipGraphNodeParamsInit): { pGraphNode: Handle; nodeParams: hipGraphNodeParams };
  hipGraphBatchMemOpNodeGetParams(hNode: Handle | null): hipBatchMemOpNodeParams;
  hipGraphBatchMemOpNodeSetParams(hNode: Handle | null, nodeParams: hipBatchMemOpNodeParamsInit): void;
  hipGraphChildGraphNodeGetGraph(node: Handle | null): Handle;
  hipGraphClone(originalGraph: Handle | null): Handle;
  hipGraphCreate(flags: number): Handle;
  hipGraphDebugDotPrint(graph: Handle | null, path: string, flags: number): Promise<void>;
  hipGraphDestroy(graph: Handle | null): void;
  hipGraphDestroyNode(node: Handle | null): void;
  hipGraphEventRecordNodeGetEvent(node: Handle | null): Handle;
  hipGraphEventRecordNodeSetEvent(node: Handle | null, event: Handle | null): void;
  hipGraphEventWaitNodeGetEvent(node: Handle | null): Handle;
  hipGraphEventWaitNodeSetEvent(node: Handle | null, event: Handle | null): void;
  hipGraphExecBatchMemOpNodeSetParams(hGraphExec: Handle | null, hNode: Handle | null, nodeParams: hipBatchMemOpNodeParamsInit): void;
  hipGraphExecChildGraphNodeSetParams(hGraphExec: Handle | null, node: Handle | null, childGraph: Handle | null): void;
  hipGraphExecDestroy(graphExec: Handle | null): void;
  hipGraphExecEventRecordNodeSetEvent(hGraphExec: Handle | null, hNode: Handle | null, event: Handle | null): void;
  hipGraphExecEventWaitNodeSetEvent(hGraphExec: Handle | null, hNode: Handle | null, event: Handle | null): void;
  hipGraphExecExternalSemaphoresSignalNodeSetParams(hGraphExec: Handle | null, hNode: Handle | null, nodeParams: hipExternalSemaphoreSignalNodeParamsInit): void;
  hipGraphExecExternalSemaphoresWaitNodeSetParams(hGraphExec: Handle | null, hNode: Handle | null, nodeParams: hipExternalSemaphoreWaitNodeParamsInit): void;
  hipGraphExecGetFlags(graphExec: Handle | null): number;
  hipGraphExecHostNodeSetParams(hGraphExec: Handle | null, node: Handle | null, pNodeParams: hipHostNodeParamsInit): void;
  hipGraphExecKernelNodeSetParams(hGraphExec: Handle | null, node: Handle | null, pNodeParams: hipKernelNodeParamsInit): void;
  hipGraphExecMemcpyNodeSetParams(hGraphExec: Handle | null, node: Handle | null, pNodeParams: hipMemcpy3DParmsInit): void;
  hipGraphExecMemcpyNodeSetParams1D(hGraphExec: Handle | null, node: Handle | null, dst: Memory, src: Memory, count: number, kind: enums.hipMemcpyKind): void;
  hipGraphExecMemcpyNodeSetParamsFromSymbol(hGraphExec: Handle | null, node: Handle | null, dst: Memory, symbol: Pointer | null, count: number, offset: number, kind: enums.hipMemcpyKind): void;
  hipGraphExecMemcpyNodeSetParamsToSymbol(hGraphExec: Handle | null, node: Handle | null, symbol: Pointer | null, src: Memory, count: number, offset: number, kind: enums.hipMemcpyKind): void;
  hipGraphExecMemsetNodeSetParams(hGraphExec: Handle | null, node: Handle | null, pNodeParams: hipMemsetParamsInit): void;
  hipGraphExecNodeSetParams(graphExec: Handle | null, node: Handle | null, nodeParams: hipGraphNodeParamsInit): void;
  hipGraphExecUpdate(hGraphExec: Handle | null, hGraph: Handle | null): { hErrorNode_out: Handle; updateResult_out: enums.hipGraphExecUpdateResult };
  hipGraphExternalSemaphoresSignalNodeGetParams(hNode: Handle | null): hipExternalSemaphoreSignalNodeParams;
  hipGraphExternalSemaphoresSignalNodeSetParams(hNode: Handle | null, nodeParams: hipExternalSemaphoreSignalNodeParamsInit): void;
  hipGraphExternalSemaphoresWaitNodeGetParams(hNode: Handle | null): hipExternalSemaphoreWaitNodeParams;
  hipGraphExternalSemaphoresWaitNodeSetParams(hNode: Handle | null, nodeParams: hipExternalSemaphoreWaitNodeParamsInit): void;
  hipGraphGetEdges(graph: Handle | null): { from: Handle[]; to: Handle[] };
  hipGraphGetNodes(graph: Handle | null): Handle[];
  hipGraphGetRootNodes(graph: Handle | null): Handle[];
  hipGraphHostNodeGetParams(node: Handle | null): hipHostNodeParams;
  hipGraphHostNodeSetParams(node: Handle | null, pNodeParams: hipHostNodeParamsInit): void;
  hipGraphInstantiate(graph: Handle | null): { pGraphExec: Handle; pErrorNode: Handle; pLogBuffer: string };
  hipGraphInstantiateWithFlags(graph: Handle | null, flags: number): Handle;
  hipGraphInstantiateWithParams(graph: Handle | null, instantiateParams: hipGraphInstantiateParamsInit): { pGraphExec: Handle; instantiateParams: hipGraphInstantiateParams };
  hipGraphKernelNodeCopyAttributes(hSrc: Handle | null, hDst: Handle | null): void;
  hipGraphKernelNodeGetAttribute(hNode: Handle | null, attr: enums.hipLaunchAttributeID): hipLaunchAttributeValue;
  hipGraphKernelNodeGetParams(node: Handle | null): hipKernelNodeParams;
  hipGraphKernelNodeSetAttribute(hNode: Handle | null, attr: enums.hipLaunchAttributeID, value: hipLaunchAttributeValueInit): void;
  hipGraphKernelNodeSetParams(node: Handle | null, pNodeParams: hipKernelNodeParamsInit): void;
  hipGraphLaunch(graphExec: Handle | null, stream: Handle | null): void;
  hipGraphMemAllocNodeGetParams(node: Handle | null): hipMemAllocNodeParams;
  hipGraphMemFreeNodeGetParams(node: Handle | null): Pointer;
  hipGraphMemcpyNodeGetParams(node: Handle | null): hipMemcpy3DParms;
  hipGraphMemcpyNodeSetParams(node: Handle | null, pNodeParams: hipMemcpy3DParmsInit): void;
  hipGraphMemcpyNodeSetParams1D(node: Handle | null, dst: Memory, src: Memory, count: number, kind: enums.hipMemcpyKind): void;
  hipGraphMemcpyNodeSetParamsFromSymbol(node: Handle | null, dst: Memory, symbol: Pointer | null, count: number, offset: number, kind: enums.hipMemcpyKind): void;
  hipGraphMemcpyNodeSetParamsToSymbol(node: Handle | null, symbol: Pointer | null, src: Memory, count: number, offset: number, kind: enums.hipMemcpyKind): void;
  hipGraphMemsetNodeGetParams(node: Handle | null): hipMemsetParams;
  hipGraphMemsetNodeSetParams(node: Handle | null, pNodeParams: hipMemsetParamsInit): void;
  hipGraphNodeFindInClone(originalNode: Handle | null, clonedGraph: Handle | null): Handle;
  hipGraphNodeGetDependencies(node: Handle | null): Handle[];
  hipGraphNodeGetDependentNodes(node: Handle | null): Handle[];
  hipGraphNodeGetEnabled(hGraphExec: Handle | null, hNode: Handle | null): number;
  hipGraphNodeGetType(node: Handle | null): enums.hipGraphNodeType;
  hipGraphNodeSetEnabled(hGraphExec: Handle | null, hNode: Handle | null, isEnabled: number): void;
  hipGraphNodeSetParams(node: Handle | null, nodeParams: hipGraphNodeParamsInit): void;
  hipGraphReleaseUserObject(graph: Handle | null, object: Handle | null, count?: number): void;
  hipGraphRemoveDependencies(graph: Handle | null, from: ArrayLike<Handle | null> | null, to: ArrayLike<Handle | null> | null, numDependencies: number): void;
  hipGraphRetainUserObject(graph: Handle | null, object: Handle | null, count?: number, flags?: number): void;
  hipGraphUpload(graphExec: Handle | null, stream: Handle | null): void;
  hipGraphicsGLRegisterBuffer(buffer: number, flags: number): Handle;
  hipGraphicsGLRegisterImage(image: number, target: number, flags: number): Handle;
  hipGraphicsMapResources(count: number, resources: ArrayLike<Handle | null> | null, stream?: Handle | null): void;
  hipGraphicsResourceGetMappedPointer(resource: Handle | null): { devPtr: Pointer; size: number };
  hipGraphicsSubResourceGetMappedArray(resource: Handle | null, arrayIndex: number, mipLevel: number): Handle;
  hipGraphicsUnmapResources(count: number, resources: ArrayLike<Handle | null> | null, stream?: Handle | null): void;
  hipGraphicsUnregisterResource(resource: Handle | null): void;
  hipHccModuleLaunchKernel(f: Handle | null, globalWorkSizeX: number, globalWorkSizeY: number, globalWorkSizeZ: number, localWorkSizeX: number, localWorkSizeY: number, localWorkSizeZ: number, sharedMemBytes: number, hStream: Handle | null, kernelParams?: KernelArguments, extra?: KernelArguments, startEvent?: Handle | null, stopEvent?: Handle | null): void;
  hipHostAlloc(size: number, flags?: number): Pointer;
  hipHostFree(ptr: Pointer | null): Promise<void>;
  hipHostGetDevicePointer(hstPtr: Memory, flags: number): Pointer;
  hipHostGetFlags(hostPtr: Memory): number;
  hipHostMalloc(size: number, flags?: number): Pointer;
  hipHostRegister(hostPtr: Memory, sizeBytes: number, flags: number): void;
  hipHostUnregister(hostPtr: Memory): Promise<void>;
  hipImportExternalMemory(memHandleDesc: hipExternalMemoryHandleDescInit): Handle;
  hipImportExternalSemaphore(semHandleDesc: hipExternalSemaphoreHandleDescInit): Handle;
  hipInit(flags: number): void;
  hipIpcCloseMemHandle(devPtr: Pointer | null): Promise<void>;
  hipIpcGetEventHandle(event: Handle | null): hipIpcEventHandle_t;
  hipIpcGetMemHandle(devPtr: Pointer | null): hipIpcMemHandle_t;
  hipIpcOpenEventHandle(handle: hipIpcEventHandle_tInit): Handle;
  hipIpcOpenMemHandle(handle: hipIpcMemHandle_tInit, flags: number): Pointer;
  hipKernelNameRef(f: Handle | null): string | null;
  hipKernelNameRefByPtr(hostFunction: Pointer | null, stream: Handle | null): string | null;
  hipLaunchByPtr(func: Pointer | null): void;
  hipLaunchCooperativeKernel(f: Pointer | null, gridDim: Dimensions, blockDimX: Dimensions, kernelParams: KernelArguments, sharedMemBytes: number, stream: Handle | null): void;
  hipLaunchCooperativeKernelMultiDevice(launchParamsList: ArrayLike<hipLaunchParamsInit> | null, numDevices: number, flags: number): void;
  hipLaunchHostFunc(stream: Handle | null, fn: hipHostFn_t | null, userData: Pointer | null): void;
  hipLaunchKernel(function_address: Pointer | null, numBlocks: Dimensions, dimBlocks: Dimensions, args?: KernelArguments, sharedMemBytes?: number, stream?: Handle | null): void;
  hipLaunchKernelExC(config: hipLaunchConfig_tInit, fPtr: Pointer | null, args?: KernelArguments): void;
  hipLibraryGetKernel(library: Handle | null, name: string): Handle;
  hipLibraryGetKernelCount(library: Handle | null): number;
  hipLibraryLoadData(code: ArrayBufferView | ArrayBuffer, jitOptions: ArrayLike<enums.hipJitOption> | null, jitOptionsValues: ArrayLike<Pointer | null> | null, numJitOptions: number, libraryOptions: ArrayLike<enums.hipLibraryOption> | null, libraryOptionValues: ArrayLike<Pointer | null> | null, numLibraryOptions: number): Promise<Handle>;
  hipLibraryLoadFromFile(fileName: string, jitOptions: ArrayLike<enums.hipJitOption> | null, jitOptionsValues: ArrayLike<Pointer | null> | null, numJitOptions: number, libraryOptions: ArrayLike<enums.hipLibraryOption> | null, libraryOptionValues: ArrayLike<Pointer | null> | null, numLibraryOptions: number): Promise<Handle>;
  hipLibraryUnload(library: Handle | null): Promise<void>;
  hipLinkAddData(state: Handle | null, type: enums.hipJitInputType, data: Memory, size: number, name: string | null, numOptions: number, options: ArrayLike<enums.hipJitOption> | null, optionValues: ArrayLike<Pointer | null> | null): void;
  hipLinkAddFile(state: Handle | null, type: enums.hipJitInputType, path: string, numOptions: number, options: ArrayLike<enums.hipJitOption> | null, optionValues: ArrayLike<Pointer | null> | null): Promise<void>;
  hipLinkComplete(state: Handle | null): Promise<Uint8Array>;
  hipLinkCreate(numOptions: number, options: ArrayLike<enums.hipJitOption> | null, optionValues: ArrayLike<Pointer | null> | null): Handle;
  hipLinkDestroy(state: Handle | null): void;
  hipMalloc(size: number): Pointer;
  hipMalloc3D(extent: hipExtentInit): hipPitchedPtr;
  hipMalloc3DArray(desc: hipChannelFormatDescInit, extent: hipExtentInit, flags: number): Handle;
  hipMallocArray(desc: hipChannelFormatDescInit, width: number, height?: number, flags?: number): Handle;
  hipMallocAsync(size: number, stream: Handle | null): Pointer;
  hipMallocFromPoolAsync(size: number, mem_pool: Handle | null, stream: Handle | null): Pointer;
  hipMallocHost(size: number): Pointer;
  hipMallocManaged(size: number, flags?: number): Pointer;
  hipMallocMipmappedArray(desc: hipChannelFormatDescInit, extent: hipExtentInit, numLevels: number, flags?: number): Handle;
  hipMallocPitch(width: number, height: number): { ptr: Pointer; pitch: number };
  hipMemAddressFree(devPtr: Pointer | null, size: number): void;
  hipMemAddressReserve(size: number, alignment: number, addr: Pointer | null, flags: number): Pointer;
  hipMemAdvise(dev_ptr: Pointer | null, count: number, advice: enums.hipMemoryAdvise, device: number): void;
  hipMemAdvise_v2(dev_ptr: Pointer | null, count: number, advice: enums.hipMemoryAdvise, location: hipMemLocationInit): void;
  hipMemAllocHost(size: number): Pointer;
  hipMemAllocPitch(widthInBytes: number, height: number, elementSizeBytes: number): { dptr: Pointer; pitch: number };
  hipMemCreate(size: number, prop: hipMemAllocationPropInit, flags: number): Handle;
  hipMemExportToShareableHandle(handle: Handle | null, handleType: enums.hipMemAllocationHandleType, flags: number): number;
  hipMemGetAccess(location: hipMemLocationInit, ptr: Pointer | null): number;
  hipMemGetAddressRange(dptr: Pointer | null): { pbase: Pointer; psize: number };
  hipMemGetAllocationGranularity(prop: hipMemAllocationPropInit, option: enums.hipMemAllocationGranularity_flags): number;
  hipMemGetAllocationPropertiesFromHandle(handle: Handle | null): hipMemAllocationProp;
  hipMemGetHandleForAddressRange(dptr: Pointer | null, size: number, handleType: enums.hipMemRangeHandleType, flags: number): number;
  hipMemGetInfo(): { free: number; total: number };
  hipMemImportFromShareableHandle(osHandle: Pointer | null, shHandleType: enums.hipMemAllocationHandleType): Handle;
  hipMemMap(ptr: Pointer | null, size: number, offset: number, handle: Handle | null, flags: number): void;
  hipMemMapArrayAsync(mapInfoList: ArrayLike<hipArrayMapInfoInit> | null, count: number, stream: Handle | null): void;
  hipMemPoolCreate(pool_props: hipMemPoolPropsInit): Handle;
  hipMemPoolDestroy(mem_pool: Handle | null): void;
  hipMemPoolExportPointer(dev_ptr: Pointer | null): hipMemPoolPtrExportData;
  hipMemPoolExportToShareableHandle(mem_pool: Handle | null, handle_type: enums.hipMemAllocationHandleType, flags: number): number;
  hipMemPoolGetAccess(mem_pool: Handle | null, location: hipMemLocationInit): enums.hipMemAccessFlags;
  hipMemPoolGetAttribute(mem_pool: Handle | null, attr: enums.hipMemPoolAttr): number;
  hipMemPoolImportFromShareableHandle(shared_handle: Pointer | null, handle_type: enums.hipMemAllocationHandleType, flags: number): Handle;
  hipMemPoolImportPointer(mem_pool: Handle | null, export_data: hipMemPoolPtrExportDataInit): Pointer;
  hipMemPoolSetAccess(mem_pool: Handle | null, desc_list: ArrayLike<hipMemAccessDescInit> | null, count: number): void;
  hipMemPoolSetAttribute(mem_pool: Handle | null, attr: enums.hipMemPoolAttr, value: number | bigint): void;
  hipMemPoolTrimTo(mem_pool: Handle | null, min_bytes_to_hold: number): void;
  hipMemPrefetchAsync(dev_ptr: Pointer | null, count: number, device: number, stream?: Handle | null): void;
  hipMemPrefetchAsync_v2(dev_ptr: Pointer | null, count: number, location: hipMemLocationInit, flags: number, stream?: Handle | null): void;
  hipMemPtrGetInfo(ptr: Pointer | null): number;
  hipMemRangeGetAttribute(data_size: number, attribute: enums.hipMemRangeAttribute, dev_ptr: Pointer | null, count: number): number[];
  hipMemRangeGetAttributes(data_sizes: ArrayLike<number> | null, attributes: ArrayLike<enums.hipMemRangeAttribute> | null, num_attributes: number, dev_ptr: Pointer | null, count: number): number[][];
  hipMemRelease(handle: Handle | null): void;
  hipMemRetainAllocationHandle(addr: Pointer | null): Handle;
  hipMemSetAccess(ptr: Pointer | null, size: number, desc: ArrayLike<hipMemAccessDescInit> | null, count: number): void;
  hipMemUnmap(ptr: Pointer | null, size: number): Promise<void>;
  hipMemcpy(dst: Memory, src: Memory, sizeBytes: number, kind: enums.hipMemcpyKind): Promise<void>;
  hipMemcpy2D(dst: Memory, dpitch: number, src: Memory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind): Promise<void>;
  hipMemcpy2DArrayToArray(dst: Handle | null, wOffsetDst: number, hOffsetDst: number, src: Handle | null, wOffsetSrc: number, hOffsetSrc: number, width: number, height: number, kind: enums.hipMemcpyKind): Promise<void>;
  hipMemcpy2DAsync(dst: Memory, dpitch: number, src: Memory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind, stream?: Handle | null): void;
  hipMemcpy2DFromArray(dst: Memory, dpitch: number, src: Handle | null, wOffset: number, hOffset: number, width: number, height: number, kind: enums.hipMemcpyKind): Promise<void>;
  hipMemcpy2DFromArrayAsync(dst: Memory, dpitch: number, src: Handle | null, wOffset: number, hOffset: number, width: number, height: number, kind: enums.hipMemcpyKind, stream?: Handle | null): void;
  hipMemcpy2DToArray(dst: Handle | null, wOffset: number, hOffset: number, src: Memory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind): Promise<void>;
  hipMemcpy2DToArrayAsync(dst: Handle | null, wOffset: number, hOffset: number, src: Memory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind, stream?: Handle | null): void;
  hipMemcpy3D(p: hipMemcpy3DParmsInit): Promise<void>;
  hipMemcpy3DAsync(p: hipMemcpy3DParmsInit, stream?: Handle | null): void;
  hipMemcpy3DBatchAsync(numOps: number, opList: ArrayLike<hipMemcpy3DBatchOpInit> | null, flags: number, stream?: Handle | null): number;
  hipMemcpy3DPeer(p: hipMemcpy3DPeerParmsInit): Promise<void>;
  hipMemcpy3DPeerAsync(p: hipMemcpy3DPeerParmsInit, stream?: Handle | null): void;
  hipMemcpyAsync(dst: Memory, src: Memory, sizeBytes: number, kind: enums.hipMemcpyKind, stream?: Handle | null): void;
  hipMemcpyAtoA(dstArray: Handle | null, dstOffset: number, srcArray: Handle | null, srcOffset: number, ByteCount: number): Promise<void>;
  hipMemcpyAtoD(dstDevice: Pointer | null, srcArray: Handle | null, srcOffset: number, ByteCount: number): Promise<void>;
  hipMemcpyAtoH(dst: Memory, srcArray: Handle | null, srcOffset: number, count: number): Promise<void>;
  hipMemcpyAtoHAsync(dstHost: Memory, srcArray: Handle | null, srcOffset: number, ByteCount: number, stream: Handle | null): void;
  hipMemcpyBatchAsync(dsts: ArrayLike<Memory> | null, srcs: ArrayLike<Memory> | null, sizes: ArrayLike<number> | null, count: number, attrs: ArrayLike<hipMemcpyAttributesInit> | null, attrsIdxs: ArrayLike<number> | null, numAttrs: number, stream?: Handle | null): number;
  hipMemcpyDtoA(dstArray: Handle | null, dstOffset: number, srcDevice: Pointer | null, ByteCount: number): Promise<void>;
  hipMemcpyDtoD(dst: Pointer | null, src: Pointer | null, sizeBytes: number): Promise<void>;
  hipMemcpyDtoDAsync(dst: Pointer | null, src: Pointer | null, sizeBytes: number, stream: Handle | null): void;
  hipMemcpyDtoH(dst: Memory, src: Pointer | null, sizeBytes: number): Promise<void>;
  hipMemcpyDtoHAsync(dst: Memory, src: Pointer | null, sizeBytes: number, stream: Handle | null): void;
  hipMemcpyFromArray(dst: Memory, srcArray: Handle | null, wOffset: number, hOffset: number, count: number, kind: enums.hipMemcpyKind): Promise<void>;
  hipMemcpyFromSymbol(dst: Memory, symbol: Pointer | null, sizeBytes: number, offset?: number, kind?: enums.hipMemcpyKind): Promise<void>;
  hipMemcpyFromSymbolAsync(dst: Memory, symbol: Pointer | null, sizeBytes: number, offset: number, kind: enums.hipMemcpyKind, stream?: Handle | null): void;
  hipMemcpyHtoA(dstArray: Handle | null, dstOffset: number, srcHost: Memory, count: number): Promise<void>;
  hipMemcpyHtoAAsync(dstArray: Handle | null, dstOffset: number, srcHost: Memory, ByteCount: number, stream: Handle | null): void;
  hipMemcpyHtoD(dst: Pointer | null, src: Memory, sizeBytes: number): Promise<void>;
  hipMemcpyHtoDAsync(dst: Pointer | null, src: Memory, sizeBytes: number, stream: Handle | null): void;
  hipMemcpyParam2D(pCopy: hip_Memcpy2DInit): Promise<void>;
  hipMemcpyParam2DAsync(pCopy: hip_Memcpy2DInit, stream?: Handle | null): void;
  hipMemcpyPeer(dst: Pointer | null, dstDeviceId: number, src: Pointer | null, srcDeviceId: number, sizeBytes: number): Promise<void>;
  hipMemcpyPeerAsync(dst: Pointer | null, dstDeviceId: number, src: Pointer | null, srcDevice: number, sizeBytes: number, stream?: Handle | null): void;
  hipMemcpyToArray(dst: Handle | null, wOffset: number, hOffset: number, src: Memory, count: number, kind: enums.hipMemcpyKind): Promise<void>;
  hipMemcpyToSymbol(symbol: Pointer | null, src: Memory, sizeBytes: number, offset?: number, kind?: enums.hipMemcpyKind): Promise<void>;
  hipMemcpyToSymbolAsync(symbol: Pointer | null, src: Memory, sizeBytes: number, offset: number, kind: enums.hipMemcpyKind, stream?: Handle | null): void;
  hipMemcpyWithStream(dst: Memory, src: Memory, sizeBytes: number, kind: enums.hipMemcpyKind, stream: Handle | null): Promise<void>;
  hipMemset(dst: Pointer | null, value: number, sizeBytes: number): Promise<void>;
  hipMemset2D(dst: Pointer | null, pitch: number, value: number, width: number, height: number): Promise<void>;
  hipMemset2DAsync(dst: Pointer | null, pitch: number, value: number, width: number, height: number, stream?: Handle | null): void;
  hipMemset3D(pitchedDevPtr: hipPitchedPtrInit, value: number, extent: hipExtentInit): Promise<void>;
  hipMemset3DAsync(pitchedDevPtr: hipPitchedPtrInit, value: number, extent: hipExtentInit, stream?: Handle | null): void;
  hipMemsetAsync(dst: Pointer | null, value: number, sizeBytes: number, stream?: Handle | null): void;
  hipMemsetD16(dest: Pointer | null, value: number, count: number): Promise<void>;
  hipMemsetD16Async(dest: Pointer | null, value: number, count: number, stream?: Handle | null): void;
  hipMemsetD2D16(dst: Pointer | null, dstPitch: number, value: number, width: number, height: number): Promise<void>;
  hipMemsetD2D16Async(dst: Pointer | null, dstPitch: number, value: number, width: number, height: number, stream?: Handle | null): void;
  hipMemsetD2D32(dst: Pointer | null, dstPitch: number, value: number, width: number, height: number): Promise<void>;
  hipMemsetD2D32Async(dst: Pointer | null, dstPitch: number, value: number, width: number, height: number, stream?: Handle | null): void;
  hipMemsetD2D8(dst: Pointer | null, dstPitch: number, value: number, width: number, height: number): Promise<void>;
  hipMemsetD2D8Async(dst: Pointer | null, dstPitch: number, value: number, width: number, height: number, stream?: Handle | null): void;
  hipMemsetD32(dest: Pointer | null, value: number, count: number): Promise<void>;
  hipMemsetD32Async(dst: Pointer | null, value: number, count: number, stream?: Handle | null): void;
  hipMemsetD8(dest: Pointer | null, value: number, count: number): Promise<void>;
  hipMemsetD8Async(dest: Pointer | null, value: number, count: number, stream?: Handle | null): void;
  hipMipmappedArrayCreate(pMipmappedArrayDesc: HIP_ARRAY3D_DESCRIPTORInit, numMipmapLevels: number): Handle;
  hipMipmappedArrayDestroy(hMipmappedArray: Handle | null): Promise<void>;
  hipMipmappedArrayGetLevel(hMipMappedArray: Handle | null, level: number): Handle;
  hipModuleGetFunction(module: Handle | null, kname: string): Handle;
  hipModuleGetFunctionCount(mod: Handle | null): number;
  hipModuleGetGlobal(hmod: Handle | null, name: string): { dptr: Pointer; bytes: number };
  hipModuleGetTexRef(hmod: Handle | null, name: string): Pointer;
  hipModuleLaunchCooperativeKernel(f: Handle | null, gridDimX: number, gridDimY: number, gridDimZ: number, blockDimX: number, blockDimY: number, blockDimZ: number, sharedMemBytes: number, stream: Handle | null, kernelParams?: KernelArguments): void;
  hipModuleLaunchCooperativeKernelMultiDevice(launchParamsList: ArrayLike<hipFunctionLaunchParamsInit> | null, numDevices: number, flags: number): void;
  hipModuleLaunchKernel(f: Handle | null, gridDimX: number, gridDimY: number, gridDimZ: number, blockDimX: number, blockDimY: number, blockDimZ: number, sharedMemBytes: number, stream: Handle | null, kernelParams?: KernelArguments, extra?: KernelArguments): void;
  hipModuleLoad(fname: string): Promise<Handle>;
  hipModuleLoadData(image: ArrayBufferView | ArrayBuffer): Promise<Handle>;
  hipModuleLoadDataEx(image: ArrayBufferView | ArrayBuffer, numOptions: number, options: ArrayLike<enums.hipJitOption> | null, optionValues: ArrayLike<Pointer | null> | null): Promise<Handle>;
  hipModuleLoadFatBinary(fatbin: ArrayBufferView | ArrayBuffer): Promise<Handle>;
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(f: Handle | null, blockSize: number, dynSharedMemPerBlk: number): number;
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(f: Handle | null, blockSize: number, dynSharedMemPerBlk: number, flags: number): number;
  hipModuleOccupancyMaxPotentialBlockSize(f: Handle | null, dynSharedMemPerBlk: number, blockSizeLimit: number): { gridSize: number; blockSize: number };
  hipModuleOccupancyMaxPotentialBlockSizeWithFlags(f: Handle | null, dynSharedMemPerBlk: number, blockSizeLimit: number, flags: number): { gridSize: number; blockSize: number };
  hipModuleUnload(module: Handle | null): Promise<void>;
  hipOccupancyMaxActiveBlocksPerMultiprocessor(f: Pointer | null, blockSize: number, dynSharedMemPerBlk: number): number;
  hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(f: Pointer | null, blockSize: number, dynSharedMemPerBlk: number, flags?: number): number;
  hipOccupancyMaxPotentialBlockSize(f: Pointer | null, dynSharedMemPerBlk: number, blockSizeLimit: number): { gridSize: number; blockSize: number };
  hipPeekAtLastError(): enums.hipError_t;
  hipPointerGetAttribute(attribute: enums.hipPointer_attribute, ptr: Memory): number;
  hipPointerGetAttributes(ptr: Memory): hipPointerAttribute_t;
  hipPointerSetAttribute(value: number | bigint, attribute: enums.hipPointer_attribute, ptr: Pointer | null): void;
  hipProfilerStart(): void;
  hipProfilerStop(): void;
  hipRuntimeGetVersion(): number;
  hipSetDevice(deviceId: number): void;
  hipSetDeviceFlags(flags: number): void;
  hipSetValidDevices(device_arr: ArrayLike<number> | null, len: number): void;
  hipSetupArgument(arg: Memory, size: number, offset: number): void;
  hipSignalExternalSemaphoresAsync(extSemArray: ArrayLike<Handle | null> | null, paramsArray: ArrayLike<hipExternalSemaphoreSignalParamsInit> | null, numExtSems: number, stream: Handle | null): void;
  hipStreamAddCallback(stream: Handle | null, callback: hipStreamCallback_t | null, userData: Pointer | null, flags: number): void;
  hipStreamAttachMemAsync(stream: Handle | null, dev_ptr: Pointer | null, length?: number, flags?: number): void;
  hipStreamBatchMemOp(stream: Handle | null, count: number, paramArray: ArrayLike<hipStreamBatchMemOpParamsInit> | null, flags: number): void;
  hipStreamBeginCapture(stream: Handle | null, mode: enums.hipStreamCaptureMode): void;
  hipStreamBeginCaptureToGraph(stream: Handle | null, graph: Handle | null, dependencies: ArrayLike<Handle | null> | null, dependencyData: ArrayLike<hipGraphEdgeDataInit> | null, numDependencies: number, mode: enums.hipStreamCaptureMode): void;
  hipStreamCreate(): Handle;
  hipStreamCreateWithFlags(flags: number): Handle;
  hipStreamCreateWithPriority(flags: number, priority: number): Handle;
  hipStreamDestroy(stream: Handle | null): void;
  hipStreamEndCapture(stream: Handle | null): Handle;
  hipStreamGetAttribute(stream: Handle | null, attr: enums.hipLaunchAttributeID): hipLaunchAttributeValue;
  hipStreamGetCaptureInfo(stream: Handle | null): { pCaptureStatus: enums.hipStreamCaptureStatus; pId: number };
  hipStreamGetCaptureInfo_v2(stream: Handle | null): { captureStatus_out: enums.hipStreamCaptureStatus; id_out: number; graph_out: Handle; dependencies_out: Handle[] };
  hipStreamGetDevice(stream: Handle | null): number;
  hipStreamGetFlags(stream: Handle | null): number;
  hipStreamGetId(stream: Handle | null): number;
  hipStreamGetPriority(stream: Handle | null): number;
  hipStreamIsCapturing(stream: Handle | null): enums.hipStreamCaptureStatus;
  hipStreamQuery(stream: Handle | null): void;
  hipStreamSetAttribute(stream: Handle | null, attr: enums.hipLaunchAttributeID, value: hipLaunchAttributeValueInit): void;
  hipStreamSynchronize(stream: Handle | null): Promise<void>;
  hipStreamUpdateCaptureDependencies(stream: Handle | null, dependencies: ArrayLike<Handle | null> | null, numDependencies: number, flags?: number): void;
  hipStreamWaitEvent(stream: Handle | null, event: Handle | null, flags?: number): void;
  hipStreamWaitValue32(stream: Handle | null, ptr: Pointer | null, value: number, flags: number, mask?: number): void;
  hipStreamWaitValue64(stream: Handle | null, ptr: Pointer | null, value: number | bigint, flags: number, mask?: number | bigint): void;
  hipStreamWriteValue32(stream: Handle | null, ptr: Pointer | null, value: number, flags: number): void;
  hipStreamWriteValue64(stream: Handle | null, ptr: Pointer | null, value: number | bigint, flags: number): void;
  hipTexObjectCreate(pResDesc: HIP_RESOURCE_DESCInit, pTexDesc: HIP_TEXTURE_DESCInit, pResViewDesc?: HIP_RESOURCE_VIEW_DESCInit | null): Handle;
  hipTexObjectDestroy(texObject: Handle | null): void;
  hipTexObjectGetResourceDesc(texObject: Handle | null): HIP_RESOURCE_DESC;
  hipTexObjectGetResourceViewDesc(texObject: Handle | null): HIP_RESOURCE_VIEW_DESC;
  hipTexObjectGetTextureDesc(texObject: Handle | null): HIP_TEXTURE_DESC;
  hipTexRefGetAddress(texRef: Pointer | null): Pointer;
  hipTexRefGetAddressMode(texRef: Pointer | null, dim: number): enums.hipTextureAddressMode;
  hipTexRefGetArray(texRef: Pointer | null): Handle;
  hipTexRefGetBorderColor(texRef: Pointer | null): number[];
  hipTexRefGetFilterMode(texRef: Pointer | null): enums.hipTextureFilterMode;
  hipTexRefGetFlags(texRef: Pointer | null): number;
  hipTexRefGetFormat(texRef: Pointer | null): { pFormat: enums.hipArray_Format; pNumChannels: number };
  hipTexRefGetMaxAnisotropy(texRef: Pointer | null): number;
  hipTexRefGetMipMappedArray(texRef: Pointer | null): Handle;
  hipTexRefGetMipmapFilterMode(texRef: Pointer | null): enums.hipTextureFilterMode;
  hipTexRefGetMipmapLevelBias(texRef: Pointer | null): number;
  hipTexRefGetMipmapLevelClamp(texRef: Pointer | null): { pminMipmapLevelClamp: number; pmaxMipmapLevelClamp: number };
  hipTexRefSetAddress(texRef: Pointer | null, dptr: Pointer | null, bytes: number): number;
  hipTexRefSetAddress2D(texRef: Pointer | null, desc: HIP_ARRAY_DESCRIPTORInit, dptr: Pointer | null, Pitch: number): void;
  hipTexRefSetAddressMode(texRef: Pointer | null, dim: number, am: enums.hipTextureAddressMode): void;
  hipTexRefSetArray(tex: Pointer | null, array: Handle | null, flags: number): void;
  hipTexRefSetBorderColor(texRef: Pointer | null, pBorderColor: ArrayLike<number> | null): void;
  hipTexRefSetFilterMode(texRef: Pointer | null, fm: enums.hipTextureFilterMode): void;
  hipTexRefSetFlags(texRef: Pointer | null, Flags: number): void;
  hipTexRefSetFormat(texRef: Pointer | null, fmt: enums.hipArray_Format, NumPackedComponents: number): void;
  hipTexRefSetMaxAnisotropy(texRef: Pointer | null, maxAniso: number): void;
  hipTexRefSetMipmapFilterMode(texRef: Pointer | null, fm: enums.hipTextureFilterMode): void;
  hipTexRefSetMipmapLevelBias(texRef: Pointer | null, bias: number): void;
  hipTexRefSetMipmapLevelClamp(texRef: Pointer | null, minMipMapLevelClamp: number, maxMipMapLevelClamp: number): void;
  hipTexRefSetMipmappedArray(texRef: Pointer | null, mipmappedArray: Handle | null, Flags: number): void;
  hipThreadExchangeStreamCaptureMode(mode: enums.hipStreamCaptureMode): enums.hipStreamCaptureMode;
  hipUnbindTexture(tex: Pointer | null): void;
  hipUserObjectCreate(ptr: Pointer | null, destroy: hipHostFn_t | null, initialRefcount: number, flags: number): Handle;
  hipUserObjectRelease(object: Handle | null, count?: number): void;
  hipUserObjectRetain(object: Handle | null, count?: number): void;
  hipWaitExternalSemaphoresAsync(extSemArray: ArrayLike<Handle | null> | null, paramsArray: ArrayLike<hipExternalSemaphoreWaitParamsInit> | null, numExtSems: number, stream: Handle | null): void;
  hiprtcAddNameExpression(prog: Handle | null, name_expression: string): void;
  hiprtcCompileProgram(prog: Handle | null, numOptions: number, options: ArrayLike<string> | null): Promise<void>;
  hiprtcCreateProgram(src: string, name: string | null, numHeaders: number, headers: ArrayLike<string> | null, includeNames: ArrayLike<string> | null): Handle;
  hiprtcDestroyProgram(prog: Handle | null): void;
  hiprtcGetBitcode(prog: Handle | null): Uint8Array;
  hiprtcGetBitcodeSize(prog: Handle | null): number;
  hiprtcGetCode(prog: Handle | null): Uint8Array;
  hiprtcGetCodeSize(prog: Handle | null): number;
  hiprtcGetErrorString(result: enums.hiprtcResult): string;
  hiprtcGetLoweredName(prog: Handle | null, name_expression: string): string;
  hiprtcGetProgramLog(prog: Handle | null): string;
  hiprtcGetProgramLogSize(prog: Handle | null): number;
  hiprtcLinkAddData(hip_link_state: Handle | null, input_type: enums.hiprtcJITInputType, image: Memory, image_size: number, name: string | null, num_options: number, options_ptr: ArrayLike<enums.hiprtcJIT_option> | null, option_values: ArrayLike<Pointer | null> | null): void;
  hiprtcLinkAddFile(hip_link_state: Handle | null, input_type: enums.hiprtcJITInputType, file_path: string, num_options: number, options_ptr: ArrayLike<enums.hiprtcJIT_option> | null, option_values: ArrayLike<Pointer | null> | null): Promise<void>;
  hiprtcLinkComplete(hip_link_state: Handle | null): Promise<Uint8Array>;
  hiprtcLinkCreate(num_options: number, option_ptr: ArrayLike<enums.hiprtcJIT_option> | null, option_vals_pptr: ArrayLike<Pointer | null> | null): Handle;
  hiprtcLinkDestroy(hip_link_state: Handle | null): void;
  hiprtcVersion(): { major: number; minor: number };
}

/** The HIP API, as a backend provides it. */
export interface HipImplementation {
  __hipPopCallConfiguration: () => { gridDim: Dimensions; blockDim: Dimensions; sharedMem: number; stream: Handle };
  __hipPushCallConfiguration: (gridDim: dim3, blockDim: dim3, sharedMem: number, stream: Handle) => void;
  hipApiName: (id: number) => string;
  hipArray3DCreate: (pAllocateArray: HIP_ARRAY3D_DESCRIPTOR) => Handle;
  hipArray3DGetDescriptor: (array: Handle) => HIP_ARRAY3D_DESCRIPTORInit;
  hipArrayCreate: (pAllocateArray: HIP_ARRAY_DESCRIPTOR) => Handle;
  hipArrayDestroy: (array: Handle) => void | Promise<void>;
  hipArrayGetDescriptor: (array: Handle) => HIP_ARRAY_DESCRIPTORInit;
  hipArrayGetInfo: (array: Handle) => { desc: hipChannelFormatDescInit; extent: hipExtentInit; flags: number };
  hipBindTexture: (tex: Pointer, devPtr: Pointer, desc: hipChannelFormatDesc, size: number) => number;
  hipBindTexture2D: (tex: Pointer, devPtr: Pointer, desc: hipChannelFormatDesc, width: number, height: number, pitch: number) => number;
  hipBindTextureToArray: (tex: Pointer, array: Handle, desc: hipChannelFormatDesc) => void;
  hipBindTextureToMipmappedArray: (tex: Pointer, mipmappedArray: Handle, desc: hipChannelFormatDesc) => void;
  hipChooseDevice: (prop: hipDeviceProp_t) => number;
  hipConfigureCall: (gridDim: dim3, blockDim: dim3, sharedMem: number, stream: Handle) => void;
  hipCreateChannelDesc: (x: number, y: number, z: number, w: number, f: enums.hipChannelFormatKind) => hipChannelFormatDescInit;
  hipCreateSurfaceObject: (pResDesc: hipResourceDesc) => Handle;
  hipCreateTextureObject: (pResDesc: hipResourceDesc, pTexDesc: hipTextureDesc, pResViewDesc: hipResourceViewDesc | null) => Handle;
  hipCtxCreate: (flags: number, device: number) => Handle;
  hipCtxDestroy: (ctx: Handle) => void;
  hipCtxDisablePeerAccess: (peerCtx: Handle) => void;
  hipCtxEnablePeerAccess: (peerCtx: Handle, flags: number) => void;
  hipCtxGetApiVersion: (ctx: Handle) => number;
  hipCtxGetCacheConfig: () => enums.hipFuncCache_t;
  hipCtxGetCurrent: () => Handle;
  hipCtxGetDevice: () => number;
  hipCtxGetFlags: () => number;
  hipCtxGetSharedMemConfig: () => enums.hipSharedMemConfig;
  hipCtxPopCurrent: () => Handle;
  hipCtxPushCurrent: (ctx: Handle) => void;
  hipCtxSetCacheConfig: (cacheConfig: enums.hipFuncCache_t) => void;
  hipCtxSetCurrent: (ctx: Handle) => void;
  hipCtxSetSharedMemConfig: (config: enums.hipSharedMemConfig) => void;
  hipCtxSynchronize: () => void | Promise<void>;
  hipDestroyExternalMemory: (extMem: Handle) => void;
  hipDestroyExternalSemaphore: (extSem: Handle) => void;
  hipDestroySurfaceObject: (surfaceObject: Handle) => void;
  hipDestroyTextureObject: (textureObject: Handle) => void;
  hipDeviceCanAccessPeer: (deviceId: number, peerDeviceId: number) => number;
  hipDeviceComputeCapability: (device: number) => { major: number; minor: number };
  hipDeviceDisablePeerAccess: (peerDeviceId: number) => void;
  hipDeviceEnablePeerAccess: (peerDeviceId: number, flags: number) => void;
  hipDeviceGet: (ordinal: number) => number;
  hipDeviceGetAttribute: (attr: enums.hipDeviceAttribute_t, deviceId: number) => number;
  hipDeviceGetByPCIBusId: (pciBusId: string) => number;
  hipDeviceGetCacheConfig: () => enums.hipFuncCache_t;
  hipDeviceGetDefaultMemPool: (device: number) => Handle;
  hipDeviceGetGraphMemAttribute: (device: number, attr: enums.hipGraphMemAttributeType) => number;
  hipDeviceGetLimit: (limit: enums.hipLimit_t) => number;
  hipDeviceGetMemPool: (device: number) => Handle;
  hipDeviceGetName: (device: number) => string;
  hipDeviceGetP2PAttribute: (attr: enums.hipDeviceP2PAttr, srcDevice: number, dstDevice: number) => number;
  hipDeviceGetPCIBusId: (device: number) => string;
  hipDeviceGetSharedMemConfig: () => enums.hipSharedMemConfig;
  hipDeviceGetStreamPriorityRange: () => { leastPriority: number; greatestPriority: number };
  hipDeviceGetTexture1DLinearMaxWidth: (desc: hipChannelFormatDesc, device: number) => number;
  hipDeviceGetUuid: (device: number) => hipUUIDInit;
  hipDeviceGraphMemTrim: (device: number) => void;
  hipDevicePrimaryCtxGetState: (dev: number) => { flags: number; active: number };
  hipDevicePrimaryCtxRelease: (dev: number) => void;
  hipDevicePrimaryCtxReset: (dev: number) => void | Promise<void>;
  hipDevicePrimaryCtxRetain: (dev: number) => Handle;
  hipDevicePrimaryCtxSetFlags: (dev: number, flags: number) => void;
  hipDeviceReset: () => void | Promise<void>;
  hipDeviceSetCacheConfig: (cacheConfig: enums.hipFuncCache_t) => void;
  hipDeviceSetGraphMemAttribute: (device: number, attr: enums.hipGraphMemAttributeType, value: number) => void;
  hipDeviceSetLimit: (limit: enums.hipLimit_t, value: number) => void;
  hipDeviceSetMemPool: (device: number, mem_pool: Handle) => void;
  hipDeviceSetSharedMemConfig: (config: enums.hipSharedMemConfig) => void;
  hipDeviceSynchronize: () => void | Promise<void>;
  hipDeviceTotalMem: (device: number) => number;
  hipDriverGetVersion: () => number;
  hipDrvGetErrorName: (hipError: enums.hipError_t) => string;
  hipDrvGetErrorString: (hipError: enums.hipError_t) => string;
  hipDrvGraphAddMemFreeNode: (hGraph: Handle, dependencies: Handle[], numDependencies: number, dptr: Pointer) => Handle;
  hipDrvGraphAddMemcpyNode: (hGraph: Handle, dependencies: Handle[], numDependencies: number, copyParams: HIP_MEMCPY3D, ctx: Handle) => Handle;
  hipDrvGraphAddMemsetNode: (hGraph: Handle, dependencies: Handle[], numDependencies: number, memsetParams: hipMemsetParams, ctx: Handle) => Handle;
  hipDrvGraphExecMemcpyNodeSetParams: (hGraphExec: Handle, hNode: Handle, copyParams: HIP_MEMCPY3D, ctx: Handle) => void;
  hipDrvGraphExecMemsetNodeSetParams: (hGraphExec: Handle, hNode: Handle, memsetParams: hipMemsetParams, ctx: Handle) => void;
  hipDrvGraphMemcpyNodeGetParams: (hNode: Handle) => HIP_MEMCPY3DInit;
  hipDrvGraphMemcpyNodeSetParams: (hNode: Handle, nodeParams: HIP_MEMCPY3D) => void;
  hipDrvLaunchKernelEx: (config: HIP_LAUNCH_CONFIG, f: Handle, params: Uint8Array | null, extra: Uint8Array | null) => void;
  hipDrvMemcpy2DUnaligned: (pCopy: hip_Memcpy2D) => void | Promise<void>;
  hipDrvMemcpy3D: (pCopy: HIP_MEMCPY3D) => void | Promise<void>;
  hipDrvMemcpy3DAsync: (pCopy: HIP_MEMCPY3D, stream: Handle) => void;
  hipDrvPointerGetAttributes: (numAttributes: number, attributes: enums.hipPointer_attribute[], ptr: CheckedMemory) => number[];
  hipEventCreate: () => Handle;
  hipEventCreateWithFlags: (flags: number) => Handle;
  hipEventDestroy: (event: Handle) => void;
  hipEventElapsedTime: (start: Handle, stop: Handle) => number;
  hipEventQuery: (event: Handle) => void;
  hipEventRecord: (event: Handle, stream: Handle) => void;
  hipEventRecordWithFlags: (event: Handle, stream: Handle, flags: number) => void;
  hipEventSynchronize: (event: Handle) => void | Promise<void>;
  hipExtGetLastError: () => enums.hipError_t;
  hipExtGetLinkTypeAndHopCount: (device1: number, device2: number) => { linktype: number; hopcount: number };
  hipExtLaunchKernel: (function_address: Pointer, numBlocks: dim3, dimBlocks: dim3, args: Uint8Array | null, sharedMemBytes: number, stream: Handle, startEvent: Handle, stopEvent: Handle, flags: number) => void;
  hipExtLaunchMultiKernelMultiDevice: (launchParamsList: hipLaunchParams[], numDevices: number, flags: number) => void;
  hipExtMallocWithFlags: (sizeBytes: number, flags: number) => Pointer;
  hipExtModuleLaunchKernel: (f: Handle, globalWorkSizeX: number, globalWorkSizeY: number, globalWorkSizeZ: number, localWorkSizeX: number, localWorkSizeY: number, localWorkSizeZ: number, sharedMemBytes: number, hStream: Handle, kernelParams: Uint8Array | null, extra: Uint8Array | null, startEvent: Handle, stopEvent: Handle, flags: number) => void;
  hipExtStreamCreateWithCUMask: (cuMaskSize: number, cuMask: number[]) => Handle;
  hipExtStreamGetCUMask: (stream: Handle, cuMaskSize: number) => number[];
  hipExternalMemoryGetMappedBuffer: (extMem: Handle, bufferDesc: hipExternalMemoryBufferDesc) => Pointer;
  hipExternalMemoryGetMappedMipmappedArray: (extMem: Handle, mipmapDesc: hipExternalMemoryMipmappedArrayDesc) => Handle;
  hipFree: (ptr: Pointer) => void | Promise<void>;
  hipFreeArray: (array: Handle) => void | Promise<void>;
  hipFreeAsync: (dev_ptr: Pointer, stream: Handle) => void;
  hipFreeHost: (ptr: Pointer) => void | Promise<void>;
  hipFreeMipmappedArray: (mipmappedArray: Handle) => void | Promise<void>;
  hipFuncGetAttribute: (attrib: enums.hipFunction_attribute, hfunc: Handle) => number;
  hipFuncGetAttributes: (func: Pointer) => hipFuncAttributesInit;
  hipFuncSetAttribute: (func: Pointer, attr: enums.hipFuncAttribute, value: number) => void;
  hipFuncSetCacheConfig: (func: Pointer, config: enums.hipFuncCache_t) => void;
  hipFuncSetSharedMemConfig: (func: Pointer, config: enums.hipSharedMemConfig) => void;
  hipGLGetDevices: (hipDeviceCount: number, deviceList: enums.hipGLDeviceList) => { pHipDeviceCount: number; pHipDevices: number[] };
  hipGetChannelDesc: (array: Handle) => hipChannelFormatDescInit;
  hipGetDevice: () => number;
  hipGetDeviceCount: () => number;
  hipGetDeviceFlags: () => number;
  hipGetDeviceProperties: (deviceId: number) => hipDeviceProp_tInit;
  hipGetDriverEntryPoint: (symbol: string, flags: number) => { funcPtr: ApiFunctionPointer; driverStatus: enums.hipDriverEntryPointQueryResult };
  hipGetErrorName: (hip_error: enums.hipError_t) => string;
  hipGetErrorString: (hipError: enums.hipError_t) => string;
  hipGetFuncBySymbol: (symbolPtr: Pointer) => Handle;
  hipGetLastError: () => enums.hipError_t;
  hipGetMipmappedArrayLevel: (mipmappedArray: Handle, level: number) => Handle;
  hipGetProcAddress: (symbol: string, hipVersion: number, flags: bigint) => { pfn: ApiFunctionPointer; symbolStatus: enums.hipDriverProcAddressQueryResult };
  hipGetStreamDeviceId: (stream: Handle) => number;
  hipGetSymbolAddress: (symbol: Pointer) => Pointer;
  hipGetSymbolSize: (symbol: Pointer) => number;
  hipGetTextureAlignmentOffset: (texref: Pointer) => number;
  hipGetTextureObjectResourceDesc: (textureObject: Handle) => hipResourceDescInit;
  hipGetTextureObjectResourceViewDesc: (textureObject: Handle) => hipResourceViewDescInit;
  hipGetTextureObjectTextureDesc: (textureObject: Handle) => hipTextureDescInit;
  hipGetTextureReference: (symbol: Pointer) => Pointer;
  hipGraphAddBatchMemOpNode: (hGraph: Handle, dependencies: Handle[], numDependencies: number, nodeParams: hipBatchMemOpNodeParams) => Handle;
  hipGraphAddChildGraphNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, childGraph: Handle) => Handle;
  hipGraphAddDependencies: (graph: Handle, from: Handle[], to: Handle[], numDependencies: number) => void;
  hipGraphAddEmptyNode: (graph: Handle, pDependencies: Handle[], numDependencies: number) => Handle;
  hipGraphAddEventRecordNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, event: Handle) => Handle;
  hipGraphAddEventWaitNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, event: Handle) => Handle;
  hipGraphAddExternalSemaphoresSignalNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, nodeParams: hipExternalSemaphoreSignalNodeParams) => Handle;
  hipGraphAddExternalSemaphoresWaitNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, nodeParams: hipExternalSemaphoreWaitNodeParams) => Handle;
  hipGraphAddHostNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, pNodeParams: hipHostNodeParams) => Handle;
  hipGraphAddKernelNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, pNodeParams: hipKernelNodeParams) => Handle;
  hipGraphAddMemAllocNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, pNodeParams: hipMemAllocNodeParams) => { pGraphNode: Handle; pNodeParams: hipMemAllocNodeParamsInit };
  hipGraphAddMemFreeNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, dev_ptr: Pointer) => Handle;
  hipGraphAddMemcpyNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, pCopyParams: hipMemcpy3DParms) => Handle;
  hipGraphAddMemcpyNode1D: (graph: Handle, pDependencies: Handle[], numDependencies: number, dst: CheckedMemory, src: CheckedMemory, count: number, kind: enums.hipMemcpyKind) => Handle;
  hipGraphAddMemcpyNodeFromSymbol: (graph: Handle, pDependencies: Handle[], numDependencies: number, dst: CheckedMemory, symbol: Pointer, count: number, offset: number, kind: enums.hipMemcpyKind) => Handle;
  hipGraphAddMemcpyNodeToSymbol: (graph: Handle, pDependencies: Handle[], numDependencies: number, symbol: Pointer, src: CheckedMemory, count: number, offset: number, kind: enums.hipMemcpyKind) => Handle;
  hipGraphAddMemsetNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, pMemsetParams: hipMemsetParams) => Handle;
  hipGraphAddNode: (graph: Handle, pDependencies: Handle[], numDependencies: number, nodeParams: hipGraphNodeParams) => { pGraphNode: Handle; nodeParams: hipGraphNodeParamsInit };
  hipGraphBatchMemOpNodeGetParams: (hNode: Handle) => hipBatchMemOpNodeParamsInit;
  hipGraphBatchMemOpNodeSetParams: (hNode: Handle, nodeParams: hipBatchMemOpNodeParams) => void;
  hipGraphChildGraphNodeGetGraph: (node: Handle) => Handle;
  hipGraphClone: (originalGraph: Handle) => Handle;
  hipGraphCreate: (flags: number) => Handle;
  hipGraphDebugDotPrint: (graph: Handle, path: string, flags: number) => void | Promise<void>;
  hipGraphDestroy: (graph: Handle) => void;
  hipGraphDestroyNode: (node: Handle) => void;
  hipGraphEventRecordNodeGetEvent: (node: Handle) => Handle;
  hipGraphEventRecordNodeSetEvent: (node: Handle, event: Handle) => void;
  hipGraphEventWaitNodeGetEvent: (node: Handle) => Handle;
  hipGraphEventWaitNodeSetEvent: (node: Handle, event: Handle) => void;
  hipGraphExecBatchMemOpNodeSetParams: (hGraphExec: Handle, hNode: Handle, nodeParams: hipBatchMemOpNodeParams) => void;
  hipGraphExecChildGraphNodeSetParams: (hGraphExec: Handle, node: Handle, childGraph: Handle) => void;
  hipGraphExecDestroy: (graphExec: Handle) => void;
  hipGraphExecEventRecordNodeSetEvent: (hGraphExec: Handle, hNode: Handle, event: Handle) => void;
  hipGraphExecEventWaitNodeSetEvent: (hGraphExec: Handle, hNode: Handle, event: Handle) => void;
  hipGraphExecExternalSemaphoresSignalNodeSetParams: (hGraphExec: Handle, hNode: Handle, nodeParams: hipExternalSemaphoreSignalNodeParams) => void;
  hipGraphExecExternalSemaphoresWaitNodeSetParams: (hGraphExec: Handle, hNode: Handle, nodeParams: hipExternalSemaphoreWaitNodeParams) => void;
  hipGraphExecGetFlags: (graphExec: Handle) => number;
  hipGraphExecHostNodeSetParams: (hGraphExec: Handle, node: Handle, pNodeParams: hipHostNodeParams) => void;
  hipGraphExecKernelNodeSetParams: (hGraphExec: Handle, node: Handle, pNodeParams: hipKernelNodeParams) => void;
  hipGraphExecMemcpyNodeSetParams: (hGraphExec: Handle, node: Handle, pNodeParams: hipMemcpy3DParms) => void;
  hipGraphExecMemcpyNodeSetParams1D: (hGraphExec: Handle, node: Handle, dst: CheckedMemory, src: CheckedMemory, count: number, kind: enums.hipMemcpyKind) => void;
  hipGraphExecMemcpyNodeSetParamsFromSymbol: (hGraphExec: Handle, node: Handle, dst: CheckedMemory, symbol: Pointer, count: number, offset: number, kind: enums.hipMemcpyKind) => void;
  hipGraphExecMemcpyNodeSetParamsToSymbol: (hGraphExec: Handle, node: Handle, symbol: Pointer, src: CheckedMemory, count: number, offset: number, kind: enums.hipMemcpyKind) => void;
  hipGraphExecMemsetNodeSetParams: (hGraphExec: Handle, node: Handle, pNodeParams: hipMemsetParams) => void;
  hipGraphExecNodeSetParams: (graphExec: Handle, node: Handle, nodeParams: hipGraphNodeParams) => void;
  hipGraphExecUpdate: (hGraphExec: Handle, hGraph: Handle) => { hErrorNode_out: Handle; updateResult_out: enums.hipGraphExecUpdateResult };
  hipGraphExternalSemaphoresSignalNodeGetParams: (hNode: Handle) => hipExternalSemaphoreSignalNodeParamsInit;
  hipGraphExternalSemaphoresSignalNodeSetParams: (hNode: Handle, nodeParams: hipExternalSemaphoreSignalNodeParams) => void;
  hipGraphExternalSemaphoresWaitNodeGetParams: (hNode: Handle) => hipExternalSemaphoreWaitNodeParamsInit;
  hipGraphExternalSemaphoresWaitNodeSetParams: (hNode: Handle, nodeParams: hipExternalSemaphoreWaitNodeParams) => void;
  hipGraphGetEdges: (graph: Handle) => { from: Handle[]; to: Handle[] };
  hipGraphGetNodes: (graph: Handle) => Handle[];
  hipGraphGetRootNodes: (graph: Handle) => Handle[];
  hipGraphHostNodeGetParams: (node: Handle) => hipHostNodeParamsInit;
  hipGraphHostNodeSetParams: (node: Handle, pNodeParams: hipHostNodeParams) => void;
  hipGraphInstantiate: (graph: Handle) => { pGraphExec: Handle; pErrorNode: Handle; pLogBuffer: string };
  hipGraphInstantiateWithFlags: (graph: Handle, flags: number) => Handle;
  hipGraphInstantiateWithParams: (graph: Handle, instantiateParams: hipGraphInstantiateParams) => { pGraphExec: Handle; instantiateParams: hipGraphInstantiateParamsInit };
  hipGraphKernelNodeCopyAttributes: (hSrc: Handle, hDst: Handle) => void;
  hipGraphKernelNodeGetAttribute: (hNode: Handle, attr: enums.hipLaunchAttributeID) => hipLaunchAttributeValueInit;
  hipGraphKernelNodeGetParams: (node: Handle) => hipKernelNodeParamsInit;
  hipGraphKernelNodeSetAttribute: (hNode: Handle, attr: enums.hipLaunchAttributeID, value: hipLaunchAttributeValue) => void;
  hipGraphKernelNodeSetParams: (node: Handle, pNodeParams: hipKernelNodeParams) => void;
  hipGraphLaunch: (graphExec: Handle, stream: Handle) => void;
  hipGraphMemAllocNodeGetParams: (node: Handle) => hipMemAllocNodeParamsInit;
  hipGraphMemFreeNodeGetParams: (node: Handle) => Pointer;
  hipGraphMemcpyNodeGetParams: (node: Handle) => hipMemcpy3DParmsInit;
  hipGraphMemcpyNodeSetParams: (node: Handle, pNodeParams: hipMemcpy3DParms) => void;
  hipGraphMemcpyNodeSetParams1D: (node: Handle, dst: CheckedMemory, src: CheckedMemory, count: number, kind: enums.hipMemcpyKind) => void;
  hipGraphMemcpyNodeSetParamsFromSymbol: (node: Handle, dst: CheckedMemory, symbol: Pointer, count: number, offset: number, kind: enums.hipMemcpyKind) => void;
  hipGraphMemcpyNodeSetParamsToSymbol: (node: Handle, symbol: Pointer, src: CheckedMemory, count: number, offset: number, kind: enums.hipMemcpyKind) => void;
  hipGraphMemsetNodeGetParams: (node: Handle) => hipMemsetParamsInit;
  hipGraphMemsetNodeSetParams: (node: Handle, pNodeParams: hipMemsetParams) => void;
  hipGraphNodeFindInClone: (originalNode: Handle, clonedGraph: Handle) => Handle;
  hipGraphNodeGetDependencies: (node: Handle) => Handle[];
  hipGraphNodeGetDependentNodes: (node: Handle) => Handle[];
  hipGraphNodeGetEnabled: (hGraphExec: Handle, hNode: Handle) => number;
  hipGraphNodeGetType: (node: Handle) => enums.hipGraphNodeType;
  hipGraphNodeSetEnabled: (hGraphExec: Handle, hNode: Handle, isEnabled: number) => void;
  hipGraphNodeSetParams: (node: Handle, nodeParams: hipGraphNodeParams) => void;
  hipGraphReleaseUserObject: (graph: Handle, object: Handle, count: number) => void;
  hipGraphRemoveDependencies: (graph: Handle, from: Handle[], to: Handle[], numDependencies: number) => void;
  hipGraphRetainUserObject: (graph: Handle, object: Handle, count: number, flags: number) => void;
  hipGraphUpload: (graphExec: Handle, stream: Handle) => void;
  hipGraphicsGLRegisterBuffer: (buffer: number, flags: number) => Handle;
  hipGraphicsGLRegisterImage: (image: number, target: number, flags: number) => Handle;
  hipGraphicsMapResources: (count: number, resources: Handle[], stream: Handle) => void;
  hipGraphicsResourceGetMappedPointer: (resource: Handle) => { devPtr: Pointer; size: number };
  hipGraphicsSubResourceGetMappedArray: (resource: Handle, arrayIndex: number, mipLevel: number) => Handle;
  hipGraphicsUnmapResources: (count: number, resources: Handle[], stream: Handle) => void;
  hipGraphicsUnregisterResource: (resource: Handle) => void;
  hipHccModuleLaunchKernel: (f: Handle, globalWorkSizeX: number, globalWorkSizeY: number, globalWorkSizeZ: number, localWorkSizeX: number, localWorkSizeY: number, localWorkSizeZ: number, sharedMemBytes: number, hStream: Handle, kernelParams: Uint8Array | null, extra: Uint8Array | null, startEvent: Handle, stopEvent: Handle) => void;
  hipHostAlloc: (size: number, flags: number) => Pointer;
  hipHostFree: (ptr: Pointer) => void | Promise<void>;
  hipHostGetDevicePointer: (hstPtr: CheckedMemory, flags: number) => Pointer;
  hipHostGetFlags: (hostPtr: CheckedMemory) => number;
  hipHostMalloc: (size: number, flags: number) => Pointer;
  hipHostRegister: (hostPtr: CheckedMemory, sizeBytes: number, flags: number) => void;
  hipHostUnregister: (hostPtr: CheckedMemory) => void | Promise<void>;
  hipImportExternalMemory: (memHandleDesc: hipExternalMemoryHandleDesc) => Handle;
  hipImportExternalSemaphore: (semHandleDesc: hipExternalSemaphoreHandleDesc) => Handle;
  hipInit: (flags: number) => void;
  hipIpcCloseMemHandle: (devPtr: Pointer) => void | Promise<void>;
  hipIpcGetEventHandle: (event: Handle) => hipIpcEventHandle_tInit;
  hipIpcGetMemHandle: (devPtr: Pointer) => hipIpcMemHandle_tInit;
  hipIpcOpenEventHandle: (handle: hipIpcEventHandle_t) => Handle;
  hipIpcOpenMemHandle: (handle: hipIpcMemHandle_t, flags: number) => Pointer;
  hipKernelNameRef: (f: Handle) => string | null;
  hipKernelNameRefByPtr: (hostFunction: Pointer, stream: Handle) => string | null;
  hipLaunchByPtr: (func: Pointer) => void;
  hipLaunchCooperativeKernel: (f: Pointer, gridDim: dim3, blockDimX: dim3, kernelParams: Uint8Array | null, sharedMemBytes: number, stream: Handle) => void;
  hipLaunchCooperativeKernelMultiDevice: (launchParamsList: hipLaunchParams[], numDevices: number, flags: number) => void;
  hipLaunchHostFunc: (stream: Handle, fn: hipHostFn_t | null, userData: Pointer) => void;
  hipLaunchKernel: (function_address: Pointer, numBlocks: dim3, dimBlocks: dim3, args: Uint8Array | null, sharedMemBytes: number, stream: Handle) => void;
  hipLaunchKernelExC: (config: hipLaunchConfig_t, fPtr: Pointer, args: Uint8Array | null) => void;
  hipLibraryGetKernel: (library: Handle, name: string) => Handle;
  hipLibraryGetKernelCount: (library: Handle) => number;
  hipLibraryLoadData: (code: Uint8Array, jitOptions: enums.hipJitOption[], jitOptionsValues: Pointer[], numJitOptions: number, libraryOptions: enums.hipLibraryOption[], libraryOptionValues: Pointer[], numLibraryOptions: number) => Handle | Promise<Handle>;
  hipLibraryLoadFromFile: (fileName: string, jitOptions: enums.hipJitOption[], jitOptionsValues: Pointer[], numJitOptions: number, libraryOptions: enums.hipLibraryOption[], libraryOptionValues: Pointer[], numLibraryOptions: number) => Handle | Promise<Handle>;
  hipLibraryUnload: (library: Handle) => void | Promise<void>;
  hipLinkAddData: (state: Handle, type: enums.hipJitInputType, data: CheckedMemory, size: number, name: string | null, numOptions: number, options: enums.hipJitOption[], optionValues: Pointer[]) => void;
  hipLinkAddFile: (state: Handle, type: enums.hipJitInputType, path: string, numOptions: number, options: enums.hipJitOption[], optionValues: Pointer[]) => void | Promise<void>;
  hipLinkComplete: (state: Handle) => Uint8Array | Promise<Uint8Array>;
  hipLinkCreate: (numOptions: number, options: enums.hipJitOption[], optionValues: Pointer[]) => Handle;
  hipLinkDestroy: (state: Handle) => void;
  hipMalloc: (size: number) => Pointer;
  hipMalloc3D: (extent: hipExtent) => hipPitchedPtrInit;
  hipMalloc3DArray: (desc: hipChannelFormatDesc, extent: hipExtent, flags: number) => Handle;
  hipMallocArray: (desc: hipChannelFormatDesc, width: number, height: number, flags: number) => Handle;
  hipMallocAsync: (size: number, stream: Handle) => Pointer;
  hipMallocFromPoolAsync: (size: number, mem_pool: Handle, stream: Handle) => Pointer;
  hipMallocHost: (size: number) => Pointer;
  hipMallocManaged: (size: number, flags: number) => Pointer;
  hipMallocMipmappedArray: (desc: hipChannelFormatDesc, extent: hipExtent, numLevels: number, flags: number) => Handle;
  hipMallocPitch: (width: number, height: number) => { ptr: Pointer; pitch: number };
  hipMemAddressFree: (devPtr: Pointer, size: number) => void;
  hipMemAddressReserve: (size: number, alignment: number, addr: Pointer, flags: number) => Pointer;
  hipMemAdvise: (dev_ptr: Pointer, count: number, advice: enums.hipMemoryAdvise, device: number) => void;
  hipMemAdvise_v2: (dev_ptr: Pointer, count: number, advice: enums.hipMemoryAdvise, location: hipMemLocation) => void;
  hipMemAllocHost: (size: number) => Pointer;
  hipMemAllocPitch: (widthInBytes: number, height: number, elementSizeBytes: number) => { dptr: Pointer; pitch: number };
  hipMemCreate: (size: number, prop: hipMemAllocationProp, flags: number) => Handle;
  hipMemExportToShareableHandle: (handle: Handle, handleType: enums.hipMemAllocationHandleType, flags: number) => number;
  hipMemGetAccess: (location: hipMemLocation, ptr: Pointer) => number;
  hipMemGetAddressRange: (dptr: Pointer) => { pbase: Pointer; psize: number };
  hipMemGetAllocationGranularity: (prop: hipMemAllocationProp, option: enums.hipMemAllocationGranularity_flags) => number;
  hipMemGetAllocationPropertiesFromHandle: (handle: Handle) => hipMemAllocationPropInit;
  hipMemGetHandleForAddressRange: (dptr: Pointer, size: number, handleType: enums.hipMemRangeHandleType, flags: number) => number;
  hipMemGetInfo: () => { free: number; total: number };
  hipMemImportFromShareableHandle: (osHandle: Pointer, shHandleType: enums.hipMemAllocationHandleType) => Handle;
  hipMemMap: (ptr: Pointer, size: number, offset: number, handle: Handle, flags: number) => void;
  hipMemMapArrayAsync: (mapInfoList: hipArrayMapInfo[], count: number, stream: Handle) => void;
  hipMemPoolCreate: (pool_props: hipMemPoolProps) => Handle;
  hipMemPoolDestroy: (mem_pool: Handle) => void;
  hipMemPoolExportPointer: (dev_ptr: Pointer) => hipMemPoolPtrExportDataInit;
  hipMemPoolExportToShareableHandle: (mem_pool: Handle, handle_type: enums.hipMemAllocationHandleType, flags: number) => number;
  hipMemPoolGetAccess: (mem_pool: Handle, location: hipMemLocation) => enums.hipMemAccessFlags;
  hipMemPoolGetAttribute: (mem_pool: Handle, attr: enums.hipMemPoolAttr) => number;
  hipMemPoolImportFromShareableHandle: (shared_handle: Pointer, handle_type: enums.hipMemAllocationHandleType, flags: number) => Handle;
  hipMemPoolImportPointer: (mem_pool: Handle, export_data: hipMemPoolPtrExportData) => Pointer;
  hipMemPoolSetAccess: (mem_pool: Handle, desc_list: hipMemAccessDesc[], count: number) => void;
  hipMemPoolSetAttribute: (mem_pool: Handle, attr: enums.hipMemPoolAttr, value: number) => void;
  hipMemPoolTrimTo: (mem_pool: Handle, min_bytes_to_hold: number) => void;
  hipMemPrefetchAsync: (dev_ptr: Pointer, count: number, device: number, stream: Handle) => void;
  hipMemPrefetchAsync_v2: (dev_ptr: Pointer, count: number, location: hipMemLocation, flags: number, stream: Handle) => void;
  hipMemPtrGetInfo: (ptr: Pointer) => number;
  hipMemRangeGetAttribute: (data_size: number, attribute: enums.hipMemRangeAttribute, dev_ptr: Pointer, count: number) => number[];
  hipMemRangeGetAttributes: (data_sizes: number[], attributes: enums.hipMemRangeAttribute[], num_attributes: number, dev_ptr: Pointer, count: number) => number[][];
  hipMemRelease: (handle: Handle) => void;
  hipMemRetainAllocationHandle: (addr: Pointer) => Handle;
  hipMemSetAccess: (ptr: Pointer, size: number, desc: hipMemAccessDesc[], count: number) => void;
  hipMemUnmap: (ptr: Pointer, size: number) => void | Promise<void>;
  hipMemcpy: (dst: CheckedMemory, src: CheckedMemory, sizeBytes: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpy2D: (dst: CheckedMemory, dpitch: number, src: CheckedMemory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpy2DArrayToArray: (dst: Handle, wOffsetDst: number, hOffsetDst: number, src: Handle, wOffsetSrc: number, hOffsetSrc: number, width: number, height: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpy2DAsync: (dst: CheckedMemory, dpitch: number, src: CheckedMemory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind, stream: Handle) => void;
  hipMemcpy2DFromArray: (dst: CheckedMemory, dpitch: number, src: Handle, wOffset: number, hOffset: number, width: number, height: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpy2DFromArrayAsync: (dst: CheckedMemory, dpitch: number, src: Handle, wOffset: number, hOffset: number, width: number, height: number, kind: enums.hipMemcpyKind, stream: Handle) => void;
  hipMemcpy2DToArray: (dst: Handle, wOffset: number, hOffset: number, src: CheckedMemory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpy2DToArrayAsync: (dst: Handle, wOffset: number, hOffset: number, src: CheckedMemory, spitch: number, width: number, height: number, kind: enums.hipMemcpyKind, stream: Handle) => void;
  hipMemcpy3D: (p: hipMemcpy3DParms) => void | Promise<void>;
  hipMemcpy3DAsync: (p: hipMemcpy3DParms, stream: Handle) => void;
  hipMemcpy3DBatchAsync: (numOps: number, opList: hipMemcpy3DBatchOp[], flags: number, stream: Handle) => number;
  hipMemcpy3DPeer: (p: hipMemcpy3DPeerParms) => void | Promise<void>;
  hipMemcpy3DPeerAsync: (p: hipMemcpy3DPeerParms, stream: Handle) => void;
  hipMemcpyAsync: (dst: CheckedMemory, src: CheckedMemory, sizeBytes: number, kind: enums.hipMemcpyKind, stream: Handle) => void;
  hipMemcpyAtoA: (dstArray: Handle, dstOffset: number, srcArray: Handle, srcOffset: number, ByteCount: number) => void | Promise<void>;
  hipMemcpyAtoD: (dstDevice: Pointer, srcArray: Handle, srcOffset: number, ByteCount: number) => void | Promise<void>;
  hipMemcpyAtoH: (dst: CheckedMemory, srcArray: Handle, srcOffset: number, count: number) => void | Promise<void>;
  hipMemcpyAtoHAsync: (dstHost: CheckedMemory, srcArray: Handle, srcOffset: number, ByteCount: number, stream: Handle) => void;
  hipMemcpyBatchAsync: (dsts: CheckedMemory[], srcs: CheckedMemory[], sizes: number[], count: number, attrs: hipMemcpyAttributes[], attrsIdxs: number[], numAttrs: number, stream: Handle) => number;
  hipMemcpyDtoA: (dstArray: Handle, dstOffset: number, srcDevice: Pointer, ByteCount: number) => void | Promise<void>;
  hipMemcpyDtoD: (dst: Pointer, src: Pointer, sizeBytes: number) => void | Promise<void>;
  hipMemcpyDtoDAsync: (dst: Pointer, src: Pointer, sizeBytes: number, stream: Handle) => void;
  hipMemcpyDtoH: (dst: CheckedMemory, src: Pointer, sizeBytes: number) => void | Promise<void>;
  hipMemcpyDtoHAsync: (dst: CheckedMemory, src: Pointer, sizeBytes: number, stream: Handle) => void;
  hipMemcpyFromArray: (dst: CheckedMemory, srcArray: Handle, wOffset: number, hOffset: number, count: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpyFromSymbol: (dst: CheckedMemory, symbol: Pointer, sizeBytes: number, offset: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpyFromSymbolAsync: (dst: CheckedMemory, symbol: Pointer, sizeBytes: number, offset: number, kind: enums.hipMemcpyKind, stream: Handle) => void;
  hipMemcpyHtoA: (dstArray: Handle, dstOffset: number, srcHost: CheckedMemory, count: number) => void | Promise<void>;
  hipMemcpyHtoAAsync: (dstArray: Handle, dstOffset: number, srcHost: CheckedMemory, ByteCount: number, stream: Handle) => void;
  hipMemcpyHtoD: (dst: Pointer, src: CheckedMemory, sizeBytes: number) => void | Promise<void>;
  hipMemcpyHtoDAsync: (dst: Pointer, src: CheckedMemory, sizeBytes: number, stream: Handle) => void;
  hipMemcpyParam2D: (pCopy: hip_Memcpy2D) => void | Promise<void>;
  hipMemcpyParam2DAsync: (pCopy: hip_Memcpy2D, stream: Handle) => void;
  hipMemcpyPeer: (dst: Pointer, dstDeviceId: number, src: Pointer, srcDeviceId: number, sizeBytes: number) => void | Promise<void>;
  hipMemcpyPeerAsync: (dst: Pointer, dstDeviceId: number, src: Pointer, srcDevice: number, sizeBytes: number, stream: Handle) => void;
  hipMemcpyToArray: (dst: Handle, wOffset: number, hOffset: number, src: CheckedMemory, count: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpyToSymbol: (symbol: Pointer, src: CheckedMemory, sizeBytes: number, offset: number, kind: enums.hipMemcpyKind) => void | Promise<void>;
  hipMemcpyToSymbolAsync: (symbol: Pointer, src: CheckedMemory, sizeBytes: number, offset: number, kind: enums.hipMemcpyKind, stream: Handle) => void;
  hipMemcpyWithStream: (dst: CheckedMemory, src: CheckedMemory, sizeBytes: number, kind: enums.hipMemcpyKind, stream: Handle) => void | Promise<void>;
  hipMemset: (dst: Pointer, value: number, sizeBytes: number) => void | Promise<void>;
  hipMemset2D: (dst: Pointer, pitch: number, value: number, width: number, height: number) => void | Promise<void>;
  hipMemset2DAsync: (dst: Pointer, pitch: number, value: number, width: number, height: number, stream: Handle) => void;
  hipMemset3D: (pitchedDevPtr: hipPitchedPtr, value: number, extent: hipExtent) => void | Promise<void>;
  hipMemset3DAsync: (pitchedDevPtr: hipPitchedPtr, value: number, extent: hipExtent, stream: Handle) => void;
  hipMemsetAsync: (dst: Pointer, value: number, sizeBytes: number, stream: Handle) => void;
  hipMemsetD16: (dest: Pointer, value: number, count: number) => void | Promise<void>;
  hipMemsetD16Async: (dest: Pointer, value: number, count: number, stream: Handle) => void;
  hipMemsetD2D16: (dst: Pointer, dstPitch: number, value: number, width: number, height: number) => void | Promise<void>;
  hipMemsetD2D16Async: (dst: Pointer, dstPitch: number, value: number, width: number, height: number, stream: Handle) => void;
  hipMemsetD2D32: (dst: Pointer, dstPitch: number, value: number, width: number, height: number) => void | Promise<void>;
  hipMemsetD2D32Async: (dst: Pointer, dstPitch: number, value: number, width: number, height: number, stream: Handle) => void;
  hipMemsetD2D8: (dst: Pointer, dstPitch: number, value: number, width: number, height: number) => void | Promise<void>;
  hipMemsetD2D8Async: (dst: Pointer, dstPitch: number, value: number, width: number, height: number, stream: Handle) => void;
  hipMemsetD32: (dest: Pointer, value: number, count: number) => void | Promise<void>;
  hipMemsetD32Async: (dst: Pointer, value: number, count: number, stream: Handle) => void;
  hipMemsetD8: (dest: Pointer, value: number, count: number) => void | Promise<void>;
  hipMemsetD8Async: (dest: Pointer, value: number, count: number, stream: Handle) => void;
  hipMipmappedArrayCreate: (pMipmappedArrayDesc: HIP_ARRAY3D_DESCRIPTOR, numMipmapLevels: number) => Handle;
  hipMipmappedArrayDestroy: (hMipmappedArray: Handle) => void | Promise<void>;
  hipMipmappedArrayGetLevel: (hMipMappedArray: Handle, level: number) => Handle;
  hipModuleGetFunction: (module: Handle, kname: string) => Handle;
  hipModuleGetFunctionCount: (mod: Handle) => number;
  hipModuleGetGlobal: (hmod: Handle, name: string) => { dptr: Pointer; bytes: number };
  hipModuleGetTexRef: (hmod: Handle, name: string) => Pointer;
  hipModuleLaunchCooperativeKernel: (f: Handle, gridDimX: number, gridDimY: number, gridDimZ: number, blockDimX: number, blockDimY: number, blockDimZ: number, sharedMemBytes: number, stream: Handle, kernelParams: Uint8Array | null) => void;
  hipModuleLaunchCooperativeKernelMultiDevice: (launchParamsList: hipFunctionLaunchParams[], numDevices: number, flags: number) => void;
  hipModuleLaunchKernel: (f: Handle, gridDimX: number, gridDimY: number, gridDimZ: number, blockDimX: number, blockDimY: number, blockDimZ: number, sharedMemBytes: number, stream: Handle, kernelParams: Uint8Array | null, extra: Uint8Array | null) => void;
  hipModuleLoad: (fname: string) => Handle | Promise<Handle>;
  hipModuleLoadData: (image: Uint8Array) => Handle | Promise<Handle>;
  hipModuleLoadDataEx: (image: Uint8Array, numOptions: number, options: enums.hipJitOption[], optionValues: Pointer[]) => Handle | Promise<Handle>;
  hipModuleLoadFatBinary: (fatbin: Uint8Array) => Handle | Promise<Handle>;
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: (f: Handle, blockSize: number, dynSharedMemPerBlk: number) => number;
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: (f: Handle, blockSize: number, dynSharedMemPerBlk: number, flags: number) => number;
  hipModuleOccupancyMaxPotentialBlockSize: (f: Handle, dynSharedMemPerBlk: number, blockSizeLimit: number) => { gridSize: number; blockSize: number };
  hipModuleOccupancyMaxPotentialBlockSizeWithFlags: (f: Handle, dynSharedMemPerBlk: number, blockSizeLimit: number, flags: number) => { gridSize: number; blockSize: number };
  hipModuleUnload: (module: Handle) => void | Promise<void>;
  hipOccupancyMaxActiveBlocksPerMultiprocessor: (f: Pointer, blockSize: number, dynSharedMemPerBlk: number) => number;
  hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: (f: Pointer, blockSize: number, dynSharedMemPerBlk: number, flags: number) => number;
  hipOccupancyMaxPotentialBlockSize: (f: Pointer, dynSharedMemPerBlk: number, blockSizeLimit: number) => { gridSize: number; blockSize: number };
  hipPeekAtLastError: () => enums.hipError_t;
  hipPointerGetAttribute: (attribute: enums.hipPointer_attribute, ptr: CheckedMemory) => number;
  hipPointerGetAttributes: (ptr: CheckedMemory) => hipPointerAttribute_tInit;
  hipPointerSetAttribute: (value: number, attribute: enums.hipPointer_attribute, ptr: Pointer) => void;
  hipProfilerStart: () => void;
  hipProfilerStop: () => void;
  hipRuntimeGetVersion: () => number;
  hipSetDevice: (deviceId: number) => void;
  hipSetDeviceFlags: (flags: number) => void;
  hipSetValidDevices: (device_arr: number[], len: number) => void;
  hipSetupArgument: (arg: CheckedMemory, size: number, offset: number) => void;
  hipSignalExternalSemaphoresAsync: (extSemArray: Handle[], paramsArray: hipExternalSemaphoreSignalParams[], numExtSems: number, stream: Handle) => void;
  hipStreamAddCallback: (stream: Handle, callback: hipStreamCallback_t | null, userData: Pointer, flags: number) => void;
  hipStreamAttachMemAsync: (stream: Handle, dev_ptr: Pointer, length: number, flags: number) => void;
  hipStreamBatchMemOp: (stream: Handle, count: number, paramArray: hipStreamBatchMemOpParams[], flags: number) => void;
  hipStreamBeginCapture: (stream: Handle, mode: enums.hipStreamCaptureMode) => void;
  hipStreamBeginCaptureToGraph: (stream: Handle, graph: Handle, dependencies: Handle[], dependencyData: hipGraphEdgeData[] | null, numDependencies: number, mode: enums.hipStreamCaptureMode) => void;
  hipStreamCreate: () => Handle;
  hipStreamCreateWithFlags: (flags: number) => Handle;
  hipStreamCreateWithPriority: (flags: number, priority: number) => Handle;
  hipStreamDestroy: (stream: Handle) => void;
  hipStreamEndCapture: (stream: Handle) => Handle;
  hipStreamGetAttribute: (stream: Handle, attr: enums.hipLaunchAttributeID) => hipLaunchAttributeValueInit;
  hipStreamGetCaptureInfo: (stream: Handle) => { pCaptureStatus: enums.hipStreamCaptureStatus; pId: number };
  hipStreamGetCaptureInfo_v2: (stream: Handle) => { captureStatus_out: enums.hipStreamCaptureStatus; id_out: number; graph_out: Handle; dependencies_out: Handle[] };
  hipStreamGetDevice: (stream: Handle) => number;
  hipStreamGetFlags: (stream: Handle) => number;
  hipStreamGetId: (stream: Handle) => number;
  hipStreamGetPriority: (stream: Handle) => number;
  hipStreamIsCapturing: (stream: Handle) => enums.hipStreamCaptureStatus;
  hipStreamQuery: (stream: Handle) => void;
  hipStreamSetAttribute: (stream: Handle, attr: enums.hipLaunchAttributeID, value: hipLaunchAttributeValue) => void;
  hipStreamSynchronize: (stream: Handle) => void | Promise<void>;
  hipStreamUpdateCaptureDependencies: (stream: Handle, dependencies: Handle[], numDependencies: number, flags: number) => void;
  hipStreamWaitEvent: (stream: Handle, event: Handle, flags: number) => void;
  hipStreamWaitValue32: (stream: Handle, ptr: Pointer, value: number, flags: number, mask: number) => void;
  hipStreamWaitValue64: (stream: Handle, ptr: Pointer, value: bigint, flags: number, mask: bigint) => void;
  hipStreamWriteValue32: (stream: Handle, ptr: Pointer, value: number, flags: number) => void;
  hipStreamWriteValue64: (stream: Handle, ptr: Pointer, value: bigint, flags: number) => void;
  hipTexObjectCreate: (pResDesc: HIP_RESOURCE_DESC, pTexDesc: HIP_TEXTURE_DESC, pResViewDesc: HIP_RESOURCE_VIEW_DESC | null) => Handle;
  hipTexObjectDestroy: (texObject: Handle) => void;
  hipTexObjectGetResourceDesc: (texObject: Handle) => HIP_RESOURCE_DESCInit;
  hipTexObjectGetResourceViewDesc: (texObject: Handle) => HIP_RESOURCE_VIEW_DESCInit;
  hipTexObjectGetTextureDesc: (texObject: Handle) => HIP_TEXTURE_DESCInit;
  hipTexRefGetAddress: (texRef: Pointer) => Pointer;
  hipTexRefGetAddressMode: (texRef: Pointer, dim: number) => enums.hipTextureAddressMode;
  hipTexRefGetArray: (texRef: Pointer) => Handle;
  hipTexRefGetBorderColor: (texRef: Pointer) => number[];
  hipTexRefGetFilterMode: (texRef: Pointer) => enums.hipTextureFilterMode;
  hipTexRefGetFlags: (texRef: Pointer) => number;
  hipTexRefGetFormat: (texRef: Pointer) => { pFormat: enums.hipArray_Format; pNumChannels: number };
  hipTexRefGetMaxAnisotropy: (texRef: Pointer) => number;
  hipTexRefGetMipMappedArray: (texRef: Pointer) => Handle;
  hipTexRefGetMipmapFilterMode: (texRef: Pointer) => enums.hipTextureFilterMode;
  hipTexRefGetMipmapLevelBias: (texRef: Pointer) => number;
  hipTexRefGetMipmapLevelClamp: (texRef: Pointer) => { pminMipmapLevelClamp: number; pmaxMipmapLevelClamp: number };
  hipTexRefSetAddress: (texRef: Pointer, dptr: Pointer, bytes: number) => number;
  hipTexRefSetAddress2D: (texRef: Pointer, desc: HIP_ARRAY_DESCRIPTOR, dptr: Pointer, Pitch: number) => void;
  hipTexRefSetAddressMode: (texRef: Pointer, dim: number, am: enums.hipTextureAddressMode) => void;
  hipTexRefSetArray: (tex: Pointer, array: Handle, flags: number) => void;
  hipTexRefSetBorderColor: (texRef: Pointer, pBorderColor: number[]) => void;
  hipTexRefSetFilterMode: (texRef: Pointer, fm: enums.hipTextureFilterMode) => void;
  hipTexRefSetFlags: (texRef: Pointer, Flags: number) => void;
  hipTexRefSetFormat: (texRef: Pointer, fmt: enums.hipArray_Format, NumPackedComponents: number) => void;
  hipTexRefSetMaxAnisotropy: (texRef: Pointer, maxAniso: number) => void;
  hipTexRefSetMipmapFilterMode: (texRef: Pointer, fm: enums.hipTextureFilterMode) => void;
  hipTexRefSetMipmapLevelBias: (texRef: Pointer, bias: number) => void;
  hipTexRefSetMipmapLevelClamp: (texRef: Pointer, minMipMapLevelClamp: number, maxMipMapLevelClamp: number) => void;
  hipTexRefSetMipmappedArray: (texRef: Pointer, mipmappedArray: Handle, Flags: number) => void;
  hipThreadExchangeStreamCaptureMode: (mode: enums.hipStreamCaptureMode) => enums.hipStreamCaptureMode;
  hipUnbindTexture: (tex: Pointer) => void;
  hipUserObjectCreate: (ptr: Pointer, destroy: hipHostFn_t | null, initialRefcount: number, flags: number) => Handle;
  hipUserObjectRelease: (object: Handle, count: number) => void;
  hipUserObjectRetain: (object: Handle, count: number) => void;
  hipWaitExternalSemaphoresAsync: (extSemArray: Handle[], paramsArray: hipExternalSemaphoreWaitParams[], numExtSems: number, stream: Handle) => void;
  hiprtcAddNameExpression: (prog: Handle, name_expression: string) => void;
  hiprtcCompileProgram: (prog: Handle, numOptions: number, options: string[]) => void | Promise<void>;
  hiprtcCreateProgram: (src: string, name: string | null, numHeaders: number, headers: string[], includeNames: string[]) => Handle;
  hiprtcDestroyProgram: (prog: Handle) => void;
  hiprtcGetBitcode: (prog: Handle) => Uint8Array;
  hiprtcGetBitcodeSize: (prog: Handle) => number;
  hiprtcGetCode: (prog: Handle) => Uint8Array;
  hiprtcGetCodeSize: (prog: Handle) => number;
  hiprtcGetErrorString: (result: enums.hiprtcResult) => string;
  hiprtcGetLoweredName: (prog: Handle, name_expression: string) => string;
  hiprtcGetProgramLog: (prog: Handle) => string;
  hiprtcGetProgramLogSize: (prog: Handle) => number;
  hiprtcLinkAddData: (hip_link_state: Handle, input_type: enums.hiprtcJITInputType, image: CheckedMemory, image_size: number, name: string | null, num_options: number, options_ptr: enums.hiprtcJIT_option[], option_values: Pointer[]) => void;
  hiprtcLinkAddFile: (hip_link_state: Handle, input_type: enums.hiprtcJITInputType, file_path: string, num_options: number, options_ptr: enums.hiprtcJIT_option[], option_values: Pointer[]) => void | Promise<void>;
  hiprtcLinkComplete: (hip_link_state: Handle) => Uint8Array | Promise<Uint8Array>;
  hiprtcLinkCreate: (num_options: number, option_ptr: enums.hiprtcJIT_option[], option_vals_pptr: Pointer[]) => Handle;
  hiprtcLinkDestroy: (hip_link_state: Handle) => void;
  hiprtcVersion: () => { major: number; minor: number };
}
