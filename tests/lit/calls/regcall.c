// Version 4 of __regcall has other symbols, and on Windows other registers.
// RUN: %mix-x86 %s -g0 -msse2
// RUN: %mix-x86 %s -g0 -msse2 -Xclang -regcall4
// RUN: not %cc-win32 -g -DHALF=1 -c %s -o %t.o 2>&1 | grep "regcall' function with CodeView"
#include "check.h"

struct Pair {
  float first, second;
};
__attribute__((regcall)) struct Pair weigh(int a, int b, int c, int d, int e, int f, int g, int h,
                                           int i, int j, struct Pair pair);

#if HALF == 1
__attribute__((regcall)) struct Pair weigh(int a, int b, int c, int d, int e, int f, int g, int h,
                                           int i, int j, struct Pair pair) {
  CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8 && i == 9 &&
        j == 10);
  return (struct Pair){pair.second, pair.first};
}
#else
int main(void) {
  const struct Pair swapped = weigh(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, (struct Pair){0.5F, 2});
  CHECK(swapped.first == 2 && swapped.second == 0.5F);
}
#endif
