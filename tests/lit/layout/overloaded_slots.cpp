// Overloaded virtual methods have the same slots as in Clang, though Microsoft reorders them.
// RUN: %mix %s
#include "check.h"

struct Interface {
  void second(char *);
  virtual int first(int) = 0;
  virtual int second() = 0;
  virtual int first(double) = 0;
  virtual int second(int) = 0;
  virtual int first(int) const = 0;
};
Interface &make();

#if HALF == 1
struct Implementation : Interface {
  int second(int) override { return 4; }
  int first(int) const override { return 5; }
  int first(double) override { return 3; }
  int second() override { return 2; }
  int first(int) override { return 1; }
} object;
Interface &make() {
  return object;
}
#else
int main() {
  Interface &object = make();
  CHECK(object.first(0) == 1 && object.second() == 2 && object.first(0.5) == 3);
  CHECK(object.second(0) == 4 && static_cast<const Interface &>(object).first(0) == 5);
}
#endif
