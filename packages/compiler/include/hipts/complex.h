// Complex numbers as float2 and double2. HIP's and CUDA's names differ only in their prefix.
#pragma once
#include <hipts/math/power.h>
#include <hipts/vector_types.h>

namespace __hipts {

template <class Complex> __HIPTS_ANYWHERE Complex complexFma(Complex left, Complex right, Complex addend) {
  return {left.x * right.x + addend.x - left.y * right.y, left.x * right.y + addend.y + left.y * right.x};
}

/** Both are scaled first, so that the divisor's square cannot overflow. */
template <class Complex> __HIPTS_ANYWHERE Complex complexDivide(Complex left, Complex right) {
  const typename Complex::value_type size = fabs(right.x) + fabs(right.y);
  left = {left.x / size, left.y / size};
  right = {right.x / size, right.y / size};
  const typename Complex::value_type square = right.x * right.x + right.y * right.y;
  return {(left.x * right.x + left.y * right.y) / square, (left.y * right.x - left.x * right.y) / square};
}

}  // namespace __hipts

#define __HIPTS_COMPLEX_TYPE(prefix, Complex, Real, suffix)                                                        \
  using Complex = Real##2;                                                                                         \
  __HIPTS_ANYWHERE Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; }                 \
  __HIPTS_ANYWHERE Real prefix##Creal##suffix(Complex z) { return z.x; }                                           \
  __HIPTS_ANYWHERE Real prefix##Cimag##suffix(Complex z) { return z.y; }                                           \
  __HIPTS_ANYWHERE Real prefix##Csqabs##suffix(Complex z) { return z.x * z.x + z.y * z.y; }                        \
  __HIPTS_ANYWHERE Real prefix##Cabs##suffix(Complex z) { return __hipts::hypot(z.x, z.y); }                       \
  __HIPTS_ANYWHERE Complex prefix##Conj##suffix(Complex z) { return {z.x, -z.y}; }                                 \
  __HIPTS_ANYWHERE Complex prefix##Cadd##suffix(Complex left, Complex right) {                                     \
    return {left.x + right.x, left.y + right.y};                                                                   \
  }                                                                                                                \
  __HIPTS_ANYWHERE Complex prefix##Csub##suffix(Complex left, Complex right) {                                     \
    return {left.x - right.x, left.y - right.y};                                                                   \
  }                                                                                                                \
  __HIPTS_ANYWHERE Complex prefix##Cmul##suffix(Complex left, Complex right) {                                     \
    return __hipts::complexFma<Complex>(left, right, {Real(-0.0), Real(-0.0)});                                    \
  }                                                                                                                \
  __HIPTS_ANYWHERE Complex prefix##Cdiv##suffix(Complex left, Complex right) {                                     \
    return __hipts::complexDivide(left, right);                                                                    \
  }                                                                                                                \
  __HIPTS_ANYWHERE Complex prefix##Cfma##suffix(Complex left, Complex right, Complex addend) {                     \
    return __hipts::complexFma(left, right, addend);                                                               \
  }

#define __HIPTS_COMPLEX(prefix)                                                                                    \
  __HIPTS_COMPLEX_TYPE(prefix, prefix##FloatComplex, float, f)                                                     \
  __HIPTS_COMPLEX_TYPE(prefix, prefix##DoubleComplex, double, )                                                    \
  using prefix##Complex = float2;                                                                                  \
  __HIPTS_ANYWHERE float2 make_##prefix##Complex(float real, float imaginary) { return {real, imaginary}; }        \
  __HIPTS_ANYWHERE float2 prefix##ComplexDoubleToFloat(double2 z) { return make_float2(z.x, z.y); }                \
  __HIPTS_ANYWHERE double2 prefix##ComplexFloatToDouble(float2 z) { return make_double2(z.x, z.y); }
