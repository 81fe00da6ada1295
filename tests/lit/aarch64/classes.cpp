// The ARM variants of the C++ ABI, and the classes that travel unlike C's structs.
// RUN: %mix-aarch64 %s
#include "check.h"

struct Padding {
  long padding = 0;
  virtual ~Padding() {}
};
struct Base {
  int value = 7;
  virtual int first() { return value; }
  virtual int second() { return 2 * value; }
  int plain() { return 3 * value; }
};
struct Derived : Padding, Base {
  int first() override { return -value; }
};
using BaseMethod = int (Base::*)();
using Method = int (Derived::*)();

struct Empty {};
struct alignas(16) AlignedEmpty {};
struct AfterAlignedEmpty : AlignedEmpty {
  long low, high;
};
struct Floats : Empty {
  float x, y;
};
struct Owner {
  Owner(int value) : self(this), value(value) {}
  Owner(const Owner &other) : Owner(other.value) {}
  Owner *self;
  int value;
};

extern const Method methods[4];
Method widen(BaseMethod method);
int call(Derived &object, Method method);
bool areEqual(Method left, Method right);
long afterEmpties(Empty, AlignedEmpty, AfterAlignedEmpty pair, Floats floats, long last);
Owner next(int step, Owner owner);
int initialize();
int countElsewhere();
inline int &count() {
  static int counter = initialize();
  return counter;
}

#if HALF == 2
const Method methods[4] = {&Base::first, &Base::second, &Base::plain, nullptr};
Method widen(BaseMethod method) {
  return method;
}
int call(Derived &object, Method method) {
  return method ? (object.*method)() : 0;
}
bool areEqual(Method left, Method right) {
  return left == right;
}
long afterEmpties(Empty, AlignedEmpty, AfterAlignedEmpty pair, Floats floats, long last) {
  return pair.high * 100 + (long)floats.y * 10 + last;
}
Owner next(int step, Owner owner) {
  CHECK(owner.self == &owner);
  return owner.value + step;
}
int countElsewhere() {
  return ++count();
}
#else
int initialize() {
  static int calls;
  CHECK(++calls == 1);
  return 10;
}

int main() {
  Derived object;
  const BaseMethod own[4] = {&Base::first, &Base::second, &Base::plain, nullptr};
  const int results[4] = {-7, 14, 21, 0};
  for (int index = 0; index < 4; ++index) {
    CHECK(call(object, own[index]) == results[index]);
    CHECK(call(object, widen(own[index])) == results[index]);
    CHECK(!methods[index] == (index == 3));
    for (int other = 0; other < 4; ++other) {
      CHECK(areEqual(own[index], methods[other]) == (index == other));
      CHECK((widen(own[index]) == methods[other]) == (index == other));
    }
  }
  CHECK(afterEmpties({}, {}, {{}, 1, 2}, {{}, 3, 4}, 5) == 245);
  const Owner owner = next(2, 40);
  CHECK(owner.self == &owner && owner.value == 42);
  CHECK(++count() == 11 && countElsewhere() == 12);
}
#endif
