// Searches in arrays and strings. One that gives a pointer gives the end if it finds nothing.
#include "scan.h"

#include <string.h>

namespace {

template <typename T> size_t count(const T *first, const T *last, T value) {
  size_t total = 0;
  for (; first != last; ++first)
    total += *first == value;
  return total;
}

template <typename T> const T *findOther(const T *first, const T *last, T value) {
  return first + firstIndex<T>(last - first, [=](size_t at) { return first[at] != value; });
}

template <typename T> const T *findRepeat(const T *first, const T *last) {
  if (first == last)
    return last;
  const size_t pairs = last - first - 1;
  const size_t index = firstIndex<T>(pairs, [=](size_t at) { return first[at] == first[at + 1]; });
  return index == pairs ? last : first + index;
}

template <typename T> const T *findRun(const T *first, const T *last, size_t length, T value) {
  while (length != 0) {
    first = findValue(first, last, value);
    if (static_cast<size_t>(last - first) < length)
      return last;
    const T *other = findOther(first, first + length, value);
    if (other == first + length)
      break;
    first = other;
  }
  return first;
}

/// A sequence to look for, which is not empty. Its two ends rule out most places cheaply.
template <typename T> struct Pattern {
  const T *elements;
  size_t length;

  auto hasEndsIn(const T *text) const {
    return [text, tail = text + length - 1, front = elements[0], back = elements[length - 1]](
               size_t at) { return (text[at] == front) & (tail[at] == back); };
  }
  bool isAt(const T *place) const { return memcmp(place, elements, length * sizeof(T)) == 0; }
};

template <typename T> const T *findSequence(const T *first, const T *last, Pattern<T> pattern) {
  if (pattern.length == 0)
    return first;
  for (; static_cast<size_t>(last - first) >= pattern.length; ++first) {
    const size_t places = last - first - pattern.length + 1;
    const size_t index = firstIndex<T>(places, pattern.hasEndsIn(first));
    if (index == places)
      break;
    first += index;
    if (pattern.isAt(first))
      return first;
  }
  return last;
}

template <typename T> const T *findLastSequence(const T *first, const T *last, Pattern<T> pattern) {
  if (pattern.length == 0 || static_cast<size_t>(last - first) < pattern.length)
    return last;
  size_t index = last - first - pattern.length + 1;
  while ((index = lastIndex<T>(index, pattern.hasEndsIn(first))) != nowhere)
    if (pattern.isAt(first + index))
      return first + index;
  return last;
}

/// The members' low bytes rule out most other values at once.
template <typename T> class Set {
public:
  Set(const T *members, size_t count) : first_(members), last_(members + count) {
    for (const T *member = first_; member != last_; ++member)
      hasLowByte_[static_cast<uint8_t>(*member)] = true;
  }

  bool has(T value) const {
    return hasLowByte_[static_cast<uint8_t>(value)] &&
           (sizeof(T) == 1 || findValue(first_, last_, value) != last_);
  }

  size_t firstIn(const T *text, size_t length, bool isMember) const {
    for (size_t index = 0; index < length; ++index)
      if (has(text[index]) == isMember)
        return index;
    return nowhere;
  }

  size_t lastIn(const T *text, size_t length, bool isMember) const {
    while (length != 0 && has(text[length - 1]) != isMember)
      --length;
    return length - 1;
  }

private:
  const T *first_;
  const T *last_;
  bool hasLowByte_[256] = {};
};

} // namespace

#define DEFINE_SEARCHES(size, T)                                                                   \
  size_t __stdcall __std_count_trivial_##size(const T *first, const T *last, T value) {            \
    return count(first, last, value);                                                              \
  }                                                                                                \
  const T *__stdcall __std_find_trivial_##size(const T *first, const T *last, T value) {           \
    return findValue(first, last, value);                                                          \
  }                                                                                                \
  const T *__stdcall __std_find_last_trivial_##size(const T *first, const T *last, T value) {      \
    return findLastValue(first, last, value);                                                      \
  }                                                                                                \
  const T *__stdcall __std_find_not_ch_##size(const T *first, const T *last, T value) {            \
    return findOther(first, last, value);                                                          \
  }                                                                                                \
  size_t __stdcall __std_find_last_not_ch_pos_##size(const T *first, const T *last, T value) {     \
    return lastIndex<T>(last - first, [=](size_t at) { return first[at] != value; });              \
  }                                                                                                \
  const T *__stdcall __std_adjacent_find_##size(const T *first, const T *last) {                   \
    return findRepeat(first, last);                                                                \
  }                                                                                                \
  const T *__stdcall __std_search_n_##size(const T *first, const T *last, size_t length,           \
                                           T value) {                                              \
    return findRun(first, last, length, value);                                                    \
  }                                                                                                \
  const T *__stdcall __std_search_##size(const T *first, const T *last, const T *wanted,           \
                                         size_t length) {                                          \
    return findSequence(first, last, {wanted, length});                                            \
  }                                                                                                \
  const T *__stdcall __std_find_end_##size(const T *first, const T *last, const T *wanted,         \
                                           size_t length) {                                        \
    return findLastSequence(first, last, {wanted, length});                                        \
  }                                                                                                \
  size_t __stdcall __std_mismatch_##size(const T *left, const T *right, size_t length) {           \
    return firstIndex<T>(length, [=](size_t at) { return left[at] != right[at]; });                \
  }                                                                                                \
  const T *__stdcall __std_find_first_of_trivial_##size(const T *first, const T *last,             \
                                                        const T *set, const T *setEnd) {           \
    const size_t index = Set(set, setEnd - set).firstIn(first, last - first, true);                \
    return index == nowhere ? last : first + index;                                                \
  }                                                                                                \
  DEFINE_SET_SEARCH(find_first_of_trivial_pos_##size, T, firstIn, true)

#define DEFINE_SET_SEARCH(name, T, search, isMember)                                               \
  size_t __stdcall __std_##name(const T *text, size_t length, const T *set, size_t setSize) {      \
    return Set(set, setSize).search(text, length, isMember);                                       \
  }

#define DEFINE_TEXT_SEARCHES(size, T)                                                              \
  DEFINE_SET_SEARCH(find_last_of_trivial_pos_##size, T, lastIn, true)                              \
  DEFINE_SET_SEARCH(find_first_not_of_trivial_pos_##size, T, firstIn, false)                       \
  DEFINE_SET_SEARCH(find_last_not_of_trivial_pos_##size, T, lastIn, false)

extern "C" {
FOR_EACH_SIZE(DEFINE_SEARCHES)
DEFINE_TEXT_SEARCHES(1, uint8_t)
DEFINE_TEXT_SEARCHES(2, uint16_t)
}
