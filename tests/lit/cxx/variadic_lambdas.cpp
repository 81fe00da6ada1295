// A variadic lambda converts to a pointer to a function, and shares its statics with it.
// RUN: %check %s -std=c++23
#include "check.h"

#include <stdarg.h>

struct Large {
  double sum;
  long long calls, unused[3];
};

int main() {
  auto add = [](int count, ...) {
    static int calls;
    va_list list;
    va_start(list, count);
    Large result{0, ++calls};
    while (count--) {
      result.sum += va_arg(list, int);
      result.sum += va_arg(list, double);
    }
    va_end(list);
    return result;
  };
  Large (*volatile pointer)(int, ...) = add;
  CHECK(add(1, 1, 0.5).sum == 1.5);
  CHECK(pointer(9, 1, .5, 2, .5, 3, .5, 4, .5, 5, .5, 6, .5, 7, .5, 8, .5, 9, .5).sum == 49.5);
  CHECK(add(0).calls == 3 && pointer(0).calls == 4);

  long (*volatile generic)(long, ...) = [](auto first, ...) {
    va_list list;
    va_start(list, first);
    const auto sum = first + va_arg(list, decltype(first));
    va_end(list);
    return [&] { return sum; }();
  };
  CHECK(generic(2, 3L) == 5);
  int (*volatile bare)(...) = [](...) static { return 4; };
  CHECK(bare(1, 2) == 4);
}
