// The macros by which a source recognises its compiler. `__HIPTS_CUDA__` marks a source written for CUDA.
#pragma once

#define __HIPTS__ 1

#ifndef __HIPCC__
#define __HIPCC__ 1
#endif
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

// Clang's target is only a vehicle: code that saw these would choose inline PTX.
#undef __NVPTX__
#undef __PTX__
#undef __CUDA_ARCH__

#ifdef __HIPTS_CUDA__
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#ifdef __HIP_DEVICE_COMPILE__
// The first with bfloat16 and warp reductions. Under a lower number such kernels would compile to nothing.
#define __CUDA_ARCH__ 800
#endif
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define __HIPTS_ON_DEVICE 1
#else
#define __HIPTS_ON_DEVICE 0
#endif

#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_DOUBLES__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_VOTE__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_BALLOT__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_3DGRID__ __HIPTS_ON_DEVICE
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ 0
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
