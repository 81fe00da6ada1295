// Without RTTI, tables and exceptions still work.
// RUN: %check %s -fno-rtti -O0
// RUN: %check-windows %s -Xclang -fno-rtti-data -O0
#include "check.h"

struct Base {
  virtual int value();
};
struct Derived : virtual Base {
  int value() override;
};
int Base::value() {
  return 1;
}
int Derived::value() {
  return 2;
}

int main() {
  try {
    throw Derived();
  } catch (Base &base) {
    CHECK(base.value() == 2);
    return 0;
  }
  return 1;
}
