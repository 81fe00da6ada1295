// A weak reference to a thread's variable is thread-local, as in GCC. Clang 22 forgets that.
// RUN: %cc -S -emit-llvm %s -o - | FileCheck %s

// CHECK: @elsewhere = extern_weak thread_local global i32
static _Thread_local int reference __attribute__((weakref("elsewhere")));

int readIt(void) {
  return reference;
}
