// What std::exception_ptr holds, copies and destroys.
// RUN: %check-microsoft -std=c++20 %s
// RUN: %check-windows -O0 -std=c++20 -static %s
#include "check.h"

#include <exception>
#include <stdint.h>

static int alive;
static bool copiesThrow;

struct Base {
  int shared = 5;
};
struct alignas(64) Counted : virtual Base {
  Counted() { ++alive; }
  Counted(const Counted &other) : Base(other) {
    CHECK(uintptr_t(this) % alignof(Counted) == 0);
    if (copiesThrow)
      throw 7;
    ++alive;
  }
  ~Counted() { --alive; }
};

template <typename Caught> static Caught caught(const std::exception_ptr &pointer) {
  try {
    std::rethrow_exception(pointer);
  } catch (const Caught &value) {
    return value;
  }
}

static std::exception_ptr captureCounted() {
  try {
    throw Counted();
  } catch (...) {
    return std::current_exception();
  }
}

int main() {
  CHECK(!std::current_exception());
  std::exception_ptr first = captureCounted(), second = first;
  CHECK(alive == 1 && first == second && caught<Base>(first).shared == 5 &&
        caught<Base>(first).shared == 5);
  first = first;
  second = nullptr;
  CHECK(alive == 1 && first && !second);
  first = std::make_exception_ptr("text");
  CHECK(alive == 0 && *caught<const char *>(first) == 't');
  copiesThrow = true;
  CHECK(caught<int>(captureCounted()) == 7 && alive == 0);

  std::set_terminate([] { exit(caught<int>(std::current_exception()) != 9); });
  throw 9;
}
