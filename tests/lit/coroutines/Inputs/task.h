// A lazy coroutine that resumes its awaiter when it ends, and a way to pause one.
#pragma once

#include "trace.h"

#include <coroutine>

struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct Finish : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle self) noexcept { return self.promise().next; }
  };
  struct promise_type {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    Finish final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int yielded) { return value = yielded, std::suspend_always(); }
    void return_value(int result) { value = result; }
    void unhandled_exception() { value = -1; }

    int value = 0;
    std::coroutine_handle<> next = std::noop_coroutine();
  };

  explicit Task(Handle handle) : handle(handle) {}
  Task(const Task &) = delete;
  ~Task() { handle.destroy(); }

  int step() { return handle.resume(), handle.promise().value; }

  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> awaiter) {
    return handle.promise().next = awaiter, handle;
  }
  int await_resume() { return handle.promise().value; }

  Handle handle;
};

using Pause = std::suspend_always;
