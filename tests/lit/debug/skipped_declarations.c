// A local whose declaration is never reached leaves valid IR, and can be printed in its scope.
// RUN: %check -g %s
// RUN: %cc -g -O2 -flto %s -o %t && %t
// RUN: %cc -g %s -o %t
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cc -g -O2 %s -o %t && llvm-dwarfdump --verify %t

volatile int seen;
__attribute__((noinline)) void stop(int value) {
  seen = value;
}

void beforeFirstCase(int key) {
  switch (key) {
    int first, second;
  case 1:
    first = 10, second = 11;
    stop(first + second);
  }
}

void afterGoto(void) {
  goto use;
  int skipped;
use:
  skipped = 12;
  stop(skipped);
}

void inFoldedCase(void) {
  switch (1) {
  case 0:
    stop(0);
    int folded;
  case 1:
    folded = 13;
    stop(folded);
  }
}

void behindDeadLabel(void) {
  goto use;
dead:
  stop(0);
  int behind;
use:
  behind = 14;
  stop(behind);
}

void afterReturn(int count) {
  return;
  int plain, sized[count];
unused:;
  int last;
}

int main(void) {
  afterReturn(1);
  beforeFirstCase(1);
  afterGoto();
  inFoldedCase();
  behindDeadLabel();
  return seen != 14;
}

// GDB: break stop
// GDB: run
// GDB: frame apply level 1 -q info locals
// CHECK: first = 10
// CHECK-NEXT: second = 11
// GDB: continue
// GDB: frame apply level 1 -q info locals
// CHECK: skipped = 12
// GDB: continue
// GDB: frame apply level 1 -q info locals
// CHECK: folded = 13
// GDB: continue
// GDB: frame apply level 1 -q info locals
// CHECK: behind = 14
