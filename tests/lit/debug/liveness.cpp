// At -Og, variables keep their values to the end of their scopes.
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: %cxx -g -Og %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cxx -g -O2 -fextend-variable-liveness %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cxx -g -O2 -fextend-variable-liveness=this %s -o %t
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s --check-prefix=THIS
// RUN: %check -Og %s

volatile int zero;
__attribute__((noinline)) int get(int value) {
  return value + zero;
}
__attribute__((noinline)) void stop() {
  zero = 0;
}

struct Point {
  int x;
  double y;
};

struct Owner {
  __attribute__((noinline)) int run(int parameter) {
    int first = get(parameter + member);
    Point point = {get(first + 1), get(1) + 0.5};
    int row[2] = {get(7), get(8)};
    if (zero)
      return 1;
    for (int round = get(3); round < 4; ++round) {
      bool isOdd = get(round) & 1;
      stop();
    }
    return 0;
  }
  int member = get(40);
};

int main() {
  return Owner().run(get(2));
}

// GDB: break stop
// GDB: run
// GDB: up
// GDB: print member
// CHECK: = 40
// THIS: = 40
// GDB: print parameter
// CHECK-NEXT: = 2
// GDB: info locals
// CHECK-DAG: isOdd = true
// CHECK-DAG: round = 3
// CHECK-DAG: first = 42
// CHECK-DAG: point = {x = 43, y = 1.5}
// CHECK-DAG: row = {7, 8}
// THIS: first = <optimized out>
