// Virtual calls through every kind of thunk, between halves built by different compilers.
// RUN: %mix %s
// RUN: %cxx -c %s -DHALF=1 -o %t.1.o && g++ %s -DHALF=2 %t.1.o -o %t && %t
// RUN: %cxx -c %s -DHALF=2 -o %t.2.o && g++ %s -DHALF=1 %t.2.o -o %t && %t
#include "check.h"

struct Big {
  long long words[4];
};

struct Root {
  virtual ~Root();
  virtual int id();
  virtual Root *self(bool isNull);
  virtual Big spread(Big, int);
  virtual int overloaded(int);
  virtual int sum(int count, ...);
  virtual int overloaded(double);
  int root = 1;
};
struct Other {
  virtual int other();
  int padding = 2;
};
struct Middle : virtual Root {
  Middle();
  ~Middle();
  int id() override;
  Big spread(Big, int) override;
  int sum(int count, ...) override;
  int middle = 3;
  int seen;
};
struct Side : Other, virtual Root {
  Side *self(bool isNull) override;
  int overloaded(double) override;
  int side = 4;
};
// Under the Microsoft ABI a virtual base whose overrider is in another needs vtordispex thunks.
struct Bottom : Side, virtual Middle {
  Bottom();
  ~Bottom();
  Bottom *self(bool isNull) override;
  int other() override;
  int bottom = 5;
  int seenBelow;
};
struct Deepest : Big, Bottom {
  int id() override;
  int deepest = 6;
};

extern int destroyed;
int idOf(Root &object);

#if HALF == 1
#include <stdarg.h>

int destroyed;
Root::~Root() {
  destroyed = destroyed * 10 + id();
}
int Root::id() {
  return root;
}
Root *Root::self(bool) {
  return this;
}
Big Root::spread(Big big, int) {
  return big;
}
int Root::overloaded(int) {
  return 10;
}
int Root::overloaded(double) {
  return 20;
}
int Root::sum(int, ...) {
  return 0;
}
int Other::other() {
  return padding;
}

Middle::Middle() : seen(idOf(*this)) {}
Middle::~Middle() {
  destroyed = destroyed * 10 + idOf(*this);
}
int Middle::id() {
  return middle;
}
Big Middle::spread(Big big, int extra) {
  return {{big.words[3], middle, extra, 0}};
}
int Middle::sum(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double total = middle;
  while (count--)
    total += va_arg(arguments, double);
  va_end(arguments);
  return static_cast<int>(total);
}

Bottom::Bottom() : seenBelow(idOf(*this) * 10 + static_cast<Other *>(this)->other()) {}
Bottom *Bottom::self(bool isNull) {
  return isNull ? nullptr : this;
}
#else
Side *Side::self(bool isNull) {
  return isNull ? nullptr : this;
}
int Side::overloaded(double) {
  return 20 + side;
}
Bottom::~Bottom() {
  destroyed = destroyed * 10 + static_cast<Other *>(this)->other();
}
int Bottom::other() {
  return bottom;
}
int Deepest::id() {
  return deepest;
}
int idOf(Root &object) {
  return object.id();
}

int main() {
  Deepest *object = new Deepest;
  Root *root = object;
  Side *side = object;
  CHECK(object->seen == 3 && object->seenBelow == 35 && root->id() == 6);
  CHECK(root->self(false) == root && side->self(false) == side && !root->self(true));
  CHECK(root->overloaded(1) == 10 && root->overloaded(1.0) == 24);
  CHECK(root->sum(6, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0) == 24);
  Big big = root->spread({{1, 2, 3, 4}}, 9);
  CHECK(big.words[0] == 4 && big.words[1] == 3 && big.words[2] == 9);
  CHECK(object->Middle::id() == 3 && object->Root::id() == 1);
  delete root;
  CHECK(destroyed == 531);
}
#endif
