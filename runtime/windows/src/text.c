// The functions on text that Microsoft has in headers and the UCRT does not export.
#include <string.h>
#include <wchar.h>

__attribute__((weak)) size_t strnlen_s(const char *text, size_t most) {
  return text ? strnlen(text, most) : 0;
}

__attribute__((weak)) size_t wcsnlen_s(const wchar_t *text, size_t most) {
  return text ? wcsnlen(text, most) : 0;
}

// Without a context, the UCRT uses the thread's.
__attribute__((weak)) wchar_t *_wcstok(wchar_t *text, const wchar_t *separators) {
  return wcstok(text, separators, NULL);
}

__attribute__((weak)) int mbsinit(const mbstate_t *state) {
  return !state || state->_Wchar == 0;
}
