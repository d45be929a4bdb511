// IEEE half precision.
#pragma once
#include <hipts/narrow/arithmetic.h>
#include <hipts/narrow/conversions.h>

namespace __hipts::narrow {

struct Half {
  static __HIPTS_ANYWHERE u16 encode(float value) { return bitCast<u16>(_Float16(value)); }
  static __HIPTS_ANYWHERE float decode(u16 bits) { return bitCast<_Float16>(bits); }
};

}  // namespace __hipts::narrow

using __half = __hipts::narrow::Narrow<__hipts::narrow::Half>;
using __half2 = __hipts::narrow::NarrowPair<__hipts::narrow::Half>;
using __half_raw = __hipts::narrow::NarrowBits<__hipts::narrow::Half>;
using __half2_raw = __hipts::narrow::NarrowPairBits<__hipts::narrow::Half>;
using half = __half;
using half2 = __half2;

__HIPTS_NARROW_CONVERSIONS(half, __half, __half2)
__HIPTS_NARROW_CONSTANTS(FP16, __half, 0x3c00, 0x7c00)
