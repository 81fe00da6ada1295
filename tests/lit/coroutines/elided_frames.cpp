// Under `coro_await_elidable`, an optimised coroutine holds the frames of those that it awaits.
// RUN: %check %s -std=c++20
#include "check.h"

#include <coroutine>

static int allocations;

struct [[clang::coro_await_elidable]] Task {
  struct promise_type {
    int value;
    std::coroutine_handle<> next = std::noop_coroutine();
    static void *operator new(size_t size) {
      ++allocations;
      return malloc(size);
    }
    static void operator delete(void *frame) { free(frame); }
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    struct Last : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> own) noexcept {
        return own.promise().next;
      }
    };
    Last final_suspend() noexcept { return {}; }
    void return_value(int result) { value = result; }
    void unhandled_exception() {}
  };
  ~Task() { handle.destroy(); }
  bool await_ready() { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> waiting) {
    handle.promise().next = waiting;
    return handle;
  }
  int await_resume() { return handle.promise().value; }

  std::coroutine_handle<promise_type> handle;
};

Task twice(int number) {
  co_return 2 * number;
}
Task sum(int number) {
  co_return co_await twice(number) + co_await twice(3);
}

int main(int count, char **) {
  Task task = sum(count);
  task.handle.resume();
  CHECK(task.await_resume() == 8);
#ifdef __OPTIMIZE__
  CHECK(allocations <= 1);
#else
  CHECK(allocations == 3);
#endif
}
