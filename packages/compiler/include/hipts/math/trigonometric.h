// Sine, cosine, tangent and their inverses.
#pragma once
#include <hipts/integer_intrinsics.h>
#include <hipts/math/exponential.h>

namespace __hipts {

/** quadrant π/2 + rest - excess, with |rest| ≤ π/4. Only the quadrant's last two bits count. */
template <class Real> struct Angle {
  BitsOf<Real> quadrant;
  Real rest, excess;

  // The corrections are subtracted, which keeps the sign of a zero.
  __HIPTS_ANYWHERE Real sineShortfall() const { return excess - rest * (rest * rest) * sinSeries(rest * rest); }
  __HIPTS_ANYWHERE Real cosineChange() const { return rest * rest * cosSeries(rest * rest); }

  __HIPTS_ANYWHERE Real sineIn(BitsOf<Real> place) const {
    const Real sine = rest - sineShortfall(), cosine = 1 + cosineChange();
    return flipSign(place & 1 ? cosine : sine, place << (signPosition<Real> - 1));
  }
  __HIPTS_ANYWHERE Real sine() const { return sineIn(quadrant); }
  __HIPTS_ANYWHERE Real cosine() const { return sineIn(quadrant + 1); }

  __HIPTS_ANYWHERE Real tangent() const {
    const Pair<Real> rough = orderedSum(Real(1), cosineChange());
    const Pair<Real> cosine = {rough.high, rough.low + (rest * excess - exactProduct(rest, rest).low / 2)};
    const Pair<Real> sine = orderedSum(rest, -(sineShortfall() - rest * rest * excess / 2));
    const bool odd = quadrant & 1;
    const Pair<Real> above = {odd ? -cosine.high : sine.high, odd ? -cosine.low : sine.low};
    const Pair<Real> below = {odd ? sine.high : cosine.high, odd ? sine.low : cosine.low};
    return (above / below).high;
  }
};

/** 64 bits of 2/π, starting `offset` bits after a place 128 bits before the binary point. */
__HIPTS_OVERRIDABLE __HIPTS_ANYWHERE u64 twoOverPiBits(int offset) {
  static constexpr u64 words[] = {
      0, 0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
      0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
      0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  return words[offset >> 6] << (offset & 63) | words[(offset >> 6) + 1] >> 1 >> (~offset & 63);
}

/** Multiplies by just those bits of 2/π that affect the quadrant and the fraction (Payne and Hanek's method). */
template <class Real> __HIPTS_OUTLINED Angle<Real> reduceHugeAngle(Real x) {
  if (!isfinite(x)) return {0, notANumber<Real>, 0};
  const u64 unit = 1ull << fractionBits<Real>;
  const u64 digits = (bitsOf(x) & (unit - 1)) | unit;
  const int offset = int(bitsOf(fabs(x)) >> fractionBits<Real>) - exponentBias<Real> - fractionBits<Real> + 126;

  // Quarter turns, with 62 fraction bits in `turns` and 64 more in `finer`.
  u64 turns = digits * twoOverPiBits(offset), finer = 0;
  const u64 next = twoOverPiBits(offset + 64);
  if constexpr (isSingle<Real>) {
    turns += digits * (next >> 32) >> 32;
  } else {
    finer = digits * next + multiplyHigh(digits, twoOverPiBits(offset + 128));
    turns += multiplyHigh(digits, next) + (finer < digits * next);
  }
  const u64 quadrant = (turns + (1ull << 61)) >> 62;
  const i64 fraction = turns - (quadrant << 62);
  const Real head = fraction;
  const Pair<Real> scaled = exactSum(head, Real(fraction - i64(head)) + Real(finer) * Real(0x1p-64)) * halfPi<Real>();
  const Pair<Real> rest = orderedSum(scaled.high, scaled.low);
  const Real factor = copysign(Real(0x1p-62), x);
  return {BitsOf<Real>(x < 0 ? -quadrant : quadrant), rest.high * factor, -rest.low * factor};
}

/** Takes π/2 away in four parts. The first two steps are exact, and the third's error is kept. */
template <class Real> __HIPTS_ANYWHERE Angle<Real> reduceAngle(Real x) {
  if (__HIPTS_RARELY(!(fabs(x) < pick<Real>(12800, 1e7)))) return reduceHugeAngle(x);
  const Whole<Real> turns = nearestWhole(x * Real(0.6366197723675814));
  const Real coarse = (x - turns.value * pick<Real>(0x1.92p+0f, 0x1.921fb54p+0)) -
                      turns.value * pick<Real>(0x1.fb4p-12f, 0x1.10b46p-30);
  const Real fine = turns.value * pick<Real>(0x1.444p-24f, 0x1.1a6263p-54);
  const Real finest = turns.value * pick<Real>(0x1.68c234p-39f, 0x1.8a2e03707344ap-81);
  const Real rest = coarse - fine;
  return {bitsOf(turns.shifted), rest, (fine - (coarse - rest)) + finest};
}

__HIPTS_REAL sin(Real x) { return reduceAngle(x).sine(); }
__HIPTS_REAL cos(Real x) { return reduceAngle(x).cosine(); }
__HIPTS_REAL tan(Real x) { return x == 0 ? x : reduceAngle(x).tangent(); }

template <class Real> __HIPTS_ANYWHERE void sincos(Real x, Real* sine, Real* cosine) {
  const Angle<Real> angle = reduceAngle(x);
  *sine = angle.sine();
  *cosine = angle.cosine();
}

template <class Real> __HIPTS_ANYWHERE Angle<Real> reduceHalfTurns(Real x) {
  const Real withinTurn = x - 2 * trunc(x / 2);
  const Whole<Real> turns = nearestWhole(2 * withinTurn);
  const Pair<Real> product = halfPi<Real>() * (2 * withinTurn - turns.value);
  const Pair<Real> rest = orderedSum(product.high, product.low);
  return {bitsOf(turns.shifted), rest.high, -rest.low};
}

__HIPTS_REAL sinpi(Real x) { return flipSign(reduceHalfTurns(fabs(x)).sine() + 0, bitsOf(x)); }
__HIPTS_REAL cospi(Real x) { return reduceHalfTurns(x).cosine() + 0; }

template <class Real> __HIPTS_ANYWHERE void sincospi(Real x, Real* sine, Real* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

/** quarters π/2 + head + tail, for 0, 1 or 2 quarters. */
__HIPTS_REAL addQuarterTurns(Real quarters, Real head, Real tail) {
  const Pair<Real> sum = orderedSum(quarters * halfPi<Real>().high, head);
  return sum.high + (sum.low + (quarters * halfPi<Real>().low + tail));
}

__HIPTS_REAL addArctangent(Real quarters, Real slope) {
  return addQuarterTurns(quarters, slope, slope * (slope * slope * atanSeries(slope * slope)));
}

__HIPTS_REAL atan(Real x) {
  const bool steep = fabs(x) > 1;
  return copysign(addArctangent(Real(steep), steep ? -1 / fabs(x) : fabs(x)), x);
}

__HIPTS_REAL atan2(Real y, Real x) {
  const Real rise = fabs(y);
  const bool steep = rise > fabs(x);
  Real slope = (steep ? -x : rise) / (steep ? rise : x);
  if (__HIPTS_RARELY(isnan(slope))) slope = isnan(x) | isnan(y) ? slope : copysign(Real(x != 0), x);
  return copysign(addArctangent(Real(steep ? 1 : signbit(x) ? 2 : 0), slope), y);
}

/** The arcsine of `x` or, beyond 1/2, the arccosine of |x| by the half-angle formula. */
__HIPTS_PAIR reducedArcsine(Real x, bool steep) {
  const Real square = steep ? (1 - fabs(x)) / 2 : x * x;
  const Real head = steep ? 2 * sqrt(square) : x;
  return {head, head * (square * asinSeries(square))};
}

__HIPTS_REAL asin(Real x) {
  const bool steep = fabs(x) > Real(0.5);
  const Pair<Real> angle = reducedArcsine(x, steep);
  return copysign(steep ? addQuarterTurns(Real(1), -angle.high, -angle.low) : angle.rounded(), x);
}

__HIPTS_REAL acos(Real x) {
  const bool steep = fabs(x) > Real(0.5);
  const Pair<Real> angle = reducedArcsine(x, steep);
  const Real direction = x > Real(0.5) ? 1 : -1;
  return addQuarterTurns(steep ? 1 - direction : 1, direction * angle.high, direction * angle.low);
}

}  // namespace __hipts
