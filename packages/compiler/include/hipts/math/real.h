// What the math functions know about float and double.
//
// The functions run in SIMD lanes without a fused multiply-add. So the common ones keep to the arithmetic of their
// own type, read no tables, and have at most one branch, which ordinary arguments do not take.
// Each is a template, which serves both types and is compiled only when used.
#pragma once
#include <hipts/traits.h>

#define __HIPTS_REAL template <class Real> __HIPTS_ANYWHERE Real
#define __HIPTS_RARE_REAL template <class Real> __HIPTS_OUTLINED Real

namespace __hipts {

template <class Real> constexpr bool isSingle = sizeof(Real) == 4;
template <class Real> using SignedBitsOf = Either<isSingle<Real>, int, i64>;

template <class Real> constexpr int fractionBits = isSingle<Real> ? 23 : 52;
template <class Real> constexpr int exponentBias = isSingle<Real> ? 127 : 1023;
template <class Real> constexpr int signPosition = 8 * sizeof(Real) - 1;
template <class Real> constexpr Real infinity = __builtin_inff();
template <class Real> constexpr Real notANumber = __builtin_nanf("");
template <class Real> constexpr Real leastNormal = isSingle<Real> ? 0x1p-126 : 0x1p-1022;

/** Adding this rounds to an integer, and leaves that integer in the low bits of the sum. */
template <class Real> constexpr Real rounder = isSingle<Real> ? 0x1.8p23 : 0x1.8p52;

template <class Real> __HIPTS_ANYWHERE constexpr Real pick(float single, double wide) {
  return isSingle<Real> ? single : wide;
}

template <class Real> __HIPTS_ANYWHERE BitsOf<Real> bitsOf(Real x) { return bitCast<BitsOf<Real>>(x); }

#define __HIPTS_NATIVE(name, builtin)                          \
  __HIPTS_REAL name(Real x) {                                  \
    if constexpr (isSingle<Real>) return __builtin_##builtin##f(x); \
    else return __builtin_##builtin(x);                        \
  }
#define __HIPTS_NATIVE_BINARY(name)                            \
  __HIPTS_REAL name(Real x, Real y) {                          \
    if constexpr (isSingle<Real>) return __builtin_##name##f(x, y); \
    else return __builtin_##name(x, y);                        \
  }
__HIPTS_NATIVE(fabs, fabs)
__HIPTS_NATIVE(sqrt, sqrt)
__HIPTS_NATIVE(floor, floor)
__HIPTS_NATIVE(ceil, ceil)
__HIPTS_NATIVE(trunc, trunc)
__HIPTS_NATIVE(rint, rint)
__HIPTS_NATIVE(nearbyint, rint)
__HIPTS_NATIVE_BINARY(copysign)
__HIPTS_NATIVE_BINARY(fmin)
__HIPTS_NATIVE_BINARY(fmax)

template <class Real> __HIPTS_ANYWHERE bool isnan(Real x) { return x != x; }
template <class Real> __HIPTS_ANYWHERE bool isinf(Real x) { return fabs(x) == infinity<Real>; }
template <class Real> __HIPTS_ANYWHERE bool isfinite(Real x) { return fabs(x) < infinity<Real>; }
template <class Real> __HIPTS_ANYWHERE bool signbit(Real x) { return bitsOf(x) >> signPosition<Real>; }

template <class Real> __HIPTS_ANYWHERE bool isPositiveNormal(Real x) {
  return bitsOf(x) - bitsOf(leastNormal<Real>) < bitsOf(infinity<Real>) - bitsOf(leastNormal<Real>);
}
template <class Real> __HIPTS_ANYWHERE bool isnormal(Real x) { return isPositiveNormal(fabs(x)); }

/** Negates `x` if the top bit of `bits` is set. */
__HIPTS_REAL flipSign(Real x, BitsOf<Real> bits) {
  return bitCast<Real>(bitsOf(x) ^ (bits & BitsOf<Real>(1) << signPosition<Real>));
}

/** For an exponent in the normal range. */
__HIPTS_REAL powerOfTwo(int exponent) {
  return bitCast<Real>(BitsOf<Real>(exponent + exponentBias<Real>) << fractionBits<Real>);
}

/** Cuts the significand to its first `kept` bits. The default makes the product of two such values exact. */
template <int kept = 0, class Real> __HIPTS_ANYWHERE Real leadingBits(Real x) {
  constexpr int digits = fractionBits<Real> + 1;
  return bitCast<Real>(bitsOf(x) & ~BitsOf<Real>(0) << (digits - (kept ? kept : digits / 2)));
}

/** Unlike `fmin`, passes a NaN on. */
__HIPTS_REAL atMost(Real x, Converted<Real> limit) { return limit < x ? limit : x; }

}  // namespace __hipts
