// The algorithms that compare numbers by order.
#include "scan.h"

template <typename T> struct Extremes {
  T least, greatest;
};

namespace {

template <typename T> constexpr bool isInteger = __is_integral(T);

/// The range is not empty. Of equal numbers, such as the two zeros, this is the first.
template <typename T> T least(const T *first, const T *last) {
  T best = *first;
  for (; first != last; ++first)
    best = *first < best ? *first : best;
  return best;
}

template <typename T> T greatest(const T *first, const T *last) {
  T best = *first;
  for (; first != last; ++first)
    best = best < *first ? *first : best;
  return best;
}

/// The first element that no later one replaces.
template <typename T, typename Replaces>
const T *bestElement(const T *first, const T *last, Replaces replaces) {
  const T *best = first;
  for (; first != last; ++first)
    if (replaces(*first, *best))
      best = first;
  return best;
}

// For integers, two passes that use vectors are faster than one that keeps the place.

template <typename T> const T *firstLeast(const T *first, const T *last) {
  if constexpr (isInteger<T>)
    return first == last ? last : findValue(first, last, least(first, last));
  else
    return bestElement(first, last, [](T next, T best) { return next < best; });
}

template <typename T> const T *firstGreatest(const T *first, const T *last) {
  if constexpr (isInteger<T>)
    return first == last ? last : findValue(first, last, greatest(first, last));
  else
    return bestElement(first, last, [](T next, T best) { return best < next; });
}

template <typename T> const T *lastGreatest(const T *first, const T *last) {
  if constexpr (isInteger<T>)
    return first == last ? last : findLastValue(first, last, greatest(first, last));
  else
    return bestElement(first, last, [](T next, T best) { return !(next < best); });
}

template <typename T> Extremes<const void *> extremeElements(const T *first, const T *last) {
  return {firstLeast(first, last), lastGreatest(first, last)};
}

template <typename T> Extremes<T> extremes(const T *first, const T *last) {
  return {least(first, last), isInteger<T> ? greatest(first, last) : *lastGreatest(first, last)};
}

template <typename T> const T *sortedUntil(const T *first, const T *last, bool isDescending) {
  if (first == last)
    return last;
  const T *lower = first + isDescending;
  const T *higher = first + !isDescending;
  return first + 1 +
         firstIndex<T>(last - first - 1, [=](size_t at) { return higher[at] < lower[at]; });
}

template <typename T>
bool includes(const T *first, const T *last, const T *part, const T *partEnd) {
  for (; part != partEnd; ++first) {
    if (first == last || *part < *first)
      return false;
    part += *part == *first;
  }
  return true;
}

} // namespace

#define DEFINE_ORDERINGS(kind, elementKind, T)                                                     \
  T __stdcall __std_min_##kind(const T *first, const T *last) {                                    \
    return least(first, last);                                                                     \
  }                                                                                                \
  T __stdcall __std_max_##kind(const T *first, const T *last) {                                    \
    return greatest(first, last);                                                                  \
  }                                                                                                \
  Extremes<T> __stdcall __std_minmax_##kind(const T *first, const T *last) {                       \
    return extremes(first, last);                                                                  \
  }                                                                                                \
  const T *__stdcall __std_is_sorted_until_##kind(const T *first, const T *last,                   \
                                                  bool isDescending) {                             \
    return sortedUntil(first, last, isDescending);                                                 \
  }                                                                                                \
  [[gnu::noinline]] const void *__stdcall __std_min_element_##elementKind(const void *first,       \
                                                                          const void *last) {      \
    return firstLeast(static_cast<const T *>(first), static_cast<const T *>(last));                \
  }                                                                                                \
  [[gnu::noinline]] const void *__stdcall __std_max_element_##elementKind(const void *first,       \
                                                                          const void *last) {      \
    return firstGreatest(static_cast<const T *>(first), static_cast<const T *>(last));             \
  }                                                                                                \
  [[gnu::noinline]] Extremes<const void *> __stdcall __std_minmax_element_##elementKind(           \
      const void *first, const void *last) {                                                       \
    return extremeElements(static_cast<const T *>(first), static_cast<const T *>(last));           \
  }

#define DEFINE_INTEGER_ORDERINGS(kind, T)                                                          \
  DEFINE_ORDERINGS(kind, kind, T)                                                                  \
  bool __stdcall __std_includes_less_##kind(const T *first, const T *last, const T *part,          \
                                            const T *partEnd) {                                    \
    return includes(first, last, part, partEnd);                                                   \
  }

// The headers of Visual Studio 2022 pass the sign as an argument.
#define DEFINE_WITH_SIGN(Type, name, kind, signedKind, unsignedKind)                               \
  Type __stdcall __std_##name##_##kind(const void *first, const void *last, bool isSigned) {       \
    return isSigned ? __std_##name##_##signedKind(first, last)                                     \
                    : __std_##name##_##unsignedKind(first, last);                                  \
  }
#define DEFINE_ALL_WITH_SIGN(...)                                                                  \
  DEFINE_WITH_SIGN(const void *, min_element, __VA_ARGS__)                                         \
  DEFINE_WITH_SIGN(const void *, max_element, __VA_ARGS__)                                         \
  DEFINE_WITH_SIGN(Extremes<const void *>, minmax_element, __VA_ARGS__)

#define DEFINE_INTEGERS(size, T)                                                                   \
  DEFINE_INTEGER_ORDERINGS(size##i, __make_signed(T))                                              \
  DEFINE_INTEGER_ORDERINGS(size##u, T)                                                             \
  DEFINE_ALL_WITH_SIGN(size, size##i, size##u)

#define DEFINE_FLOATS(kind, T)                                                                     \
  DEFINE_ORDERINGS(kind, kind##_, T)                                                               \
  DEFINE_ALL_WITH_SIGN(kind, kind##_, kind##_)

extern "C" {
FOR_EACH_SIZE(DEFINE_INTEGERS)
// NOLINTBEGIN(bugprone-branch-clone): these take the flag for a sign too, and it changes nothing.
DEFINE_FLOATS(f, float)
DEFINE_FLOATS(d, double)
// NOLINTEND(bugprone-branch-clone)
}
