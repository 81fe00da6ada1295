// The sort keys that ignore case and accents, by which a regular expression matches [[=a=]].
#include "support.h"

#include <limits.h>
#include <locale.h>

struct Collation {
  UINT codePage;
  /// Null in the "C" locale.
  const wchar_t *localeName;
};

namespace {

constexpr size_t noKey = SIZE_MAX;

template <typename Char>
size_t keyInCLocale(Char *key, size_t room, const Char *text, size_t size) {
  if (size <= room)
    for (size_t index = 0; index < size; ++index)
      key[index] = text[index] >= 'A' && text[index] <= 'Z' ? text[index] - 'A' + 'a' : text[index];
  return size;
}

template <typename Char>
size_t keyInLocale(Char *key, size_t room, const wchar_t *text, int size, Collation collation) {
  const auto map = [&](uint8_t *bytes, int count) {
    return LCMapStringEx(collation.localeName,
                         LCMAP_SORTKEY | NORM_IGNORECASE | NORM_IGNORENONSPACE |
                             NORM_IGNOREKANATYPE | NORM_IGNOREWIDTH,
                         text, size, reinterpret_cast<wchar_t *>(bytes), count, nullptr, nullptr,
                         0);
  };
  const int sizeWithNull = map(nullptr, 0);
  const HeapArray<uint8_t> bytes(sizeWithNull);
  if (!bytes || sizeWithNull == 0 || map(bytes, sizeWithNull) == 0)
    return noKey;
  const size_t length = sizeWithNull - 1;
  if (length <= room)
    for (size_t index = 0; index < length; ++index)
      key[index] = bytes[index];
  return length;
}

size_t keyInLocale(char *key, size_t room, const char *text, int size, Collation collation) {
  const HeapArray<wchar_t> wide(size);
  const int length =
      wide ? MultiByteToWideChar(collation.codePage, MB_ERR_INVALID_CHARS, text, size, wide, size)
           : 0;
  return length == 0 ? noKey : keyInLocale<char>(key, room, wide, length, collation);
}

/// Gives the key's length, and writes the key if it fits.
template <typename Char>
size_t primaryKey(Char *key, size_t room, const Char *text, size_t size, const Collation *given) {
  const Collation collation =
      given ? *given : Collation{___lc_collate_cp_func(), ___lc_locale_name_func()[LC_COLLATE]};
  if (!collation.localeName || size == 0)
    return keyInCLocale(key, room, text, size);
  return size > INT_MAX ? noKey : keyInLocale(key, room, text, size, collation);
}

} // namespace

extern "C" {

size_t __stdcall __std_regex_transform_primary_char(char *key, char *keyEnd, const char *text,
                                                    const char *end, const Collation *collation) {
  return primaryKey(key, keyEnd - key, text, end - text, collation);
}

size_t __stdcall __std_regex_transform_primary_wchar_t(wchar_t *key, wchar_t *keyEnd,
                                                       const wchar_t *text, const wchar_t *end,
                                                       const Collation *collation) {
  return primaryKey(key, keyEnd - key, text, end - text, collation);
}
}
