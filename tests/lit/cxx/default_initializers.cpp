// The temporaries of default member initialisers and default arguments end with their full-expression.
// RUN: %check %s -std=c++20
#include "check.h"

static int living;

template <int> struct Count {
  Count() { ++living; }
  Count(const Count &) { ++living; }
  ~Count() { --living; }
  int one() const { return 1; }
};

struct Sink {
  template <typename Closure> Sink(Closure) {}
};

struct WithClosure {
  int number = 1;
  Sink sink = [count = Count<0>()] {};
};

template <int N> struct WithCalledClosure {
  int number = [count = Count<N>()] { return 1; }();
};

struct CalledClosure {
  int number = [count = Count<3>()] { return 1; }();
};

struct WithTemporary {
  int number = Count<4>().one();
  int seen = living;
};

struct Constructed : WithTemporary {
  int later = living;
  Constructed() {}
};

static int byDefault(int number = [count = Count<5>()] { return 1; }()) {
  return number;
}

struct WithReference {
  const Count<6> &count = Count<6>();
};

WithClosure global{};
int afterGlobal = living;

int main() {
  CHECK(afterGlobal == 0);
  WithClosure local{};
  CHECK(living == 0);
  WithCalledClosure<1> instantiated{};
  CHECK(living == 0);

  // In an aggregate the full-expression is the whole list, and in a constructor each member.
  WithTemporary braced{};
  CHECK(braced.seen == 1 && living == 0);
  WithTemporary parenthesised(Count<4>().one());
  CHECK(parenthesised.seen == 1 && living == 0);
  Constructed constructed;
  CHECK(constructed.seen == 0 && constructed.later == 0);

  {
    WithReference extended{};
    CHECK(living == 1);
  }
  CHECK(living == 0);

  if (CalledClosure{}.number)
    CHECK(living == 0);
  while (!CalledClosure{}.number) {
  }
  CHECK(living == 0);
  switch (CalledClosure{}.number) {
  default:
    CHECK(living == 0);
  }
  if (WithTemporary{}.number)
    CHECK(living == 0);
  {
    char bounded[CalledClosure{}.number + living];
    CHECK(sizeof bounded != 0 && living == 0);
  }
  if (byDefault())
    CHECK(living == 0);
  const int chosen = CalledClosure{}.number ? living : -1;
  CHECK(chosen == 1 && living == 0);
}
