// On the stack, a packed aggregate of one long double is aligned to 8.
// RUN: %check-aarch64 %s
#include "check.h"

#include <stdarg.h>

typedef struct __attribute__((packed)) {
  long double value;
} Packed;

static long double afterDoubles(int count, ...) {
  va_list list;
  va_start(list, count);
  while (count-- > 0)
    va_arg(list, double);
  const Packed packed = va_arg(list, Packed);
  return packed.value + va_arg(list, double);
}

int main(void) {
  CHECK(afterDoubles(9, 1., 2., 3., 4., 5., 6., 7., 8., 9., (Packed){0.25}, 2.) == 2.25);
}
