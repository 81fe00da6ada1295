// A resumed coroutine has its object, parameters, locals and promise, even those that it is done with.
// RUN: %cxx -std=c++20 -g %s -o %t
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %check -std=c++20 -g %s
// RUN: %check -std=c++20 -g -Og %s
#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
    int state = 9;
  };
  std::coroutine_handle<> handle;
};

void stop() {}

struct Counter {
  Task count(int step, const char *name) {
    int before = step * 2;
    co_await std::suspend_always();
    stop();
  }
  int base = 100;
};

int main() {
  Counter counter;
  counter.count(2, "two").handle.resume();
  auto lambda = [captured = 33]() -> Task {
    co_await std::suspend_always();
    stop();
  };
  lambda().handle.resume();
}

// GDB: break Counter::count
// GDB: break stop
// GDB: run
// CHECK: Counter::count (this=0x{{.*}}, step=2, name=0x{{.*}} "two")
// GDB: print base + step
// CHECK: = 102
// GDB: delete 1
// GDB: continue
// GDB: up
// GDB: print base + step + before
// CHECK: = 106
// GDB: print name
// CHECK-NEXT: "two"
// GDB: print __promise.state
// CHECK-NEXT: = 9
// GDB: continue
// GDB: up
// GDB: print captured
// CHECK: = 33
