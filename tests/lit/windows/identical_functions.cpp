// The linker keeps identical functions apart where folding them would show.
// RUN: %check-windows -std=c++17 %s
#include "check.h"

int constructed;

struct Counted {
  Counted() { ++constructed; }
};

inline Counted first, second;

template <int> int same() {
  return 1;
}

int main() {
  int (*volatile one)() = same<1>, (*volatile other)() = same<2>;
  CHECK(one != other);
  CHECK(constructed == 2);
}
