// HIP's element-wise operators on vectors. They are free templates, so a program's own operators win.
#pragma once
#include <hipts/vector_types.h>

#define __HIPTS_SELF HIP_vector_type<Element, rank>
#define __HIPTS_FOR_VECTOR template <class Element, unsigned rank> __HIPTS_ANYWHERE
#define __HIPTS_FOR_VECTOR_AND_NUMBER \
  template <class Element, unsigned rank, class Number, __hipts::If<__hipts::isNumber<Number>> = 0> __HIPTS_ANYWHERE

namespace __hipts {

/** Spelled out rather than looped, so that unoptimised code keeps vectors in registers. */
#define __HIPTS_EACH_COMPONENT(target, operation, source)           \
  target.x operation source.x;                                      \
  if constexpr (rank > 1) target.y operation source.y;              \
  if constexpr (rank > 2) target.z operation source.z;              \
  if constexpr (rank > 3) target.w operation source.w;

__HIPTS_FOR_VECTOR __HIPTS_SELF broadcast(Element value) {
  const struct { Element x, y, z, w; } all = {value, value, value, value};
  __HIPTS_SELF result;
  __HIPTS_EACH_COMPONENT(result, =, all)
  return result;
}

}  // namespace __hipts

#define __HIPTS_MIXED_OPERATOR(Result, symbol)                                             \
  __HIPTS_FOR_VECTOR_AND_NUMBER Result operator symbol(const __HIPTS_SELF& left, Number right) { \
    return operator symbol<Element, rank>(left, __hipts::broadcast<Element, rank>(right)); \
  }                                                                                        \
  __HIPTS_FOR_VECTOR_AND_NUMBER Result operator symbol(Number left, const __HIPTS_SELF& right) { \
    return operator symbol<Element, rank>(__hipts::broadcast<Element, rank>(left), right); \
  }

#define __HIPTS_VECTOR_OPERATOR(symbol)                                                    \
  __HIPTS_FOR_VECTOR __HIPTS_SELF& operator symbol##=(__HIPTS_SELF& left, const __HIPTS_SELF& right) { \
    __HIPTS_EACH_COMPONENT(left, symbol##=, right)                                         \
    return left;                                                                           \
  }                                                                                        \
  __HIPTS_FOR_VECTOR_AND_NUMBER __HIPTS_SELF& operator symbol##=(__HIPTS_SELF& left, Number right) { \
    return operator symbol##=<Element, rank>(left, __hipts::broadcast<Element, rank>(right)); \
  }                                                                                        \
  __HIPTS_FOR_VECTOR __HIPTS_SELF operator symbol(const __HIPTS_SELF& left, const __HIPTS_SELF& right) { \
    __HIPTS_SELF result = left;                                                            \
    return operator symbol##=<Element, rank>(result, right);                               \
  }                                                                                        \
  __HIPTS_MIXED_OPERATOR(__HIPTS_SELF, symbol)

__HIPTS_VECTOR_OPERATOR(+)
__HIPTS_VECTOR_OPERATOR(-)
__HIPTS_VECTOR_OPERATOR(*)
__HIPTS_VECTOR_OPERATOR(/)
__HIPTS_VECTOR_OPERATOR(%)
__HIPTS_VECTOR_OPERATOR(&)
__HIPTS_VECTOR_OPERATOR(|)
__HIPTS_VECTOR_OPERATOR(^)
__HIPTS_VECTOR_OPERATOR(<<)
__HIPTS_VECTOR_OPERATOR(>>)

__HIPTS_FOR_VECTOR bool operator==(const __HIPTS_SELF& left, const __HIPTS_SELF& right) {
  bool equal = true;
  for (unsigned index = 0; index < rank; index++) equal &= left[index] == right[index];
  return equal;
}
__HIPTS_FOR_VECTOR bool operator!=(const __HIPTS_SELF& left, const __HIPTS_SELF& right) { return !(left == right); }
__HIPTS_MIXED_OPERATOR(bool, ==)
__HIPTS_MIXED_OPERATOR(bool, !=)

#define __HIPTS_VECTOR_PREFIX(symbol)                                      \
  __HIPTS_FOR_VECTOR __HIPTS_SELF operator symbol(const __HIPTS_SELF& vector) { \
    __HIPTS_SELF result;                                                   \
    __HIPTS_EACH_COMPONENT(result, = symbol, vector)                       \
    return result;                                                         \
  }
__HIPTS_VECTOR_PREFIX(+)
__HIPTS_VECTOR_PREFIX(-)
__HIPTS_VECTOR_PREFIX(~)

#define __HIPTS_VECTOR_STEP(symbol, step)                                                              \
  __HIPTS_FOR_VECTOR __HIPTS_SELF& operator symbol(__HIPTS_SELF& vector) { return vector step 1; }     \
  __HIPTS_FOR_VECTOR __HIPTS_SELF operator symbol(__HIPTS_SELF& vector, int) {                         \
    const __HIPTS_SELF before = vector;                                                                \
    vector step 1;                                                                                     \
    return before;                                                                                     \
  }
__HIPTS_VECTOR_STEP(++, +=)
__HIPTS_VECTOR_STEP(--, -=)
