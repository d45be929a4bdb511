// Functions without a body, which the compiler turns into operations of the kernel IR.
#pragma once
#include <hipts/traits.h>

#define __HIPTS_LAUNCH_VALUE __device__ __attribute__((const, nothrow))
#define __HIPTS_COLLECTIVE __device__ __attribute__((convergent, nothrow))

extern "C" {
__HIPTS_LAUNCH_VALUE unsigned __hipts_thread_idx_x(), __hipts_thread_idx_y(), __hipts_thread_idx_z();
__HIPTS_LAUNCH_VALUE unsigned __hipts_block_idx_x(), __hipts_block_idx_y(), __hipts_block_idx_z();
__HIPTS_LAUNCH_VALUE unsigned __hipts_block_dim_x(), __hipts_block_dim_y(), __hipts_block_dim_z();
__HIPTS_LAUNCH_VALUE unsigned __hipts_grid_dim_x(), __hipts_grid_dim_y(), __hipts_grid_dim_z();
__HIPTS_LAUNCH_VALUE unsigned __hipts_warp_size(), __hipts_lane_id();
__HIPTS_LAUNCH_VALUE unsigned __hipts_heap_bytes(), __hipts_cooperative();
__HIPTS_LAUNCH_VALUE void* __hipts_heap();
__HIPTS_LAUNCH_VALUE void* __hipts_grid_state();

__HIPTS_COLLECTIVE void __hipts_barrier();
__HIPTS_COLLECTIVE void __hipts_warp_barrier(__hipts::u64 members);
__HIPTS_COLLECTIVE __hipts::u64 __hipts_ballot(__hipts::u64 members, bool vote);
__HIPTS_COLLECTIVE int __hipts_shuffle_index(__hipts::u64 members, int value, int lane, int width);
__HIPTS_COLLECTIVE int __hipts_shuffle_up(__hipts::u64 members, int value, int distance, int width);
__HIPTS_COLLECTIVE int __hipts_shuffle_down(__hipts::u64 members, int value, int distance, int width);
__HIPTS_COLLECTIVE int __hipts_shuffle_xor(__hipts::u64 members, int value, int flipped, int width);

__device__ __attribute__((nothrow)) __hipts::u64 __hipts_clock();
__device__ __attribute__((noreturn, nothrow)) void __hipts_assert_fail(const char* expression, const char* file,
                                                                       unsigned line, const char* function);
}

// The optimiser takes a call to leave `__restrict__` memory alone, and would move accesses across a bare barrier.
// This fence stops that, and leaves nothing in the kernel IR.
__HIPTS_DEVICE void __hipts_sync_block() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __hipts_barrier();
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
__HIPTS_DEVICE void __hipts_sync_lanes(__hipts::u64 members) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __hipts_warp_barrier(members);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
