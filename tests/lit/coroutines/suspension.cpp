// Suspending, resuming and destroying coroutines, with each kind of awaiter.
// RUN: %check %s -std=c++20
#include "Inputs/task.h"

#include <coroutine>

static Task count(int limit) {
  for (int value = 1; value <= limit; ++value) {
    Traced turn(value);
    co_yield value;
  }
  co_return 0;
}

static Task constant(int value) {
  co_return value;
}

// Without tail calls between the coroutines, this would overflow the stack.
static Task sum(int terms) {
  int total = 0;
  while (terms--)
    total += co_await constant(1);
  co_return total;
}

struct Maybe {
  bool await_ready() { return false; }
  bool await_suspend(std::coroutine_handle<>) { return suspends; }
  int &await_resume() { return *place; }
  bool suspends;
  int *place;
};
struct Making : std::suspend_never {
  Traced await_resume() { return 5; }
};

static Task results() {
  int place = 0;
  co_await Maybe{false, &place} = 3;
  const Traced made = co_await Making{};
  co_await Maybe{true, &place} += made.id;
  co_return place;
}

struct Two {
  Traced first, second;
};

static Task halfBuilt(bool yes) {
  Traced local(1);
  const Two two{2, yes ? Traced(3).id + (co_await Pause{}, 1) : 0};
  co_return two.second.id;
}

struct Object {
  Task scaled(Traced factor, int &out) {
    co_await Pause{};
    co_return out = base * factor.id;
  }
  int base;
};

int main() {
  {
    Task task = count(2);
    CHECK(task.step() == 1 && task.step() == 2 && task.step() == 0 && task.handle.done());
    CHECK(traced("+1 -1 +2 -2"));
  }
  CHECK(count(9).step() == 1 && traced("+1"));
  CHECK(traced("-1"));
  CHECK(sum(300000).step() == 300000);
  {
    Task task = results();
    CHECK(task.step() == 0 && task.step() == 8 && traced("+5 -5"));
  }
  halfBuilt(true).step();
  CHECK(traced("+1 +2 +3 -3 -2 -1"));
  {
    Object object{7};
    int out = 0;
    Task task = object.scaled(6, out);
    CHECK(traced("+6 m6 -6") && task.step() == 0 && task.step() == 42 && out == 42);
  }
  CHECK(traced("-6"));
  auto lambda = [captured = 4]() -> Task { co_return co_await Pause{}, captured; };
  Task task = lambda();
  CHECK(task.step() == 0 && task.step() == 4);
}
