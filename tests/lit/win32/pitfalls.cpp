// The shapes that other front ends have got wrong on 32-bit Windows.
// RUN: %mix-win32 -std=c++20 %s
#include "check.h"

struct Plain {
  int value;
};
struct Constructed {
  Constructed(int value) : value(value) {}
  int value;
};
struct Heir : Plain {};
struct Overlapped {
  [[msvc::no_unique_address]] Heir heir;
};
struct alignas(16) Aligned {
  int value;
};
struct Holder {
  Aligned inner;
};
struct Shape {
  virtual Plain area(int scale);
  virtual int pick(int);
  virtual int other();
  virtual int pick(double);
  int side = 3;
};

// Each is also called as what it must amount to.
extern "C" {
int takePlain(Plain first, Plain second);
int takeAligned(int before, Aligned aligned, Holder holder);
int __fastcall takeNull(decltype(nullptr), int first, int second);
}
Constructed makeConstructed(int value);
Overlapped makeOverlapped(int value);
Shape *makeShape();

#if HALF == 1
int takePlain(Plain first, Plain second) {
  return first.value * 10 + second.value;
}
int takeAligned(int before, Aligned aligned, Holder holder) {
  CHECK((unsigned)&aligned % 16 == 0 && (unsigned)&holder % 16 == 0);
  return before * 100 + aligned.value++ * 10 + holder.inner.value;
}
int __fastcall takeNull(decltype(nullptr), int first, int second) {
  return first * 10 + second;
}
Constructed makeConstructed(int value) {
  return value;
}
Overlapped makeOverlapped(int value) {
  return {{{value}}};
}
Plain Shape::area(int scale) {
  return {side * side * scale};
}
int Shape::pick(int) {
  return 1;
}
int Shape::other() {
  return 2;
}
int Shape::pick(double) {
  return 3;
}
Shape *makeShape() {
  static Shape shape;
  return &shape;
}
#else
template <typename Function> Function *as(auto *function) {
  void *volatile address = (void *)function;
  return (Function *)address;
}

int main() {
  CHECK(takePlain({1}, {2}) == 12);
  CHECK(as<int(int, int)>(takePlain)(3, 4) == 34);

  Aligned aligned{2};
  Holder holder{{3}};
  CHECK(takeAligned(1, aligned, holder) == 123 && aligned.value == 2);
  CHECK(as<int(int, Aligned *, Holder *)>(takeAligned)(1, &aligned, &holder) == 123);
  CHECK(takeNull(nullptr, 1, 2) == 12);

  CHECK(makeConstructed(9).value == 9);
  CHECK(makeOverlapped(7).heir.value == 7);
  int result = 0;
  CHECK(as<int *(int *, int)>(makeConstructed)(&result, 8) == &result && result == 8);

  Shape *shape = makeShape();
  CHECK(shape->area(2).value == 18);
  CHECK(shape->pick(0) == 1 && shape->other() == 2 && shape->pick(0.0) == 3);
}
#endif
