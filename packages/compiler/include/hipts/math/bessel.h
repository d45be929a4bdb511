// Bessel functions of integer order. Floats go through double. Near a zero, the error is absolute.
#pragma once
#include <hipts/math/logarithm.h>
#include <hipts/math/trigonometric.h>

namespace __hipts {

/** From here on the asymptotic series reach full precision. */
constexpr double besselAsymptoticFrom = 25;

/** J and Y of one order. */
template <class Real> struct Cylinder { Real first, second; };

/** Hankel's expansion, for order 0 or 1. */
template <class Real> __HIPTS_OUTLINED Cylinder<Real> farCylinder(int order, Real x) {
  Real even = 1, odd = 0, term = 1;
  for (int index = 1; index < 24; index += 2) {
    odd += term *= (4 * order - (2 * index - 1) * (2 * index - 1)) / (8.0 * index) / x;
    even += term *= ((2 * index + 1) * (2 * index + 1) - 4 * order) / (8.0 * index + 8) / x;
  }
  const Angle<Real> angle = reduceAngle(x);
  const Real sum = angle.sine() + angle.cosine(), difference = angle.sine() - angle.cosine();
  const Real cosine = order ? difference : sum, sine = order ? -sum : difference;
  const Real amplitude = 0.5641895835477563 / sqrt(x);
  return {amplitude * (even * cosine - odd * sine), amplitude * (even * sine + odd * cosine)};
}

template <class Real> struct NearCylinders { Real wanted, y0, y1; };

/** J of `order` by Miller's downward recurrence, which also gives the terms of Neumann's series for Y₀ and Y₁. */
template <class Real> __HIPTS_OUTLINED NearCylinders<Real> nearCylinders(u32 order, Real x) {
  Real current = 1, above = 0, wanted = 0, total = 0, evenSum = 0, oddSum = 0;
  if (x < 1e-9) {
    wanted = total = 1, above = x / 2;
    for (u32 index = 1; index <= order & wanted != 0; index++) wanted *= x / 2 / index;
  } else {
    const Real reach = fmax(Real(order), x);
    for (u32 index = reach + 6 * sqrt(reach) + 14; index > 0; index--) {
      const Real half = index / 2, signedTerm = index & 2 ? -current : current;
      if (index % 2 == 0) total += 2 * current, evenSum += signedTerm / half;
      else if (index > 1) oddSum += signedTerm * index / (half * (half + 1));
      const Real below = 2.0 * index / x * current - above;
      above = current, current = below;
      if (index - 1 == order) wanted = current;
      const Real shrink = fabs(current) > 0x1p500 ? 0x1p-500 : 1;
      current *= shrink, above *= shrink, wanted *= shrink, total *= shrink, evenSum *= shrink, oddSum *= shrink;
    }
    total += current;
  }
  const Real logarithm = log(x) - 0.11593151565841245, factor = 0.6366197723675814 / total;
  return {wanted / total, factor * (logarithm * current - 2 * evenSum),
          factor * ((logarithm - 1) * above - oddSum) - factor * current / x};
}

/** The recurrence upwards: stable for Y, and for J while the order is below x. */
__HIPTS_REAL climbOrders(u32 order, Real x, Real current, Real next) {
  for (u32 index = 1; index <= order & isfinite(current); index++) {
    const Real further = 2.0 * index / x * next - current;
    current = next, next = further;
  }
  return current;
}

template <class Real, class Wide = double> __HIPTS_OUTLINED Real jn(int signedOrder, Real argument) {
  const u32 order = signedOrder < 0 ? 0u - signedOrder : signedOrder;
  const Wide x = fabs(argument);
  if (!isfinite(x)) return 1 / x;
  const Wide size = x >= besselAsymptoticFrom & order < x
                        ? climbOrders(order, x, farCylinder(0, x).first, farCylinder(1, x).first)
                        : nearCylinders(order, x).wanted;
  return order & 1 && signbit(argument) != signedOrder < 0 ? -size : size;
}

template <class Real, class Wide = double> __HIPTS_OUTLINED Real yn(int signedOrder, Real argument) {
  const u32 order = signedOrder < 0 ? 0u - signedOrder : signedOrder;
  const Wide x = argument;
  if (!(x >= 0)) return notANumber<Real>;
  Wide size = x == 0 ? -infinity<Wide> : 0;
  if (x >= besselAsymptoticFrom & isfinite(x)) {
    size = climbOrders(order, x, farCylinder(0, x).second, farCylinder(1, x).second);
  } else if (isFiniteNonzero(x)) {
    const NearCylinders<Wide> near = nearCylinders(0, x);
    size = climbOrders(order, x, near.y0, near.y1);
  }
  return order & 1 && signedOrder < 0 ? -size : size;
}

__HIPTS_REAL j0(Real x) { return jn(0, x); }
__HIPTS_REAL j1(Real x) { return jn(1, x); }
__HIPTS_REAL y0(Real x) { return yn(0, x); }
__HIPTS_REAL y1(Real x) { return yn(1, x); }

/** I of order 0 or 1, for x ≥ 0. */
__HIPTS_RARE_REAL modifiedBessel(int order, Real x) {
  if (!isfinite(x)) return x;
  const bool far = x >= besselAsymptoticFrom;
  Real sum = 1, term = 1;
  for (int index = 1; fabs(term) > sum * 0x1p-56; index++) {
    sum += term *= far ? ((2 * index - 1) * (2 * index - 1) - 4 * order) / (8.0 * index) / x
                       : x / (4 * index) * x / (index + order);
  }
  if (!far) return order ? sum * x / 2 : sum;
  return exp(x / 2) * (0.3989422804014327 * sum / sqrt(x)) * exp(x / 2);
}

template <class Real, class Wide = double> __HIPTS_ANYWHERE Real cyl_bessel_i0(Real x) {
  return modifiedBessel(0, Wide(fabs(x)));
}
template <class Real, class Wide = double> __HIPTS_ANYWHERE Real cyl_bessel_i1(Real x) {
  return copysign(Real(modifiedBessel(1, Wide(fabs(x)))), x);
}

}  // namespace __hipts
