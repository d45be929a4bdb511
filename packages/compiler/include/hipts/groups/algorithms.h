// Reductions, scans and copies by all the threads of a group.
#pragma once
#include <hipts/groups/tiles.h>

namespace cooperative_groups {

#define __HIPTS_COMBINER(name, expression)                                            \
  template <class Value> struct name {                                                \
    __HIPTS_DEVICE Value operator()(Value left, Value right) const { return expression; } \
  };
__HIPTS_COMBINER(plus, left + right)
__HIPTS_COMBINER(less, right < left ? right : left)
__HIPTS_COMBINER(greater, left < right ? right : left)
__HIPTS_COMBINER(bit_and, left & right)
__HIPTS_COMBINER(bit_or, left | right)
__HIPTS_COMBINER(bit_xor, left ^ right)

template <class Group, class Value, class Combine = plus<Value>>
__HIPTS_DEVICE Value inclusive_scan(const Group& group, Value value, Combine combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const Value earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(earlier, value);
  }
  return value;
}

template <class Group, class Value, class Combine = plus<Value>>
__HIPTS_DEVICE Value exclusive_scan(const Group& group, Value value, Combine combine = {}) {
  const Value earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? Value{} : earlier;
}

template <class Value, class Combine>
__HIPTS_DEVICE Value reduce(const coalesced_group& group, Value value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <unsigned tileSize, class Parent, class Value, class Combine>
__HIPTS_DEVICE Value reduce(const thread_block_tile<tileSize, Parent>& tile, Value value, Combine combine) {
#pragma unroll
  for (unsigned flipped = tileSize / 2; flipped > 0; flipped /= 2) value = combine(value, tile.shfl_xor(value, flipped));
  return value;
}

template <class Group, class Action, class... Arguments>
__HIPTS_DEVICE void invoke_one(const Group& group, Action action, Arguments&&... arguments) {
  if (group.thread_rank() == 0) action(static_cast<Arguments&&>(arguments)...);
}

/** The copy happens at once, so `wait` is only a barrier. */
template <class Group, class Element>
__HIPTS_DEVICE void memcpy_async(const Group& group, Element* to, const Element* from, __SIZE_TYPE__ bytes) {
  for (__SIZE_TYPE__ index = group.thread_rank(); index < bytes; index += group.size()) {
    ((char*)to)[index] = ((const char*)from)[index];
  }
}
template <class Group> __HIPTS_DEVICE void wait(const Group& group) { group.sync(); }
template <unsigned pending, class Group> __HIPTS_DEVICE void wait_prior(const Group& group) { group.sync(); }

}  // namespace cooperative_groups
