// HIP's older bfloat16 type. It inherits its operators from the newer one.
#pragma once
#include <hip/hip_bf16.h>

struct hip_bfloat16 : __hip_bfloat16 {
  enum truncate_t { truncate };

  hip_bfloat16() = default;
  using __hip_bfloat16::__hip_bfloat16;
  __HIPTS_ANYWHERE hip_bfloat16(__hip_bfloat16 value) : __hip_bfloat16(value) {}
  __HIPTS_ANYWHERE hip_bfloat16(float value, truncate_t) : __hip_bfloat16(__float2bfloat16_rz(value)) {}

  static __HIPTS_ANYWHERE hip_bfloat16 round_to_bfloat16(float value) { return value; }
  static __HIPTS_ANYWHERE hip_bfloat16 round_to_bfloat16(float value, truncate_t) { return {value, truncate}; }
};
