// atomicAdd and its kin, for every 32-bit and 64-bit number, at block, device and system scope.
// They are templates, so a CUDA program's own `atomicMax(float*, float)` still compiles and wins.
#pragma once
#include <hipts/traits.h>

namespace __hipts {

template <class Value> using AtomicNumber = If<__is_arithmetic(Value) && sizeof(Value) >= 4, Value>;
template <class Value> using AtomicBits = If<__is_arithmetic(Value) && sizeof(Value) >= 2, Value>;
template <class Value> using AtomicInteger = If<__is_integral(Value) && sizeof(Value) >= 4, Value>;

template <int scope, class Value> __HIPTS_DEVICE Value exchange(Value* address, Value value) {
  using Bits = BitsOf<Value>;
  return bitCast<Value>(__scoped_atomic_exchange_n((Bits*)address, bitCast<Bits>(value), __ATOMIC_RELAXED, scope));
}

/** Compares bits, so a NaN matches itself. */
template <int scope, class Value> __HIPTS_DEVICE Value compareExchange(Value* address, Value expected, Value desired) {
  using Bits = BitsOf<Value>;
  Bits seen = bitCast<Bits>(expected);
  __scoped_atomic_compare_exchange_n((Bits*)address, &seen, bitCast<Bits>(desired), false, __ATOMIC_RELAXED,
                                     __ATOMIC_RELAXED, scope);
  return bitCast<Value>(seen);
}

}  // namespace __hipts

#define __HIPTS_ATOMIC(name, Kind, builtin, scope)                                                       \
  template <class Value> __HIPTS_DEVICE __hipts::Kind<Value> name(Value* address, __hipts::Converted<Value> value) { \
    return __scoped_atomic_##builtin(address, value, __ATOMIC_RELAXED, scope);                           \
  }

#define __HIPTS_ATOMICS(suffix, scope)                                                                   \
  __HIPTS_ATOMIC(atomicAdd##suffix, AtomicNumber, fetch_add, scope)                                      \
  __HIPTS_ATOMIC(atomicSub##suffix, AtomicNumber, fetch_sub, scope)                                      \
  __HIPTS_ATOMIC(atomicMin##suffix, AtomicNumber, fetch_min, scope)                                      \
  __HIPTS_ATOMIC(atomicMax##suffix, AtomicNumber, fetch_max, scope)                                      \
  __HIPTS_ATOMIC(atomicAnd##suffix, AtomicInteger, fetch_and, scope)                                     \
  __HIPTS_ATOMIC(atomicOr##suffix, AtomicInteger, fetch_or, scope)                                       \
  __HIPTS_ATOMIC(atomicXor##suffix, AtomicInteger, fetch_xor, scope)                                     \
  template <class Value>                                                                                 \
  __HIPTS_DEVICE __hipts::AtomicBits<Value> atomicCAS##suffix(Value* address, __hipts::Converted<Value> expected, \
                                                                __hipts::Converted<Value> desired) {     \
    return __hipts::compareExchange<scope>(address, expected, desired);                                  \
  }                                                                                                      \
  template <class Value>                                                                                 \
  __HIPTS_DEVICE __hipts::AtomicNumber<Value> atomicExch##suffix(Value* address, __hipts::Converted<Value> value) { \
    return __hipts::exchange<scope>(address, value);                                                     \
  }                                                                                                      \
  __HIPTS_DEVICE unsigned atomicInc##suffix(unsigned* address, unsigned limit) {                         \
    return __nvvm_atom_inc_gen_ui(address, limit);                                                       \
  }                                                                                                      \
  __HIPTS_DEVICE unsigned atomicDec##suffix(unsigned* address, unsigned limit) {                         \
    return __nvvm_atom_dec_gen_ui(address, limit);                                                       \
  }

__HIPTS_ATOMICS(, __MEMORY_SCOPE_DEVICE)
__HIPTS_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
__HIPTS_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)

// On AMD hardware these choose between instructions; here there is one kind.
__HIPTS_ATOMIC(unsafeAtomicAdd, AtomicNumber, fetch_add, __MEMORY_SCOPE_DEVICE)
__HIPTS_ATOMIC(unsafeAtomicMin, AtomicNumber, fetch_min, __MEMORY_SCOPE_DEVICE)
__HIPTS_ATOMIC(unsafeAtomicMax, AtomicNumber, fetch_max, __MEMORY_SCOPE_DEVICE)
__HIPTS_ATOMIC(safeAtomicAdd, AtomicNumber, fetch_add, __MEMORY_SCOPE_DEVICE)
__HIPTS_ATOMIC(safeAtomicMin, AtomicNumber, fetch_min, __MEMORY_SCOPE_DEVICE)
__HIPTS_ATOMIC(safeAtomicMax, AtomicNumber, fetch_max, __MEMORY_SCOPE_DEVICE)
__HIPTS_DEVICE void atomicAddNoRet(float* address, float value) { atomicAdd(address, value); }
