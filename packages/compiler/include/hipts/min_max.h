// `min`, `max` and integer `abs` without a namespace.
// Two type parameters make these less specialised than `std::min` or a program's own template, which then win.
#pragma once
#include <hipts/traits.h>

#define __HIPTS_EXTREME(name, comparison)                                                                    \
  template <class Left, class Right, __hipts::If<__hipts::isNumber<Left> && __hipts::isNumber<Right>> = 0>   \
  __HIPTS_ANYWHERE constexpr auto name(Left left, Right right) -> decltype(+left + +right) {                 \
    using Common = decltype(+left + +right);                                                                 \
    if constexpr (__is_same(Common, float)) return __builtin_f##name##f(left, right);                        \
    else if constexpr (__is_floating_point(Common)) return __builtin_f##name(left, right);                   \
    else return Common(left) comparison Common(right) ? Common(left) : Common(right);                        \
  }                                                                                                          \
  __HIPTS_OVERRIDABLE __HIPTS_ANYWHERE unsigned u##name(unsigned left, unsigned right) { return name(left, right); } \
  __HIPTS_OVERRIDABLE __HIPTS_ANYWHERE __hipts::i64 ll##name(__hipts::i64 left, __hipts::i64 right) {        \
    return name(left, right);                                                                                \
  }                                                                                                          \
  __HIPTS_OVERRIDABLE __HIPTS_ANYWHERE __hipts::u64 ull##name(__hipts::u64 left, __hipts::u64 right) {       \
    return name(left, right);                                                                                \
  }
__HIPTS_EXTREME(min, <)
__HIPTS_EXTREME(max, >)

// Negating as unsigned leaves the most negative value unchanged, as a GPU does.
__HIPTS_DEVICE int abs(int value) { return value < 0 ? 0u - value : value; }
__HIPTS_DEVICE long labs(long value) { return value < 0 ? 0ul - value : value; }
__HIPTS_DEVICE long long llabs(long long value) { return value < 0 ? 0ull - value : value; }
__HIPTS_DEVICE long abs(long value) { return labs(value); }
__HIPTS_DEVICE long long abs(long long value) { return llabs(value); }
__HIPTS_DEVICE float abs(float value) { return __builtin_fabsf(value); }
__HIPTS_DEVICE double abs(double value) { return __builtin_fabs(value); }
