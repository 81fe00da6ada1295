// Symbols that are reached by their name, not by their declaration.
// 32-bit Windows would want an underscore in each label.
// RUN: %check-64bit %s
#include "check.h"

// A label that follows the definition renames nothing: C libraries build their aliases on that.
int original(void) {
  return 1;
}
extern int original(void) __asm__("renamed_too_late");
int byFirstName(void) __asm__("original");

static inline int hidden(void) __asm__("hidden_symbol");
static inline int hidden(void) {
  return 2;
}
int viaLabel(void) __asm__("hidden_symbol");

static int first(void) {
  static int count = 10;
  return ++count;
}

static int second(void) {
  static int count = 20;
  return ++count;
}

char padded[1 << 16] = "text";

extern inline __attribute__((gnu_inline)) int redefined(void) {
  return 1;
}
int (*const earlyUse)(void) = redefined;
int redefined(void) {
  return 3;
}

int main(void) {
  CHECK(earlyUse() == 3);
  CHECK(byFirstName() == 1);
  CHECK(viaLabel() == 2);
  CHECK(first() == 11 && second() == 21);
  CHECK(padded[3] == 't' && padded[4] == 0 && padded[sizeof padded - 1] == 0);
}
