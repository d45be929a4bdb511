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
#include <hipts/math.h>
#include <hipts/min_max.h>
#include <hipts/rounding_intrinsics.h>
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

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

#include <hip/hip_runtime_api.h>
#ifdef __HIPTS_CUDA__
#include <cuda_runtime.h>
#endif
