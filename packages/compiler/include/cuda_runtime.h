// The kernel language and the runtime API, under CUDA's names.
#pragma once
#define __CUDA_RUNTIME_H__

#include <hip/hip_runtime.h>

#include <cuda_runtime_api.h>
