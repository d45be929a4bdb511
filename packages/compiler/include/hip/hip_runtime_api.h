// HIP's host API. The declarations come from the API table; here is what HIP itself defines inline.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include <stddef.h>
#include <stdint.h>

#include <hipts/channel_format.h>
#include <hipts/dim3.h>
#include <hipts/generated/runtime.h>

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol

// The second macro lets HIP_KERNEL_NAME expand, commas and all, inside parentheses.
#define hipLaunchKernelGGL(kernel, ...) __HIPTS_LAUNCH((kernel), __VA_ARGS__)
#define __HIPTS_LAUNCH(kernel, grid, block, sharedBytes, stream, ...)             \
  do {                                                                            \
    kernel<<<(grid), (block), (sharedBytes), (stream)>>>(__VA_ARGS__);            \
  } while (0)

inline hipPitchedPtr make_hipPitchedPtr(void* data, size_t pitch, size_t width, size_t height) {
  return {data, pitch, width, height};
}
inline hipPos make_hipPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
inline hipExtent make_hipExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }

template <class Element>
inline hipError_t hipMallocAsync(Element** pointer, size_t size, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(pointer, size, pool, stream);
}

template <class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, Function* kernel,
                                                             size_t sharedBytes = 0, int blockSizeLimit = 0,
                                                             unsigned = 0) {
  return hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytes, blockSizeLimit);
}

/** Tries each whole number of warps, and keeps the largest block that gives the most resident threads. */
template <class SharedBytesOf, class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* gridSize, int* blockSize,
                                                                         Function* kernel, SharedBytesOf sharedBytesOf,
                                                                         int blockSizeLimit = 0, unsigned flags = 0) {
  if (!gridSize || !blockSize || !kernel || flags > hipOccupancyDisableCachingOverride) return hipErrorInvalidValue;
  int device, largest;
  hipDeviceProp_t properties;
  hipError_t status = hipOccupancyMaxPotentialBlockSize(gridSize, &largest, kernel, 0, blockSizeLimit);
  if (status == hipSuccess) status = hipGetDevice(&device);
  if (status == hipSuccess) status = hipGetDeviceProperties(&properties, device);
  if (status != hipSuccess) return status;

  *gridSize = *blockSize = 0;
  int mostThreads = 0;
  for (int size = largest; size > 0; size = (size - 1) / properties.warpSize * properties.warpSize) {
    int blocks;
    status = hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, kernel, size, sharedBytesOf(size), flags);
    if (status != hipSuccess) return status;
    if (blocks * size <= mostThreads) continue;
    mostThreads = blocks * size;
    *gridSize = blocks * properties.multiProcessorCount;
    *blockSize = size;
  }
  return hipSuccess;
}

template <class SharedBytesOf, class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int* gridSize, int* blockSize, Function* kernel,
                                                                SharedBytesOf sharedBytesOf, int blockSizeLimit = 0) {
  return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel, sharedBytesOf,
                                                                blockSizeLimit);
}

/** Converts a launch's arguments to the kernel's parameter types, and hands `launch` a pointer to each. */
template <class... Parameters> struct __hipts_kernel_arguments {
  template <class Launch> static hipError_t pass(Launch launch, Parameters... values) {
    void* pointers[] = {(void*)__builtin_addressof(values)..., nullptr};
    return launch(pointers);
  }
};

template <class... Parameters, class... Arguments>
inline hipError_t hipLaunchKernelEx(const hipLaunchConfig_t* config, void (*kernel)(Parameters...),
                                    Arguments&&... arguments) {
  auto launch = [=](void** pointers) { return hipLaunchKernelExC(config, kernel, pointers); };
  return __hipts_kernel_arguments<Parameters...>::pass(launch, static_cast<Arguments&&>(arguments)...);
}
