// A Microsoft thunk is needed where the method's parameter types are still incomplete.
// RUN: %mix-microsoft %s
#include "check.h"

struct Late;
struct Root {
  virtual int take(Late late, double scale) = 0;
};
struct Derived : virtual Root {
  Derived();
  int take(Late late, double scale) override;
  int offset = 5;
};

#if HALF == 1
Derived::Derived() {}
#else
struct Late {
  int value;
};
int Derived::take(Late late, double scale) {
  return static_cast<int>(late.value * scale) + offset;
}

int main() {
  Derived derived;
  Root *volatile root = &derived;
  CHECK(root->take({4}, 2.5) == 15);
}
#endif
