// Operators on 16-bit numbers. With an ordinary number on one side, the built-in float operators apply instead.
#pragma once
#include <hipts/narrow/types.h>

#define __HIPTS_NARROW_OPERATOR(symbol)                                                                            \
  __HIPTS_FOR_FORMAT Narrow<Format> operator symbol(Narrow<Format> left, Narrow<Format> right) {                   \
    return float(left) symbol float(right);                                                                        \
  }                                                                                                                \
  __HIPTS_FOR_FORMAT NarrowPair<Format> operator symbol(NarrowPair<Format> left, NarrowPair<Format> right) {       \
    return {left.x symbol right.x, left.y symbol right.y};                                                         \
  }                                                                                                                \
  __HIPTS_FOR_FORMAT Narrow<Format>& operator symbol##=(Narrow<Format>& left, Converted<Narrow<Format>> right) {   \
    return left = left symbol right;                                                                               \
  }                                                                                                                \
  __HIPTS_FOR_FORMAT NarrowPair<Format>& operator symbol##=(NarrowPair<Format>& left, NarrowPair<Format> right) {  \
    return left = left symbol right;                                                                               \
  }

/** As in the vendors' headers, pairs are related only if both of their lanes are. That goes for `!=` too. */
#define __HIPTS_NARROW_RELATIONAL_OPERATOR(symbol)                                                                 \
  __HIPTS_FOR_FORMAT bool operator symbol(Narrow<Format> left, Narrow<Format> right) {                             \
    return float(left) symbol float(right);                                                                        \
  }                                                                                                                \
  __HIPTS_FOR_FORMAT bool operator symbol(NarrowPair<Format> left, NarrowPair<Format> right) {                     \
    return (left.x symbol right.x) & (left.y symbol right.y);                                                      \
  }

#define __HIPTS_NARROW_STEP(symbol, step)                                                                          \
  __HIPTS_FOR_FORMAT Narrow<Format>& operator symbol(Narrow<Format>& value) { return value step 1.0f; }            \
  __HIPTS_FOR_FORMAT Narrow<Format> operator symbol(Narrow<Format>& value, int) {                                  \
    const Narrow<Format> before = value;                                                                           \
    symbol value;                                                                                                  \
    return before;                                                                                                 \
  }

namespace __hipts::narrow {

__HIPTS_NARROW_OPERATOR(+)
__HIPTS_NARROW_OPERATOR(-)
__HIPTS_NARROW_OPERATOR(*)
__HIPTS_NARROW_OPERATOR(/)
__HIPTS_NARROW_RELATIONAL_OPERATOR(==)
__HIPTS_NARROW_RELATIONAL_OPERATOR(!=)
__HIPTS_NARROW_RELATIONAL_OPERATOR(<)
__HIPTS_NARROW_RELATIONAL_OPERATOR(<=)
__HIPTS_NARROW_RELATIONAL_OPERATOR(>)
__HIPTS_NARROW_RELATIONAL_OPERATOR(>=)
__HIPTS_NARROW_STEP(++, +=)
__HIPTS_NARROW_STEP(--, -=)

__HIPTS_FOR_FORMAT Narrow<Format> operator+(Narrow<Format> value) { return value; }
__HIPTS_FOR_FORMAT Narrow<Format> operator-(Narrow<Format> value) { return value.ofBits(value.data ^ 0x8000); }
__HIPTS_FOR_FORMAT NarrowPair<Format> operator+(NarrowPair<Format> pair) { return pair; }
__HIPTS_FOR_FORMAT NarrowPair<Format> operator-(NarrowPair<Format> pair) { return {-pair.x, -pair.y}; }

}  // namespace __hipts::narrow
