// The algorithms that move, replace or drop the elements of arrays.
#include "scan.h"

#include <string.h>

namespace {

template <typename T> void swapRanges(T *__restrict left, T *__restrict right, size_t length) {
  for (size_t index = 0; index < length; ++index) {
    const T kept = left[index];
    left[index] = right[index];
    right[index] = kept;
  }
}

template <typename T> void reverse(T *first, T *last) {
  const size_t half = (last - first) / 2;
  T *__restrict front = first;
  T *__restrict back = last - half;
  for (size_t index = 0; index < half; ++index) {
    const T kept = front[index];
    front[index] = back[half - 1 - index];
    back[half - 1 - index] = kept;
  }
}

template <typename T> void reverseCopy(const T *first, const T *last, T *__restrict output) {
  while (last != first)
    *output++ = *--last;
}

/// Swaps the shorter part into place until it is short enough to be put aside.
void rotate(char *first, char *middle, char *last) {
  char aside[512];
  for (;;) {
    const size_t left = middle - first;
    const size_t right = last - middle;
    if (left == 0 || right == 0)
      return;
    if (left <= sizeof aside) {
      memcpy(aside, first, left);
      memmove(first, middle, right);
      memcpy(first + right, aside, left);
      return;
    }
    if (right <= sizeof aside) {
      memcpy(aside, middle, right);
      memmove(first + right, first, left);
      memcpy(first, aside, right);
      return;
    }
    if (left <= right) {
      swapRanges(first, middle, left);
      first = middle;
      middle += left;
    } else {
      swapRanges(middle - right, middle, right);
      last = middle;
      middle -= right;
    }
  }
}

template <typename T> void replace(T *first, T *last, T old, T value) {
  for (; first != last; ++first)
    if (*first == old)
      *first = value;
}

template <typename T> void replaceCopy(const T *first, const T *last, T *output, T old, T value) {
  for (; first != last; ++first)
    *output++ = *first == old ? value : *first;
}

// The output of these two may be their input.

template <typename T> T *removeCopy(const T *first, const T *last, T *output, T value) {
  for (; first != last; ++first)
    if (*first != value)
      *output++ = *first;
  return output;
}

template <typename T> T *uniqueCopy(const T *first, const T *last, T *output) {
  if (first == last)
    return output;
  T previous = *output++ = *first;
  while (++first != last)
    if (*first != previous)
      previous = *output++ = *first;
  return output;
}

} // namespace

#define DEFINE_REARRANGEMENTS(size, T)                                                             \
  void __std_reverse_trivially_swappable_##size(T *first, T *last) {                               \
    reverse(first, last);                                                                          \
  }                                                                                                \
  void __std_reverse_copy_trivially_copyable_##size(const T *first, const T *last, T *output) {    \
    reverseCopy(first, last, output);                                                              \
  }                                                                                                \
  void __stdcall __std_replace_copy_##size(const T *first, const T *last, T *output, T old,        \
                                           T value) {                                              \
    replaceCopy(first, last, output, old, value);                                                  \
  }                                                                                                \
  T *__stdcall __std_remove_##size(T *first, T *last, T value) {                                   \
    return removeCopy(first, last, first, value);                                                  \
  }                                                                                                \
  T *__stdcall __std_remove_copy_##size(const T *first, const T *last, T *output, T value) {       \
    return removeCopy(first, last, output, value);                                                 \
  }                                                                                                \
  T *__stdcall __std_unique_##size(T *first, T *last) {                                            \
    return uniqueCopy(first, last, first);                                                         \
  }                                                                                                \
  T *__stdcall __std_unique_copy_##size(const T *first, const T *last, T *output) {                \
    return uniqueCopy(first, last, output);                                                        \
  }

extern "C" {

FOR_EACH_SIZE(DEFINE_REARRANGEMENTS)

void __stdcall __std_replace_4(uint32_t *first, uint32_t *last, uint32_t old, uint32_t value) {
  replace(first, last, old, value);
}

void __stdcall __std_replace_8(uint64_t *first, uint64_t *last, uint64_t old, uint64_t value) {
  replace(first, last, old, value);
}

/// An array may be swapped with itself.
void __std_swap_ranges_trivially_swappable_noalias(char *first, char *last, char *other) {
  if (first != other)
    swapRanges(first, other, last - first);
}

void __stdcall __std_rotate(char *first, char *middle, char *last) {
  rotate(first, middle, last);
}
}
