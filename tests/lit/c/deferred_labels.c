// A deferred block is emitted once for leaving and once for unwinding, each with its own labels.
// Clang 22 crashes on this.
// RUN: %cc -fdefer-ts -fexceptions -S -emit-llvm %s -o - | FileCheck %s

void step(int);

// CHECK-LABEL: @count(
// CHECK: call void @step(
// CHECK: landingpad
// CHECK: invoke void @step(
void count(int limit) {
  _Defer {
    int turn = 0;
  again:
    step(turn);
    if (++turn < limit)
      goto again;
  }
  step(-1);
}
