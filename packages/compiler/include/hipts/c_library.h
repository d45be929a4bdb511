// The parts of the C library that device code may call, apart from math and the heap.
#pragma once
#include <hipts/primitives.h>

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#if defined(__LP64__) && !defined(__HIPTS_LONG_LONG_INT64)
// As on 64-bit Linux, where `uint64_t` is `size_t`. The macros keep the 32-bit C library from disagreeing.
typedef long int64_t, intmax_t;
typedef unsigned long uint64_t, uintmax_t;
#define __DEFINED_int64_t
#define __DEFINED_uint64_t
#define __DEFINED_intmax_t
#define __DEFINED_uintmax_t
#endif

extern "C" __device__ int printf(const char* format, ...);

__HIPTS_DEVICE void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
__HIPTS_DEVICE void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }

__attribute__((noreturn)) __HIPTS_DEVICE void abort() { __builtin_trap(); }
__attribute__((noreturn)) __HIPTS_DEVICE void __trap() { __builtin_trap(); }
__attribute__((noreturn)) __HIPTS_DEVICE void __brkpt() { __builtin_trap(); }

/** What the C library's `assert` macro calls. */
__attribute__((noreturn)) __HIPTS_DEVICE void __assert_fail(const char* expression, const char* file, int line,
                                                            const char* function) {
  __hipts_assert_fail(expression, file, line, function);
}

#ifdef __HIP_DEVICE_COMPILE__
// Virtual tables name these.
extern "C" __HIPTS_DEVICE void __cxa_pure_virtual() { __builtin_trap(); }
extern "C" __HIPTS_DEVICE void __cxa_deleted_virtual() { __builtin_trap(); }
#endif
