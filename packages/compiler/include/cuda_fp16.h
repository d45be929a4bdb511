// Half precision has the same names in CUDA.
#pragma once
#include <hip/hip_fp16.h>
