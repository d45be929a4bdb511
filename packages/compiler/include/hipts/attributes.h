// The keywords of HIP and CUDA, and the qualifiers of this library's own functions.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __grid_constant__
#define __maxnreg__(registers)
#define __managed__ __attribute__((managed))

// Without debug information of their own, these take the line of the user's call.
#define __HIPTS_DEVICE __device__ inline __attribute__((always_inline, nodebug))
#define __HIPTS_ANYWHERE __host__ __HIPTS_DEVICE
#define __HIPTS_OUTLINED __host__ __device__ inline __attribute__((noinline, nodebug))

// A template gives way to a program's own function of the same name and parameters.
#define __HIPTS_OVERRIDABLE template <class = void>

#define __HIPTS_RARELY(condition) __builtin_expect(!!(condition), 0)
