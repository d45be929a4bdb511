// Complex numbers.
#pragma once
#include <hipts/complex.h>

__HIPTS_COMPLEX(hip)
