// Attributes that change how a function is entered or called.
// RUN: %check-linux %s -finstrument-functions
#include "check.h"

static int entered, left;
__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *self, void *caller) {
  ++entered;
}
__attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *self, void *caller) {
  ++left;
}

__attribute__((naked, no_instrument_function)) static int twice(int value) {
  __asm__("leal (%rdi,%rdi), %eax; ret");
}

static unsigned long roomIn(void *const pointer __attribute__((pass_object_size(0))), int extra) {
  return __builtin_object_size(pointer, 0) + extra;
}

__attribute__((aligned(256))) static void aligned(void) {}

int main(void) {
  char buffer[24];
  CHECK(twice(21) == 42);
  CHECK(roomIn(buffer + 4, 100) == 120);
  aligned();
  CHECK(entered == 3 && left == 2);
  void (*volatile address)(void) = aligned;
  CHECK((unsigned long)address % 256 == 0);
}
