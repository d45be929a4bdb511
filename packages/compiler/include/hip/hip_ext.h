// AMD's extended launches, which record an event on either side of the kernel.
#pragma once
#include <hip/hip_runtime.h>

template <class... Parameters, class... Arguments>
inline void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), const dim3& grid, const dim3& block,
                                  uint32_t sharedBytes, hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                                  uint32_t flags, Arguments... arguments) {
  auto launch = [&](void** pointers) {
    return hipExtLaunchKernel(kernel, grid, block, pointers, sharedBytes, stream, start, stop, (int)flags);
  };
  __hipts_kernel_arguments<Parameters...>::pass(launch, arguments...);
}
