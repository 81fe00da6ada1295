// The builtins that describe the calling coroutine are errors in any other function.
// RUN: not %cxx -std=c++20 -w -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:

void size() {
  // CHECK: [[@LINE+1]]:3: error: this builtin needs a coroutine
  __builtin_coro_size();
}

void align() {
  // CHECK: [[@LINE+1]]:3: error: this builtin needs a coroutine
  __builtin_coro_align();
}

void frame() {
  // CHECK: [[@LINE+1]]:3: error: this builtin needs a coroutine
  __builtin_coro_frame();
}

void suspend() {
  // CHECK: [[@LINE+1]]:3: error: this builtin needs a coroutine
  __builtin_coro_suspend(false);
}

void end() {
  // CHECK: [[@LINE+1]]:3: error: this builtin needs a coroutine
  __builtin_coro_end(nullptr, false);
}
