// The conversion intrinsics of a 16-bit type, whose names contain the type's: `__float2half_rz`, `__low2bfloat16`.
#pragma once
#include <hipts/narrow/types.h>

// `Self` delays each function's compilation until it is used.
#define __HIPTS_NARROW_FUNCTION(Type) template <class Self = Type> __HIPTS_ANYWHERE

#define __HIPTS_TO_NARROW(suffix, rounding, name, From, Type) \
  __HIPTS_NARROW_FUNCTION(Type) Self name##suffix(From number) { return Self::template rounded<rounding>(number); }
#define __HIPTS_FROM_NARROW(suffix, rounding, name, Type, To) \
  __HIPTS_NARROW_FUNCTION(To) Self name##suffix(Type value) { return __hipts::convert<rounding, Self, float>(value); }

#define __HIPTS_NARROW_INTEGER(name, Type, integerName, Integer)                      \
  __HIPTS_EACH_ROUNDING(__HIPTS_TO_NARROW, __##integerName##2##name, Integer, Type)   \
  __HIPTS_EACH_ROUNDING(__HIPTS_FROM_NARROW, __##name##2##integerName, Type, Integer)

#define __HIPTS_NARROW_CONVERSIONS(name, Type, Both)                                                               \
  __HIPTS_NARROW_INTEGER(name, Type, short, short)                                                                 \
  __HIPTS_NARROW_INTEGER(name, Type, ushort, unsigned short)                                                       \
  __HIPTS_NARROW_INTEGER(name, Type, int, int)                                                                     \
  __HIPTS_NARROW_INTEGER(name, Type, uint, unsigned)                                                               \
  __HIPTS_NARROW_INTEGER(name, Type, ll, long long)                                                                \
  __HIPTS_NARROW_INTEGER(name, Type, ull, unsigned long long)                                                      \
  __HIPTS_EACH_ROUNDING(__HIPTS_TO_NARROW, __float2##name, float, Type)                                            \
  __HIPTS_ANYWHERE Type __float2##name(float number) { return number; }                                            \
  __HIPTS_NARROW_FUNCTION(Type) Self __double2##name(double number) { return number; }                             \
  __HIPTS_ANYWHERE float __##name##2float(Type value) { return value; }                                            \
  __HIPTS_ANYWHERE short __##name##_as_short(Type value) { return value.data; }                                    \
  __HIPTS_ANYWHERE unsigned short __##name##_as_ushort(Type value) { return value.data; }                          \
  __HIPTS_ANYWHERE constexpr Type __short_as_##name(short bits) { return Type::ofBits(bits); }                     \
  __HIPTS_ANYWHERE constexpr Type __ushort_as_##name(unsigned short bits) { return Type::ofBits(bits); }           \
  __HIPTS_ANYWHERE Both make_##name##2(Type low, Type high) { return {low, high}; }                                \
  __HIPTS_ANYWHERE Both __halves2##name##2(Type low, Type high) { return {low, high}; }                            \
  __HIPTS_ANYWHERE Both __##name##2##name##2(Type value) { return {value, value}; }                                \
  __HIPTS_ANYWHERE Both __float2##name##2_rn(float number) { return {number, number}; }                            \
  __HIPTS_ANYWHERE Both __floats2##name##2_rn(float low, float high) { return {low, high}; }                       \
  __HIPTS_ANYWHERE Both __float22##name##2_rn(float2 numbers) { return {numbers.x, numbers.y}; }                   \
  __HIPTS_ANYWHERE float2 __##name##22float2(Both pair) { return make_float2(pair.x, pair.y); }                    \
  __HIPTS_ANYWHERE Type __low2##name(Both pair) { return pair.x; }                                                 \
  __HIPTS_ANYWHERE Type __high2##name(Both pair) { return pair.y; }                                                \
  __HIPTS_ANYWHERE Both __low2##name##2(Both pair) { return {pair.x, pair.x}; }                                    \
  __HIPTS_ANYWHERE Both __high2##name##2(Both pair) { return {pair.y, pair.y}; }                                   \
  __HIPTS_ANYWHERE Both __lows2##name##2(Both first, Both second) { return {first.x, second.x}; }                  \
  __HIPTS_ANYWHERE Both __highs2##name##2(Both first, Both second) { return {first.y, second.y}; }

/** The named values of a type, as HIP and CUDA spell them. */
#define __HIPTS_NARROW_CONSTANT(name, Type, bits) constexpr Type HIPRT_##name = Type::ofBits(bits), CUDART_##name = HIPRT_##name;
#define __HIPTS_NARROW_CONSTANTS(suffix, Type, one, infinite)         \
  __HIPTS_NARROW_CONSTANT(ZERO_##suffix, Type, 0)                     \
  __HIPTS_NARROW_CONSTANT(NEG_ZERO_##suffix, Type, 0x8000)            \
  __HIPTS_NARROW_CONSTANT(MIN_DENORM_##suffix, Type, 1)               \
  __HIPTS_NARROW_CONSTANT(ONE_##suffix, Type, one)                    \
  __HIPTS_NARROW_CONSTANT(MAX_NORMAL_##suffix, Type, infinite - 1)    \
  __HIPTS_NARROW_CONSTANT(INF_##suffix, Type, infinite)               \
  __HIPTS_NARROW_CONSTANT(NAN_##suffix, Type, 0x7fff)
