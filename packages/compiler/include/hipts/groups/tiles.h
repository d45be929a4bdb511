// Groups within a block: any set of a wavefront's lanes, and tiles of consecutive threads.
#pragma once
#include <hipts/groups/blocks.h>
#include <hipts/integer_intrinsics.h>

namespace __hipts {

/** The aligned run of `size` lanes that holds this one. */
__HIPTS_DEVICE u64 tileLanes(u32 size) { return size >= 64 ? everyLane : lanesBelow(size) << (__hipts_lane_id() & -size); }

__HIPTS_DEVICE void requireWithinWavefront(u32 size, const char* function) {
  if (size > __hipts_warp_size()) __hipts_assert_fail("size <= warpSize", "hip_cooperative_groups.h", __LINE__, function);
}

/** The word that thread `source` of the block passed. Every thread of the block that is still running must call. */
__HIPTS_OVERRIDABLE __HIPTS_DEVICE int exchangeInBlock(int word, u32 source) {
  __shared__ int words[1024];
  __hipts_sync_block();
  words[flatten(threadIdx, blockDim)] = word;
  __hipts_sync_block();
  return words[source];
}

}  // namespace __hipts

namespace cooperative_groups {

class coalesced_group : public thread_group {
 public:
  __HIPTS_DEVICE explicit coalesced_group(__hipts::u64 members, unsigned metaRank = 0, unsigned metaSize = 1)
      : thread_group(Reach::wavefront, __popcll(members), __popcll(members & __lanemask_lt()), members),
        metaRank(metaRank),
        metaSize(metaSize) {}

  __HIPTS_DEVICE void sync() const { __hipts_sync_lanes(lanes); }
  __HIPTS_DEVICE unsigned meta_group_rank() const { return metaRank; }
  __HIPTS_DEVICE unsigned meta_group_size() const { return metaSize; }

  template <class Value> __HIPTS_DEVICE Value shfl(Value value, unsigned source) const {
    return __shfl_sync(lanes, value, __fns64(lanes, 0, source % count + 1));
  }
  template <class Value> __HIPTS_DEVICE Value shfl_up(Value value, unsigned distance) const {
    return shfl(value, distance <= rank ? rank - distance : rank);
  }
  template <class Value> __HIPTS_DEVICE Value shfl_down(Value value, unsigned distance) const {
    return shfl(value, distance < count - rank ? rank + distance : rank);
  }

  __HIPTS_DEVICE int any(int predicate) const { return __any_sync(lanes, predicate); }
  __HIPTS_DEVICE int all(int predicate) const { return __all_sync(lanes, predicate); }
  __HIPTS_DEVICE unsigned long long ballot(int predicate) const { return byRank(__ballot_sync(lanes, predicate)); }
  template <class Value> __HIPTS_DEVICE unsigned long long match_any(Value value) const {
    return byRank(__match_any_sync(lanes, value));
  }
  template <class Value> __HIPTS_DEVICE unsigned long long match_all(Value value, int& same) const {
    return byRank(__match_all_sync(lanes, value, &same));
  }

  static __HIPTS_DEVICE __hipts::u64 lanesOf(const thread_group& group) { return group.lanes; }

 private:
  unsigned metaRank, metaSize;

