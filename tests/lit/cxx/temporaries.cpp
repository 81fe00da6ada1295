// When temporaries die: with the full-expression, conditionally, or with a reference.
// RUN: %check %s -std=c++23 -Wno-unused-value
#include "trace.h"

#include <initializer_list>

struct Pair {
  Traced first, second;
};
struct Refers {
  const Traced &target;
  int after;
};
struct Derived : Traced {
  using Traced::Traced;
};

static int idOf(const Traced &object = 9) {
  return object.id;
}

static void fullExpressions(bool yes) {
  Traced(1), Traced(2), note("end");
  CHECK(traced("+1 +2 end -2 -1"));
  idOf(), note("end");
  CHECK(traced("+9 end -9"));
  for (const bool turn : {yes, !yes, yes})
    turn ? idOf(1) : (yes && idOf(2)) || idOf(3);
  CHECK(traced("+1 -1 +2 -2 +1 -1"));
  for (int turn = 0; Traced(turn).id < 1; ++turn)
    note("body");
  CHECK(traced("+0 -0 body +1 -1"));
  CHECK(throws([=] { Traced(1), (yes ? idOf(2) : idOf(3)), fail(); }) && traced("+1 +2 -2 -1"));
  CHECK(throws([=] { yes ? throw idOf(1) : Traced(2); }) && traced("+1 -1"));
}

static void extension(bool yes) {
  {
    const Traced &whole = Traced(idOf(1) + 1);
    const int &member = Pair{3, 4}.second.id;
    const Traced &base = Derived(5);
    const Refers aggregate{6, idOf(7)};
    note("end", whole.id + member + base.id + aggregate.target.id);
  }
  CHECK(traced("+1 +2 -1 +3 +4 +5 +6 +7 -7 end17 -6 -5 -4 -3 -2"));
  {
    const Traced &either = yes ? static_cast<Traced &&>(Traced(1)) : static_cast<Traced &&>(2);
    const std::initializer_list<Traced> list = {3, 4};
    note("end", either.id + list.begin()[1].id);
  }
  CHECK(traced("+1 +3 +4 end5 -4 -3 -1"));
  CHECK(throws([] { const Refers aggregate{1, fail()}; }) && traced("+1 -1"));
}

struct Range {
  const int *begin() const { return &source.id; }
  const int *end() const { return begin() + 1; }
  const Traced &source;
};
static Range rangeOver(const Traced &source) {
  return {source};
}

int main(int one, char **) {
  fullExpressions(one == 1);
  extension(one == 1);
  for (const int id : rangeOver(8))
    note("body", id);
  CHECK(traced("+8 body8 -8"));
}
