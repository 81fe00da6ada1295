// Classes as arguments and results, in the shapes that other front ends have got wrong.
// RUN: %mix-aarch64 %s
// RUN: %mix-x86 %s -msse2
#include "check.h"

extern int destroyed;
struct OneWord {
  long long value;
  ~OneWord() { ++destroyed; }
};
struct Constructed {
  Constructed(int value) : value(value) {}
  int value;
};
struct [[clang::trivial_abi]] Handle {
  int *target;
  ~Handle() { ++*target; }
};
struct Plain {
  int value;
};
struct Shape {
  virtual Plain area(int scale);
  virtual int pick(int);
  virtual int other();
  virtual int pick(double);
  int side = 3;
};
using Vector = float __attribute__((vector_size(16)));
struct VectorClass {
  VectorClass(Vector low, Vector high) : low(low), high(high) {}
  Vector low, high;
};
#ifdef _WIN32
#define VECTORCALL __vectorcall
#else
#define VECTORCALL
#endif

OneWord makeWord(long long value);
long long takeWord(OneWord word);
Constructed makeConstructed(int value);
void takeHandle(Handle handle);
Shape *makeShape();
VectorClass VECTORCALL makeVectors(Vector low);

#if HALF == 1
int destroyed;
OneWord makeWord(long long value) {
  return {value};
}
long long takeWord(OneWord word) {
  return word.value;
}
Constructed makeConstructed(int value) {
  return value;
}
void takeHandle(Handle handle) {
  CHECK(*handle.target == 0);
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
VectorClass VECTORCALL makeVectors(Vector low) {
  return {low, low * 2};
}
#else
int main() {
  CHECK(makeWord(7).value == 7);
  CHECK(takeWord({8}) == 8);
  CHECK(destroyed == 2);
  CHECK(makeConstructed(9).value == 9);
  int released = 0;
  takeHandle({&released});
  CHECK(released == 1);
  Shape *shape = makeShape();
  CHECK(shape->area(2).value == 18);
  CHECK(shape->pick(0) == 1 && shape->other() == 2 && shape->pick(0.0) == 3);
  CHECK(makeVectors(Vector{1, 2, 3, 4}).high[3] == 8);
}
#endif
