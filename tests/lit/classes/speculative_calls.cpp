// -fdevirtualize-speculatively tries the one override that a unit knows, and still reaches others.
// RUN: %mix %s -O2 -fdevirtualize-speculatively
// RUN: for flags in -O0 -O1 -Os '-O2 -fvisibility=hidden' '-O2 -flto' '-O2 -save-temps=obj'; do \
// RUN:   %cxx $flags -fdevirtualize-speculatively -DHALF=1 -c %s -o %t.o && %cxx $flags -DHALF=2 %s %t.o -o %t && %t || exit; done
// RUN: %cxx -O2 -fdevirtualize-speculatively -DHALF=1 -S -emit-llvm -o - %s | grep 'icmp .* @_ZN5Shape5sidesEv'
#include "check.h"

struct Shape {
  virtual int sides();
};
int sidesOf(Shape *shape);

#if HALF == 1
int Shape::sides() {
  return 0;
}
int sidesOf(Shape *shape) {
  return shape->sides();
}
#else
struct Square : Shape {
  int sides() override { return 4; }
};
int main() {
  Shape shape;
  Square square;
  CHECK(sidesOf(&shape) == 0 && sidesOf(&square) == 4);
}
#endif
