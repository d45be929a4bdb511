// The correctly rounded x * y + z, from operations that round one at a time.
#pragma once
#include <hipts/math/exact.h>
#include <hipts/math/pair.h>

namespace __hipts {

/** A result rounded to nearest. `error` has the sign of what the rounding dropped, or is zero or NaN if nothing. */
template <class Real> struct Rounded { Real value, error; };

/** An inexact sum ends in a 1 bit, so that it cannot pass for a tie when it is rounded again. */
__HIPTS_REAL roundToOdd(Pair<Real> sum) {
  if (!(fabs(sum.low) > 0)) return sum.high;
  return bitCast<Real>(bitsOf(sum.high) - (signbit(sum.high) != signbit(sum.low)) | 1);
}

/** Works on the fractions, where nothing overflows or underflows, and applies the exponent last. */
template <class Real> __HIPTS_OUTLINED Rounded<Real> fuseAnything(Real x, Real y, Real z) {
  if (!(isFiniteNonzero(x) & isFiniteNonzero(y))) return {x * y + z, 0};
  if (!isfinite(z)) return {z, 0};
  const Normalized<Real> left = normalize(x), right = normalize(y), addend = normalize(z);
  const int exponent = left.exponent + right.exponent;
  const Pair<Real> product = exactProduct(left.fraction, right.fraction);

  // A term this far below the other matters only by its sign.
  constexpr int far = 2 * fractionBits<Real> + 8;
  const int gap = addend.exponent - exponent;
  if (z != 0 & gap > far) return {z, product.high};
  const Real aligned = z == 0 ? 0 : addend.fraction * powerOfTwo<Real>(clampMagnitude(gap, far));

  const Pair<Real> head = exactSum(aligned, product.high);
  const Pair<Real> sum = exactSum(head.high, roundToOdd(exactSum(head.low, product.low)));
  Real value = scaleFar(sum.high, exponent);
  Real dropped = sum.high - scaleFar(value, -exponent);

  // A subnormal result was rounded twice, which goes wrong only at a tie.
  const Real halfStep = scaleFar(Real(1), -exponent - exponentBias<Real> - fractionBits<Real>);
  if (dropped != 0 & fabs(dropped) == halfStep & sum.low != 0 & signbit(sum.low) == signbit(dropped)) {
    value = nextafter(value, copysign(infinity<Real>, dropped));
    dropped = -dropped;
  }
  return {value, dropped + sum.low};
}

__HIPTS_REAL fma(Real x, Real y, Real z) {
  Real result;
  bool doubtful;
  if constexpr (isSingle<Real>) {
    // The product is exact as a double. Rounding the sum twice goes wrong only at a tie or below the normal range.
    const double sum = double(x) * y + z;
    result = sum;
    doubtful = u32(bitsOf(sum)) << 3 == 0x80000000u | (bitsOf(result) << 1) - 1 < 0x01000000u;
  } else {
    const Pair<Real> product = exactProduct(x, y);
    const Pair<Real> head = exactSum(z, product.high);
    const Real excess = (0 - head.low) - product.low;
    result = head.high - excess;
    // A rounded excess can fake a tie only if it has few digits.
    const bool mayTie = u32(bitsOf(excess)) == 0 & head.low != 0 & product.low != 0;
    const bool underflows = fabs(product.high) < 0x1p-900 & x != 0 & y != 0;
    doubtful = mayTie | underflows | !isfinite(result);
  }
  if (__HIPTS_RARELY(doubtful)) result = fuseAnything(x, y, z).value;
  return result;
}

}  // namespace __hipts
