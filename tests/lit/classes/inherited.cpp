// Inherited constructors pass their arguments on without copying them, whatever their kind.
// RUN: %check %s
#include "Inputs/trace.h"

#include <stdarg.h>

struct Base {
  explicit Base(Traced<'P'>, int number) : number(number) { note('B'); }
  explicit Base(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    while (count--)
      number += static_cast<int>(va_arg(arguments, double));
    va_end(arguments);
  }
  explicit Base(const char *text) : number(*text) {}
  int number = 0;
};

struct Plain : Traced<'F'>, Base {
  using Base::Base;
  int twice = 2 * number;
};
struct Middle : virtual Base {
  using Base::Base;
  Traced<'M'> member;
};
struct Bottom : Middle {
  using Middle::Middle;
  int twice = 2 * number;
};
struct Last : Middle {
  Last() : Base("z"), Middle("y") {}
};

int main() {
  CHECK(Plain("a").twice == 2 * 'a' && saw("F"));
  CHECK(saw("f"));
  CHECK(Plain(2, 1.0, 20.0).twice == 42);
  CHECK(saw("Ff"));
  CHECK(Bottom(3, 1.0, 2.0, 3.0).twice == 12);
  CHECK(saw("Mm"));
  CHECK(Bottom("b").twice == 2 * 'b');
  CHECK(Last().number == 'z');
  CHECK(saw("MmMm"));

  {
    Bottom object(Traced<'P'>(), 4);
  }
#ifdef _WIN32
  CHECK(saw("PBpMm"));
#else
  CHECK(saw("PBMpm"));
#endif
}
