// Flags that change the size, alignment or sign of types.
// RUN: for flag in -mlong-double-64 -mlong-double-128 -malign-double -mms-bitfields -fshort-enums \
// RUN:   -mno-ms-bitfields -fshort-wchar -funsigned-char -fpack-struct=2; do %same-linux %s -O1 $flag || exit; done
#include <stdio.h>

enum Kind { Small, Large = 200 };
struct Mixed {
  char sign;
  enum Kind kind;
  long double real;
  int narrow : 3;
  char byte : 2;
  long long wide : 40;
  __WCHAR_TYPE__ letter;
} mixed = {-1, Large, 1.5, -2, 1, 5, L'x'};

__attribute__((noinline)) struct Mixed scaled(struct Mixed value, long double factor) {
  value.real *= factor;
  return value;
}

int main(void) {
  const struct Mixed result = scaled(mixed, 3);
  printf("%zu %zu %d %d %g %d %d %lld %d\n", sizeof result, _Alignof(struct Mixed), result.sign,
         result.kind, (double)result.real, result.narrow, result.byte, (long long)result.wide,
         result.letter);
}
