/** The functions of CUDA's driver that take the same arguments as HIP's. Its versioned names never change. */
import type { ApiFunctionName } from "@hipts/core";

/** These differ only in the prefix, and in the version after the name. */
const SAME_NAME = `Init DeviceGet DeviceComputeCapability DeviceGetName DeviceGetUuid DeviceGetPCIBusId
  DeviceGetByPCIBusId DeviceTotalMem_v2 DeviceCanAccessPeer DeviceGetP2PAttribute MemGetInfo_v2
  MemsetD8Async MemsetD16Async MemsetD32Async MemsetD2D8Async MemsetD2D16Async MemsetD2D32Async
  MemPrefetchAsync MemPrefetchAsync_v2 MemAdvise MemAdvise_v2 MemRangeGetAttribute StreamAttachMemAsync
  DeviceGetDefaultMemPool DeviceSetMemPool DeviceGetMemPool MemPoolTrimTo MemPoolSetAttribute MemPoolGetAttribute
  MemPoolSetAccess MemPoolGetAccess MemPoolCreate MemPoolDestroy
  MemAddressFree MemAddressReserve MemCreate MemGetAccess MemGetAllocationGranularity MemMap MemRelease
  MemGetAllocationPropertiesFromHandle MemRetainAllocationHandle MemSetAccess MemUnmap
  ModuleLoadData ModuleUnload ModuleGetFunction ModuleGetGlobal_v2 FuncGetAttribute FuncSetAttribute
  FuncSetCacheConfig LaunchHostFunc PointerSetAttribute
  StreamCreateWithPriority StreamDestroy_v2 StreamQuery StreamSynchronize StreamWaitEvent StreamGetFlags StreamGetId
  StreamGetPriority StreamSetAttribute StreamGetAttribute StreamBatchMemOp_v2
  EventRecord EventRecordWithFlags EventDestroy_v2 EventSynchronize EventElapsedTime EventQuery
  StreamBeginCapture_v2 StreamBeginCaptureToGraph StreamEndCapture StreamGetCaptureInfo StreamGetCaptureInfo_v2
  StreamIsCapturing StreamUpdateCaptureDependencies ThreadExchangeStreamCaptureMode
  GraphCreate GraphDestroy GraphAddDependencies GraphRemoveDependencies GraphGetEdges GraphGetNodes
  GraphGetRootNodes GraphNodeGetDependencies GraphNodeGetDependentNodes GraphNodeGetType GraphDestroyNode
  GraphClone GraphNodeFindInClone GraphInstantiate_v2 GraphInstantiateWithFlags GraphLaunch GraphUpload
  GraphExecGetFlags GraphExecDestroy GraphExecUpdate DeviceGetGraphMemAttribute DeviceSetGraphMemAttribute
  DeviceGraphMemTrim UserObjectCreate UserObjectRelease UserObjectRetain GraphRetainUserObject
  GraphReleaseUserObject GraphDebugDotPrint GraphNodeSetEnabled GraphNodeGetEnabled
  GraphKernelNodeSetAttribute GraphKernelNodeGetAttribute GraphAddHostNode GraphHostNodeGetParams
  GraphHostNodeSetParams GraphExecHostNodeSetParams GraphAddChildGraphNode GraphChildGraphNodeGetGraph
  GraphExecChildGraphNodeSetParams GraphAddEmptyNode GraphAddEventRecordNode GraphEventRecordNodeGetEvent
  GraphEventRecordNodeSetEvent GraphExecEventRecordNodeSetEvent GraphAddEventWaitNode
  GraphEventWaitNodeGetEvent GraphEventWaitNodeSetEvent GraphExecEventWaitNodeSetEvent GraphAddMemAllocNode
  GraphMemAllocNodeGetParams GraphAddMemFreeNode GraphMemFreeNodeGetParams`;

const RENAMED: Partial<Record<ApiFunctionName, string>> = {
  hipDeviceSynchronize: "cuCtxSynchronize",
  hipDeviceGetLimit: "cuCtxGetLimit",
  hipDeviceSetLimit: "cuCtxSetLimit",
  hipDeviceGetCacheConfig: "cuCtxGetCacheConfig",
  hipDeviceSetCacheConfig: "cuCtxSetCacheConfig",
  hipDeviceGetSharedMemConfig: "cuCtxGetSharedMemConfig",
  hipDeviceSetSharedMemConfig: "cuCtxSetSharedMemConfig",
  hipGetDeviceFlags: "cuCtxGetFlags",
  hipSetDeviceFlags: "cuCtxSetFlags",
  hipDeviceGetStreamPriorityRange: "cuCtxGetStreamPriorityRange",
  hipMalloc: "cuMemAlloc_v2",
  hipFree: "cuMemFree_v2",
  hipHostMalloc: "cuMemHostAlloc",
  hipHostFree: "cuMemFreeHost",
  hipHostRegister: "cuMemHostRegister_v2",
  hipHostUnregister: "cuMemHostUnregister",
  hipHostGetDevicePointer: "cuMemHostGetDevicePointer_v2",
  hipMallocManaged: "cuMemAllocManaged",
  hipMallocAsync: "cuMemAllocAsync",
  hipMallocFromPoolAsync: "cuMemAllocFromPoolAsync",
  hipFreeAsync: "cuMemFreeAsync",
  hipEventCreateWithFlags: "cuEventCreate",
  hipModuleLaunchKernel: "cuLaunchKernel",
  hipModuleLaunchCooperativeKernel: "cuLaunchCooperativeKernel",
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: "cuOccupancyMaxActiveBlocksPerMultiprocessor",
  hipStreamWriteValue32: "cuStreamWriteValue32_v2",
  hipStreamWriteValue64: "cuStreamWriteValue64_v2",
};

export const DRIVER_SYMBOLS: Readonly<Record<string, string | undefined>> = {
  ...Object.fromEntries(
    SAME_NAME.split(/\s+/).map((name) => [`hip${name.replace(/_v2$/, "")}`, `cu${name}`]),
  ),
  ...Object.fromEntries(SAME_NAME.split(/\s+/).map((name) => [`hip${name}`, `cu${name}`])),
  ...RENAMED,
};
