// The error function, the normal distribution, and their inverses.
#pragma once
#include <hipts/math/logarithm.h>

namespace __hipts {

/** For |x| ≤ 1. */
__HIPTS_PAIR smallErf(Real x) { return {x, x * erfSeries(x * x)}; }

/** e^(x²) erfc x, for x ≥ 1/2 and far from overflow. */
__HIPTS_PAIR scaledTail(Real x) {
  return orderedSum(Real(1), erfcxSeries((x - 3) / (x + 3))) / exactSum(Real(1), 2 * x);
}

/** erfc of a pair: the tail magnifies any error in its argument. */
__HIPTS_REAL complementaryErf(Pair<Real> x) {
  constexpr Real vanishes = pick<Real>(11, 28);
  const Real size = atMost(fabs(x.high), vanishes);
  const Pair<Real> square = exactProduct(size, size);
  const Exponential<Real> bell = exponential(-square.high, -square.low - (size < vanishes ? 2 * x.high * x.low : 0));
  const Real tail = (bell.unscaled() * scaledTail(size)).rounded() * scale(Real(1), bell.exponent);
  const Real central = (-smallErf(x.high) + 1).high;
  return size < Real(0.5) ? central : x.high < 0 ? 2 - tail : tail;
}

__HIPTS_REAL erfc(Real x) { return complementaryErf(Pair<Real>{x, 0}); }
__HIPTS_REAL normcdf(Real x) { return complementaryErf(pairOf<Real>(0.7071067811865476, -4.833646656726457e-17) * -x) / 2; }

__HIPTS_REAL erf(Real x) {
  Real tail;
  if constexpr (isSingle<Real>) {
    const Real power = erfTailSeries(atMost(fabs(x), 4) - 1);
    const Whole<Real> exponent = nearestWhole(power);
    const Real rest = (power - exponent.value) * Real(0.6931471805599453);
    tail = addToExponent(1 + rest * fastExpSeries(rest), exponent);
  } else {
    const Real size = atMost(fabs(x), 6);
    tail = exp(-size * size) * (1 + erfcxSeries((size - 3) / (size + 3))) / (1 + 2 * size);
  }
  const Real large = 1 - tail, small = smallErf(x).rounded();
  return copysign(fabs(x) > 1 ? large : small, x);
}

__HIPTS_REAL erfcx(Real x) {
  const Real size = fabs(x);
  if (x > Real(0x1p60)) return Real(0.5641895835477563) / x;
  if (x < -27) return infinity<Real>;
  const Pair<Real> square = exactProduct(x, x);
  const Real growth = exponential(square.high, square.low).rounded();
  if (size < Real(0.5)) return growth * (-smallErf(x) + 1).high;
  const Real tail = scaledTail(size).high;
  return x < 0 ? 2 * growth - tail : tail;
}

/** erfinv x, given also `tail` = 1 - |x|, which holds the digits that x loses near 1. */
__HIPTS_REAL inverseErf(Real x, Real tail) {
  const Real depth = -log(tail * (2 - tail));
  if (__HIPTS_RARELY(!(depth < 6))) {
    const Real far = -log(tail);
    return copysign(tail == 0 ? infinity<Real> : sqrt(far) * erfinvTailSeries(log(far) - 4), x);
  }
  return x * erfinvSeries(depth - 3);
}

__HIPTS_REAL erfinv(Real x) { return inverseErf(x, 1 - fabs(x)); }
__HIPTS_REAL erfcinv(Real x) { return inverseErf(1 - x, x > 1 ? 2 - x : x); }
__HIPTS_REAL normcdfinv(Real x) { return 0 - Real(1.4142135623730951) * erfcinv(2 * x); }

}  // namespace __hipts
