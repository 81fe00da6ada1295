// dynamic_cast and typeid, on objects and type_info that the other compiler made.
// Wine's 32-bit runtime gets the casts of an object under construction wrong.
// RUN: %mix-64bit %s
#include "check.h"

#include <typeinfo>

struct Root {
  virtual ~Root();
  virtual void touch() {}
  int root;
};
struct Left : virtual Root {
  Left();
  ~Left();
  void touch() override {} // Brings the vtordisp that Microsoft's casts need during construction.
  bool sawItself;
};
struct Right : virtual Root {};
struct Repeated {
  virtual void repeated() {}
};
struct First : Repeated {};
struct Second : Repeated {};
struct Hidden {
  virtual void hidden() {}
};
struct All : First, Left, Right, Second, private Hidden {
  Hidden *asHidden() { return this; }
};
struct Incomplete;
enum Colour { Red };

#define TYPES(X)                                                                                   \
  X(int), X(const char *), X(volatile int *), X(Colour), X(int[3]), X(void(int)), X(void (*)()),   \
      X(int Root::*), X(void (Root::*)() const), X(All), X(const All *), X(Incomplete *),          \
      X(decltype(nullptr)), X(_Complex double)
#define ADDRESS_OF(...) &typeid(__VA_ARGS__)

All *makeAll();
extern const std::type_info *const types[];

#if HALF == 1
Root::~Root() = default;
Left::Left() {
  Root *volatile self = this;
  sawItself = typeid(*self) == typeid(Left) && dynamic_cast<Left *>(self) == this &&
              dynamic_cast<void *>(self) == this && !dynamic_cast<Right *>(self);
}
Left::~Left() = default;
All *makeAll() {
  return new All;
}
const std::type_info *const types[] = {TYPES(ADDRESS_OF)};
#else
template <typename Exception, typename Action> static bool throws(Action action) {
  try {
    action();
  } catch (const Exception &) {
    return true;
  }
  return false;
}

int main() {
  All *all = makeAll();
  Root *root = all;
  Right *right = all;
  Repeated *second = static_cast<Second *>(all);
  CHECK(all->sawItself);
  CHECK(dynamic_cast<All *>(root) == all && dynamic_cast<Right *>(root) == right);
  CHECK(dynamic_cast<Left *>(right) == all && dynamic_cast<void *>(right) == all);
  CHECK(dynamic_cast<All *>(second) == all && dynamic_cast<Second *>(second) == all);
  CHECK(&dynamic_cast<First &>(*right) == all);
  CHECK(!dynamic_cast<Hidden *>(root) && dynamic_cast<void *>(all->asHidden()) == all);
  CHECK(typeid(*right) == typeid(All) && typeid(*second) == typeid(All));

  Right alone;
  Right *none = nullptr;
  CHECK(!dynamic_cast<Left *>(&alone) && !dynamic_cast<Left *>(none) &&
        !dynamic_cast<void *>(none));
  CHECK(!static_cast<Root *>(none) && !static_cast<All *>(none));
  CHECK(throws<std::bad_cast>([&] { (void)dynamic_cast<Left &>(alone); }));
  CHECK(throws<std::bad_typeid>([&] { (void)typeid(*none); }));

  const std::type_info *const own[] = {TYPES(ADDRESS_OF)};
  for (unsigned mine = 0; mine < sizeof own / sizeof *own; ++mine)
    for (unsigned theirs = 0; theirs < sizeof own / sizeof *own; ++theirs)
      CHECK((*own[mine] == *types[theirs]) == (mine == theirs));
}
#endif
