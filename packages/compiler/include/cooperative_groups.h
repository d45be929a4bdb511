// Cooperative groups have the same names in CUDA.
#pragma once
#include <hip/hip_cooperative_groups.h>
