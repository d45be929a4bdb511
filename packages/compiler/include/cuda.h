// CUDA's driver API as HIP's: devices, contexts, modules, memory, streams and events.
#pragma once
#define __cuda_cuda_h__

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB

#include <cuda_runtime_api.h>
#include <hipts/generated/cuda_driver_names.h>

typedef hipCtx_t CUcontext;
typedef hipDevice_t CUdevice;
typedef hipDeviceAttribute_t CUdevice_attribute;
typedef hipDeviceptr_t CUdeviceptr;
typedef hipEvent_t CUevent;
typedef hipFunction_t CUfunction;
typedef hipModule_t CUmodule;
typedef hipError_t CUresult;
typedef hipStream_t CUstream;

#define CUDA_SUCCESS hipSuccess
#define CU_EVENT_DEFAULT hipEventDefault
#define CU_EVENT_BLOCKING_SYNC hipEventBlockingSync
#define CU_EVENT_DISABLE_TIMING hipEventDisableTiming
#define CU_STREAM_DEFAULT hipStreamDefault
#define CU_STREAM_NON_BLOCKING hipStreamNonBlocking

#define cuDeviceGetCount hipGetDeviceCount
#define cuEventCreate hipEventCreateWithFlags
#define cuGetErrorName hipDrvGetErrorName
#define cuGetErrorString hipDrvGetErrorString
#define cuLaunchKernel hipModuleLaunchKernel
#define cuMemAlloc hipMalloc
#define cuMemAllocManaged hipMallocManaged
#define cuMemFree hipFree
#define cuMemFreeHost hipHostFree
#define cuMemHostAlloc hipHostAlloc
#define cuStreamCreate hipStreamCreateWithFlags
