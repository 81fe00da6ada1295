// Each byte of an #embed initialises one element of an array of a class.
// RUN: %check %s -std=c++26 -Wno-c23-extensions
// RUN: not %cxx -std=c++26 -DSETTLED -c %s -o %t.o 2>&1 | grep "this constant depends on an '#embed'"
#include "trace.h"

#include <initializer_list>

struct Number {
  constexpr Number(int value = -1) : value(value) {}
  int value;
};
struct Immediate {
  consteval Immediate(const long &value = -1) : value(value) {}
  long value;
};
struct Last {
  constexpr Last(std::initializer_list<Number> numbers) : value(numbers.end()[-1].value) {}
  int value;
};
struct Object : Traced {
  Object(int id = 0) : Traced(id) {}
};

// clang-format off
constexpr Number constant[4] = {
#embed __FILE__ limit(3)
};
static_assert(constant[1].value == '/' && constant[2].value == ' ' && constant[3].value == -1);

template <typename T> static int lastOf() {
  const T row[6] = {
#embed __FILE__ limit(5)
  };
  return row[4].value;
}

static int sum(std::initializer_list<Number> numbers) {
  int total = 0;
  for (const Number &each : numbers)
    total += each.value;
  return total;
}

int main() {
  {
    Object objects[5] = {1,
#embed __FILE__ limit(3)
                         , 2};
  }
  CHECK(traced("+1 +47 +47 +32 +2 -2 -32 -47 -47 -1"));
  CHECK(lastOf<Number>() == 'a' && lastOf<Immediate>() == 'a');
  const int total = sum({
#embed __FILE__ limit(3)
  });
  CHECK(total == '/' + '/' + ' ');
  const Number *allocated = new Number[4]{
#embed __FILE__ limit(4)
  };
  CHECK(allocated[3].value == 'E' && constant[2].value == ' ');
  constexpr Number local[3] = {
#embed __FILE__ limit(3)
  };
  constexpr int last = local[2].value;
  CHECK(last == ' ');
#ifdef SETTLED
  constexpr Last inList{
#embed __FILE__ limit(3)
  };
  char sized[inList.value + 2];
#endif
}
// clang-format on
