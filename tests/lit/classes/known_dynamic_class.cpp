// A call on an object of known class reaches the final overrider, with the right `this`.
// RUN: %check %s
#include "check.h"

struct Base {
  virtual int get() { return 0; }
};

struct Left : Base {
  int value = 1;
  int get() override { return value; }
};

struct Right : Base {};

struct Reexposed : Left {
  using Base::get;
};

struct OneOverridden : Left, Right {};

struct BothOverridden : Left, Right {
  int own = 2;
  int get() override { return own; }
};

int main() {
  CHECK(Reexposed().get() == 1);
  CHECK(static_cast<Base &&>(Left()).get() == 1);
  OneOverridden one;
  CHECK(static_cast<Left &>(one).get() == 1 && static_cast<Right &>(one).get() == 0);
  BothOverridden both;
  CHECK(static_cast<Right &>(both).get() == 2);
}
