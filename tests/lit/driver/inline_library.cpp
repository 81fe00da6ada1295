// An inline version of a library function may call the real one under the same symbol, as glibc's
// C++ overloads of strchr do. Emitting it as that symbol would make it call itself.
// 32-bit Windows would want an underscore in each label.
// RUN: %check-64bit %s
#include "check.h"

#define VERSION extern inline __attribute__((always_inline, gnu_inline))

const char *find(const char *text, int letter) __asm__("strchr");
VERSION const char *find(const char *text, int letter) {
  return __builtin_strchr(text, letter);
}

int main() {
  const char *volatile text = "key:value";
  CHECK(find(text, ':') == text + 3);
}
