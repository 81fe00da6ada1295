// The functions of <wchar.h> that Microsoft has in headers and the UCRT does not export.
#include <string.h>
#include <wchar.h>

__attribute__((weak)) wchar_t *wmemchr(const wchar_t *text, wchar_t wanted, size_t count) {
  for (; count; --count, ++text)
    if (*text == wanted)
      return (wchar_t *)text;
  return NULL;
}

__attribute__((weak)) int wmemcmp(const wchar_t *left, const wchar_t *right, size_t count) {
  for (; count; --count, ++left, ++right)
    if (*left != *right)
      return *left < *right ? -1 : 1;
  return 0;
}

__attribute__((weak)) wchar_t *wmemcpy(wchar_t *to, const wchar_t *from, size_t count) {
  return memcpy(to, from, count * sizeof *to);
}

__attribute__((weak)) wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t count) {
  return memmove(to, from, count * sizeof *to);
}

__attribute__((weak)) wchar_t *wmemset(wchar_t *to, wchar_t value, size_t count) {
  for (size_t index = 0; index < count; ++index)
    to[index] = value;
  return to;
}

// The UCRT's streams have no orientation.
__attribute__((weak)) int fwide(FILE *file, int mode) {
  (void)file;
  return mode;
}
