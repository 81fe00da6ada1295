// With -fdebug-macro, gdb expands the macros that are defined where the program has stopped.
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: %cc -g -fdebug-macro -DGIVEN=5 %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cc -g3 -DGIVEN=5 %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cc -gdwarf-4 -fdebug-macro -DGIVEN=5 %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
#include <errno.h>

#define SIZE 1
#define SUM(left, right) ((left) + (right))
#define FIRST(head, ...) head

int before(void) {
  return SIZE;
}

#pragma push_macro("SIZE")
#undef SIZE
#define SIZE 2
int between(void) {
  return SIZE;
}
#pragma pop_macro("SIZE")

int main(void) {
  return before() + between() != 3;
}

// GDB: break main
// GDB: break before
// GDB: break between
// GDB: run
// GDB: print SUM(SIZE, FIRST(GIVEN, 0)) + 10 * ENOENT + 100 * __CHAR_BIT__
// CHECK: = 826
// GDB: continue
// GDB: print SIZE
// CHECK: = 1
// GDB: continue
// GDB: print SIZE
// CHECK: = 2
