// A throw within the braces of an array of arrays destroys every element of the finished rows.
// RUN: %check %s
#include "check.h"

static int live, fuse;
struct Counted {
  Counted(int = 0) {
    if (--fuse == 0)
      throw 0;
    ++live;
  }
  ~Counted() { --live; }
};

static void build(int rows) {
  Counted full[2][3] = {{1, 2, 3}, {4, 5, 6}};
  Counted deep[3][2][2] = {{{1, 2}, {3}}, {{4}}};
  delete[] new Counted[rows][2]{{1, 2}, {3}};
}

int main() {
  for (int step = 1; step <= 24; ++step) {
    fuse = step;
    try {
      build(3);
      CHECK(false);
    } catch (int) {
      CHECK(live == 0);
    }
  }
}
