// CUDA's runtime API as HIP's. Names that differ only in the prefix are generated from the API table.
#pragma once

// NVIDIA's sample helpers test these include guards.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#define CUDART_VERSION 12000
#define CUDARTAPI
#define CUDART_CB

#include <hip/hip_runtime_api.h>
#include <hipts/generated/cuda_runtime_names.h>

// Programs also use this as a variable's name, so it is not a macro.
typedef hipError_t cudaError;

#define cudaArray hipArray
#define cudaDeviceAttr hipDeviceAttribute_t
#define cudaDeviceProp hipDeviceProp_t
#define cudaFuncCache hipFuncCache_t
#define cudaLimit hipLimit_t
#define cudaPointerAttributes hipPointerAttribute_t
#define cudaUUID_t hipUUID

#define cudaThreadExit hipDeviceReset
#define cudaThreadSetCacheConfig hipDeviceSetCacheConfig
#define cudaThreadSetLimit hipDeviceSetLimit
#define cudaThreadSynchronize hipDeviceSynchronize
#define make_cudaExtent make_hipExtent
#define make_cudaPitchedPtr make_hipPitchedPtr
#define make_cudaPos make_hipPos

#define cudaDeviceBlockingSync hipDeviceScheduleBlockingSync
#define cudaPeerAccessDefault 0

#define cudaErrorCudartUnloading hipErrorDeinitialized
#define cudaErrorDeviceAlreadyInUse hipErrorContextAlreadyInUse
#define cudaErrorDeviceUninitialized hipErrorInvalidContext
#define cudaErrorECCUncorrectable hipErrorECCNotCorrectable
#define cudaErrorInvalidKernelImage hipErrorInvalidImage
#define cudaErrorInvalidPtx hipErrorInvalidKernelFile
#define cudaErrorLaunchTimeout hipErrorLaunchTimeOut
#define cudaErrorNoKernelImageForDevice hipErrorNoBinaryForGpu
#define cudaErrorSymbolNotFound hipErrorNotFound
#define cudaErrorUnmapBufferObjectFailed hipErrorUnmapFailed

#define cudaDevAttrGlobalMemoryBusWidth hipDeviceAttributeMemoryBusWidth
#define cudaDevAttrGpuOverlap hipDeviceAttributeDeviceOverlap
#define cudaDevAttrMaxAccessPolicyWindowSize hipDeviceAttributeAccessPolicyMaxWindowSize
#define cudaDevAttrMaxBlocksPerMultiprocessor hipDeviceAttributeMaxBlocksPerMultiProcessor
#define cudaDevAttrMaxPersistingL2CacheSize hipDeviceAttributePersistingL2CacheMaxSize
#define cudaDevAttrMaxSharedMemoryPerBlockOptin hipDeviceAttributeSharedMemPerBlockOptin
#define cudaDevAttrMultiProcessorCount hipDeviceAttributeMultiprocessorCount
#define cudaDevAttrReservedSharedMemoryPerBlock hipDeviceAttributeReservedSharedMemPerBlock

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100,
};

struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode;
  cudaGraphNode_t errorFromNode;
};

// HIP has no such limits, so asking for one fails as on a device that lacks the feature.
#define cudaLimitDevRuntimeSyncDepth ((hipLimit_t)3)
#define cudaLimitDevRuntimePendingLaunchCount ((hipLimit_t)4)
#define cudaLimitMaxL2FetchGranularity ((hipLimit_t)5)
#define cudaLimitPersistingL2CacheSize ((hipLimit_t)6)

// HIP refuses these. In CUDA they do nothing unless a profiler is attached.
inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }

/** No line of the cache persists, so there is nothing to reset. */
inline cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }

// Forms that only CUDA has. Through the macros, these overload HIP's functions.

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) { return hipEventCreateWithFlags(event, flags); }

template <class Element> inline cudaError_t cudaMallocHost(Element** pointer, size_t size, unsigned flags) {
  return hipHostMalloc(pointer, size, flags);
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(executable, graph, flags);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphExecUpdateResultInfo* info) {
  if (!info) return cudaErrorInvalidValue;
  *info = {};
  return hipGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}

inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return hipStreamIsCapturing(stream, status);
}

inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                            cudaGraph_t* graph, const cudaGraphNode_t** dependencies = nullptr,
                                            size_t* count = nullptr) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph, dependencies, count);
}

inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation location, unsigned flags,
                                        cudaStream_t stream = 0) {
  return hipMemPrefetchAsync_v2(pointer, size, location, flags, stream);
}

inline cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation location) {
  return hipMemAdvise_v2(pointer, size, advice, location);
}

#define cudaLaunchKernelEx hipLaunchKernelEx
#define cudaOccupancyMaxPotentialBlockSizeVariableSMem hipOccupancyMaxPotentialBlockSizeVariableSMem
#define cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags
#define cudaOccupancyMaxPotentialBlockSizeWithFlags hipOccupancyMaxPotentialBlockSizeWithFlags
