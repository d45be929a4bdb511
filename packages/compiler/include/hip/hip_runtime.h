// The kernel language and its library. Every compile includes this first.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include <hipts/platform.h>

// Device functions come before the standard headers, whose `using ::name` then brings them into `std`.
#include <hipts/atomics.h>
#include <hipts/c_library.h>
#include <hipts/cache_hints.h>
#include <hipts/heap.h>
#include <hipts/indices.h>
#include <hipts/integer_intrinsics.h>
#include <hipts/min_max.h>
#include <hipts/synchronization.h>
#include <hipts/vector_operators.h>
#include <hipts/warp.h>

#include <assert.h>
#include <limits.h>
#include <stdint.h>

// Programs rely on the vendors' headers to include these.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

#if __has_include(<hip/hip_runtime_api.h>)
#include <hip/hip_runtime_api.h>
#endif
#if defined(__HIPTS_CUDA__) && __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

// The second macro lets HIP_KERNEL_NAME expand, commas and all, inside parentheses.
#define __HIPTS_LAUNCH(kernel, grid, block, sharedBytes, stream, ...) \
  do {                                                                \
    kernel<<<(grid), (block), (sharedBytes), (stream)>>>(__VA_ARGS__); \
  } while (0)
#define hipLaunchKernelGGL(kernel, ...) __HIPTS_LAUNCH((kernel), __VA_ARGS__)
