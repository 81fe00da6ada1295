// The families of printf and scanf: what each does with text that does not fit, and the module's options.
// RUN: %check-microsoft -fno-builtin -Werror -Wno-format %s
// RUN: %if conda-forge %{ %check-windows -O0 -DISO -D_CRT_STDIO_ISO_WIDE_SPECIFIERS -w %s %}
// RUN: %check-microsoft -O2 -DLIKE_MSVC -w %s
// RUN: %check-microsoft -O0 -DOLD_ROUNDING -w -Wl,legacy_stdio_float_rounding.obj %s
#include "check.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>

#ifdef LIKE_MSVC
// Each object that MSVC builds has this, and it replaces the runtime's.
extern "C" __attribute__((used, noinline)) inline unsigned long long *
__local_stdio_printf_options() {
  static unsigned long long options;
  return &options;
}
#endif

int main() {
  char text[16];
  wchar_t wide[16];
  snprintf(text, sizeof text, "%.0f %.0f %.2f", 0.5, 2.5, 0.125);
#ifdef OLD_ROUNDING
  CHECK(!strcmp(text, "1 3 0.13"));
#else
  CHECK(!strcmp(text, "0 2 0.12"));
#endif
#ifdef ISO
  CHECK(swprintf(wide, 16, L"%s", "ab") == 2 && swscanf(L"cd", L"%s", text) == 1 && text[1] == 'd');
#else
  CHECK(swprintf(wide, 16, L"%s", L"ab") == 2 && swscanf(L"cd", L"%s", wide) == 1 &&
        wide[1] == 'd');
#endif

  strcpy(text, "xxxx");
  CHECK(_snprintf(text, 2, "abc") == -1 && !strcmp(text, "abxx"));
  CHECK(snprintf(text, 2, "abc") == 3 && !strcmp(text, "a"));
  CHECK(_snprintf_s(text, 3, _TRUNCATE, "abc") == -1 && !strcmp(text, "ab"));
  CHECK(swprintf(wide, 3, L"abc") == -1 && _swprintf(wide, L"%d", 123) == 3);
  CHECK(_scprintf("%5d", 1) == 5 && _scwprintf(L"%ls", L"abc") == 3);
  CHECK(_sprintf_p(text, sizeof text, "%2$d%1$d", 1, 2) == 2 && !strcmp(text, "21"));
  int number;
  CHECK(_snscanf("1234", 2, "%d", &number) == 1 && number == 12);
  CHECK(sscanf_s("abcdef", "%s", text, 3U) == 0 && sscanf_s("ab", "%s", text, 3U) == 1);
  _locale_t german = _create_locale(LC_ALL, "German");
  CHECK(_sprintf_l(text, "%.1f", german, 1.5) == 3 && !strcmp(text, "1,5"));

  // An array brings its own size.
  CHECK(sprintf_s(text, "%d", 12) == 2 && strcat_s(text, "3") == 0 && !strcmp(text, "123"));
  CHECK(_itow_s(255, wide, 16) == 0 && !wcscmp(wide, L"ff") && _snwprintf_s(wide, 1, L"ab") == -1);

  wchar_t *rest;
  wcscpy_s(wide, L"a b c");
  CHECK(*wcstok(wide, L" ", &rest) == 'a' && *wcstok(rest, L" ") == 'b' &&
        *wcstok(NULL, L" ") == 'c');
}
