// The extent of a grid or a block.
#pragma once
#include <hipts/attributes.h>

template <class Element, unsigned rank> struct HIP_vector_type;

struct dim3 {
  unsigned x, y, z;

  __HIPTS_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}

  template <class Element>
  __HIPTS_ANYWHERE constexpr dim3(const HIP_vector_type<Element, 3>& vector) : x(vector.x), y(vector.y), z(vector.z) {}

  template <class Element> __HIPTS_ANYWHERE constexpr operator HIP_vector_type<Element, 3>() const {
    return {Element(x), Element(y), Element(z)};
  }
};
