// The loops under the algorithms that Microsoft's headers call for arrays of plain values.
//
// A function's name ends in the size of its elements, and in their kind where order matters.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define FOR_EACH_SIZE(define)                                                                      \
  define(1, uint8_t) define(2, uint16_t) define(4, uint32_t) define(8, uint64_t)

/// The position of what is not found.
constexpr size_t nowhere = SIZE_MAX;

/// A block of elements is tested with no early exit, which lets the optimiser use vectors.
template <typename T> constexpr size_t blockLength = 32 / sizeof(T);

/// An integer of T's size.
template <typename T> auto laneFor() {
  if constexpr (__is_integral(T))
    return T();
  else if constexpr (sizeof(T) == sizeof(int32_t))
    return int32_t();
  else
    return int64_t();
}

template <typename T, typename Test> bool isInBlock(size_t start, Test test) {
  using Lane = decltype(laneFor<T>());
  Lane found = 0;
#pragma clang loop unroll(disable)
  for (size_t index = 0; index < blockLength<T>; ++index)
    found |= test(start + index) ? -1 : 0;
  return found != 0;
}

/// The first index below the count that passes the test, or the count. The test may be given
/// later indexes too, and reads elements of T's size.
template <typename T, typename Test> size_t firstIndex(size_t count, Test test) {
  size_t index = 0;
  while (count - index >= blockLength<T> && !isInBlock<T>(index, test))
    index += blockLength<T>;
  while (index < count && !test(index))
    ++index;
  return index;
}

/// The last such index, or `nowhere`.
template <typename T, typename Test> size_t lastIndex(size_t count, Test test) {
  while (count >= blockLength<T> && !isInBlock<T>(count - blockLength<T>, test))
    count -= blockLength<T>;
  while (count != 0 && !test(count - 1))
    --count;
  return count - 1;
}

template <typename T> const T *findValue(const T *first, const T *last, T value) {
  return first + firstIndex<T>(last - first, [=](size_t at) { return first[at] == value; });
}

/// Gives `last` if the value is not there.
template <typename T> const T *findLastValue(const T *first, const T *last, T value) {
  const size_t index = lastIndex<T>(last - first, [=](size_t at) { return first[at] == value; });
  return index == nowhere ? last : first + index;
}
