// In a template's constructor, the values of a parenthesised aggregate are converted as elsewhere.
// RUN: %check %s -std=c++20
#include "trace.h"

struct Left {
  int left = 1;
};
struct Right {
  int right = 2;
};
struct Both : Left, Right {};

struct Handle {
  long long id;
};
struct Mixed {
  double real;
  Traced object;
  Right *base;
  int Right::*member;
  bool truth;
  const int &reference;
  int defaulted = 4;
  int zero;
};

static Both both;
static int number = 9;

template <typename> struct Wrap {
  Wrap(int given) : handle(given), mixed(1, 5, &both, 0, "text", number), array(1, 2), either(3) {}
  Handle handle;
  Mixed mixed;
  double array[3];
  union {
    Handle either;
  };
};

template <typename> struct Constant {
  constexpr Constant() : handle(-6), real(2) {}
  template <typename T> constexpr Constant(T) : handle('a'), real(3) {}
  Handle handle;
  struct {
    double value;
  } real;
};
static_assert(Constant<void>().handle.id == -6 && Constant<void>(0).real.value == 3.0);
constinit Constant<int> constant;

int main() {
  {
    Wrap<void> wrap(-1);
    CHECK(wrap.handle.id == -1 && wrap.either.id == 3);
    CHECK(wrap.mixed.real == 1.0 && wrap.mixed.object.id == 5 && wrap.mixed.base->right == 2);
    CHECK(!wrap.mixed.member && wrap.mixed.truth && &wrap.mixed.reference == &number);
    CHECK(wrap.mixed.defaulted == 4 && wrap.mixed.zero == 0);
    CHECK(wrap.array[0] == 1.0 && wrap.array[1] == 2.0 && wrap.array[2] == 0.0);
  }
  CHECK(traced("+5 -5"));
  CHECK(constant.handle.id == -6 && constant.real.value == 2.0);
}
