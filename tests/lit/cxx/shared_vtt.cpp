// An optimised unit that keeps a vtable keeps its VTT too, since GCC's copies go together.
// RUN: %cxx -O2 -c %s -o %t.ours.o && g++ -DPEER -c %s -o %t.peer.o
// RUN: %cxx %t.ours.o %t.peer.o -o %t.exe && %t.exe
#include "check.h"

struct Root {
  int value = 7;
};
struct Middle : virtual Root {
  Middle();
};
struct Leaf : Middle {
  Leaf();
  explicit Leaf(int given);
};

#ifdef PEER
Leaf::Leaf(int given) {
  value = given;
}
#else
Middle::Middle() = default;
Leaf::Leaf() = default;

int main() {
  CHECK(Leaf().value == 7 && Leaf(8).value == 8);
}
#endif
