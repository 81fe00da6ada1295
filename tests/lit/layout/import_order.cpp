// A class may point to one that contains it, by a covariant result or by a member pointer.
// RUN: %check %s
#include "check.h"

struct Padding {
  virtual ~Padding() {}
};
struct Outer;
struct Base {
  virtual Base *self() { return this; }
};
struct Inner {
  int Outer::*member;
};
struct Outer : Padding, Base {
  Outer *self() override { return this; }
  Inner inner;
  int value = 7;
};

int main() {
  Inner inner{&Outer::value};
  Outer outer;
  Base *volatile base = &outer;
  CHECK(base->self() == base && outer.*inner.member == 7);
}
