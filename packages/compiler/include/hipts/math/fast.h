// Cheaper, less accurate forms for the `__sinf` family.
#pragma once
#include <hipts/math/exponential.h>

namespace __hipts {

__HIPTS_REAL fastExp(Real x) {
  const Whole<Real> exponent = nearestWhole(x * log2OfE<Real>);
  const Real rest = lessLn2Times(x, exponent.value);
  return scale(1 + rest * fastExpSeries(rest), exponent);
}

__HIPTS_REAL fastExp10(Real x) { return exp2(x * Real(3.321928094887362)); }

/** Like a GPU's hardware, this counts in turns, so the error grows with the angle. */
__HIPTS_REAL withinHalfTurn(Real angle) {
  const Real turns = angle * Real(0.15915494309189535);
  return turns - rint(turns);
}

__HIPTS_REAL sineOfTurns(Real turns) {
  const Real square = turns * turns;
  return turns * (Real(0.25) - square) * fastSinSeries(square);
}

__HIPTS_REAL fastSin(Real x) { return sineOfTurns(withinHalfTurn(x)); }
__HIPTS_REAL fastCos(Real x) { return sineOfTurns(Real(0.25) - fabs(withinHalfTurn(x))); }

}  // namespace __hipts