  /** Closes the gaps between the members' bits. */
  __HIPTS_DEVICE __hipts::u64 byRank(__hipts::u64 byLane) const {
    __hipts::u64 packed = 0, rest = lanes;
    for (unsigned member = 0; member < count; member++, rest &= rest - 1) {
      packed |= (byLane >> __builtin_ctzll(rest) & 1) << member;
    }
    return packed;
  }
};

/** A tile larger than a wavefront uses the block's barrier, so all tiles of the block must act together. */
template <unsigned tileSize, class Parent = void> class thread_block_tile : public thread_group {
  static_assert(tileSize != 0 && (tileSize & (tileSize - 1)) == 0 && tileSize <= 1024,
                "a tile's size must be a power of two, at most 1024");

 public:
  __HIPTS_DEVICE thread_block_tile(unsigned metaRank, unsigned metaSize)
      : thread_group(spansWavefronts() ? Reach::block : Reach::wavefront, tileSize, thread_rank(), members()),
        metaRank(metaRank),
        metaSize(metaSize) {}

  template <class Other>
  __HIPTS_DEVICE thread_block_tile(const thread_block_tile<tileSize, Other>& other)
      : thread_block_tile(other.meta_group_rank(), other.meta_group_size()) {}

  static __HIPTS_ANYWHERE constexpr unsigned size() { return tileSize; }
  static __HIPTS_ANYWHERE constexpr unsigned num_threads() { return tileSize; }
  static __HIPTS_DEVICE unsigned thread_rank() { return thread_block::thread_rank() % tileSize; }
  __HIPTS_DEVICE unsigned meta_group_rank() const { return metaRank; }
  __HIPTS_DEVICE unsigned meta_group_size() const { return metaSize; }

  static __HIPTS_DEVICE void sync() {
    if (tileSize > 32 && spansWavefronts()) __hipts_sync_block();
    else __hipts_sync_lanes(members());
  }

  template <class Value> static __HIPTS_DEVICE Value shfl(Value value, unsigned source) {
    if (tileSize > 32 && spansWavefronts()) return acrossWavefronts(value, source % tileSize);
    return __shfl_sync(members(), value, source % tileSize, tileSize);
  }
  template <class Value> static __HIPTS_DEVICE Value shfl_up(Value value, unsigned distance) {
    if (tileSize > 32) return shfl(value, thread_rank() - (distance <= thread_rank() ? distance : 0));
    return __shfl_up_sync(members(), value, distance, tileSize);
  }
  template <class Value> static __HIPTS_DEVICE Value shfl_down(Value value, unsigned distance) {
    if (tileSize > 32) return shfl(value, thread_rank() + (distance < tileSize - thread_rank() ? distance : 0));
    return __shfl_down_sync(members(), value, distance, tileSize);
  }
  template <class Value> static __HIPTS_DEVICE Value shfl_xor(Value value, unsigned flipped) {
    if (tileSize > 32) return shfl(value, thread_rank() ^ flipped);
    return __shfl_xor_sync(members(), value, flipped, tileSize);
  }

  static __HIPTS_DEVICE int any(int predicate) {
    int found = __any_sync(members(), predicate);
    if constexpr (tileSize > 32) {
      for (unsigned flipped = warpSize; flipped < tileSize; flipped *= 2) found |= shfl_xor(found, flipped);
    }
    return found;
  }
  static __HIPTS_DEVICE int all(int predicate) { return !any(!predicate); }

  static __HIPTS_DEVICE unsigned long long ballot(int predicate) { return byRank(__ballot_sync(members(), predicate)); }
  template <class Value> static __HIPTS_DEVICE unsigned long long match_any(Value value) {
    return byRank(__match_any_sync(members(), value));
  }
  template <class Value> static __HIPTS_DEVICE unsigned long long match_all(Value value, int& same) {
    return byRank(__match_all_sync(members(), value, &same));
  }

 private:
  unsigned metaRank, metaSize;

  static __HIPTS_DEVICE bool spansWavefronts() { return tileSize > 32 && tileSize > __hipts_warp_size(); }
  static __HIPTS_DEVICE __hipts::u64 members() { return __hipts::tileLanes(tileSize); }

  static __HIPTS_DEVICE __hipts::u64 byRank(__hipts::u64 byLane) {
    if (tileSize > 32) __hipts::requireWithinWavefront(tileSize, "thread_block_tile::ballot or match");
    return byLane >> (__hipts_lane_id() & -tileSize);
  }

  template <class Value> static __HIPTS_DEVICE Value acrossWavefronts(Value value, unsigned source) {
    const unsigned inBlock = thread_block::thread_rank() - thread_rank() + source;
    return __hipts::exchangeWords(value, [=](int word) { return __hipts::exchangeInBlock(word, inBlock); });
  }
};

template <unsigned tileSize, class Parent>
__HIPTS_DEVICE thread_block_tile<tileSize, Parent> tiled_partition(const Parent& parent) {
  return {parent.thread_rank() / tileSize, (parent.size() + tileSize - 1) / tileSize};
}

__HIPTS_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }
__HIPTS_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

__HIPTS_DEVICE coalesced_group tiled_partition(const thread_group& parent, unsigned tileSize) {
  __hipts::requireWithinWavefront(tileSize, "tiled_partition");
  const unsigned tile = parent.thread_rank() / tileSize;
  return coalesced_group(__match_any_sync(coalesced_group::lanesOf(parent), tile), tile,
                         (parent.size() + tileSize - 1) / tileSize);
}

template <class Label> __HIPTS_DEVICE coalesced_group labeled_partition(const thread_group& parent, Label label) {
  __hipts::requireWithinWavefront(parent.size(), "labeled_partition");
  const __hipts::u64 lanes = coalesced_group::lanesOf(parent), own = __match_any_sync(lanes, label);
  const __hipts::u64 leaders = __ballot_sync(lanes, (own & __lanemask_lt()) == 0);
  return coalesced_group(own, __popcll(leaders & __hipts::lanesBelow(__builtin_ctzll(own))), __popcll(leaders));
}

__HIPTS_DEVICE coalesced_group binary_partition(const thread_group& parent, bool predicate) {
  return coalesced_group(coalesced_group::lanesOf(labeled_partition(parent, predicate)), predicate, 2);
}

}  // namespace cooperative_groups
