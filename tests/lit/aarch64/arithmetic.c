// The types whose arithmetic differs from x86's.
// RUN: %same-aarch64 %s -lm
#include <complex.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <wchar.h>

struct Padded {
  char tag;
  long : 0;
};

int main(void) {
  volatile char character = -1;
  volatile wchar_t wide = -1;
  printf("%d %lld %zu\n", character, (long long)wide, _Alignof(struct Padded));

  volatile long double third = 1.0L / 3;
  _Complex long double number = third + 2 * I;
  number = number * number / (1 + third * I);
  printf("%La %La %La %La\n", third * 3 - 1, sqrtl(third), creall(number), cimagl(number));
  printf("%d %d %d %ld\n", !!signbit(-third), isnormal(third), fpclassify(third / 0),
         (long)(__int128)(third * 1e18L));

  volatile __fp16 stored = 2049.0f;
  volatile _Float16 half = 0.1f16;
  volatile __bf16 brain = 3.14f;
  stored += 3, stored++, half *= half + 1, half--, brain = brain * brain;
  printf("%a %a %a %a\n", stored, stored * stored, (double)half, (double)brain);

  _Atomic __int128 counter = 1;
  _Atomic long double sum = 1;
  _Atomic short small = 5;
  counter += (__int128)1 << 64, sum += third;
  short expected = 5;
  const int isSwapped = atomic_compare_exchange_strong(&small, &expected, 9);
  printf("%ld %La %d %d\n", (long)(counter >> 64), (long double)sum, isSwapped,
         atomic_fetch_or(&small, 2));
}
