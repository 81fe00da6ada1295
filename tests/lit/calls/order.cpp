// Operands are evaluated, and arguments destroyed, in Clang's order for each ABI.
// RUN: %same %s -std=c++23 -Wno-unused-value
#include <stdio.h>

struct Noisy {
  Noisy(int id) : id(id) { printf("+%d ", id); }
  Noisy(const Noisy &other) : id(other.id + 100) { printf("+%d ", id); }
  ~Noisy() { printf("-%d ", id); }
  void method(Noisy, Noisy) {}
  void operator+=(Noisy) {}
  void operator[](Noisy) {}
  static void operator()(Noisy) {}
  static void shared(Noisy) {}
  void byValue(this Noisy, Noisy) {}
  int id;
};
void operator<<(Noisy, Noisy) {}
void operator-=(Noisy, Noisy) {}
void operator+(Noisy, Noisy) {}
void three(Noisy, Noisy, Noisy) {
  printf("body ");
}
Noisy fail() {
  throw 0;
}
auto pick() {
  printf("callee ");
  return three;
}

struct Delegating {
  Delegating(Noisy, Noisy) { printf("target "); }
};
struct Inheriting : Delegating {
  using Delegating::Delegating;
};

struct Bytes {
  int value;
};
Bytes &named(Bytes &bytes, const char *name) {
  printf("%s ", name);
  return bytes;
}

#define SHOW(...) (__VA_ARGS__), puts(": " #__VA_ARGS__)

int main() {
  SHOW(pick()(1, 2, 3));
  SHOW(Noisy(1).method(2, 3));
  SHOW((Noisy(1).*&Noisy::method)(2, 3));
  SHOW(Noisy(1) += 2);
  SHOW(Noisy(1).operator+=(2));
  SHOW(Noisy(1) -= 2);
  SHOW(Noisy(1) << 2);
  SHOW(Noisy(1) + 2);
  SHOW(Noisy(1)[2]);
  SHOW(Noisy(1)(2));
  SHOW(Noisy(1).shared(2));
  SHOW(Noisy(1).byValue(2));
  SHOW(Inheriting(1, 2));
  SHOW((+[](Noisy, Noisy) { printf("lambda "); })(1, 2));
  Bytes left{1}, right{2};
  SHOW(named(left, "left") = named(right, "right"));
  using Integer = int;
  SHOW(named(left, "destroyed").value.~Integer());
  try {
    three(1, fail(), 3);
  } catch (int) {
    puts("caught");
  }
}
