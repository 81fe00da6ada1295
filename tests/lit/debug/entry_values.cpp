// In optimised code, gdb finds an argument that the callee has lost from the caller's description.
// RUN: %cxx -g -O2 -DCALLEE -c %s -o %t.o && %cxx -g -O2 %s %t.o -o %t
// RUN: llvm-dwarfdump --verify %t
// RUN: gdb -batch -nx -ex 'break stop' -ex run -ex backtrace %t | FileCheck %s
// RUN: %cxx -g -O2 -flto -DCALLEE -c %s -o %t.o && %cxx -g -O2 -flto %s %t.o -o %t && %t

namespace ledger {
int settle(int amount);
}

#ifdef CALLEE
volatile int stops;
__attribute__((noinline)) void stop(int step) {
  stops = stops + step;
}
// CHECK: ledger::settle (amount={{(amount@entry=)?}}1234)
int ledger::settle(int amount) {
  stop(amount / 1000 + stops);
  return stops;
}
#else
int main() {
  return ledger::settle(1234) != 1;
}
#endif
