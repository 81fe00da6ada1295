// Captures of every kind, and lambdas as function pointers.
// RUN: %check %s -std=c++23 -Wno-vla-cxx-extension
#include "trace.h"

struct Counter {
  auto shared() {
    return [this] { return [this] { return ++count; }(); };
  }
  auto copied() {
    return [*this]() mutable { return ++count; };
  }
  int count = 0;
  int initial = [this] { return count + 5; }();
};

template <typename... Values> int sum(Values... values) {
  return [... doubled = values * 2] { return (doubled + ...); }();
}

struct Wide {
  long long a, b, c;
};

static void captures(int one) {
  int value = one, &reference = value, array[2][2] = {{1, 2}, {3, 4}};
  auto byCopy = [=]() mutable { return ++reference + array[1][0]; };
  const auto byReference = [&] { return [&, copy = value] { return reference += copy; }(); };
  array[1][0] = 0;
  CHECK(byCopy() == 5 && byCopy() == 6 && byReference() == 2 && value == 2);

  int variable[one + 2];
  [&] { variable[2] = sizeof variable; }();
  CHECK(variable[2] == 3 * sizeof(int));
  constexpr int constant = 7;
  static constexpr Wide table{1, 2, 3};
  const Wide &known = table;
  CHECK([] { return constant; }() == 7 && [&] { return known.c; }() == 3);
}

static void lifetimes() {
  const Traced objects[2] = {1, 2};
  [objects, extra = Traced(3)] { note("call", objects[1].id + extra.id); }();
  CHECK(traced("+1 +2 c1 c2 +3 call5 -3 -2 -1"));
  CHECK(throws([&] { [objects, never = fail()] {}(); }) && traced("c1 c2 -2 -1"));
}

static void pointers() {
  Wide (*wide)(Wide, double) = [](Wide w, double d) { return Wide{w.c, (long long)d, w.a}; };
  CHECK(wide({1, 2, 3}, 4).b == 4 && wide({1, 2, 3}, 4).c == 1);
  int (*generic)(int &) = [](auto &x) { return ++x; };
  int (*isStatic)(int) = [](int x) static { return -x; };
  int value = 1;
  CHECK(generic(value) == 2 && isStatic(value) == -2);
  Traced (*owning)(Traced) = [](Traced parameter) { return Traced(parameter.id); };
  owning(1);
  CHECK(traced("+1 +1 -1 -1"));
}

int main(int one, char **) {
  captures(one);
  lifetimes();
  CHECK(traced("-2 -1"));
  pointers();
  Counter counter;
  CHECK(counter.shared()() == 1 && counter.copied()() == 2 && counter.count == 1);
  CHECK(counter.initial == 5 && sum(1, 2, one) == 8);
}
