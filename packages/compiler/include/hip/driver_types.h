// A part of the runtime header that programs also include by itself.
#pragma once
#include <hip/hip_runtime.h>
