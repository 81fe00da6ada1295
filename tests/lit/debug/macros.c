// With -fdebug-macro, gdb expands the macros that are defined where the program has stopped.
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: %cc -g -fdebug-macro -DGIVEN=5 %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cc -g3 -DGIVEN=5 %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cc -gdwarf-4 -fdebug-macro -DGIVEN=5 %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: for flags in -gdwarf-5 -gdwarf-4; do \
// RUN:   %cc -g3 $flags -Rpass=baseline -DGIVEN=5 -c %s -o %t.o 2>&1 | grep 'the baseline back end compiled' && \
// RUN:   llvm-dwarfdump --verify %t.o && %cc -g3 $flags -c -xc /dev/null -o %t.first.o && %cc %t.first.o %t.o -o %t && \
// RUN:   gdb -batch -nx -x %t.gdb %t | FileCheck %s || exit; done
// RUN: %cc -g3 -fno-baseline-backend -DGIVEN=5 %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: rm -rf %t.cache && for language in c c++; do flags="-x$language -g3 -DGIVEN=5 -include limits.h -c %s" && %cc $flags -o %t.plain.o && \
// RUN:   for turn in 1 2; do XDG_CACHE_HOME=%t.cache TENON_CACHE_FILL=always %cc $flags -fheader-cache -ftime-trace=%t.json -ftime-trace-granularity=0 -o %t.o && \
// RUN:     grep -q CompileFromHeaderCache %t.json && not grep -q CompilePlainly %t.json && cmp %t.o %t.plain.o && \
// RUN:     %cc %t.o -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s || exit; done || exit; done
#define EARLY 1
#include <stdlib.h>

#undef EARLY /* The cache keeps each
                directive on its line. */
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
