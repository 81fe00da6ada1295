// Under ms_abi, va_arg finds each kind of value, in the registers, on the stack or across both.
// Clang's own calls do not put these where its va_arg looks.
// RUN: %check-aarch64 %s
#include "check.h"

typedef float Vector __attribute__((vector_size(16)));
struct Three {
  float a, b, c;
};

__attribute__((ms_abi, noinline)) static void take(int skipped, ...) {
  __builtin_ms_va_list list, copy;
  __builtin_ms_va_start(list, skipped);
  while (skipped-- > 0)
    CHECK(__builtin_va_arg(list, double) == 0.5);
  __builtin_ms_va_copy(copy, list);
  CHECK(__builtin_va_arg(list, struct Three).c == 3);
  CHECK(__builtin_va_arg(list, Vector)[3] == 4);
  CHECK(__builtin_va_arg(list, int) == 5);
  CHECK(__builtin_va_arg(list, long double) == 6);
  CHECK(__builtin_va_arg(list, _Float16) == 7);
  CHECK(__builtin_va_arg(copy, struct Three).a == 1);
  __builtin_ms_va_end(copy);
  __builtin_ms_va_end(list);
}

#define REST (struct Three){1, 2, 3}, (Vector){1, 2, 3, 4}, 5, 6.0L, (_Float16)7
int main(void) {
  take(0, REST);
  take(1, 0.5, REST);
  take(4, 0.5, 0.5, 0.5, 0.5, REST);
  take(6, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, REST);
}
