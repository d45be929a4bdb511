// The kernel language, its library and the runtime API. Every compile includes this first.
// The compiler sets `__HIPTS_WITHOUT_*` for the parts that a source does not mention.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include <hipts/platform.h>

// Device functions come before the standard headers, whose `using ::name` then brings them into `std`.
#include <hipts/c_library.h>
#include <hipts/cache_hints.h>
#include <hipts/indices.h>
#include <hipts/integer_intrinsics.h>
#include <hipts/min_max.h>
#include <hipts/synchronization.h>

#ifndef __HIPTS_WITHOUT_ATOMICS
#include <hipts/atomics.h>
#endif
#ifndef __HIPTS_WITHOUT_WARP
#include <hipts/warp.h>
#endif
#ifndef __HIPTS_WITHOUT_VECTORS
#include <hipts/vector_operators.h>
#endif
#ifndef __HIPTS_WITHOUT_ROUNDING
#include <hipts/rounding_intrinsics.h>
#endif
#ifndef __HIPTS_WITHOUT_MATH
#include <hipts/math.h>
#include <hipts/math/c_macros.h>
#if __HIPTS_ON_DEVICE
#include <hipts/generated/math_builtins.h>
#endif
#endif
#ifndef __HIPTS_WITHOUT_PACKED
#include <hipts/packed_integers.h>
#endif

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

#ifndef __HIPTS_WITHOUT_HOST
#include <hipts/heap.h>

// Programs rely on the vendors' headers to include these.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Clang's wrapper for this builds the device's `new` and `delete` on `malloc` and `free`.
#include <new>

#include <hip/hip_runtime_api.h>
#ifdef __HIPTS_CUDA__
#include <cuda_runtime.h>
#endif
#endif
