// The public names of the math functions: `sinf`, and `sin` for floats, doubles and integers.
// They are templates, so that only those in use are compiled.
#pragma once
#include <hipts/math/bessel.h>
#include <hipts/math/error_functions.h>
#include <hipts/math/fast.h>
#include <hipts/math/fused.h>
#include <hipts/math/gamma.h>
#include <hipts/math/power.h>

namespace __hipts {

/** As in <cmath>, integers and mixed types are computed as double. */
template <class... Numbers> using Promoted = If<(isNumber<Numbers> && ...), double>;

template <class Real> __HIPTS_ANYWHERE long lrint(Real x) { return rint(x); }
template <class Real> __HIPTS_ANYWHERE long lround(Real x) { return round(x); }
template <class Real> __HIPTS_ANYWHERE i64 llrint(Real x) { return rint(x); }
template <class Real> __HIPTS_ANYWHERE i64 llround(Real x) { return round(x); }

}  // namespace __hipts

#define __HIPTS_FORWARD(side, Scalar, Result, name, target, parameters, arguments) \
  template <class Real = Scalar> side Result name parameters { return __hipts::target<Real> arguments; }

/** `signature` gives the parameters for a type, and `arguments` names them. */
#define __HIPTS_OVERLOADS(side, Result, name, signature, arguments)                   \
  __HIPTS_FORWARD(side, float, Result, name##f, name, signature(float), arguments)    \
  __HIPTS_FORWARD(side, float, Result, name, name, signature(float), arguments)       \
  __HIPTS_FORWARD(side, double, Result, name, name, signature(double), arguments)

#define __HIPTS_ONE(Scalar) (Scalar x)
#define __HIPTS_TWO(Scalar) (Scalar x, Scalar y)
#define __HIPTS_THREE(Scalar) (Scalar x, Scalar y, Scalar z)
#define __HIPTS_FOUR(Scalar) (Scalar x, Scalar y, Scalar z, Scalar w)

#define __HIPTS_UNARY_TO(side, Result, name)                                          \
  __HIPTS_OVERLOADS(side, Result, name, __HIPTS_ONE, (x))                             \
  template <class Number, class Real = __hipts::Promoted<Number>> side Result name(Number x) { \
    return __hipts::name<Real>(x);                                                    \
  }
#define __HIPTS_BINARY_ON(side, name)                                                 \
  __HIPTS_OVERLOADS(side, Real, name, __HIPTS_TWO, (x, y))                            \
  template <class Left, class Right, class Real = __hipts::Promoted<Left, Right>> side Real name(Left x, Right y) { \
    return __hipts::name<Real>(x, y);                                                 \
  }

// The host has these in its C library.
#define __HIPTS_UNARY(name) __HIPTS_UNARY_TO(__HIPTS_DEVICE, Real, name)
#define __HIPTS_BINARY(name) __HIPTS_BINARY_ON(__HIPTS_DEVICE, name)
__HIPTS_UNARY(acos) __HIPTS_UNARY(acosh) __HIPTS_UNARY(asin) __HIPTS_UNARY(asinh) __HIPTS_UNARY(atan)
__HIPTS_UNARY(atanh) __HIPTS_UNARY(cbrt) __HIPTS_UNARY(ceil) __HIPTS_UNARY(cos) __HIPTS_UNARY(cosh)
__HIPTS_UNARY(erf) __HIPTS_UNARY(erfc) __HIPTS_UNARY(exp) __HIPTS_UNARY(exp2) __HIPTS_UNARY(exp10)
__HIPTS_UNARY(expm1) __HIPTS_UNARY(fabs) __HIPTS_UNARY(floor) __HIPTS_UNARY(j0) __HIPTS_UNARY(j1)
__HIPTS_UNARY(lgamma) __HIPTS_UNARY(log) __HIPTS_UNARY(log10) __HIPTS_UNARY(log1p) __HIPTS_UNARY(log2)
__HIPTS_UNARY(logb) __HIPTS_UNARY(nearbyint) __HIPTS_UNARY(rint) __HIPTS_UNARY(round) __HIPTS_UNARY(sin)
__HIPTS_UNARY(sinh) __HIPTS_UNARY(sqrt) __HIPTS_UNARY(tan) __HIPTS_UNARY(tanh) __HIPTS_UNARY(tgamma)
__HIPTS_UNARY(trunc) __HIPTS_UNARY(y0) __HIPTS_UNARY(y1)
__HIPTS_BINARY(atan2) __HIPTS_BINARY(copysign) __HIPTS_BINARY(fdim) __HIPTS_BINARY(fmax) __HIPTS_BINARY(fmin)
__HIPTS_BINARY(fmod) __HIPTS_BINARY(hypot) __HIPTS_BINARY(nextafter) __HIPTS_BINARY(pow) __HIPTS_BINARY(remainder)

__HIPTS_UNARY_TO(__HIPTS_DEVICE, int, ilogb)
__HIPTS_UNARY_TO(__HIPTS_DEVICE, long, lrint)
__HIPTS_UNARY_TO(__HIPTS_DEVICE, long, lround)
__HIPTS_UNARY_TO(__HIPTS_DEVICE, long long, llrint)
__HIPTS_UNARY_TO(__HIPTS_DEVICE, long long, llround)

#define __HIPTS_PREDICATE(name)                                                       \
  __HIPTS_FORWARD(__HIPTS_DEVICE, float, bool, __##name##f, name, (float x), (x))     \
  __HIPTS_FORWARD(__HIPTS_DEVICE, float, bool, name, name, (float x), (x))            \
  __HIPTS_FORWARD(__HIPTS_DEVICE, double, bool, name, name, (double x), (x))          \
  template <class Number, class Real = __hipts::Promoted<Number>> __HIPTS_DEVICE bool name(Number x) { \
    return __hipts::name<Real>(x);                                                    \
  }
__HIPTS_PREDICATE(isfinite) __HIPTS_PREDICATE(isinf) __HIPTS_PREDICATE(isnan) __HIPTS_PREDICATE(isnormal)
__HIPTS_PREDICATE(signbit)

#define __HIPTS_COMPARISON(name)                                                      \
  template <class Left, class Right, class = __hipts::Promoted<Left, Right>>          \
  __HIPTS_DEVICE bool name(Left x, Right y) { return __builtin_##name(x + 0.0f, y + 0.0f); }
__HIPTS_COMPARISON(isgreater) __HIPTS_COMPARISON(isgreaterequal) __HIPTS_COMPARISON(isless)
__HIPTS_COMPARISON(islessequal) __HIPTS_COMPARISON(islessgreater) __HIPTS_COMPARISON(isunordered)

/** The numbers are the C library's FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL and FP_ZERO. */
template <class Number, class = __hipts::Promoted<Number>> __HIPTS_DEVICE int fpclassify(Number x) {
  return __builtin_fpclassify(0, 1, 4, 3, 2, x * 1.0f);
}

__HIPTS_DEVICE float nanf(const char*) { return __builtin_nanf(""); }
__HIPTS_DEVICE double nan(const char*) { return __builtin_nan(""); }

__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, fma, __HIPTS_THREE, (x, y, z))
template <class Left, class Right, class Addend, class Real = __hipts::Promoted<Left, Right, Addend>>
__HIPTS_DEVICE Real fma(Left x, Right y, Addend z) {
  return __hipts::fma<Real>(x, y, z);
}

#define __HIPTS_WITH_INT(Scalar) (Scalar x, int n)
#define __HIPTS_WITH_LONG(Scalar) (Scalar x, long n)
#define __HIPTS_WITH_ORDER(Scalar) (int n, Scalar x)
#define __HIPTS_WITH_ARRAY(Scalar) (int n, const Scalar* x)
#define __HIPTS_WITH_EXPONENT(Scalar) (Scalar x, int* n)
#define __HIPTS_WITH_WHOLE(Scalar) (Scalar x, Scalar* whole)
#define __HIPTS_WITH_QUOTIENT(Scalar) (Scalar x, Scalar y, int* n)
#define __HIPTS_WITH_BOTH(Scalar) (Scalar x, Scalar* sine, Scalar* cosine)
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, ldexp, __HIPTS_WITH_INT, (x, n))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, scalbn, __HIPTS_WITH_INT, (x, n))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, scalbln, __HIPTS_WITH_LONG, (x, n))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, jn, __HIPTS_WITH_ORDER, (n, x))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, yn, __HIPTS_WITH_ORDER, (n, x))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, frexp, __HIPTS_WITH_EXPONENT, (x, n))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, modf, __HIPTS_WITH_WHOLE, (x, whole))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, Real, remquo, __HIPTS_WITH_QUOTIENT, (x, y, n))
__HIPTS_OVERLOADS(__HIPTS_DEVICE, void, sincos, __HIPTS_WITH_BOTH, (x, sine, cosine))

