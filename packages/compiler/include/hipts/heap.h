// Device malloc and free.
//
// A bitmap at the start of the zeroed heap has one bit per granule, so freed neighbours merge by themselves.
// It takes no lock, because lanes in lockstep cannot wait for each other, and only 32-bit atomics.
#pragma once
#include <hipts/atomics.h>
#include <hipts/c_library.h>

namespace __hipts {

class Heap {
 public:
  __HIPTS_DEVICE Heap()
      : cursor((u32*)__hipts_heap()),
        bitmap(cursor + 1),
        words(__hipts_heap_bytes() < slackBytes ? 0 : (__hipts_heap_bytes() - slackBytes) / (32 * granuleBytes + 4)),
        granules((char*)cursor + (4 + 4 * words + 15 & ~15u)) {}

  __HIPTS_DEVICE void* allocate(size_t bytes) {
    if (bytes == 0 || bytes >= words * 32 * granuleBytes) return nullptr;
    const u32 count = (u32(bytes) + headerBytes + granuleBytes - 1) / granuleBytes;
    // The cursor sends threads that allocate together to different places. A second search covers the rest.
    const u32 hint = atomicAdd(cursor, count <= 32 ? count : count + 31 & ~31u) / 32 % words;
    u32 first = none;
    for (u32 search = 0; search < 2 && first == none; search++) first = claimFrom(search == 0 ? hint : 0, count);
    if (first == none) return nullptr;
    __scoped_atomic_thread_fence(__ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
    char* header = granules + first * granuleBytes;
    *(u32*)header = count;
    return header + headerBytes;
  }

  __HIPTS_DEVICE void release(void* pointer) {
    const u32 first = u32((char*)pointer - granules) / granuleBytes;
    const u32 count = *(u32*)(granules + first * granuleBytes);
    __scoped_atomic_thread_fence(__ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
    clear(first, count);
    atomicMin(cursor, first);
  }

 private:
  static constexpr u32 granuleBytes = 16;
  static constexpr u32 headerBytes = 16;
  static constexpr u32 slackBytes = 32;
  static constexpr u32 none = ~0u;

  u32* cursor;
  u32* bitmap;
  u32 words;
  char* granules;

  static __HIPTS_DEVICE u32 lowBits(u32 count) { return count >= 32 ? ~0u : (1u << count) - 1; }

  __HIPTS_DEVICE u32 read(u32 word) {
    return __scoped_atomic_load_n(bitmap + word, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  }

  /** A run lies within one word, or starts at a word's first bit. */
  __HIPTS_DEVICE void clear(u32 first, u32 count) {
    for (u32 done = 0; done < count; done += 32) {
      atomicAnd(bitmap + (first + done) / 32, ~(lowBits(count - done) << first % 32));
    }
  }

  __HIPTS_DEVICE u32 claimFrom(u32 word, u32 count) {
    const u32 span = (count + 31) / 32;
    while (word + span <= words) {
      if (span == 1) {
        const u32 bit = claimWithinWord(word, count);
        if (bit != none) return word * 32 + bit;
        word++;
      } else {
        const u32 claimed = claimWords(word, count);
        if (claimed == span) return word * 32;
        word += claimed + 1;
      }
    }
    return none;
  }

  __HIPTS_DEVICE u32 claimWithinWord(u32 word, u32 count) {
    for (u32 used = read(word);;) {
      u32 starts = ~used;
      for (u32 length = 1; length < count && starts != 0; length++) starts &= starts >> 1;
      if (starts == 0) return none;
      const u32 bit = __builtin_ctz(starts);
      const u32 found = atomicCAS(bitmap + word, used, used | lowBits(count) << bit);
      if (found == used) return bit;
      used = found;
    }
  }

  /** Gives how many words in a row were free, and keeps them only if that is all of them. */
  __HIPTS_DEVICE u32 claimWords(u32 word, u32 count) {
    u32 claimed = 0;
    for (; claimed * 32 < count; claimed++) {
      if (atomicCAS(bitmap + word + claimed, 0, lowBits(count - claimed * 32)) != 0) {
        clear(word * 32, claimed * 32);
        break;
      }
    }
    return claimed;
  }
};

}  // namespace __hipts

__device__ inline __attribute__((noinline, nodebug)) void* malloc(size_t bytes) {
  return __hipts::Heap().allocate(bytes);
}

__device__ inline __attribute__((noinline, nodebug)) void free(void* pointer) {
  if (pointer) __hipts::Heap().release(pointer);
}
