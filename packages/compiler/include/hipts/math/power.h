// Powers, roots and lengths.
#pragma once
#include <hipts/math/logarithm.h>

namespace __hipts {

template <class Real> __HIPTS_ANYWHERE Exponential<Real> raise(LogArgument<Real> base, Real y) {
  const Pair<Real> logarithm = preciseLog(base);
  const Real high = leadingBits(y);
  return exponential(high * logarithm.high, (y - high) * logarithm.high + y * logarithm.low);
}

/** Negative and special bases, and results near or beyond the ends of the range. */
__HIPTS_RARE_REAL unusualPower(Real x, Real y) {
  if (x == 1 | y == 0) return 1;
  if (isnan(x) | isnan(y)) return x + y;
  const Real size = fabs(x);
  const bool whole = trunc(y) == y;
  if (x < 0 & !whole & isfinite(x)) return notANumber<Real>;

  Real result = size == 1 ? 1 : size > 1 == y > 0 ? infinity<Real> : 0;
  if (isFiniteNonzero(size) & fabs(y) < Real(0x1p70)) result = raise(splitAnything(size), y).rounded();
  const bool odd = whole & trunc(y / 2) != y / 2;
  return odd ? copysign(result, x) : result;
}

__HIPTS_REAL pow(Real x, Real y) {
  if (__builtin_constant_p(y) && y == 2) return x * x;
  const Exponential<Real> power = raise(splitNormal(x), y);
  if (__HIPTS_RARELY(!isPositiveNormal(x) | !isNormalScale(power.exponent))) return unusualPower(x, y);
  return addToExponent(power.unscaled().high, power.exponent);
}

/** A float cannot hold every `int`, so the sign is settled apart. */
__HIPTS_REAL powi(Real x, int exponent) {
  const Real size = pow(fabs(x), Real(exponent));
  return exponent & 1 ? copysign(size, x) : size;
}

__HIPTS_REAL rsqrt(Real x) { return 1 / sqrt(x); }

/** Halley's correction to a cube root. It triples the number of right digits. */
__HIPTS_REAL cubeRootStep(Real x, Real root) {
  const Real quotient = x / (root * root);
  return root * ((quotient - root) / (root + root + quotient));
}

/** For a positive normal value. A third of the bits is a third of the logarithm, to within 4%. */
__HIPTS_PAIR cubeRoot(Real x) {
  constexpr int lowBits = 8 * sizeof(Real) - 32;
  constexpr int bias = (exponentBias<Real> * 2.0 / 3 - 0.0337) * (1 << (fractionBits<Real> - lowBits));
  const int third = int(float(int(bitsOf(x) >> lowBits)) * (1.0f / 3)) + bias;
  Real root = bitCast<Real>(BitsOf<Real>(third) << lowBits);
  root += cubeRootStep(x, root);
  if constexpr (!isSingle<Real>) root += cubeRootStep(x, root);
  root = leadingBits(root);
  return orderedSum(root, cubeRootStep(x, root));
}

template <bool inverse, class Real> __HIPTS_ANYWHERE Real signedCubeRoot(Real x) {
  Real size = fabs(x), factor = 1;
  if (__HIPTS_RARELY(!isPositiveNormal(size))) {
    factor = isFiniteNonzero(x) ? Real(0x1p-20) : size;
    size = isFiniteNonzero(x) ? size * Real(0x1p60) : 1;
  }
  const Pair<Real> root = cubeRoot(size);
  return copysign(inverse ? reciprocal(root).high / factor : root.high * factor, x);
}
__HIPTS_REAL cbrt(Real x) { return signedCubeRoot<false>(x); }
__HIPTS_REAL rcbrt(Real x) { return signedCubeRoot<true>(x); }

/** A vector's length or its inverse. The components are scaled so that no square overflows. */
template <bool inverse, class Real> __HIPTS_ANYWHERE Real length(int count, const Real* components) {
  Real largest = 0, total = 0;
  for (int index = 0; index < count; index++) {
    largest = fmax(largest, fabs(components[index]));
    total += fabs(components[index]);
  }
  const Real factor = powerOfTwo<Real>(-clampMagnitude(normalize(largest).exponent, exponentBias<Real> - 2));
  Pair<Real> sum = {0, 0};
  for (int index = 0; index < count; index++) {
    sum = sum + exactProduct(components[index] * factor, components[index] * factor);
  }
  const Pair<Real> root = squareRoot(sum);
  const Real special = isinf(largest) ? largest : total;
  if (!isFiniteNonzero(largest)) return inverse ? 1 / special : special;
  return inverse ? reciprocal(root).high * factor : root.rounded() / factor;
}

template <bool inverse, class Real, class... Rest> __HIPTS_ANYWHERE Real lengthOf(Real first, Rest... rest) {
  const Real components[] = {first, rest...};
  return length<inverse>(1 + sizeof...(rest), components);
}

__HIPTS_RARE_REAL extremeHypot(Real x, Real y) { return lengthOf<false>(x, y); }

__HIPTS_REAL hypot(Real x, Real y) {
  const Real sum = x * x + y * y;
  if (__HIPTS_RARELY(!(sum > leastNormal<Real> * 16 & sum < infinity<Real>))) return extremeHypot(x, y);
  return sqrt(sum);
}
__HIPTS_REAL rhypot(Real x, Real y) { return lengthOf<true>(x, y); }
__HIPTS_REAL norm3d(Real x, Real y, Real z) { return lengthOf<false>(x, y, z); }
__HIPTS_REAL rnorm3d(Real x, Real y, Real z) { return lengthOf<true>(x, y, z); }
__HIPTS_REAL norm4d(Real x, Real y, Real z, Real w) { return lengthOf<false>(x, y, z, w); }
__HIPTS_REAL rnorm4d(Real x, Real y, Real z, Real w) { return lengthOf<true>(x, y, z, w); }
__HIPTS_REAL norm(int count, const Real* components) { return length<false>(count, components); }
__HIPTS_REAL rnorm(int count, const Real* components) { return length<true>(count, components); }

}  // namespace __hipts
