// A variadic function has its vectors on the stack, which is aligned only to 4.
// RUN: %check-win32 %s
#include "check.h"

#include <stdarg.h>

typedef float Vector __attribute__((vector_size(16)));

__attribute__((noinline)) float sum(int before, Vector first, int count, ...) {
  va_list list;
  va_start(list, count);
  while (count-- > 0)
    first += va_arg(list, Vector);
  CHECK(va_arg(list, _BitInt(100)) == (_BitInt(100))1 << 90);
  return first[before];
}

int main(void) {
  Vector each = {1, 2, 3, 4};
  CHECK(sum(2, each, 4, each, each, each, each, (_BitInt(100))1 << 90) == 15);
}
