// HIP's header defines CUDA's names too.
#pragma once
#include <hip/hip_math_constants.h>
