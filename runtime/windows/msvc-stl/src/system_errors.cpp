// The messages of std::system_category.
#include "support.h"

extern "C" {

size_t __stdcall __std_get_string_size_without_trailing_whitespace(const char *text, size_t size) {
  for (; size != 0; --size)
    if (const char last = text[size - 1];
        last != ' ' && last != '\n' && last != '\r' && last != '\t' && last != '\0')
      break;
  return size;
}

/// Gives the message's length, which is 0 for an unknown code.
size_t __stdcall __std_system_error_allocate_message(DWORD code, char **message) {
  constexpr DWORD flags =
      FORMAT_MESSAGE_ALLOCATE_BUFFER | FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
  // The library's other messages are in English, but Windows need not have that language.
  constexpr DWORD languages[] = {MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US), LANG_NEUTRAL};
  *message = nullptr;
  for (const DWORD language : languages)
    if (const DWORD size = FormatMessageA(flags, nullptr, code, language,
                                          reinterpret_cast<char *>(message), 0, nullptr))
      return __std_get_string_size_without_trailing_whitespace(*message, size);
  return 0;
}

void __stdcall __std_system_error_deallocate_message(char *message) {
  LocalFree(message);
}
}
