// CUDA's arithmetic on the four bytes or two halves of a word: `__vadd4`, `__vmaxs2` and their kin.
#pragma once
#include <hipts/traits.h>

namespace __hipts {

template <class Part, class Operation> __HIPTS_DEVICE u32 eachPart(u32 left, u32 right, Operation operation) {
  constexpr int bits = 8 * sizeof(Part);
  u32 result = 0;
#pragma unroll
  for (int shift = 0; shift < 32; shift += bits) {
    result |= (u32(operation(Part(left >> shift), Part(right >> shift))) & ((1u << bits) - 1)) << shift;
  }
  return result;
}

template <class Part> __HIPTS_DEVICE int saturatedTo(int value) {
  constexpr int count = 1 << 8 * sizeof(Part), lowest = Part(-1) < 0 ? -count / 2 : 0, highest = lowest + count - 1;
  return value < lowest ? lowest : value > highest ? highest : value;
}

}  // namespace __hipts

// `result` computes one part from the ints `a` and `b`. Templates are compiled only when they are used.
#define __HIPTS_PACKED_AS(name, Type, parameters, right, result)                                 \
  template <class Part = Type> __HIPTS_DEVICE unsigned name parameters {                         \
    return __hipts::eachPart<Part>(x, right, [](int a, int b) __attribute__((nodebug)) { return result; }); \
  }
#define __HIPTS_PACKED(name, sign, result)                                                       \
  __HIPTS_PACKED_AS(__v##name##2, sign short, (unsigned x, unsigned y), y, result)               \
  __HIPTS_PACKED_AS(__v##name##4, sign char, (unsigned x, unsigned y), y, result)
#define __HIPTS_PACKED_UNARY(name, result)                                                       \
  __HIPTS_PACKED_AS(__v##name##2, short, (unsigned x), 0, result)                                \
  __HIPTS_PACKED_AS(__v##name##4, signed char, (unsigned x), 0, result)
#define __HIPTS_PACKED_SIGNS(name, result) __HIPTS_PACKED(name##s, signed, result) __HIPTS_PACKED(name##u, unsigned, result)
#define __HIPTS_PACKED_TEST(Define, name, test) Define(cmp##name, -int(test)) Define(set##name, int(test))
#define __HIPTS_PACKED_PLAIN(name, result) __HIPTS_PACKED(name, unsigned, result)

__HIPTS_PACKED_PLAIN(add, a + b)
__HIPTS_PACKED_PLAIN(sub, a - b)
__HIPTS_PACKED(addss, signed, __hipts::saturatedTo<Part>(a + b))
__HIPTS_PACKED(addus, unsigned, __hipts::saturatedTo<Part>(a + b))
__HIPTS_PACKED(subss, signed, __hipts::saturatedTo<Part>(a - b))
__HIPTS_PACKED(subus, unsigned, __hipts::saturatedTo<Part>(a - b))
__HIPTS_PACKED(haddu, unsigned, (a + b) >> 1)
// A half rounds away from zero.
__HIPTS_PACKED_SIGNS(avg, (a + b + (a + b >= 0)) >> 1)
__HIPTS_PACKED_SIGNS(absdiff, a < b ? b - a : a - b)
__HIPTS_PACKED_SIGNS(max, a < b ? b : a)
__HIPTS_PACKED_SIGNS(min, a < b ? a : b)
__HIPTS_PACKED_UNARY(abs, a < 0 ? -a : a)
__HIPTS_PACKED_UNARY(absss, __hipts::saturatedTo<Part>(a < 0 ? -a : a))
__HIPTS_PACKED_UNARY(neg, -a)
__HIPTS_PACKED_UNARY(negss, __hipts::saturatedTo<Part>(-a))
__HIPTS_PACKED_TEST(__HIPTS_PACKED_PLAIN, eq, a == b)
__HIPTS_PACKED_TEST(__HIPTS_PACKED_PLAIN, ne, a != b)
__HIPTS_PACKED_TEST(__HIPTS_PACKED_SIGNS, ge, a >= b)
__HIPTS_PACKED_TEST(__HIPTS_PACKED_SIGNS, gt, a > b)
__HIPTS_PACKED_TEST(__HIPTS_PACKED_SIGNS, le, a <= b)
__HIPTS_PACKED_TEST(__HIPTS_PACKED_SIGNS, lt, a < b)

#define __HIPTS_PACKED_DISTANCES(sign)                                                           \
  template <class Word = unsigned> __HIPTS_DEVICE Word __vsad##sign##2(unsigned x, unsigned y) { \
    const Word distances = __vabsdiff##sign##2(Word(x), y);                                      \
    return (distances & 0xffff) + (distances >> 16);                                             \
  }                                                                                              \
  template <class Word = unsigned> __HIPTS_DEVICE Word __vsad##sign##4(unsigned x, unsigned y) { \
    return __dp4a(__vabsdiff##sign##4(Word(x), y), 0x01010101u, 0u);                             \
  }
__HIPTS_PACKED_DISTANCES(s)
__HIPTS_PACKED_DISTANCES(u)
