// Functions whose results need no approximation: rounding, exponents, neighbours and remainders.
#pragma once
#include <hipts/math/real.h>

namespace __hipts {

__HIPTS_REAL round(Real x) { return trunc(x + copysign(pick<Real>(0x1.fffffep-2f, 0x1.fffffffffffffp-2), x)); }
__HIPTS_REAL fdim(Real x, Real y) { return x <= y ? 0 : x - y; }

__HIPTS_REAL modf(Real x, Real* whole) {
  *whole = trunc(x);
  return copysign(isinf(x) ? 0 : x - trunc(x), x);
}

template <class Real> __HIPTS_ANYWHERE bool isFiniteNonzero(Real x) { return x != 0 & isfinite(x); }

template <class Real> struct Normalized {
  /** From 1/2 up to 1 in magnitude. */
  Real fraction;
  int exponent;
};

/** For a finite value other than zero. */
template <class Real> __HIPTS_ANYWHERE Normalized<Real> normalize(Real x) {
  const int shift = fabs(x) < leastNormal<Real> ? 64 : 0;
  const BitsOf<Real> bits = bitsOf(x * powerOfTwo<Real>(shift));
  const BitsOf<Real> field = bits & bitsOf(infinity<Real>);
  return {bitCast<Real>(bits ^ field ^ bitsOf(Real(0.5))),
          int(field >> fractionBits<Real>) - (exponentBias<Real> - 1) - shift};
}

__HIPTS_REAL frexp(Real x, int* exponent) {
  const Normalized<Real> parts = normalize(x);
  *exponent = isFiniteNonzero(x) ? parts.exponent : 0;
  return isFiniteNonzero(x) ? parts.fraction : x;
}

template <class Real> __HIPTS_ANYWHERE int ilogb(Real x) {
  return isFiniteNonzero(x) ? normalize(x).exponent - 1 : isinf(x) ? __INT_MAX__ : -1 - __INT_MAX__;
}

__HIPTS_REAL logb(Real x) { return isFiniteNonzero(x) ? ilogb(x) : x == 0 ? -infinity<Real> : fabs(x); }

template <class Integer> __HIPTS_ANYWHERE int clampMagnitude(Integer value, int limit) {
  return value < -limit ? -limit : value > limit ? limit : value;
}

/** Two steps reach any exponent. The first is exact, so a subnormal result is rounded once. */
__HIPTS_RARE_REAL scaleFar(Real x, int exponent) {
  if (!isFiniteNonzero(x)) return x;
  const Normalized<Real> parts = normalize(x);
  const int total = clampMagnitude(clampMagnitude(exponent, 4096) + parts.exponent, 2 * exponentBias<Real> - 8);
  return parts.fraction * powerOfTwo<Real>(total >> 1) * powerOfTwo<Real>(total - (total >> 1));
}

__HIPTS_REAL ldexp(Real x, int exponent) {
  constexpr u32 limit = exponentBias<Real> - 1;
  if (__HIPTS_RARELY(exponent + limit > 2 * limit)) return scaleFar(x, exponent);
  return x * powerOfTwo<Real>(exponent);
}
__HIPTS_REAL scalbn(Real x, int exponent) { return ldexp(x, exponent); }
__HIPTS_REAL scalbln(Real x, long exponent) { return ldexp(x, clampMagnitude(exponent, 4096)); }

__HIPTS_REAL nextafter(Real x, Real toward) {
  if (isnan(x) | isnan(toward)) return x + toward;
  if (x == toward) return toward;
  if (x == 0) return copysign(bitCast<Real>(BitsOf<Real>(1)), toward);
  return bitCast<Real>(x < toward == x > 0 ? bitsOf(x) + 1 : bitsOf(x) - 1);
}

template <class Real> constexpr int shortQuotientBits = fractionBits<Real> / 2;

/** Exact for positive values whose quotient has at most `shortQuotientBits`. */
__HIPTS_REAL shortModulo(Real x, Real y) {
  const Real quotient = trunc(x / y);
  const Real high = leadingBits(y);
  const Real rest = (x - quotient * high) - quotient * (y - high);
  return rest < 0 ? rest + y : rest;
}

__HIPTS_RARE_REAL longModulo(Real x, Real y) {
  if (!(x < infinity<Real> & y > 0)) return notANumber<Real>;
  while (x >= y) {
    const int excess = normalize(x).exponent - normalize(y).exponent - (shortQuotientBits<Real> - 1);
    x = shortModulo(x, scaleFar(y, excess > 0 ? excess : 0));
  }
  return x;
}

__HIPTS_REAL fmod(Real x, Real y) {
  const Real dividend = fabs(x), divisor = fabs(y);
  Real rest = shortModulo(dividend, divisor);
  if (__HIPTS_RARELY(!(dividend / divisor < 1 << shortQuotientBits<Real>) | isnan(rest))) {
    rest = longModulo(dividend, divisor);
  }
  return copysign(rest, x);
}

__HIPTS_REAL remquo(Real x, Real y, int* quotient) {
  const Real divisor = fabs(y);
  const Real lastEight = fmod(fabs(x), 8 * divisor);
  Real rest = fmod(lastEight, divisor);
  int count = isnan(rest) ? 0 : int(rint((lastEight - rest) / divisor));
  if (rest > divisor - rest | (rest == divisor - rest & count)) {
    rest -= divisor;
    count++;
  }
  *quotient = signbit(x) == signbit(y) ? count : -count;
  return flipSign(rest, bitsOf(x));
}

__HIPTS_REAL remainder(Real x, Real y) {
  int quotient;
  return remquo(x, y, &quotient);
}

}  // namespace __hipts
