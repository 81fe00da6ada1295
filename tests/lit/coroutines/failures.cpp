// Each object of a coroutine is destroyed once, and its frame freed once, wherever an exception starts.
// RUN: %check %s -std=c++20
#include "trace.h"

#include <coroutine>
#include <utility>

enum class Failing { Nothing, Promise, Result, Start, Ready, Suspend, Eagerly, Later };
static Failing failing;
static void failIn(Failing step) {
  if (failing == step)
    fail();
}

/// Owns a number on the heap, which the optimiser would like to keep in a register.
struct Owner {
  explicit Owner(int id) : id(new int(id)) {}
  Owner(Owner &&other) : id(std::exchange(other.id, nullptr)) {}
  ~Owner() { drop(); }
  void drop() {
    if (id)
      note("-", *id), delete std::exchange(id, nullptr);
  }
  int *id;
};

struct Start {
  bool await_ready() { return failIn(Failing::Ready), failing != Failing::Suspend; }
  void await_suspend(std::coroutine_handle<>) { fail(); }
  void await_resume() {}
};

template <bool Stays> struct End {
  End() { note("end"); }
  ~End() { note("~end"); }
  bool await_ready() noexcept { return !Stays; }
  void await_suspend(std::coroutine_handle<>) noexcept {}
  void await_resume() noexcept {}
};

/// Most tasks destroy their frames, and those stay suspended at their ends.
template <bool Owns> struct Task {
  struct promise_type {
    static void *operator new(size_t size) { return memset(malloc(size), 0xCC, size); }
    static void operator delete(void *frame, size_t size) {
      note("free");
      free(memset(frame, 0xDD, size));
    }
    promise_type() { failIn(Failing::Promise); }
    ~promise_type() { note("~promise"); }
    Task get_return_object() {
      failIn(Failing::Result);
      return Task{std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    Start initial_suspend() { return failIn(Failing::Start), Start(); }
    End<Owns> final_suspend() noexcept { return {}; }
    void return_void() {}
    [[noreturn]] void unhandled_exception() { throw; }
  };

  ~Task() {
    note("~task");
    if (Owns)
      handle.destroy();
  }
  std::coroutine_handle<> handle;
};

template <bool Owns> static Task<Owns> run(Owner kept, Owner dropped) {
  failIn(Failing::Eagerly);
  Owner local(3);
  for (;;) {
    co_await std::suspend_always();
    dropped.drop();
    failIn(Failing::Later);
  }
}

template <bool Owns> static void checkStart() {
  const auto failsAt = [](Failing step) {
    failing = step;
    return throws([] { run<Owns>(Owner(1), Owner(2)); });
  };
  CHECK(failsAt(Failing::Promise) && traced("-2 -1 free"));
  CHECK(failsAt(Failing::Result) && traced("~promise -2 -1 free"));
  for (const Failing step : {Failing::Start, Failing::Ready, Failing::Suspend, Failing::Eagerly})
    CHECK(failsAt(step) && traced("~task ~promise -2 -1 free"));
}

template <bool Owns> static void checkResumption() {
  failing = Failing::Later;
  {
    Task<Owns> task = run<Owns>(Owner(1), Owner(2));
    CHECK(throws([&] { task.handle.resume(); }) && task.handle.done() && traced("-2 -3"));
    if (!Owns)
      task.handle.destroy();
  }
  CHECK(traced(Owns ? "~task ~promise -1 free" : "~promise -1 free ~task"));
}

struct Failure {
  Traced tag = 7;
  int codes[8] = {1, 2, 3, 4, 5, 6, 7, 8};
};
struct Number : std::suspend_always {
  int await_resume() { return 4; }
};

[[gnu::always_inline]] inline void throwInline() {
  throw Failure();
}

static Task<false> throwing(int how) {
  if (how == 0)
    throw Failure();
  if (how == 1)
    throw Failure{7, {1, 2, 3, co_await Number(), 5, 6, 7, 8}};
  co_await Number();
  throwInline();
}

/// The exception outlives the frame in which it was thrown.
static void checkThrownObject(int how) {
  failing = Failing::Nothing;
  try {
    Task<false> task = throwing(how);
    try {
      task.handle.resume();
    } catch (...) {
      task.handle.destroy();
      throw;
    }
    CHECK(false);
  } catch (const Failure &failure) {
    CHECK(failure.tag.id == 7);
    for (int index = 0; index < 8; ++index)
      CHECK(failure.codes[index] == index + 1);
  }
  traceText[0] = 0;
}

int main() {
  checkStart<false>();
  checkStart<true>();
  checkResumption<false>();
  checkResumption<true>();
  for (int how = 0; how < 3; ++how)
    checkThrownObject(how);
}