template <class Number, class Real = __hipts::Promoted<Number>> __HIPTS_DEVICE Real ldexp(Number x, int n) {
  return __hipts::ldexp<Real>(x, n);
}

/** On a GPU, a float to an integer power stays a float. */
template <class Exponent, __hipts::If<__is_same(Exponent, int)> = 0> __HIPTS_DEVICE float pow(float x, Exponent n) {
  return __hipts::powi(x, n);
}

// The C library lacks these, so the host gets them too.
#define __HIPTS_EXTRA(name) __HIPTS_UNARY_TO(__HIPTS_ANYWHERE, Real, name)
__HIPTS_EXTRA(rsqrt) __HIPTS_EXTRA(rcbrt) __HIPTS_EXTRA(sinpi) __HIPTS_EXTRA(cospi) __HIPTS_EXTRA(erfcx)
__HIPTS_EXTRA(erfinv) __HIPTS_EXTRA(erfcinv) __HIPTS_EXTRA(normcdf) __HIPTS_EXTRA(normcdfinv)
__HIPTS_EXTRA(cyl_bessel_i0) __HIPTS_EXTRA(cyl_bessel_i1)
__HIPTS_BINARY_ON(__HIPTS_ANYWHERE, rhypot)
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, void, sincospi, __HIPTS_WITH_BOTH, (x, sine, cosine))
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, Real, powi, __HIPTS_WITH_INT, (x, n))
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, Real, norm3d, __HIPTS_THREE, (x, y, z))
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, Real, rnorm3d, __HIPTS_THREE, (x, y, z))
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, Real, norm4d, __HIPTS_FOUR, (x, y, z, w))
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, Real, rnorm4d, __HIPTS_FOUR, (x, y, z, w))
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, Real, norm, __HIPTS_WITH_ARRAY, (n, x))
__HIPTS_OVERLOADS(__HIPTS_ANYWHERE, Real, rnorm, __HIPTS_WITH_ARRAY, (n, x))

