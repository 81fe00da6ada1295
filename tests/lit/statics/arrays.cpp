// Arrays are destroyed last to first, and only as far as they were built.
// RUN: %check %s -std=c++20 -Wno-vla-cxx-extension
#include "trace.h"

static int next, failsToBuild, failsToDie;
static void reset(int build = 0, int die = 0) {
  next = 0, failsToBuild = build, failsToDie = die;
}

struct Element {
  Element() : Element(++next) {}
  Element(int id) : id(id == failsToBuild ? fail() : id) { note("+", id); }
  ~Element() noexcept(false) {
    note("-", id);
    if (id == failsToDie)
      fail();
  }
  static void *operator new[](size_t size) { return note("new"), malloc(size); }
  static void operator delete[](void *block) { note("delete"), free(block); }
  int id;
};

struct WithTemporary {
  WithTemporary(const Traced & = Traced(9)) { note("made"); }
};

static void variable(int rows) {
  Element grid[rows][2];
}

int main(int one, char **) {
  reset(), variable(one + 1);
  CHECK(traced("+1 +2 +3 +4 -4 -3 -2 -1"));
  reset(4);
  CHECK(throws([] { Element grid[2][2]; }) && traced("+1 +2 +3 -3 -2 -1"));
  reset(0, 2);
  CHECK(throws([] { Element row[3]; }) && traced("+1 +2 +3 -3 -2 -1"));

  reset();
  delete[] new Element[one - 1];
  CHECK(traced("new delete"));
  delete[] new Element[one][2];
  CHECK(traced("new +1 +2 -2 -1 delete"));
  reset(2);
  CHECK(throws([=] { new Element[one + 3]{8, 9}; }) && traced("new +8 +9 +1 -1 -9 -8 delete"));
  reset(2);
  CHECK(throws([=] { new Element[one + 1][2]{{8, 9}}; }) && traced("new +8 +9 +1 -1 -9 -8 delete"));
  reset(0, 3);
  CHECK(throws([] { delete[] new Element[3]; }) && traced("new +1 +2 +3 -3 -2 -1 delete"));

  delete[] new WithTemporary[one + 1];
  CHECK(traced("+9 made -9 +9 made -9"));
}
