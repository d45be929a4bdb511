// Votes, shuffles, matches and reductions across a wavefront of 32 or 64 lanes.
#pragma once
#include <hipts/primitives.h>

namespace __hipts {

constexpr u64 everyLane = ~0ull;

/** The lanes that a `_sync` function names. A 32-bit mask, as CUDA code writes it, covers both halves of 64 lanes. */
struct Members {
  u64 lanes;
  template <class Mask, If<isNumber<Mask>> = 0>
  __HIPTS_DEVICE Members(Mask mask) : lanes(sizeof(Mask) == 8 ? u64(mask) : u32(mask) * 0x100000001ull) {}
};

__HIPTS_DEVICE u64 vote(u64 members, bool predicate) { return __hipts_ballot(members, predicate) & members; }
__HIPTS_DEVICE u64 lanesBelow(unsigned lane) { return (1ull << lane) - 1; }

/** Applies `exchange` to each 32-bit word of any value. */
template <class Value, class Exchange> __HIPTS_DEVICE Value exchangeWords(Value value, Exchange exchange) {
  if constexpr (__is_integral(Value) && sizeof(Value) <= 4) {
    return Value(exchange(int(value)));
  } else if constexpr (__is_scalar(Value) && sizeof(Value) == 4) {
    return bitCast<Value>(exchange(bitCast<int>(value)));
  } else if constexpr (__is_scalar(Value) && sizeof(Value) == 8) {
    const u64 bits = bitCast<u64>(value);
    const u32 low = exchange(int(bits));
    const u32 high = exchange(int(bits >> 32));
    return bitCast<Value>(u64(high) << 32 | low);
  } else {
    int words[(sizeof(Value) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(Value));
#pragma unroll
    for (int& word : words) word = exchange(word);
    __builtin_memcpy(&value, words, sizeof(Value));
    return value;
  }
}

/** Calls `visit(lane, value)` in every member with each active member's value, lowest lane first. */
template <class Value, class Visit> __HIPTS_DEVICE void visitLanes(u64 members, Value value, Visit visit) {
  for (u64 rest = vote(members, true); rest != 0; rest &= rest - 1) {
    const int lane = __builtin_ctzll(rest);
    visit(lane, exchangeWords(value, [=](int word) {
            return __hipts_shuffle_index(members, word, lane, __hipts_warp_size());
          }));
  }
}

template <class Value> __HIPTS_DEVICE u64 matchingLanes(u64 members, Value value) {
  using Bits = BitsOf<decltype(+value)>;
  const Bits own = bitCast<Bits>(+value);
  u64 matching = 0;
  visitLanes(members, own, [&](int lane, Bits other) { matching |= u64(other == own) << lane; });
  return matching;
}

/** Folds from the lowest lane up, so that every member gets the same rounding. */
template <class Value, class Combine> __HIPTS_DEVICE Value reduceLanes(u64 members, Value value, Combine combine) {
  const int first = __builtin_ctzll(vote(members, true));
  Value total = value;
  visitLanes(members, value, [&](int lane, Value other) { total = lane == first ? other : Value(combine(total, other)); });
  return total;
}

}  // namespace __hipts

__HIPTS_DEVICE unsigned long long __ballot_sync(__hipts::Members mask, int predicate) {
  return __hipts::vote(mask.lanes, predicate);
}
__HIPTS_DEVICE int __any_sync(__hipts::Members mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__HIPTS_DEVICE int __all_sync(__hipts::Members mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__HIPTS_DEVICE int __uni_sync(__hipts::Members mask, int predicate) {
  return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}
__HIPTS_DEVICE unsigned long long __ballot(int predicate) { return __ballot_sync(__hipts::everyLane, predicate); }
__HIPTS_DEVICE unsigned long long __ballot64(int predicate) { return __ballot(predicate); }
__HIPTS_DEVICE unsigned long long __activemask() { return __ballot(true); }
__HIPTS_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
__HIPTS_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }
__HIPTS_DEVICE void __syncwarp(__hipts::Members mask = __hipts::everyLane) { __hipts_sync_lanes(mask.lanes); }

__HIPTS_DEVICE unsigned long long __lanemask_eq() { return 1ull << __hipts_lane_id(); }
__HIPTS_DEVICE unsigned long long __lanemask_lt() { return __lanemask_eq() - 1; }
__HIPTS_DEVICE unsigned long long __lanemask_gt() {
  return ~1ull << __hipts_lane_id() & __hipts::everyLane >> (64 - __hipts_warp_size());
}

#define __HIPTS_SHUFFLE(name, mode)                                                                               \
  template <class Value>                                                                                          \
  __HIPTS_DEVICE Value name##_sync(__hipts::Members mask, Value value, int operand, int width = __hipts_warp_size()) { \
    return __hipts::exchangeWords(value, [=](int word) { return __hipts_shuffle_##mode(mask.lanes, word, operand, width); }); \
  }                                                                                                               \
  template <class Value> __HIPTS_DEVICE Value name(Value value, int operand, int width = __hipts_warp_size()) {   \
    return name##_sync(__hipts::everyLane, value, operand, width);                                                \
  }
__HIPTS_SHUFFLE(__shfl, index)
__HIPTS_SHUFFLE(__shfl_up, up)
__HIPTS_SHUFFLE(__shfl_down, down)
__HIPTS_SHUFFLE(__shfl_xor, xor)

template <class Value> __HIPTS_DEVICE unsigned long long __match_any_sync(__hipts::Members mask, Value value) {
  return __hipts::matchingLanes(mask.lanes, value);
}
template <class Value> __HIPTS_DEVICE unsigned long long __match_all_sync(__hipts::Members mask, Value value, int* same) {
  const unsigned long long active = __ballot_sync(mask, true);
  *same = __match_any_sync(mask, value) == active;
  return *same ? active : 0;
}
template <class Value> __HIPTS_DEVICE unsigned long long __match_any(Value value) {
  return __match_any_sync(__hipts::everyLane, value);
}
template <class Value> __HIPTS_DEVICE unsigned long long __match_all(Value value, int* same) {
  return __match_all_sync(__hipts::everyLane, value, same);
}

#define __HIPTS_REDUCE(name, combination)                                                            \
  template <class Value> __HIPTS_DEVICE Value __reduce_##name##_sync(__hipts::Members mask, Value value) { \
    return __hipts::reduceLanes(mask.lanes, value, [](Value left, Value right) { return combination; }); \
  }
__HIPTS_REDUCE(add, left + right)
__HIPTS_REDUCE(min, right < left ? right : left)
__HIPTS_REDUCE(max, left < right ? right : left)
__HIPTS_REDUCE(and, left & right)
__HIPTS_REDUCE(or, left | right)
__HIPTS_REDUCE(xor, left ^ right)
