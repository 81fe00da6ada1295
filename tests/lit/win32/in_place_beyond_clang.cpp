// Arguments built in place, where Clang 22 refuses the program or gets it wrong.
// RUN: %check-win32 -std=c++20 %s
// RUN: not %cxx-win32 -std=c++20 -DREFUSED -Wno-non-pod-varargs -c %s -o %t.o 2>&1 | FileCheck %s
#include "check.h"

#include <coroutine>

struct Pinned {
  Pinned(int value) : value(value) {}
  Pinned(const Pinned &other) : value(other.get()) {}
  int get() const { return self == this ? value : 0; }
  const Pinned *self = this;
  int value;
};

struct Padding {
  virtual void pad() {}
};
struct Base {
  virtual Base *pick(Pinned) = 0;
  virtual Base *__stdcall pickOnStack(Pinned) = 0;
};
struct Derived : Padding, Base {
  Derived *pick(Pinned given) override { return given.get() == key ? this : nullptr; }
  Derived *__stdcall pickOnStack(Pinned given) override { return pick(given); }
  int key = 5;
};

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};
template <typename Result> struct Later : std::suspend_always {
  Result await_resume() { return 3; }
};

__attribute__((noinline)) int combine(int high, Pinned middle, Pinned low) {
  return high * 100 + middle.get() * 10 + low.get();
}
__attribute__((noinline)) int fill(void *memory, Pinned value) {
  __builtin_memset(memory, 0xff, 64);
  return value.get();
}

struct alignas(16) Aligned : Pinned {
  using Pinned::Pinned;
};
__attribute__((noinline)) int __fastcall both(Aligned high, Pinned low) {
  return (unsigned)&high % 16 == 0 ? high.get() * 10 + low.get() : 0;
}

struct Lanes : Pinned {
  using Pinned::Pinned;
  float __attribute__((vector_size(16))) lanes = {1, 2, 3, 4};
};
__attribute__((noinline)) int spread(int, Lanes high, Pinned low, Lanes last) {
  volatile unsigned addresses = (unsigned)&high.lanes | (unsigned)&last.lanes;
  high.lanes += last.lanes;
  return addresses % 16 == 0 ? high.get() * 10 + low.get() + high.lanes[3] * 100 : 0;
}

#ifdef REFUSED
void pass(void (*callee)(int, ...), Lanes &value) {
  // CHECK: [[#@LINE+1]]:{{.*}} error: 'Lanes' needs an alignment of 16
  callee(1, value);
}
#endif

Task compute(Pinned given, int &first, int &second) {
  first = combine(co_await Later<int>(), given, 2);
  second = combine(1, co_await Later<Pinned>(), given);
#ifdef REFUSED
  // CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}}after an argument has been built on the stack
  combine(1, co_await Later<Pinned>(), co_await Later<Pinned>());
#endif
}

int main(int count, char **) {
  Derived derived;
  Base *volatile base = &derived;
  CHECK(base->pick(5) == base && base->pickOnStack(5) == base && !base->pick(6));
  CHECK(both(1, 2) == 12);
  CHECK(spread(0, 1, 2, 3) == 812);
  CHECK(fill(__builtin_alloca(count * 64), 8) == 8);

  int first = 0, second = 0;
  const Task task = compute(7, first, second);
  while (!task.handle.done())
    task.handle.resume();
  task.handle.destroy();
  CHECK(first == 372 && second == 137);
}
