// A coroutine may return void. Its get_return_object is still called, once.
// RUN: %check %s -std=c++20
#include "check.h"

#include <coroutine>

template <> struct std::coroutine_traits<void, int &> {
  struct promise_type {
    int &steps;
    promise_type(int &steps) : steps(steps) {}
    void get_return_object() { steps = steps * 10 + 1; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

void run(int &steps) {
  steps = steps * 10 + 2;
  co_return;
}

int main() {
  int steps = 0;
  run(steps);
  CHECK(steps == 12);
}
