// threadIdx, blockIdx, blockDim, gridDim and warpSize. None is a macro: host code reuses these names.
#pragma once
#include <hipts/dim3.h>
#include <hipts/primitives.h>

#define __HIPTS_AXIS(primitive, axis)                                                        \
  static __HIPTS_DEVICE unsigned read_##axis() { return __hipts_##primitive##_##axis(); }    \
  __declspec(property(get = read_##axis)) unsigned axis;

#define __HIPTS_COORDINATES(name, Type, primitive)                                           \
  namespace __hipts {                                                                        \
  struct Type {                                                                              \
    __HIPTS_AXIS(primitive, x) __HIPTS_AXIS(primitive, y) __HIPTS_AXIS(primitive, z)         \
    __HIPTS_DEVICE operator dim3() const { return dim3(x, y, z); }                           \
    template <class Element> __HIPTS_DEVICE operator HIP_vector_type<Element, 3>() const {   \
      return dim3(x, y, z);                                                                  \
    }                                                                                        \
  };                                                                                         \
  }                                                                                          \
  static constexpr __hipts::Type name{};

__HIPTS_COORDINATES(threadIdx, ThreadIndex, thread_idx)
__HIPTS_COORDINATES(blockIdx, BlockIndex, block_idx)
__HIPTS_COORDINATES(blockDim, BlockExtent, block_dim)
__HIPTS_COORDINATES(gridDim, GridExtent, grid_dim)

// A true `int`, so that it can go to printf or deduce a template. The compiler replaces its loads.
extern const __device__ int warpSize __asm__("__hipts_warp_size_value");

#define hipThreadIdx_x __hipts_thread_idx_x()
#define hipThreadIdx_y __hipts_thread_idx_y()
#define hipThreadIdx_z __hipts_thread_idx_z()
#define hipBlockIdx_x __hipts_block_idx_x()
#define hipBlockIdx_y __hipts_block_idx_y()
#define hipBlockIdx_z __hipts_block_idx_z()
#define hipBlockDim_x __hipts_block_dim_x()
#define hipBlockDim_y __hipts_block_dim_y()
#define hipBlockDim_z __hipts_block_dim_z()
#define hipGridDim_x __hipts_grid_dim_x()
#define hipGridDim_y __hipts_grid_dim_y()
#define hipGridDim_z __hipts_grid_dim_z()

__HIPTS_DEVICE unsigned __lane_id() { return __hipts_lane_id(); }
