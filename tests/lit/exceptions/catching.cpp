// Exceptions of every kind of type cross between Tenon's code and Clang's.
// RUN: %mix %s -std=c++20 -w
#include "trace.h"

struct Root {
  int root = 1;
};
struct Left : virtual Root {
  int left = 2;
};
struct Right : virtual Root {
  Right() = default;
  Right(const Right &other, int bonus = 10) : Root(other), right(other.right + bonus) {}
  int right = 3;
};
struct Hidden {};
struct Twice {};
struct One : Twice {};
struct Other : Twice {};
struct Whole : Left, Right, One, Other, private Hidden {
  Traced life{7};
};
struct Plain {
  int first, second;
  int sum() { return first + second; }
};
enum class Colour : short { Red = 5 };
enum Kind { Int, Real, Enum, Text, Null, Function, Field, Method, Record, Class, Pointer, Const };

void raise(Kind kind);
void passThrough(void (*callback)());
inline int answer() {
  return 42;
}

#if HALF == 1
void raise(Kind kind) {
  static Left left;
  switch (kind) {
  case Int:
    throw 3;
  case Real:
    throw 2.5L;
  case Enum:
    throw Colour::Red;
  case Text:
    throw "text";
  case Null:
    throw nullptr;
  case Function:
    throw answer;
  case Field:
    throw &Plain::second;
  case Method:
    throw &Plain::sum;
  case Record:
    throw Plain{4, 5};
  case Class:
    throw Whole();
  case Pointer:
    throw &left;
  case Const:
    throw static_cast<const Left *>(&left);
  }
}

void passThrough(void (*callback)()) {
  Traced guard(1);
  try {
    callback();
  } catch (Plain &plain) {
    plain.first = 100;
    throw;
  }
}
#else
template <typename Caught, typename Test> bool caughtAs(Kind kind, Test test) {
  try {
    raise(kind);
  } catch (Caught caught) {
    return test(caught);
  } catch (...) {
  }
  return false;
}
template <typename Caught> bool caughtAs(Kind kind) {
  return caughtAs<Caught>(kind, [](auto &) { return true; });
}

static void testScalars() {
  Plain plain{1, 2};
  CHECK(caughtAs<int>(Int, [](int value) { return value == 3; }) && !caughtAs<long>(Int));
  CHECK(caughtAs<const long double &>(Real, [](long double value) { return value == 2.5; }));
  CHECK(caughtAs<Colour>(Enum, [](Colour value) { return value == Colour::Red; }));
  CHECK(caughtAs<const char *>(Text, [](const char *text) { return !strcmp(text, "text"); }));
  CHECK(caughtAs<const void *>(Text) && !caughtAs<char *>(Text) && !caughtAs<void *>(Text));
  CHECK(caughtAs<decltype(nullptr)>(Null) && caughtAs<void *>(Null, [](void *p) { return !p; }));
  CHECK(caughtAs<int (*)()>(Function, [](auto call) { return call() == 42; }));
  CHECK(!caughtAs<void *>(Function));
  CHECK(caughtAs<int Plain::*>(Field, [&](auto field) { return plain.*field == 2; }));
  CHECK(caughtAs<const int Plain::*>(Field));
  CHECK(caughtAs<int (Plain::*)()>(Method, [&](auto method) { return (plain.*method)() == 3; }));
}

static void testClasses() {
  CHECK(caughtAs<Plain>(Record, [](Plain &plain) { return plain.sum() == 9; }));
  CHECK(caughtAs<Root &>(Class, [](Root &root) { return root.root == 1; }) && traced("+7 -7"));
  CHECK(caughtAs<Whole>(Class) && traced("+7 c7 -7 -7"));
  CHECK(caughtAs<Right>(Class, [](Right &copy) { return copy.right == 13 && copy.root == 1; }));
  CHECK(caughtAs<Other &>(Class) && !caughtAs<Twice &>(Class) && !caughtAs<Hidden &>(Class));
  CHECK(traced("+7 -7 +7 -7 +7 -7 +7 -7"));
  CHECK(caughtAs<Root *>(Pointer, [](Root *root) { return root->root == 1; }));
  CHECK(caughtAs<const Left *const &>(Pointer, [](const Left *left) { return left->left == 2; }));
  CHECK(caughtAs<const volatile Root *>(Const) && !caughtAs<Root *>(Const));
}

int main() {
  testScalars();
  testClasses();
  try {
    passThrough([] { throw Plain{1, 2}; });
    CHECK(false);
  } catch (Plain plain) {
    CHECK(plain.first == 100 && traced("+1 -1"));
  }
}
#endif
