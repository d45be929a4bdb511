// The few type traits that the library needs. <type_traits> takes longer to parse than most kernels.
#pragma once
#include <hipts/attributes.h>

namespace __hipts {

using i8 = signed char;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;

template <bool holds, class Result> struct Enable {};
template <class Result> struct Enable<true, Result> { using Type = Result; };
template <bool holds, class Result = int> using If = typename Enable<holds, Result>::Type;

/** A parameter that converts to `Value` and has no say in deducing it. */
template <class Value> using Converted = If<true, Value>;

template <bool first, class First, class Second> struct Choose { using Type = First; };
template <class First, class Second> struct Choose<false, First, Second> { using Type = Second; };
template <bool first, class First, class Second> using Either = typename Choose<first, First, Second>::Type;

template <class Value> using BitsOf = Either<sizeof(Value) == 8, u64, Either<sizeof(Value) == 2, u16, u32>>;

template <class Value> constexpr bool isNumber = __is_arithmetic(Value) || __is_enum(Value);

template <class To, class From> __HIPTS_ANYWHERE constexpr To bitCast(From from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace __hipts
