// Arithmetic and conversions that round up, down or towards zero: the nearest result, moved a step if need be.
#pragma once
#include <hipts/math/fused.h>

namespace __hipts {

enum class Rounding { nearest, towardZero, up, down };

/** Repeats a definition for the suffixes `_rn`, `_rz`, `_ru` and `_rd`. */
#define __HIPTS_EACH_ROUNDING(define, ...)                  \
  define(_rn, __hipts::Rounding::nearest, __VA_ARGS__)      \
  define(_rz, __hipts::Rounding::towardZero, __VA_ARGS__)   \
  define(_ru, __hipts::Rounding::up, __VA_ARGS__)           \
  define(_rd, __hipts::Rounding::down, __VA_ARGS__)

#define __HIPTS_DIRECTED template <Rounding rounding, class Real> __HIPTS_ANYWHERE Real

/** Whether a result rounded to nearest lies on the wrong side of the exact one. */
template <Rounding rounding, class Real> __HIPTS_ANYWHERE bool isWrongSide(Rounded<Real> nearest) {
  const bool upward = rounding == Rounding::up | (rounding == Rounding::towardZero & signbit(nearest.value));
  return rounding != Rounding::nearest & (upward ? nearest.error > 0 : nearest.error < 0);
}

__HIPTS_DIRECTED redirect(Rounded<Real> nearest) {
  if (!isWrongSide<rounding>(nearest)) return nearest.value;
  return nextafter(nearest.value, copysign(infinity<Real>, nearest.error));
}

__HIPTS_DIRECTED directedFma(Real x, Real y, Real z) {
  if constexpr (rounding == Rounding::nearest) return fma(x, y, z);
  // By symmetry, which also gives an exact cancellation its negative zero.
  else if constexpr (rounding == Rounding::down) return -directedFma<Rounding::up>(-x, y, -z);
  else return redirect<rounding>(fuseAnything(x, y, z));
}

__HIPTS_DIRECTED directedAdd(Real x, Real y) {
  if constexpr (rounding == Rounding::nearest) return x + y;
  else return directedFma<rounding>(x, Real(1), y);
}
__HIPTS_DIRECTED directedSubtract(Real x, Real y) { return directedAdd<rounding>(x, -y); }

__HIPTS_DIRECTED directedMultiply(Real x, Real y) {
  if constexpr (rounding == Rounding::nearest) return x * y;
  else return redirect<rounding>(fuseAnything(x, y, Real(-0.0)));
}

/** A value with the sign of target - x y, however small that is. */
__HIPTS_REAL residual(Real target, Real x, Real y) {
  const Rounded<Real> difference = fuseAnything(-x, y, target);
  return difference.value != 0 ? difference.value : difference.error;
}

__HIPTS_DIRECTED directedDivide(Real x, Real y) {
  if constexpr (rounding == Rounding::nearest) return x / y;
  else return redirect<rounding>(Rounded<Real>{x / y, flipSign(residual(x, x / y, y), bitsOf(y))});
}
__HIPTS_DIRECTED directedReciprocal(Real x) { return directedDivide<rounding>(Real(1), x); }

__HIPTS_DIRECTED directedSqrt(Real x) {
  if constexpr (rounding == Rounding::nearest) return sqrt(x);
  else return redirect<rounding>(Rounded<Real>{sqrt(x), residual(x, sqrt(x), sqrt(x))});
}

/** Rounds an integer or a double to a float or a double. */
template <class To, class From> __HIPTS_ANYWHERE Rounded<To> nearestTo(From from) {
  const To nearest = from;
  const From back = nearest;
  // The greatest integers round up to a value that saturates on the way back.
  constexpr To beyond = 2 * To(1ull << (8 * sizeof(From) - 1 - (From(-1) < 0)));
  return {nearest, To(from < back | (__is_integral(From) & nearest == beyond) ? -1 : from > back)};
}

/** An integer result saturates, and NaN gives zero. */
template <Rounding rounding, class To, class From> __HIPTS_ANYWHERE To convert(From from) {
  if constexpr (!__is_integral(To)) return redirect<rounding>(nearestTo<To>(from));
  else if constexpr (rounding == Rounding::nearest) return rint(from);
  else if constexpr (rounding == Rounding::up) return ceil(from);
  else if constexpr (rounding == Rounding::down) return floor(from);
  else return from;
}

}  // namespace __hipts
