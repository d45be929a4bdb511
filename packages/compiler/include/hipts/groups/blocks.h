// A group of any kind, a block, and the grid.
#pragma once
#include <hipts/atomics.h>
#include <hipts/indices.h>
#include <hipts/synchronization.h>
#include <hipts/warp.h>

namespace __hipts {

__HIPTS_DEVICE u32 volume(dim3 extent) { return extent.x * extent.y * extent.z; }
__HIPTS_DEVICE u32 flatten(dim3 index, dim3 extent) { return (index.z * extent.y + index.y) * extent.x + index.x; }

/** One thread of each block counts its arrival, then waits for the last to start a new round. */
__HIPTS_DEVICE void synchronizeGrid() {
  if (!__hipts_cooperative()) {
    __hipts_assert_fail("the launch is cooperative", "hip_cooperative_groups.h", __LINE__, "grid_group::sync");
  }
  u32* arrivals = (u32*)__hipts_grid_state();
  u32* round = arrivals + 1;
  __hipts_sync_block();
  if (flatten(threadIdx, blockDim) == 0) {
    const u32 current = __scoped_atomic_load_n(round, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
    if (__scoped_atomic_add_fetch(arrivals, 1, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_DEVICE) == volume(gridDim)) {
      atomicExch(arrivals, 0);
      __scoped_atomic_fetch_add(round, 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
    }
    while (__scoped_atomic_load_n(round, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE) == current) {}
  }
  __hipts_sync_block();
}

}  // namespace __hipts

namespace cooperative_groups {

class thread_group {
 public:
  __HIPTS_DEVICE unsigned size() const { return count; }
  __HIPTS_DEVICE unsigned num_threads() const { return count; }
  __HIPTS_DEVICE unsigned thread_rank() const { return rank; }
  __HIPTS_DEVICE bool is_valid() const { return reach != Reach::grid || __hipts_cooperative(); }

  __HIPTS_DEVICE void sync() const {
    if (reach == Reach::wavefront) __hipts_sync_lanes(lanes);
    else if (reach == Reach::block) __hipts_sync_block();
    else __hipts::synchronizeGrid();
  }

 protected:
  enum class Reach { wavefront, block, grid };

  __HIPTS_DEVICE thread_group(Reach reach, unsigned count, unsigned rank, __hipts::u64 lanes = __hipts::everyLane)
      : reach(reach), count(count), rank(rank), lanes(lanes) {}

  Reach reach;
  unsigned count, rank;
  /** The members that are in this thread's wavefront. */
  __hipts::u64 lanes;

  friend class coalesced_group;
};

class thread_block : public thread_group {
 public:
  __HIPTS_DEVICE thread_block() : thread_group(Reach::block, size(), thread_rank()) {}

  static __HIPTS_DEVICE void sync() { __hipts_sync_block(); }
  static __HIPTS_DEVICE unsigned size() { return __hipts::volume(blockDim); }
  static __HIPTS_DEVICE unsigned num_threads() { return size(); }
  static __HIPTS_DEVICE unsigned thread_rank() { return __hipts::flatten(threadIdx, blockDim); }
  static __HIPTS_DEVICE dim3 thread_index() { return threadIdx; }
  static __HIPTS_DEVICE dim3 group_index() { return blockIdx; }
  static __HIPTS_DEVICE dim3 group_dim() { return blockDim; }
  static __HIPTS_DEVICE dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  __HIPTS_DEVICE grid_group()
      : thread_group(Reach::grid, num_blocks() * thread_block::size(),
                     block_rank() * thread_block::size() + thread_block::thread_rank()) {}

  static __HIPTS_DEVICE void sync() { __hipts::synchronizeGrid(); }
  static __HIPTS_DEVICE unsigned num_blocks() { return __hipts::volume(gridDim); }
  static __HIPTS_DEVICE unsigned block_rank() { return __hipts::flatten(blockIdx, gridDim); }
  static __HIPTS_DEVICE dim3 block_index() { return blockIdx; }
  static __HIPTS_DEVICE dim3 group_dim() { return gridDim; }
  static __HIPTS_DEVICE dim3 dim_blocks() { return gridDim; }
};

/** CUDA's scratch space for tiles larger than a warp. Here the tiles bring their own. */
template <unsigned maxBlockSize = 1024> struct block_tile_memory {};

__HIPTS_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned maxBlockSize> __HIPTS_DEVICE thread_block this_thread_block(block_tile_memory<maxBlockSize>&) {
  return {};
}
__HIPTS_DEVICE grid_group this_grid() { return {}; }

template <class Group> __HIPTS_DEVICE void sync(const Group& group) { group.sync(); }
template <class Group> __HIPTS_DEVICE unsigned thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> __HIPTS_DEVICE unsigned group_size(const Group& group) { return group.size(); }
template <class Group> __HIPTS_DEVICE bool is_valid(const Group& group) { return group.is_valid(); }

}  // namespace cooperative_groups
