// What a promise type controls: the frame's memory, the result, and exceptions.
// RUN: %check %s -std=c++20
#include "trace.h"

#include <coroutine>
#include <initializer_list>

enum class Failing { Nothing, Allocation, Promise, Suspend, Resume, Body, Handler };
static Failing failing;
static bool startsSuspended;
static std::coroutine_handle<> suspended;

static void failIn(Failing step) {
  if (failing == step)
    fail();
}

struct Start {
  bool await_ready() { return !startsSuspended; }
  void await_suspend(std::coroutine_handle<> self) { failIn(Failing::Suspend), suspended = self; }
  void await_resume() { failIn(Failing::Resume); }
};

/// Converts to the result when the caller gets control back.
struct Pending {
  operator int() const { return note("convert"), *value; }
  ~Pending() { note("~pending"); }
  const int *value;
};

struct Promise {
  static void *operator new(size_t size, int argument) noexcept {
    note("new", argument);
    return failing == Failing::Allocation ? nullptr : malloc(size);
  }
  static void operator delete(void *frame, size_t size) {
    note("delete");
    free(memset(frame, 0xDD, size));
  }
  static int get_return_object_on_allocation_failure() { return -1; }

  explicit Promise(int argument) : value(argument) { failIn(Failing::Promise); }
  ~Promise() { note("~promise"); }
  Pending get_return_object() { return {&value}; }
  Start initial_suspend() { return {}; }
  std::suspend_never final_suspend() noexcept { return {}; }
  void return_value(int result) { value = result; }
  void unhandled_exception() { note("unhandled"), failIn(Failing::Handler); }

  int value;
};
template <> struct std::coroutine_traits<int, int> {
  using promise_type = Promise;
};

static int twice(int argument) {
  failIn(Failing::Body);
  failIn(Failing::Handler);
  co_return 2 * argument;
}

static int start(Failing step, bool suspends) {
  failing = step;
  startsSuspended = suspends;
  return twice(4);
}

int main() {
  CHECK(start(Failing::Nothing, false) == 8 && traced("new4 convert ~pending ~promise delete"));
  CHECK(start(Failing::Nothing, true) == 4 && traced("new4 convert ~pending"));
  CHECK((suspended.resume(), traced("~promise delete")));
  CHECK(start(Failing::Allocation, true) == -1 && traced("new4"));

  CHECK(throws([] { start(Failing::Promise, true); }) && traced("new4 delete"));
  CHECK(throws([] { start(Failing::Suspend, true); }) && traced("new4 ~pending ~promise delete"));
  for (const Failing step : {Failing::Resume, Failing::Body}) {
    CHECK(start(step, true) == 4 && traced("new4 convert ~pending"));
    CHECK((suspended.resume(), traced("unhandled ~promise delete")));
  }

  // An exception from the promise's handler leaves the coroutine suspended at its end.
  CHECK(start(Failing::Handler, true) == 4 && traced("new4 convert ~pending"));
  CHECK(throws([] { suspended.resume(); }) && suspended.done() && traced("unhandled"));
  CHECK((suspended.destroy(), traced("~promise delete")));
}
