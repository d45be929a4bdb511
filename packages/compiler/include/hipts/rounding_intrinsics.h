// Arithmetic and conversions with the rounding in their name (`__fadd_rz`, `__float2int_rn`), and bit casts.
#pragma once
#include <hipts/math/directed.h>

#define __HIPTS_ROUNDED(suffix, rounding, Scalar, name, target, parameters, arguments) \
  template <class Real = Scalar> __HIPTS_DEVICE Real name##suffix parameters {         \
    return __hipts::target<rounding, Real> arguments;                                  \
  }
#define __HIPTS_ROUNDED_ARITHMETIC(Scalar, prefix, fused)                                                       \
  __HIPTS_EACH_ROUNDING(__HIPTS_ROUNDED, Scalar, prefix##add, directedAdd, (Scalar x, Scalar y), (x, y))        \
  __HIPTS_EACH_ROUNDING(__HIPTS_ROUNDED, Scalar, prefix##sub, directedSubtract, (Scalar x, Scalar y), (x, y))   \
  __HIPTS_EACH_ROUNDING(__HIPTS_ROUNDED, Scalar, prefix##mul, directedMultiply, (Scalar x, Scalar y), (x, y))   \
  __HIPTS_EACH_ROUNDING(__HIPTS_ROUNDED, Scalar, prefix##div, directedDivide, (Scalar x, Scalar y), (x, y))     \
  __HIPTS_EACH_ROUNDING(__HIPTS_ROUNDED, Scalar, prefix##rcp, directedReciprocal, (Scalar x), (x))              \
  __HIPTS_EACH_ROUNDING(__HIPTS_ROUNDED, Scalar, prefix##sqrt, directedSqrt, (Scalar x), (x))                   \
  __HIPTS_EACH_ROUNDING(__HIPTS_ROUNDED, Scalar, fused, directedFma, (Scalar x, Scalar y, Scalar z), (x, y, z))
__HIPTS_ROUNDED_ARITHMETIC(float, __f, __fmaf)
__HIPTS_ROUNDED_ARITHMETIC(double, __d, __fma)

#define __HIPTS_CONVERSION(suffix, rounding, name, From, To) \
  template <class Result = To> __HIPTS_DEVICE Result name##suffix(From x) { return __hipts::convert<rounding, Result>(x); }
#define __HIPTS_INTEGER_CONVERSIONS(name, Integer)                                   \
  __HIPTS_EACH_ROUNDING(__HIPTS_CONVERSION, __float2##name, float, Integer)          \
  __HIPTS_EACH_ROUNDING(__HIPTS_CONVERSION, __double2##name, double, Integer)        \
  __HIPTS_EACH_ROUNDING(__HIPTS_CONVERSION, __##name##2float, Integer, float)        \
  __HIPTS_EACH_ROUNDING(__HIPTS_CONVERSION, __##name##2double, Integer, double)
__HIPTS_INTEGER_CONVERSIONS(int, int)
__HIPTS_INTEGER_CONVERSIONS(uint, unsigned)
__HIPTS_INTEGER_CONVERSIONS(ll, long long)
__HIPTS_INTEGER_CONVERSIONS(ull, unsigned long long)
__HIPTS_EACH_ROUNDING(__HIPTS_CONVERSION, __double2float, double, float)

#define __HIPTS_REINTERPRETATION(realName, Real, integerName, Integer)                                  \
  __HIPTS_DEVICE Integer __##realName##_as_##integerName(Real x) { return __builtin_bit_cast(Integer, x); } \
  __HIPTS_DEVICE Real __##integerName##_as_##realName(Integer x) { return __builtin_bit_cast(Real, x); }
__HIPTS_REINTERPRETATION(float, float, int, int)
__HIPTS_REINTERPRETATION(float, float, uint, unsigned)
__HIPTS_REINTERPRETATION(double, double, longlong, long long)

__HIPTS_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__HIPTS_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__HIPTS_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double(__hipts::u64(high) << 32 | unsigned(low));
}
