// Arithmetic on unevaluated sums of two numbers, which carry nearly twice the precision. For finite values only.
#pragma once
#include <hipts/math/real.h>

#define __HIPTS_PAIR template <class Real> __HIPTS_ANYWHERE Pair<Real>

namespace __hipts {

template <class Real> struct Pair {
  Real high, low;
  __HIPTS_ANYWHERE Real rounded() const { return high + low; }
};

/** A constant given as two doubles. */
__HIPTS_PAIR pairOf(double high, double low) { return {Real(high), Real((high - Real(high)) + low)}; }
__HIPTS_PAIR halfPi() { return pairOf<Real>(1.5707963267948966, 6.123233995736766e-17); }

/** Exact if `larger` is zero or has no lower an exponent than `smaller`. */
__HIPTS_PAIR orderedSum(Real larger, Real smaller) {
  const Real sum = larger + smaller;
  return {sum, (larger - sum) + smaller};
}

__HIPTS_PAIR exactSum(Real left, Real right) {
  const Real sum = left + right;
  const Real rightPart = sum - left;
  return {sum, (left - (sum - rightPart)) + (right - rightPart)};
}

/** A double has an odd number of digits, so its halves fit only if the first is rounded. */
__HIPTS_REAL upperHalf(Real x) {
  if constexpr (isSingle<Real>) return leadingBits(x);
  else return leadingBits(bitCast<Real>(bitsOf(x) + (1u << 26)));
}

__HIPTS_PAIR exactProduct(Real left, Real right) {
  const Real leftHigh = upperHalf(left), leftLow = left - leftHigh;
  const Real rightHigh = upperHalf(right), rightLow = right - rightHigh;
  const Real product = left * right;
  return {product, (leftHigh * rightHigh - product) + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow};
}

__HIPTS_PAIR operator-(Pair<Real> pair) { return {-pair.high, -pair.low}; }

__HIPTS_PAIR operator+(Pair<Real> left, Pair<Real> right) {
  const Pair<Real> sum = exactSum(left.high, right.high);
  return orderedSum(sum.high, sum.low + (left.low + right.low));
}
__HIPTS_PAIR operator+(Pair<Real> left, Converted<Real> right) {
  const Pair<Real> sum = exactSum(left.high, right);
  return orderedSum(sum.high, sum.low + left.low);
}

__HIPTS_PAIR operator*(Pair<Real> left, Pair<Real> right) {
  const Pair<Real> product = exactProduct(left.high, right.high);
  return {product.high, product.low + (left.high * right.low + left.low * right.high)};
}
__HIPTS_PAIR operator*(Pair<Real> left, Converted<Real> right) {
  const Pair<Real> product = exactProduct(left.high, right);
  return {product.high, product.low + left.low * right};
}

/** The quotient's first half is short enough for its remainder to be found exactly. */
__HIPTS_PAIR operator/(Pair<Real> left, Pair<Real> right) {
  const Real quotient = leadingBits(left.high / right.high);
  const Real rightHigh = leadingBits(right.high);
  const Real remainder = (left.high - quotient * rightHigh) - quotient * (right.high - rightHigh);
  return orderedSum(quotient, (remainder + (left.low - quotient * right.low)) / right.high);
}

__HIPTS_PAIR reciprocal(Pair<Real> pair) { return Pair<Real>{1, 0} / pair; }

/** For a positive value. */
__HIPTS_PAIR squareRoot(Pair<Real> pair) {
  const Real root = sqrt(pair.high);
  const Pair<Real> square = exactProduct(root, root);
  return {root, ((pair.high - square.high) - square.low + pair.low) / (root + root)};
}

}  // namespace __hipts
