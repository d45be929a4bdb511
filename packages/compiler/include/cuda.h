// CUDA's driver API as HIP's: devices, contexts, modules, memory, streams and events.
#pragma once
#define __cuda_cuda_h__

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB

#include <cuda_runtime_api.h>

typedef uintptr_t CUdeviceptr;
typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;

#include <hipts/generated/cuda_driver_names.h>

typedef hipCtx_t CUcontext;
typedef hipDevice_t CUdevice;
typedef hipDeviceAttribute_t CUdevice_attribute;
typedef hipEvent_t CUevent;
typedef hipFuncCache_t CUfunc_cache;
typedef hipFunction_t CUfunction;
typedef hipFunction_attribute CUfunction_attribute;
typedef hipGraph_t CUgraph;
typedef hipGraphExec_t CUgraphExec;
typedef hipHostFn_t CUhostFn;
typedef hipJitOption CUjit_option;
typedef hipKernel_t CUkernel;
typedef hipLibrary_t CUlibrary;
typedef hipLimit_t CUlimit;
typedef hipMemAccessDesc CUmemAccessDesc;
typedef hipMemAllocationHandleType CUmemAllocationHandleType;
typedef hipMemAllocationProp CUmemAllocationProp;
typedef hipMemGenericAllocationHandle_t CUmemGenericAllocationHandle;
typedef hipMemLocation CUmemLocation;
typedef hipMemPool_t CUmemoryPool;
typedef hipMemoryType CUmemorytype;
typedef hipMemPoolProps CUmemPoolProps;
typedef hipModule_t CUmodule;
typedef hipPointer_attribute CUpointer_attribute;
typedef hipError_t CUresult;
typedef hipStream_t CUstream;
typedef hipStreamCaptureStatus CUstreamCaptureStatus;
typedef hipUUID CUuuid;
typedef size_t (*CUoccupancyB2DSize)(int blockSize);

#define CUDA_SUCCESS hipSuccess
#define CUDA_ERROR_INVALID_PTX hipErrorInvalidKernelFile
#define CUDA_ERROR_LAUNCH_FAILED hipErrorLaunchFailure
#define CUDA_ERROR_LAUNCH_TIMEOUT hipErrorLaunchTimeOut
#define CU_CTX_MAP_HOST hipDeviceMapHost
#define CU_MEM_ACCESS_FLAGS_PROT_READWRITE hipMemAccessFlagsProtReadWrite
#define CU_MEMHOSTALLOC_DEVICEMAP hipHostAllocMapped
#define CU_MEMHOSTALLOC_PORTABLE hipHostAllocPortable
#define CU_MEMHOSTALLOC_WRITECOMBINED hipHostAllocWriteCombined
#define CU_MEMHOSTREGISTER_DEVICEMAP hipHostRegisterMapped
#define CU_MEMHOSTREGISTER_PORTABLE hipHostRegisterPortable

#define CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH hipDeviceAttributeMemoryBusWidth
#define CU_DEVICE_ATTRIBUTE_GPU_OVERLAP hipDeviceAttributeDeviceOverlap
#define CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE hipDeviceAttributeL2CacheSize
#define CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR hipDeviceAttributeMaxBlocksPerMultiProcessor
#define CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN hipDeviceAttributeSharedMemPerBlockOptin
#define CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR hipDeviceAttributeMaxThreadsPerMultiProcessor
#define CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED hipDeviceAttributeVirtualMemoryManagementSupported

inline CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return hipMemcpy((void*)to, (const void*)from, size, hipMemcpyDefault);
}

inline CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return hipMemcpyAsync((void*)to, (const void*)from, size, hipMemcpyDefault, stream);
}

struct CUctxCreateParams {
  struct CUexecAffinityParam* execAffinityParams;
  int numExecAffinityParams;
  struct CUctxCigParam* cigParams;
};

#undef cuCtxCreate

/** Unlike HIP's, this also makes the context's device the current one. */
inline CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice device) {
  const CUresult status = hipCtxCreate(context, flags, device);
  return status == hipSuccess ? hipCtxSetCurrent(*context) : status;
}

/** CUDA 13's form. */
inline CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device) {
  if (parameters && (parameters->numExecAffinityParams || parameters->cigParams)) return hipErrorNotSupported;
  return cuCtxCreate(context, flags, device);
}

inline CUresult cuOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, CUfunction kernel,
                                                 CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes,
                                                 int blockSizeLimit) {
  if (!sharedBytesOf) {
    return hipModuleOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytes, blockSizeLimit);
  }
  return hipOccupancyMaxPotentialBlockSizeVariableSMem(gridSize, blockSize, kernel, sharedBytesOf, blockSizeLimit);
}
