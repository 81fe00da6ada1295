// New handlers run until one throws, and the default operators reach a replaced one.
// RUN: %check-windows -std=c++17 %s
// RUN: env TENON_DATA_DIR=%t.absent %run %win -std=c++17 %s
#include "check.h"

#include <new>
#include <stdint.h>

static int handled, released;
static volatile size_t huge = SIZE_MAX / 4;
static void *volatile kept;

void operator delete(void *memory) noexcept {
  ++released;
  free(memory);
}

static void giveUpOnThirdCall() {
  if (++handled == 3)
    std::set_new_handler(nullptr);
}

template <class Exception, class Action> bool throws(Action action) {
  try {
    action();
  } catch (Exception &) {
    return true;
  }
  return false;
}

int main() {
  CHECK(!std::set_new_handler(giveUpOnThirdCall) && std::get_new_handler() == giveUpOnThirdCall);
  CHECK(throws<std::bad_alloc>([] { kept = new char[huge]; }) && handled == 3);
  CHECK(throws<std::bad_array_new_length>([] { kept = new double[huge]; }));
  kept = new (std::nothrow) char[huge];
  CHECK(!kept);

  kept = operator new[](8);
  operator delete[](kept, size_t(8));
  CHECK(released == 1);

  kept = operator new[](1, std::align_val_t(4096), std::nothrow);
  CHECK(kept && uintptr_t(kept) % 4096 == 0);
  operator delete[](kept, size_t(1), std::align_val_t(4096));
  CHECK(released == 1);
}
