// Logarithms and the inverse hyperbolic functions.
#pragma once
#include <hipts/math/exponential.h>

namespace __hipts {

/** 2^exponent (1 + excess), with the second factor between √½ and √2. */
template <class Real> struct LogArgument { Real exponent, excess; };

template <class Real> __HIPTS_ANYWHERE LogArgument<Real> splitNormal(Real x) {
  const BitsOf<Real> offset = bitsOf(x) - bitsOf(Real(0.7071067811865476));
  const SignedBitsOf<Real> exponent = SignedBitsOf<Real>(offset) >> fractionBits<Real>;
  return {Real(int(exponent)), bitCast<Real>(bitsOf(x) - (BitsOf<Real>(exponent) << fractionBits<Real>)) - 1};
}

/** Where the logarithm is infinite or NaN, so is the exponent, and that carries through to the result. */
template <class Real> __HIPTS_ANYWHERE LogArgument<Real> splitAnything(Real x) {
  LogArgument<Real> parts = splitNormal(x);
  if (__HIPTS_RARELY(!isPositiveNormal(x))) {
    parts = splitNormal(x * Real(0x1p64));
    parts.exponent = x == 0 ? -infinity<Real> : x < 0 ? notANumber<Real> : x < 1 ? parts.exponent - 64 : x;
  }
  return parts;
}

/** excess - ln(1 + excess), by way of ln(1 + f) = 2 atanh(f / (2 + f)). */
__HIPTS_REAL logShortfall(Real excess) {
  const Real ratio = excess / (2 + excess);
  const Real square = ratio * ratio;
  if constexpr (isSingle<Real>) {
    return ratio * (excess - square * logSeries(square));
  } else {
    const Real leading = excess * excess / 2;
    return leading - ratio * (leading + square * logSeries(square));
  }
}

/** ln x plus a correction that is small beside it. */
__HIPTS_REAL correctedLog(Real x, Converted<Real> correction) {
  const LogArgument<Real> parts = splitAnything(x);
  const Real small = parts.exponent * ln2Low<Real> + correction - logShortfall(parts.excess);
  return parts.exponent * ln2High<Real> + (parts.excess + small);
}

__HIPTS_REAL log(Real x) { return correctedLog(x, -0.0); }
__HIPTS_REAL logOfPair(Pair<Real> x) { return correctedLog(x.high, isFiniteNonzero(x.high) ? x.low / x.high : 0); }
__HIPTS_REAL log1p(Real x) { return copysign(logOfPair(exactSum(Real(1), x)), x); }

/** ln(1 + excess) times a factor whose first part has half the digits. */
__HIPTS_PAIR scaledLog(Real excess, Real factorHigh, Real factorLow) {
  const Real high = leadingBits(excess);
  return {high * factorHigh, high * factorLow + ((excess - high) - logShortfall(excess)) * (factorHigh + factorLow)};
}

__HIPTS_REAL log2(Real x) {
  const LogArgument<Real> parts = splitAnything(x);
  const Pair<Real> rest =
      scaledLog(parts.excess, pick<Real>(0x1.714p+0f, 0x1.715476p+0), pick<Real>(0x1.47652cp-12f, 0x1.4ae0bf85ddf44p-26));
  return parts.exponent + rest.rounded();
}

__HIPTS_REAL log10(Real x) {
  constexpr Real log10Of2High = pick<Real>(0x1.344p-2f, 0x1.34413509f6p-2);
  constexpr Real log10Of2Low = pick<Real>(0x1.3509f8p-18f, 0x1.9fef311f12b36p-42);
  const LogArgument<Real> parts = splitAnything(x);
  const Pair<Real> rest =
      scaledLog(parts.excess, pick<Real>(0x1.bcap-2f, 0x1.bcb7b1p-2), pick<Real>(0x1.7b1526p-14f, 0x1.49b9438ca9aaep-28));
  return parts.exponent * log10Of2High + (rest.high + (rest.low + parts.exponent * log10Of2Low));
}

/**
 * The logarithm with ten or more extra bits, as powers need. The result's first part has half the digits.
 * It sums (3s + s³ + ...) 2/3, with s cut to a third of the digits so that its cube is exact.
 */
__HIPTS_PAIR preciseLog(LogArgument<Real> parts) {
  const Real excess = parts.excess, excessHigh = leadingBits(excess);
  const Real inverse = 1 / (2 + excess);
  const Real ratio = excess * inverse, square = ratio * ratio;
  const Real ratioHigh = leadingBits<(fractionBits<Real> + 1) / 3>(ratio), squareHigh = ratioHigh * ratioHigh;
  const Real ratioLow = ((excess - 2 * ratioHigh) - ratioHigh * excessHigh - ratioHigh * (excess - excessHigh)) * inverse;

  const Real linear = 3 * ratioHigh, cubic = squareHigh * ratioHigh;
  const Real rest = ratioLow * (3 + (square + ratio * ratioHigh + squareHigh)) + ratio * square * square * preciseLogSeries(square);
  const Real sumHigh = leadingBits(linear + cubic + rest);
  const Real sumLow = (linear - sumHigh) + cubic + rest;

  const Real whole = parts.exponent * ln2High<Real>;
  const Real middle = sumHigh * pick<Real>(0x1.554p-1f, 0x1.555555p-1);
  const Real small = sumLow * Real(2.0 / 3) + sumHigh * pick<Real>(0x1.555556p-13f, 0x1.5555555555555p-27) +
                     parts.exponent * ln2Low<Real>;
  const Real high = leadingBits(whole + middle + small);
  return {high, (whole - high) + middle + small};
}

/** ln(x + √(x² + offset)), for x ≥ 0 and an offset of 1 or -1. */
__HIPTS_REAL logOfHyperbola(Real x, Real offset) {
  const bool huge = !(x < pick<Real>(0x1p14f, 0x1p28));
  const Pair<Real> sum = squareRoot(exactProduct(x, x) + offset) + x;
  return correctedLog(huge ? x : sum.high, huge ? Real(0.6931471805599453) : sum.low / sum.high);
}

/** Below this, an odd function of slope 1 rounds to its argument. */
template <class Real> constexpr Real linearBelow = pick<Real>(0x1p-13f, 0x1p-27);

__HIPTS_REAL asinh(Real x) { return fabs(x) < linearBelow<Real> ? x : copysign(logOfHyperbola(fabs(x), Real(1)), x); }
__HIPTS_REAL acosh(Real x) { return x > 1 ? logOfHyperbola(x, Real(-1)) : x == 1 ? 0 : notANumber<Real>; }

__HIPTS_REAL atanh(Real x) {
  const Real size = fabs(x);
  const Real inside = logOfPair(Pair<Real>{2 * size, 0} / orderedSum(Real(1), -size) + 1) / 2;
  return copysign(size < linearBelow<Real> ? size : size == 1 ? infinity<Real> : size < 1 ? inside : notANumber<Real>, x);
}

}  // namespace __hipts
