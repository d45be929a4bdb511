// The gamma function and its logarithm. Floats go through double.
#pragma once
#include <hipts/math/logarithm.h>
#include <hipts/math/trigonometric.h>

namespace __hipts {

__HIPTS_PAIR preciseLogOfPair(Pair<Real> x) {
  const Pair<Real> logarithm = preciseLog(splitAnything(x.high));
  return orderedSum(logarithm.high, logarithm.low + x.low / x.high);
}

/** For x > 0, well short of overflow. Below 10, Γ(x + 1) = x Γ(x) leads to the neighbourhood of 2. */
template <class Real> __HIPTS_OUTLINED Pair<Real> positiveLogGamma(Real x) {
  if (x >= 10) {
    return preciseLogOfPair(Pair<Real>{x, 0}) * exactSum(x, -0.5) + -x +
           pairOf<Real>(0.9189385332046728, -3.8782941580672414e-17) + stirlingSeries(1 / (x * x)) / x;
  }
  const Real whole = rint(x), offset = x - whole;
  Pair<Real> product = {whole < 2 ? x : 1, 0};
  if (whole == 0) product = exactSum(x, 1.0) * x;
  for (Real step = 2; step < whole; step++) product = product * (step + offset);
  const Pair<Real> shift = preciseLogOfPair(product);
  const Pair<Real> slope = pairOf<Real>(0.42278433509846713, 4.942915152430645e-18) + offset * logGammaSeries(offset);
  return slope * offset + (whole < 2 ? -shift : shift);
}

/** ln |Γ(x)| away from the poles. Negative values are reflected. */
__HIPTS_PAIR logGamma(Real x) {
  const Pair<Real> positive = positiveLogGamma(fabs(x));
  if (x > 0 | fabs(x) < 0x1p-70) return positive;
  return pairOf<Real>(1.1447298858494002, 1.0265951162707826e-17) + -positive +
         -preciseLogOfPair(exactProduct(fabs(sinpi(x)), -x));
}

template <class Real, class Wide = double> __HIPTS_OUTLINED Real lgamma(Real argument) {
  const Wide x = argument;
  if (x <= 0 & x == trunc(x)) return infinity<Real>;
  if (!(x < 0x1p900)) return x * (log(x) - 1);
  return logGamma(x).high;
}

template <class Real, class Wide = double> __HIPTS_OUTLINED Real tgamma(Real argument) {
  const Wide x = argument;
  if (x == 0) return 1 / x;
  if (x < 0 & x == trunc(x)) return notANumber<Real>;
  if (!(x < 172)) return x * infinity<Wide>;
  const Pair<Wide> logarithm = logGamma(x);
  return copysign(exponential(logarithm.high, logarithm.low).rounded(), x > 0 ? x : sinpi(x));
}

}  // namespace __hipts
