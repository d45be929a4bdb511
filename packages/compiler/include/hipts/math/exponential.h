// Exponentials and the hyperbolic functions.
#pragma once
#include <hipts/math/exact.h>
#include <hipts/math/pair.h>
#include <hipts/math/series.h>

namespace __hipts {

// The first part is short, so that its product with any exponent is exact.
template <class Real> constexpr Real ln2High = pick<Real>(0x1.62e4p-1f, 0x1.62e42fefa2p-1);
template <class Real> constexpr Real ln2Low = pick<Real>(0x1.7f7d1cp-20f, 0x1.9ef35793c7673p-41);
template <class Real> constexpr Real log2OfE = 1.4426950408889634;

/** An integer held both ways: `shifted` has it in its low bits. */
template <class Real> struct Whole { Real value, shifted; };

template <class Real> __HIPTS_ANYWHERE Whole<Real> nearestWhole(Real x) {
  const Real shifted = x + rounder<Real>;
  return {shifted - rounder<Real>, shifted};
}

template <class Real> __HIPTS_ANYWHERE bool isNormalScale(Whole<Real> exponent) {
  return fabs(exponent.value) < exponentBias<Real> - 1;
}

/** `x` times a power of two, when the result is normal. */
__HIPTS_REAL addToExponent(Real x, Whole<Real> exponent) {
  return bitCast<Real>(bitsOf(x) + (bitsOf(exponent.shifted) << fractionBits<Real>));
}

/** Ignores `x` when the exponent is so large that the reduction behind `x` has failed. */
__HIPTS_RARE_REAL scaleToExtreme(Real x, Real exponent) {
  if (!(fabs(exponent) < 2 * exponentBias<Real> - 40)) return exponent < 0 ? 0 : exponent * infinity<Real>;
  const int half = int(exponent) >> 1;
  return x * powerOfTwo<Real>(half) * powerOfTwo<Real>(int(exponent) - half);
}

__HIPTS_REAL scale(Real x, Whole<Real> exponent) {
  if (__HIPTS_RARELY(!isNormalScale(exponent))) return scaleToExtreme(x, exponent.value);
  return addToExponent(x, exponent);
}

template <class Real> __HIPTS_ANYWHERE Whole<Real> oneLess(Whole<Real> whole) {
  return {whole.value - 1, whole.shifted - 1};
}

/** What is left of `x` after a multiple of ln 2. */
__HIPTS_REAL lessLn2Times(Real x, Real count) { return (x - count * ln2High<Real>) - count * ln2Low<Real>; }

__HIPTS_REAL exp(Real x) {
  const Whole<Real> exponent = nearestWhole(x * log2OfE<Real>);
  const Real rest = lessLn2Times(x, exponent.value);
  return scale(1 + (rest + rest * rest * expSeries(rest)), exponent);
}

__HIPTS_REAL reducedExp2(Real x) { return 1 + x * exp2Series(x); }

__HIPTS_REAL exp2(Real x) {
  const Whole<Real> exponent = nearestWhole(x);
  return scale(reducedExp2(x - exponent.value), exponent);
}

/** e^x as 2^exponent (1 + rest + tail), to a fraction of the last place. */
template <class Real> struct Exponential {
  Whole<Real> exponent;
  Real rest, tail;

  __HIPTS_ANYWHERE Pair<Real> unscaled() const {
    const Pair<Real> head = orderedSum(Real(1), rest);
    return orderedSum(head.high, head.low + tail);
  }
  __HIPTS_ANYWHERE Real rounded() const { return scale(unscaled().high, exponent); }

  /** For an exponent in the normal range. */
  __HIPTS_ANYWHERE Pair<Real> lessOne() const {
    const Real power = addToExponent(Real(1), exponent);
    const Pair<Real> base = exactSum(power, Real(-1));
    const Pair<Real> head = orderedSum(base.high, power * rest);
    return orderedSum(head.high, head.low + (base.low + power * tail));
  }
};

template <class Real> __HIPTS_ANYWHERE Exponential<Real> exponential(Real high, Converted<Real> low = -0.0) {
  const Whole<Real> exponent = nearestWhole((high + low) * log2OfE<Real>);
  const Pair<Real> rest = orderedSum(high - exponent.value * ln2High<Real>, low - exponent.value * ln2Low<Real>);
  return {exponent, rest.high, rest.low + rest.high * rest.high * expSeries(rest.high)};
}

__HIPTS_REAL exp10(Real x) {
  const Real clamped = copysign(atMost(fabs(x), 400), x);
  const Pair<Real> natural = pairOf<Real>(2.302585092994046, -2.1707562233822494e-16) * clamped;
  return exponential(natural.high, natural.low).rounded();
}

/** Beyond this, e^x and 1 are too far apart for their sum to differ from the larger. */
template <class Real> constexpr Real expDominates = pick<Real>(20, 40);

__HIPTS_REAL expm1(Real x) {
  const Exponential<Real> power = exponential(x);
  if (__HIPTS_RARELY(!(fabs(x) < expDominates<Real>))) return x < 0 ? -1 : power.rounded();
  return copysign(power.lessOne().high, x);
}

__HIPTS_REAL halfOf(Exponential<Real> power) { return scale(power.unscaled().high, oneLess(power.exponent)); }

__HIPTS_REAL cosh(Real x) {
  const Real half = halfOf(exponential(fabs(x)));
  return half + Real(0.25) / half;
}

__HIPTS_REAL sinh(Real x) {
  const Exponential<Real> power = exponential(fabs(x));
  if (__HIPTS_RARELY(!(fabs(x) < expDominates<Real>))) return copysign(halfOf(power), x);
  const Pair<Real> grown = power.lessOne();
  return copysign((grown + grown / (grown + 1)).high * Real(0.5), x);
}

__HIPTS_REAL tanh(Real x) {
  const Real size = atMost(fabs(x), expDominates<Real> / 2);
  if constexpr (isSingle<Real>) {
    const Real power = size * (2 * log2OfE<Real>);
    const Whole<Real> exponent = nearestWhole(power);
    const Real large = 1 - 2 / (addToExponent(reducedExp2(power - exponent.value), exponent) + 1);
    const Real small = x + x * (x * x * tanhSeries(x * x));
    return copysign(size > Real(0.6) ? large : small, x);
  } else {
    const Pair<Real> grown = exponential(2 * size).lessOne();
    return copysign((grown / (grown + 2)).high, x);
  }
}

}  // namespace __hipts