// HIP documents the fast logarithms, power and tangent with the error bounds of the ordinary ones.
#define __HIPTS_FAST(name, target) __HIPTS_FORWARD(__HIPTS_DEVICE, float, Real, name, target, (float x), (x))
__HIPTS_FAST(__sinf, fastSin) __HIPTS_FAST(__cosf, fastCos) __HIPTS_FAST(__tanf, tan) __HIPTS_FAST(__tanhf, tanh)
__HIPTS_FAST(__expf, fastExp) __HIPTS_FAST(__exp10f, fastExp10) __HIPTS_FAST(__frsqrt_rn, rsqrt)
__HIPTS_FAST(__logf, log) __HIPTS_FAST(__log2f, log2) __HIPTS_FAST(__log10f, log10)
__HIPTS_FORWARD(__HIPTS_DEVICE, float, Real, __powf, pow, (float x, float y), (x, y))

template <class Real = float> __HIPTS_DEVICE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __hipts::fastSin<Real>(x);
  *cosine = __hipts::fastCos<Real>(x);
}
__HIPTS_DEVICE float __fdividef(float x, float y) { return x / y; }
__HIPTS_OVERRIDABLE __HIPTS_DEVICE float fdividef(float x, float y) { return x / y; }
__HIPTS_DEVICE float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
