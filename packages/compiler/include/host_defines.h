// A part of CUDA's runtime header that programs also include by itself.
#pragma once
#include <hip/hip_runtime.h>
