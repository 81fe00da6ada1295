// An Itanium thunk can both pass on variadic arguments and adjust the result.
// RUN: %check-itanium %s -g
#include "check.h"

#include <stdarg.h>

struct First {
  virtual ~First() = default;
  int padding = 1;
};
struct Second {
  virtual Second *add(int, ...) { return nullptr; }
};
struct Both : First, virtual Second {
  Both *add(int count, ...) override {
    va_list arguments;
    va_start(arguments, count);
    for (int index = 0; index < count; ++index)
      total += va_arg(arguments, int);
    va_end(arguments);
    return count ? this : nullptr;
  }
  int total = 0;
};

int main() {
  Both both;
  Second *volatile second = &both;
  CHECK(second->add(7, 1, 2, 3, 4, 5, 6, 7) == second && both.total == 28);
  CHECK(!second->add(0));
}
