// alloca, argument lists, frames and non-local jumps.
// RUN: %check-x86_64 %s
#include "check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#define NOINLINE __attribute__((noinline))

static int sumTwice(int count, ...) {
  va_list first, second;
  va_start(first, count);
  va_copy(second, first);
  double sum = 0;
  for (int index = 0; index < count; ++index)
    sum += va_arg(first, int) + va_arg(first, double);
  sum += va_arg(second, int);
  va_end(first);
  va_end(second);
  return sum;
}

__attribute__((ms_abi)) static int microsoftSum(int count, ...) {
  __builtin_ms_va_list first, second;
  __builtin_ms_va_start(first, count);
  __builtin_ms_va_copy(second, first);
  int sum = __builtin_va_arg(second, int);
  while (count--)
    sum += __builtin_va_arg(first, int);
  __builtin_ms_va_end(first);
  __builtin_ms_va_end(second);
  return sum;
}

static jmp_buf libraryBuffer;
NOINLINE static void libraryJump(int value) {
  longjmp(libraryBuffer, value);
}

#ifndef _WIN32
static void *builtinBuffer[5];
NOINLINE static void builtinJump(void) {
  void *copy[5]; // It lies in the frame that the jump leaves.
  __builtin_memcpy(copy, builtinBuffer, sizeof copy);
  __builtin_longjmp(copy, 1);
}
NOINLINE static int jumpsBack(void) {
  if (__builtin_setjmp(builtinBuffer))
    return 1;
  builtinJump();
  return 0;
}
#endif

NOINLINE static void *caller(void) {
  void *volatile address = __builtin_return_address(0);
  return __builtin_extract_return_addr(address);
}
NOINLINE static uintptr_t frame(void) {
  return (uintptr_t)__builtin_frame_address(0);
}

int main(void) {
  char *blocks[3];
  for (volatile int index = 0; index < 3; ++index)
    *(blocks[index] = __builtin_alloca(index + 1)) = index;
  CHECK(*blocks[0] == 0 && *blocks[1] == 1 && (uintptr_t)blocks[2] % 16 == 0);
  void *volatile aligned = __builtin_alloca_with_align(10, 1024);
  CHECK((uintptr_t)aligned % 128 == 0);

  CHECK(sumTwice(2, 1, 1.0, 10, 10.0) == 23 && microsoftSum(5, 1, 2, 3, 4, 5) == 16);
  CHECK(caller() != caller() && frame() < (uintptr_t)&aligned);

  switch (setjmp(libraryBuffer)) {
  case 0:
    libraryJump(7);
  default:
    CHECK(0);
  case 7:
    break;
  }
#ifndef _WIN32
  CHECK(jumpsBack());
#endif
}
