// Intrinsics, math functions and atomics, written once for half and bfloat16.
#pragma once
#include <hipts/atomics.h>
#include <hipts/math/power.h>
#include <hipts/math/trigonometric.h>
#include <hipts/narrow/operators.h>

namespace __hipts {

/** The product of two 16-bit values is exact, unless a bfloat16's leaves the range of float. */
__HIPTS_REAL narrowFma(Real x, Real y, Real z) {
  const Real product = x * y;
  if (__HIPTS_RARELY(!(fabs(product) > Real(0x1p-100) & isfinite(product + z)) & x != 0 & y != 0)) {
    const Rounded<Real> fused = fuseAnything(x, y, z);
    return roundToOdd(Pair<Real>{fused.value, fused.error});
  }
  return roundToOdd(exactSum(product, z));
}

__HIPTS_ANYWHERE float toUnitRange(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

}  // namespace __hipts

// Each of these defines a function for single values, and lane by lane for pairs.
#define __HIPTS_NARROW_UNARY(single, paired, expression)                                       \
  __HIPTS_FOR_FORMAT __HIPTS_NARROW single(__HIPTS_NARROW value) {                             \
    return expression;                                                                         \
  }                                                                                            \
  __HIPTS_FOR_FORMAT __HIPTS_NARROW_PAIR paired(__HIPTS_NARROW_PAIR pair) { return {single(pair.x), single(pair.y)}; }

#define __HIPTS_NARROW_BINARY_TO(Result, single, paired, expression)                           \
  template <class Left, class Right, class Value = __hipts::narrow::Among<Left, Right>>          \
  __HIPTS_ANYWHERE Result single(Left left, Right right) {                                     \
    const float x = Value(left), y = Value(right);                                             \
    return expression;                                                                         \
  }                                                                                            \
  __HIPTS_FOR_FORMAT __HIPTS_NARROW_PAIR paired(__HIPTS_NARROW_PAIR left, __HIPTS_NARROW_PAIR right) { \
    return {single(left.x, right.x), single(left.y, right.y)};                                 \
  }
#define __HIPTS_NARROW_BINARY(...) __HIPTS_NARROW_BINARY_TO(Value, __VA_ARGS__)

#define __HIPTS_NARROW_FUSED(single, paired, expression)                                       \
  template <class Left, class Right, class Addend, class Value = __hipts::narrow::Among<Left, Right, Addend>> \
  __HIPTS_ANYWHERE Value single(Left left, Right right, Addend addend) {                       \
    const float x = __hipts::narrowFma(float(Value(left)), float(Value(right)), float(Value(addend))); \
    return expression;                                                                         \
  }                                                                                            \
  __HIPTS_FOR_FORMAT __HIPTS_NARROW_PAIR paired(__HIPTS_NARROW_PAIR left, __HIPTS_NARROW_PAIR right, \
                                                __HIPTS_NARROW_PAIR addend) {                  \
    return {single(left.x, right.x, addend.x), single(left.y, right.y, addend.y)};             \
  }

#define __HIPTS_NARROW_ARITHMETIC(symbol, name)                                                \
  __HIPTS_NARROW_BINARY(__h##name, __h##name##2, x symbol y)                                   \
  __HIPTS_NARROW_BINARY(__h##name##_rn, __h##name##2_rn, x symbol y)                           \
  __HIPTS_NARROW_BINARY(__h##name##_sat, __h##name##2_sat, __hipts::toUnitRange(x symbol y))

#define __HIPTS_NARROW_COMPARISON(name, expression)                                            \
  __HIPTS_NARROW_BINARY_TO(bool, __h##name, __h##name##2, expression)                          \
  __HIPTS_FOR_FORMAT bool __hb##name##2(__HIPTS_NARROW_PAIR left, __HIPTS_NARROW_PAIR right) { \
    return __h##name(left.x, right.x) & __h##name(left.y, right.y);                            \
  }                                                                                            \
  __HIPTS_FOR_FORMAT unsigned __h##name##2_mask(__HIPTS_NARROW_PAIR left, __HIPTS_NARROW_PAIR right) { \
    return __h##name(left.x, right.x) * 0xffffu | __h##name(left.y, right.y) * 0xffff0000u;    \
  }
#define __HIPTS_NARROW_RELATION(name, ordered, unordered) \
  __HIPTS_NARROW_COMPARISON(name, ordered) __HIPTS_NARROW_COMPARISON(name##u, unordered)

#define __HIPTS_NARROW_MATH(name, function) __HIPTS_NARROW_UNARY(h##name, h2##name, __hipts::function(value * 1.0f))

__HIPTS_NARROW_ARITHMETIC(+, add)
__HIPTS_NARROW_ARITHMETIC(-, sub)
__HIPTS_NARROW_ARITHMETIC(*, mul)
__HIPTS_NARROW_ARITHMETIC(/, div)
__HIPTS_NARROW_UNARY(__hneg, __hneg2, -value)
__HIPTS_NARROW_UNARY(__habs, __habs2, value.ofBits(value.data & 0x7fff))
__HIPTS_FOR_FORMAT __HIPTS_NARROW_PAIR __h2div(__HIPTS_NARROW_PAIR left, __HIPTS_NARROW_PAIR right) { return left / right; }

__HIPTS_NARROW_FUSED(__hfma, __hfma2, x)
__HIPTS_NARROW_FUSED(__hfma_sat, __hfma2_sat, __hipts::toUnitRange(x))
__HIPTS_NARROW_FUSED(__hfma_relu, __hfma2_relu, x < 0 ? 0 : x)

__HIPTS_NARROW_BINARY(__hmax, __hmax2, __hipts::fmax(x, y))
__HIPTS_NARROW_BINARY(__hmin, __hmin2, __hipts::fmin(x, y))
__HIPTS_NARROW_BINARY(__hmax_nan, __hmax2_nan, x != x | x > y ? x : y)
__HIPTS_NARROW_BINARY(__hmin_nan, __hmin2_nan, x != x | x < y ? x : y)
__HIPTS_FOR_FORMAT __HIPTS_NARROW max(const __HIPTS_NARROW& left, const __HIPTS_NARROW& right) { return __hmax(left, right); }
__HIPTS_FOR_FORMAT __HIPTS_NARROW min(const __HIPTS_NARROW& left, const __HIPTS_NARROW& right) { return __hmin(left, right); }

__HIPTS_NARROW_RELATION(eq, x == y, !(x < y | x > y))
__HIPTS_NARROW_RELATION(ne, x < y | x > y, x != y)
__HIPTS_NARROW_RELATION(lt, x < y, !(x >= y))
__HIPTS_NARROW_RELATION(le, x <= y, !(x > y))
__HIPTS_NARROW_RELATION(gt, x > y, !(x <= y))
__HIPTS_NARROW_RELATION(ge, x >= y, !(x < y))

__HIPTS_FOR_FORMAT bool __hisnan(__HIPTS_NARROW value) { return value != value; }
__HIPTS_FOR_FORMAT __HIPTS_NARROW_PAIR __hisnan2(__HIPTS_NARROW_PAIR pair) { return __hneu2(pair, pair); }
__HIPTS_FOR_FORMAT int __hisinf(__HIPTS_NARROW value) { return __hipts::isinf(float(value)) ? (value > 0 ? 1 : -1) : 0; }

__HIPTS_NARROW_MATH(ceil, ceil) __HIPTS_NARROW_MATH(floor, floor) __HIPTS_NARROW_MATH(rint, rint)
__HIPTS_NARROW_MATH(trunc, trunc) __HIPTS_NARROW_MATH(sqrt, sqrt) __HIPTS_NARROW_MATH(rsqrt, rsqrt)
__HIPTS_NARROW_MATH(exp, exp) __HIPTS_NARROW_MATH(exp2, exp2) __HIPTS_NARROW_MATH(exp10, exp10)
__HIPTS_NARROW_MATH(log, log) __HIPTS_NARROW_MATH(log2, log2) __HIPTS_NARROW_MATH(log10, log10)
__HIPTS_NARROW_MATH(sin, sin) __HIPTS_NARROW_MATH(cos, cos) __HIPTS_NARROW_MATH(tanh, tanh)
__HIPTS_NARROW_UNARY(hrcp, h2rcp, 1.0f / value)

namespace __hipts {

template <class Value> __HIPTS_DEVICE Value addByExchanging(Value* address, Value addend) {
  using Bits = BitsOf<Value>;
  // A wrong first guess only costs the round that a load would.
  for (Bits seen = 0;;) {
    const Bits found = atomicCAS((Bits*)address, seen, bitCast<Bits>(bitCast<Value>(seen) + addend));
    if (found == seen) return bitCast<Value>(seen);
    seen = found;
  }
}

}  // namespace __hipts

#define __HIPTS_NARROW_ATOMIC(name, Value)                                                     \
  template <class Format> __HIPTS_DEVICE Value name(Value* address, __hipts::Converted<Value> addend) { \
    return __hipts::addByExchanging(address, addend);                                          \
  }
__HIPTS_NARROW_ATOMIC(atomicAdd, __HIPTS_NARROW)
__HIPTS_NARROW_ATOMIC(atomicAdd, __HIPTS_NARROW_PAIR)
__HIPTS_NARROW_ATOMIC(unsafeAtomicAdd, __HIPTS_NARROW)
__HIPTS_NARROW_ATOMIC(unsafeAtomicAdd, __HIPTS_NARROW_PAIR)

__HIPTS_FOR_FORMAT float __low2float(__HIPTS_NARROW_PAIR pair) { return pair.x; }
__HIPTS_FOR_FORMAT float __high2float(__HIPTS_NARROW_PAIR pair) { return pair.y; }
__HIPTS_FOR_FORMAT __HIPTS_NARROW_PAIR __lowhigh2highlow(__HIPTS_NARROW_PAIR pair) { return {pair.y, pair.x}; }
