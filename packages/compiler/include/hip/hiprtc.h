// Compiling kernels at run time.
#pragma once
#include <stddef.h>

#include <hipts/generated/hiprtc.h>
