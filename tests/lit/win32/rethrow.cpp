// A handler throws to another in the same function, which then returns.
// RUN: %check-win32 %s
// RUN: %check-win32 %s -O2 -flto
#include "check.h"

static int depth;

static void passOn() {
  try {
    throw 1;
  } catch (int) {
    ++depth;
    throw;
  }
}

[[gnu::noinline]] static int afterInlining() {
  try {
    passOn();
  } catch (int caught) {
    return caught;
  }
  return 0;
}

[[gnu::noinline]] static int nested(int start) {
  try {
    try {
      throw start;
    } catch (int caught) {
      throw caught + 0.5;
    }
  } catch (double caught) {
    start += int(2 * caught);
  }
  return start;
}

int main() {
  CHECK(afterInlining() == 1 && depth == 1);
  CHECK(nested(3) == 10);
}
