// The channel format that describes a C++ type.
#pragma once
#include <hipts/dim3.h>
#include <hipts/generated/runtime.h>
#include <hipts/traits.h>

template <class Element, unsigned rank> struct HIP_vector_type;

namespace __hipts {

template <class Element> struct ChannelFormat {
  static hipChannelFormatDesc of(unsigned channels) {
    if constexpr (__is_arithmetic(Element) && sizeof(Element) <= 4) {
      auto bits = [=](unsigned channel) { return channel < channels ? int(8 * sizeof(Element)) : 0; };
      hipChannelFormatKind kind = __is_floating_point(Element) ? hipChannelFormatKindFloat
                                  : __is_signed(Element)       ? hipChannelFormatKindSigned
                                                               : hipChannelFormatKindUnsigned;
      return {bits(0), bits(1), bits(2), bits(3), kind};
    }
    return {0, 0, 0, 0, hipChannelFormatKindNone};
  }
};

template <class Element, unsigned rank> struct ChannelFormat<HIP_vector_type<Element, rank>> {
  static hipChannelFormatDesc of(unsigned) { return ChannelFormat<Element>::of(rank); }
};

}  // namespace __hipts

template <class Texel> inline hipChannelFormatDesc hipCreateChannelDesc() {
  return __hipts::ChannelFormat<Texel>::of(1);
}
