// Barriers, fences and time.
#pragma once
#include <hipts/primitives.h>

// Clang's target has a builtin of this name, which cannot be redefined.
#define __syncthreads __hipts_sync_block

/** Any thread may have returned, so no single one can be trusted to clear the counter. */
__HIPTS_OVERRIDABLE __HIPTS_DEVICE int __syncthreads_count(int predicate) {
  __shared__ int count;
  __hipts_sync_block();
  __scoped_atomic_store_n(&count, 0, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __hipts_sync_block();
  if (predicate) __scoped_atomic_fetch_add(&count, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __hipts_sync_block();
  return count;
}
__HIPTS_OVERRIDABLE __HIPTS_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__HIPTS_OVERRIDABLE __HIPTS_DEVICE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

__HIPTS_DEVICE void __threadfence_block() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_WRKGRP); }
__HIPTS_DEVICE void __threadfence() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE); }
__HIPTS_DEVICE void __threadfence_system() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM); }

// Every clock counts nanoseconds.
__HIPTS_DEVICE long long clock64() { return __hipts_clock(); }
__HIPTS_DEVICE long long clock() { return __hipts_clock(); }
__HIPTS_DEVICE long long wall_clock64() { return __hipts_clock(); }
__HIPTS_DEVICE long long __clock64() { return __hipts_clock(); }
__HIPTS_DEVICE long long __clock() { return __hipts_clock(); }

/** CUDA allows any duration from zero to twice the request. */
__HIPTS_DEVICE void __nanosleep(unsigned) {}
/** AMD's pause in a waiting loop, which promises no duration either. */
__HIPTS_DEVICE void __builtin_amdgcn_s_sleep(int) {}
