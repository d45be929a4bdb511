// HIP's header has the collective algorithms too.
#pragma once
#include <hip/hip_cooperative_groups.h>
