// gdb steps through a thunk into the method, and stops in a method that is inlined into a thunk.
// RUN: %cxx -g %s -o %t
// RUN: gdb -batch -nx -ex 'break call' -ex run -ex step -ex 'print value' %t | FileCheck %s
// RUN: %cxx -g -O2 %s -o %t
// RUN: gdb -batch -nx -ex 'break Both::second' -ex run %t | FileCheck %s --check-prefix=INLINED
// CHECK: return value + sink;
// CHECK-NEXT: = 7
// INLINED: Breakpoint 1{{.*}} Both::second

volatile int sink;
struct First {
  virtual void first() {}
};
struct Second {
  virtual int second() = 0;
};
struct Both : First, Second {
  int second() override {
    return value + sink; //
  }
  int value = 7;
};

__attribute__((noinline)) int call(Second *volatile object) {
  return object->second();
}

int main() {
  Both both;
  return call(&both) != 7;
}
