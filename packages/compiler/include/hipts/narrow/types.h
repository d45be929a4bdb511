// 16-bit floating-point numbers, alone and in pairs. A `Format` says how its bits map to a float.
//
// Arithmetic is done in float. That has more than twice the digits, so rounding again gives the exact result.
#pragma once
#include <hipts/math/directed.h>
#include <hipts/vector_types.h>

// A namespace of their own keeps argument-dependent lookup away from `__hipts::exp` and the like.
namespace __hipts::narrow {

template <class Format> struct NarrowBits { u16 x; };
template <class Format> struct NarrowPairBits { u16 x, y; };

/** A float that rounds to 16 bits just as `number` itself would. */
template <class Number> __HIPTS_ANYWHERE float narrowable(Number number) {
  if constexpr (__is_same(Number, float) || sizeof(Number) < 4) {
    return number;
  } else {
    const Rounded<float> nearest = nearestTo<float>(+number);
    return roundToOdd(Pair<float>{nearest.value, nearest.error});
  }
}

template <class Format> struct Narrow {
  u16 data;

  Narrow() = default;
  __HIPTS_ANYWHERE constexpr Narrow(NarrowBits<Format> raw) : data(raw.x) {}
  template <class Number, If<isNumber<Number>> = 0>
  __HIPTS_ANYWHERE Narrow(Number number) : data(Format::encode(narrowable(number))) {}
  template <class Other> __HIPTS_ANYWHERE explicit Narrow(Narrow<Other> other) : Narrow(float(other)) {}

  // Templates, so that the type stays trivially copyable.
  template <class = void> __HIPTS_ANYWHERE Narrow(const volatile Narrow& other) : data(other.data) {}
  template <class = void> __HIPTS_ANYWHERE void operator=(Narrow other) volatile { data = other.data; }

  __HIPTS_ANYWHERE operator float() const { return Format::decode(data); }
  __HIPTS_ANYWHERE operator float() const volatile { return Format::decode(data); }
  __HIPTS_ANYWHERE operator NarrowBits<Format>() const { return {data}; }

  static __HIPTS_ANYWHERE constexpr Narrow ofBits(u16 bits) { return NarrowBits<Format>{bits}; }

  template <Rounding rounding, class Number> static __HIPTS_ANYWHERE Narrow rounded(Number number) {
    const float exact = narrowable(number);
    const Narrow nearest = exact;
    const float back = nearest;
    if (!isWrongSide<rounding>(Rounded<float>{back, float(exact < back ? -1 : exact > back)})) return nearest;
    return ofBits(nearest.data + (fabs(exact) > fabs(back) ? 1 : -1));
  }
};

template <class Format> struct alignas(4) NarrowPair {
  Narrow<Format> x, y;

  NarrowPair() = default;
  __HIPTS_ANYWHERE constexpr NarrowPair(Narrow<Format> x, Narrow<Format> y) : x(x), y(y) {}
  __HIPTS_ANYWHERE constexpr NarrowPair(NarrowPairBits<Format> raw)
      : x(Narrow<Format>::ofBits(raw.x)), y(Narrow<Format>::ofBits(raw.y)) {}
  __HIPTS_ANYWHERE operator NarrowPairBits<Format>() const { return {x.data, y.data}; }
};

/** The 16-bit type among a call's arguments, to which the others convert. It has no `Type` if there is none. */
template <class... Values> struct FindNarrow {};
template <class First, class... Rest> struct FindNarrow<First, Rest...> : FindNarrow<Rest...> {};
template <class Format, class... Rest> struct FindNarrow<Narrow<Format>, Rest...> { using Type = Narrow<Format>; };
template <class... Values> using Among = typename FindNarrow<Values...>::Type;

}  // namespace __hipts::narrow

#define __HIPTS_NARROW __hipts::narrow::Narrow<Format>
#define __HIPTS_NARROW_PAIR __hipts::narrow::NarrowPair<Format>
#define __HIPTS_FOR_FORMAT template <class Format> __HIPTS_ANYWHERE
