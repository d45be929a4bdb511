// bfloat16: the upper half of a float.
#pragma once
#include <hipts/narrow/arithmetic.h>
#include <hipts/narrow/conversions.h>

namespace __hipts::narrow {

struct Bfloat16 {
  static __HIPTS_ANYWHERE u16 encode(float value) {
    const u32 bits = bitsOf(value);
    return (isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  static __HIPTS_ANYWHERE float decode(u16 bits) { return bitCast<float>(u32(bits) << 16); }
};

}  // namespace __hipts::narrow

using __hip_bfloat16 = __hipts::narrow::Narrow<__hipts::narrow::Bfloat16>;
using __hip_bfloat162 = __hipts::narrow::NarrowPair<__hipts::narrow::Bfloat16>;
using __hip_bfloat16_raw = __hipts::narrow::NarrowBits<__hipts::narrow::Bfloat16>;
using __hip_bfloat162_raw = __hipts::narrow::NarrowPairBits<__hipts::narrow::Bfloat16>;

__HIPTS_NARROW_CONVERSIONS(bfloat16, __hip_bfloat16, __hip_bfloat162)
__HIPTS_NARROW_CONSTANTS(BF16, __hip_bfloat16, 0x3f80, 0x7f80)
