// Arguments reach a Windows program intact, whatever the locale.
// RUN: %cc-win %s -o %t.exe
// RUN: env LC_ALL=C %run %t.exe -- é€
// RUN: env LC_ALL=not_installed.UTF-8 %run %t.exe -- é€
#include <wchar.h>

int wmain(int argc, wchar_t **argv) {
  return wcscmp(argv[1], L"\u00e9\u20ac") != 0;
}
