// A method gets the right `this` when its class lies inside a virtual base, and not at its start.
// RUN: %check %s
#include "check.h"

struct Top {
  virtual void *self() { return nullptr; }
};
struct Overrider : virtual Top {
  Overrider() {}
  void *self() override { return this; }
};
struct First {
  virtual void other() {}
};
struct Holder : First, Overrider {};
struct Bottom : virtual Holder {
  Bottom() {}
};

int main() {
  Bottom bottom;
  Top *volatile top = &bottom;
  CHECK(top->self() == static_cast<Overrider *>(&bottom));
}
