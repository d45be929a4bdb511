// M_PI, INFINITY and the like, straight from the C library: libc++'s <math.h> is slow to parse.
#pragma once
#include <wasm32-wasip1/math.h>

// In C++ these are functions.
#undef fpclassify
#undef signbit
#undef isfinite
#undef isinf
#undef isnan
#undef isnormal
#undef isgreater
#undef isgreaterequal
#undef isless
#undef islessequal
#undef islessgreater
#undef isunordered
