// Functions with the `destructor` attribute run in reverse, by priority and then by definition.
// RUN: %check %s
#include "check.h"

#include <stdlib.h>

static int finished;

__attribute__((destructor(101))) static void last(void) {
  _Exit(finished == 3 ? 0 : 1);
}
__attribute__((destructor)) static void second(void) {
  CHECK(++finished == 2);
}
__attribute__((destructor)) static void first(void) {
  CHECK(++finished == 1);
}
__attribute__((destructor(500))) static void third(void) {
  CHECK(++finished == 3);
}

int main(void) {
  return 1;
}
