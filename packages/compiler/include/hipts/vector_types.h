// float4 and its relatives, with their `make_` functions.
#pragma once
#include <hipts/traits.h>

template <class Element, unsigned rank> struct HIP_vector_type;

#ifdef __HIPTS_CUDA__
// CUDA's vectors are aggregates, aligned to 16 bytes at most.
#define __HIPTS_VECTOR_ALIGNMENT(bytes) alignas((bytes) < 16 ? (bytes) : 16)
#define __HIPTS_VECTOR_CONSTRUCTORS(rank, ...)
#else
#define __HIPTS_VECTOR_ALIGNMENT(bytes) alignas(bytes)
#define __HIPTS_VECTOR_CONSTRUCTORS(rank, ...)                                                         \
  HIP_vector_type() = default;                                                                         \
  template <class Other>                                                                               \
  __HIPTS_ANYWHERE explicit HIP_vector_type(const HIP_vector_type<Other, rank>& other)                 \
      : HIP_vector_type(0) {                                                                           \
    for (unsigned index = 0; index < rank; index++) (*this)[index] = Element(other[index]);            \
  }                                                                                                    \
  __VA_ARGS__
#endif

#define __HIPTS_VECTOR_MEMBERS(selection)                                                              \
  using value_type = Element;                                                                          \
  __HIPTS_ANYWHERE Element& operator[](unsigned index) { return selection; }                           \
  __HIPTS_ANYWHERE constexpr const Element& operator[](unsigned index) const { return selection; }

namespace __hipts {

/** Lets a constructor take braces around any mix of numbers without a narrowing error. */
template <class Element> struct Component {
  Element value;
  template <class Number, If<__is_convertible(Number, Element)> = 0>
  __HIPTS_ANYWHERE constexpr Component(Number number) : value(number) {}
};

}  // namespace __hipts

#define __HIPTS_BROADCAST \
  template <class Number, __hipts::If<__hipts::isNumber<Number>> = 0> __HIPTS_ANYWHERE constexpr HIP_vector_type(Number all)
#define __HIPTS_COMPONENT __hipts::Component<Element>

template <class Element> struct HIP_vector_type<Element, 1> {
  Element x;
  __HIPTS_VECTOR_MEMBERS(x)
  __HIPTS_VECTOR_CONSTRUCTORS(1, __HIPTS_BROADCAST : x(all) {})
};

template <class Element> struct __HIPTS_VECTOR_ALIGNMENT(2 * sizeof(Element)) HIP_vector_type<Element, 2> {
  Element x, y;
  __HIPTS_VECTOR_MEMBERS(index == 0 ? x : y)
  __HIPTS_VECTOR_CONSTRUCTORS(
      2, __HIPTS_BROADCAST : x(all), y(all) {}
      __HIPTS_ANYWHERE constexpr HIP_vector_type(__HIPTS_COMPONENT x, __HIPTS_COMPONENT y) : x(x.value), y(y.value) {})
};

template <class Element> struct HIP_vector_type<Element, 3> {
  Element x, y, z;
  __HIPTS_VECTOR_MEMBERS(index == 0 ? x : index == 1 ? y : z)
  __HIPTS_VECTOR_CONSTRUCTORS(
      3, __HIPTS_BROADCAST : x(all), y(all), z(all) {}
      __HIPTS_ANYWHERE constexpr HIP_vector_type(__HIPTS_COMPONENT x, __HIPTS_COMPONENT y, __HIPTS_COMPONENT z)
      : x(x.value), y(y.value), z(z.value) {})
};

template <class Element> struct __HIPTS_VECTOR_ALIGNMENT(4 * sizeof(Element)) HIP_vector_type<Element, 4> {
  Element x, y, z, w;
  __HIPTS_VECTOR_MEMBERS(index == 0 ? x : index == 1 ? y : index == 2 ? z : w)
  __HIPTS_VECTOR_CONSTRUCTORS(
      4, __HIPTS_BROADCAST : x(all), y(all), z(all), w(all) {}
      __HIPTS_ANYWHERE constexpr HIP_vector_type(__HIPTS_COMPONENT x, __HIPTS_COMPONENT y, __HIPTS_COMPONENT z,
                                                 __HIPTS_COMPONENT w)
      : x(x.value), y(y.value), z(z.value), w(w.value) {})
};

// The makers are templates so that a vector type is instantiated only when a source uses it.
#define __HIPTS_VECTOR(name, Scalar, rank, parameters, ...)                                            \
  using name##rank = HIP_vector_type<Scalar, rank>;                                                    \
  template <class Vector = name##rank> __HIPTS_ANYWHERE constexpr Vector make_##name##rank parameters { \
    return {__VA_ARGS__};                                                                              \
  }
#define __HIPTS_VECTORS(name, Scalar)                                                                  \
  __HIPTS_VECTOR(name, Scalar, 1, (Scalar x), x)                                                       \
  __HIPTS_VECTOR(name, Scalar, 2, (Scalar x, Scalar y), x, y)                                          \
  __HIPTS_VECTOR(name, Scalar, 3, (Scalar x, Scalar y, Scalar z), x, y, z)                             \
  __HIPTS_VECTOR(name, Scalar, 4, (Scalar x, Scalar y, Scalar z, Scalar w), x, y, z, w)

#ifdef __HIPTS_CUDA__
__HIPTS_VECTORS(char, signed char)
#else
__HIPTS_VECTORS(char, char)
#endif
__HIPTS_VECTORS(uchar, unsigned char)
__HIPTS_VECTORS(short, short)
__HIPTS_VECTORS(ushort, unsigned short)
__HIPTS_VECTORS(int, int)
__HIPTS_VECTORS(uint, unsigned)
__HIPTS_VECTORS(long, long)
__HIPTS_VECTORS(ulong, unsigned long)
__HIPTS_VECTORS(longlong, long long)
__HIPTS_VECTORS(ulonglong, unsigned long long)
__HIPTS_VECTORS(float, float)
__HIPTS_VECTORS(double, double)
