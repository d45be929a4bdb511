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
    // The cursor spreads small requests that come together. Large ones follow each other, so that they leave no holes.
    const u32 hint = atomicAdd(cursor, count <= 32 ? count : 0) / 32 % words;
    u32 first = none;
#pragma nounroll
    for (u32 search = 0; search < 2 && first == none; search++) {
      const u32 from = search == 0 ? hint : 0;
      first = count <= 32 ? claimSmall(from, count) : claimLarge(from, count);
    }
    if (first == none) return nullptr;
    if (count > 32) atomicExch(cursor, first + count);
    __scoped_atomic_thread_fence(__ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
    char* header = granules + first * granuleBytes;
    *(u32*)header = count;
    return header + headerBytes;
  }

  __HIPTS_DEVICE void release(void* pointer) {
    const char* header = (char*)pointer - headerBytes;
    const u32 first = u32(header - granules) / granuleBytes, count = *(const u32*)header;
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

  __HIPTS_DEVICE u32 claimSmall(u32 word, u32 count) {
    for (; word < words; word++) {
      const u32 bit = claimWithinWord(word, count);
      if (bit != none) return word * 32 + bit;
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

  /**
   * Claims a run from its last word down, and gives it all back on meeting a used word. So those who search at the
   * same time meet the end of the run first, and go on right behind it.
   */
  __HIPTS_DEVICE u32 claimLarge(u32 word, u32 count) {
    const u32 span = (count + 31) / 32;
    while (word + span <= words) {
      u32 missing = span;
      while (missing > 0 && read(word + missing - 1) == 0) missing--;
      if (missing == 0) {
        missing = span;
        while (missing > 0 && atomicCAS(bitmap + word + missing - 1, 0, lowBits(count - (missing - 1) * 32)) == 0) {
          missing--;
        }
        if (missing == 0) return word * 32;
        if (missing < span) clear((word + missing) * 32, count - missing * 32);
      }
      word += missing;
    }
    return none;
  }
};

}  // namespace __hipts

__device__ inline __attribute__((noinline, nodebug)) void* malloc(size_t bytes) {
  return __hipts::Heap().allocate(bytes);
}

__device__ inline __attribute__((noinline, nodebug)) void free(void* pointer) {
  if (pointer) __hipts::Heap().release(pointer);
}
