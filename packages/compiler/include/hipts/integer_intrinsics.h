// Bit counting, wide multiplication and byte permutation.
#pragma once
#include <hipts/traits.h>

__HIPTS_DEVICE int __popc(unsigned bits) { return __builtin_popcount(bits); }
__HIPTS_DEVICE int __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
__HIPTS_DEVICE int __clz(unsigned bits) { return __builtin_clzg(bits, 32); }
__HIPTS_DEVICE int __clzll(unsigned long long bits) { return __builtin_clzg(bits, 64); }
__HIPTS_DEVICE int __ffs(unsigned bits) { return __builtin_ctzg(bits, -1) + 1; }
__HIPTS_DEVICE int __ffsll(unsigned long long bits) { return __builtin_ctzg(bits, -1) + 1; }
__HIPTS_DEVICE unsigned __brev(unsigned bits) { return __builtin_bitreverse32(bits); }
__HIPTS_DEVICE unsigned long long __brevll(unsigned long long bits) { return __builtin_bitreverse64(bits); }

/** The position of the `offset`th set bit from `base`, upwards or (if negative) downwards; all ones if there is none. */
__HIPTS_DEVICE unsigned __fns64(unsigned long long bits, unsigned base, int offset) {
  if (offset == 0) return bits >> base & 1 ? base : ~0u;
  const int step = offset < 0 ? -1 : 1;
  for (unsigned position = base; position < 64; position += step) {
    if (bits >> position & 1 && (offset -= step) == 0) return position;
  }
  return ~0u;
}
__HIPTS_DEVICE unsigned __fns32(unsigned bits, unsigned base, int offset) { return __fns64(bits, base, offset); }
__HIPTS_DEVICE unsigned __fns(unsigned bits, unsigned base, int offset) { return __fns64(bits, base, offset); }

__HIPTS_DEVICE unsigned __bitextract_u32(unsigned bits, unsigned offset, unsigned width) {
  return bits >> (offset & 31) & ((1u << (width & 31)) - 1);
}
__HIPTS_DEVICE unsigned long long __bitextract_u64(unsigned long long bits, unsigned offset, unsigned width) {
  return bits >> (offset & 63) & ((1ull << (width & 63)) - 1);
}
__HIPTS_DEVICE unsigned __bitinsert_u32(unsigned bits, unsigned field, unsigned offset, unsigned width) {
  return bits ^ (__bitextract_u32(bits >> (offset & 31) ^ field, 0, width) << (offset & 31));
}
__HIPTS_DEVICE unsigned long long __bitinsert_u64(unsigned long long bits, unsigned long long field, unsigned offset,
                                                  unsigned width) {
  return bits ^ (__bitextract_u64(bits >> (offset & 63) ^ field, 0, width) << (offset & 63));
}

__HIPTS_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return (__hipts::u64(high) << 32 | low) << (shift < 32 ? shift : 32) >> 32;
}
__HIPTS_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return (__hipts::u64(high) << 32 | low) >> (shift < 32 ? shift : 32);
}
__HIPTS_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return high << (shift & 31) | low >> 1 >> (~shift & 31);
}
__HIPTS_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return low >> (shift & 31) | high << 1 << (~shift & 31);
}

__HIPTS_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
#pragma unroll
  for (int byte = 0; byte < 4; byte++) {
    const unsigned source = selector >> 4 * byte;
    result |= ((source & 4 ? high : low) >> 8 * (source & 3) & 0xff) << 8 * byte;
  }
  return result;
}

__HIPTS_DEVICE unsigned __umul24(unsigned left, unsigned right) { return (left & 0xffffff) * (right & 0xffffff); }
__HIPTS_DEVICE int __mul24(int left, int right) {
  return unsigned(int(unsigned(left) << 8) >> 8) * unsigned(int(unsigned(right) << 8) >> 8);
}
__HIPTS_DEVICE unsigned __umulhi(unsigned left, unsigned right) { return __hipts::u64(left) * right >> 32; }
__HIPTS_DEVICE int __mulhi(int left, int right) { return __hipts::i64(left) * right >> 32; }

namespace __hipts {

__HIPTS_ANYWHERE u64 multiplyHigh(u64 left, u64 right) {
  const u64 leftLow = u32(left), leftHigh = left >> 32, rightLow = u32(right), rightHigh = right >> 32;
  const u64 first = leftHigh * rightLow + (leftLow * rightLow >> 32);
  const u64 second = leftLow * rightHigh + u32(first);
  return leftHigh * rightHigh + (first >> 32) + (second >> 32);
}

}  // namespace __hipts

__HIPTS_DEVICE unsigned long long __umul64hi(unsigned long long left, unsigned long long right) {
  return __hipts::multiplyHigh(left, right);
}
__HIPTS_DEVICE long long __mul64hi(long long left, long long right) {
  return __hipts::multiplyHigh(left, right) - (left >> 63 & right) - (right >> 63 & left);
}

// Averages and differences that cannot overflow on the way.
__HIPTS_DEVICE int __hadd(int left, int right) { return (left & right) + ((left ^ right) >> 1); }
__HIPTS_DEVICE int __rhadd(int left, int right) { return (left | right) - ((left ^ right) >> 1); }
__HIPTS_DEVICE unsigned __uhadd(unsigned left, unsigned right) { return (left & right) + ((left ^ right) >> 1); }
__HIPTS_DEVICE unsigned __urhadd(unsigned left, unsigned right) { return (left | right) - ((left ^ right) >> 1); }
__HIPTS_DEVICE unsigned __sad(int left, int right, unsigned sum) {
  return sum + (left < right ? unsigned(right) - left : unsigned(left) - right);
}
__HIPTS_DEVICE unsigned __usad(unsigned left, unsigned right, unsigned sum) {
  return sum + (left < right ? right - left : left - right);
}

#define __HIPTS_BYTE_DOT(Word, Byte)                                                                      \
  __HIPTS_DEVICE Word __dp4a(Word left, Word right, Word sum) {                                           \
    return unsigned(sum) + Byte(left) * Byte(right) + Byte(left >> 8) * Byte(right >> 8) +                \
           Byte(left >> 16) * Byte(right >> 16) + Byte(left >> 24) * Byte(right >> 24);                   \
  }
__HIPTS_BYTE_DOT(int, __hipts::i8)
__HIPTS_BYTE_DOT(unsigned, __hipts::u8)
