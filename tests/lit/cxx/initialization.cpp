// The forms of initialisation, and what a throw in the middle of one undoes.
// RUN: %check %s -std=c++20
#include "trace.h"

#include <initializer_list>
#include <new>

struct Base {
  int inherited;
};
struct Aggregate : Base {
  int given = 2;
  int derived = given * 10;
  const Aggregate *self = this;
  int Base::*member;
};
struct Nested {
  int outer = 5;
  Aggregate inner{{outer}, outer + 1};
};
union Choice {
  int integer;
  double real = 2.5;
};
struct Implicit {
  int zeroed;
  Traced made = 1;
};
struct Row {
  Traced cells[2];
  Traced last;
};

struct Sum {
  Sum(std::initializer_list<int> values) {
    for (const int value : values)
      total += value;
  }
  Sum(const Traced &first, const Traced &second) : total(first.id - second.id) {}
  int total = 0;
};

struct Delegating {
  Delegating(int id) : member(id) {}
  Delegating() : Delegating(1) { fail(); }
  ~Delegating() { note("whole"); }
  Traced member;
};
struct Inheriting : Delegating {
  using Delegating::Delegating;
  Traced extra = member.id + 1;
};

static void aggregates(int one) {
  const Aggregate braces{{one}, 3};
  CHECK(braces.inherited == 1 && braces.derived == 30 && braces.self == &braces && !braces.member);
  const Aggregate parentheses(Base{one});
  CHECK(parentheses.derived == 20 && parentheses.self == &parentheses);
  const Nested designated{.outer = one};
  CHECK(designated.inner.derived == 20 && designated.inner.self == &designated.inner);
  const Aggregate array[20] = {{{one}}};
  CHECK(array[19].self == &array[19] && array[19].inherited == 0 && !array[19].member);
  CHECK(Choice{}.real == 2.5 && Choice{.integer = one}.integer == 1);
}

static void copies() {
  {
    Row row{{1, 2}, 3};
    const Row copy = row, moved = static_cast<Row &&>(row);
    CHECK(traced("+1 +2 +3 c1 c2 c3 m1 m2 m3"));
    row.cells[1].id = 0;
    row = copy;
    CHECK(row.cells[1].id == 2);
  }
  CHECK(traced("-3 -2 -1 -3 -2 -1 -3 -2 -1"));
}

int main(int one, char **) {
  aggregates(one);
  copies();

  alignas(Implicit) char storage[sizeof(Implicit)];
  CHECK((new (memset(storage, 1, sizeof storage)) Implicit())->zeroed == 0 && traced("+1"));
  CHECK(Sum{one, 2, 3}.total == 6 && Sum({}).total == 0);
  Sum{Traced(1), Traced(2)};
  CHECK(traced("+1 +2 -2 -1"));

  CHECK(throws([] { Row{{1, 2}, fail()}; }) && traced("+1 +2 -2 -1"));
  CHECK(throws([] { Row rows[2] = {{{1, 2}, 3}, {{4, fail()}, 6}}; }));
  CHECK(traced("+1 +2 +3 +4 -4 -3 -2 -1"));
  CHECK(throws([] { Delegating(); }) && traced("+1 whole -1"));
  Inheriting(7);
  CHECK(traced("+7 +8 -8 whole -7"));
}
