// std::bitset as text, which starts with the highest bit.
#include <stdint.h>
#include <string.h>

namespace {

template <typename Char>
void toText(Char *text, const uint8_t *bytes, size_t bits, Char zero, Char one) {
  for (size_t bit = 0; bit < bits; ++bit)
    text[bits - 1 - bit] = (bytes[bit / 8] >> bit % 8 & 1) ? one : zero;
}

/// Characters beyond the set's size are checked, and then ignored.
template <typename Char>
bool fromText(uint8_t *bytes, const Char *text, size_t byteCount, size_t bits, size_t length,
              Char zero, Char one) {
  for (size_t index = 0; index < length; ++index)
    if (text[index] != zero && text[index] != one)
      return false;
  memset(bytes, 0, byteCount);
  const size_t used = length < bits ? length : bits;
  for (size_t bit = 0; bit < used; ++bit)
    bytes[bit / 8] |= (text[used - 1 - bit] == one) << bit % 8;
  return true;
}

} // namespace

#define DEFINE_CONVERSIONS(size, Char)                                                             \
  void __stdcall __std_bitset_to_string_##size(Char *text, const uint8_t *bytes, size_t bits,      \
                                               Char zero, Char one) {                              \
    toText(text, bytes, bits, zero, one);                                                          \
  }                                                                                                \
  bool __stdcall __std_bitset_from_string_##size(uint8_t *bytes, const Char *text,                 \
                                                 size_t byteCount, size_t bits, size_t length,     \
                                                 Char zero, Char one) {                            \
    return fromText(bytes, text, byteCount, bits, length, zero, one);                              \
  }

extern "C" {
DEFINE_CONVERSIONS(1, char)
DEFINE_CONVERSIONS(2, wchar_t)
}
