// Loads and stores with a cache policy.
#pragma once
#include <hipts/traits.h>

// There are no caches to hint at. Those that bypass one must see other blocks' writes, so they are volatile.
#define __HIPTS_LOAD(name) \
  template <class Value> __HIPTS_DEVICE Value name(const Value* address) { return *address; }
#define __HIPTS_FRESH_LOAD(name)                                                  \
  template <class Value> __HIPTS_DEVICE Value name(const Value* address) {        \
    if constexpr (__is_scalar(Value)) return *(const volatile Value*)address;     \
    else return *address;                                                         \
  }
#define __HIPTS_STORE(name) \
  template <class Value> __HIPTS_DEVICE void name(Value* address, __hipts::Converted<Value> value) { *address = value; }
__HIPTS_LOAD(__ldg)
__HIPTS_LOAD(__ldca)
__HIPTS_LOAD(__ldcs)
__HIPTS_LOAD(__ldlu)
__HIPTS_FRESH_LOAD(__ldcg)
__HIPTS_FRESH_LOAD(__ldcv)
__HIPTS_STORE(__stwb)
__HIPTS_STORE(__stcg)
__HIPTS_STORE(__stcs)
__HIPTS_STORE(__stwt)
