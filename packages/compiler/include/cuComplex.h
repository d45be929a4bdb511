// Complex numbers under CUDA's names.
#pragma once
#include <hipts/complex.h>

__HIPTS_COMPLEX(cu)
