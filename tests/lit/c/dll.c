// A DLL's functions and data, exported and imported by either compiler.
// RUN: rm -rf %t && mkdir %t
// RUN: %cc-win -DLIBRARY -shared %s -o %t/library.dll
// RUN: %clang-win %s %t/library.lib -o %t/main.exe && %run %t/main.exe
// RUN: %clang-win -DLIBRARY -shared %s -o %t/library.dll
// RUN: %cc-win %s %t/library.lib -o %t/main.exe && %run %t/main.exe
// RUN: %cc-win -O2 %s %t/library.lib -o %t/main.exe && %run %t/main.exe
#include "check.h"

#ifdef LIBRARY
#define API __declspec(dllexport)
#else
#define API __declspec(dllimport)
#endif

API extern int counter;
API int advance(void);
API inline int twice(int x) {
  return 2 * x;
}

#ifdef LIBRARY
int counter = 40;
int advance(void) {
  return ++counter;
}
#else
static int (*pointer)(void) = advance;

int main(void) {
  ++counter;
  CHECK(advance() == 42 && pointer() == 43 && twice(counter) == 86);
}
#endif
