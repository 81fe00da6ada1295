// Explicit object parameters, static operators, and the order in which operands are evaluated.
// RUN: %check %s -std=c++23
#include "trace.h"

struct Counter {
  int next(this Counter &self) { return ++self.count; }
  int peek(this Counter self, int step) { return self.count += step; }
  template <typename Self> int kind(this Self &&self) { return self.tag; }
  int operator[](this const Counter &self, int row, int column) {
    return self.count + row * column;
  }
  Counter &operator+=(this Counter &self, int step) { return self.count += step, self; }
  operator long(this Counter self) { return self.count * 100L; }
  int count = 0;
  static constexpr int tag = 1;
};
struct Padding {
  long padding = 0;
};
struct Derived : Padding, Counter {
  static constexpr int tag = 2;
};

struct Owner : Traced {
  int take(this Owner self) { return self.id; }
};

struct Stateless {
  static int operator()(int x) { return x + 1; }
  static int operator[](int x) { return x + 2; }
};

struct Operand {
  void operator=(const Operand &) const {}
  void operator<<(const Operand &) const {}
  void call(int) const {}
};
static Operand operand(int id) {
  note("o", id);
  return {};
}

int main(int one, char **) {
  Derived derived;
  CHECK(derived.next() == 1 && derived.peek(5) == 6 && derived.count == 1);
  CHECK(derived.kind() == 2 && Counter().kind() == 1 && (derived += 2)[2, 3] == 9);
  int (*pointer)(Counter &) = &Counter::next;
  CHECK(pointer(derived) == 4 && static_cast<long>(derived) == 400);
  Owner{1}.take();
  CHECK(traced("+1 -1"));

  const auto factorial = [one](this const auto &self, int n) -> int {
    return n <= one ? one : n * self(n - 1);
  };
  auto byValue = [one](this auto) { return ++one; };
  CHECK(factorial(5) == 120 && byValue() == 2 && byValue() == 2);

  CHECK((note("object"), Stateless())(1) == 2 && Stateless()[1] == 3 && traced("object"));
  operand(1) = operand(2);
  operand(3) << operand(4);
  operand(5).call((operand(6), 0));
  CHECK(traced("o2 o1 o3 o4 o5 o6"));
}
