// A name in a macro's body is a reference there, and wherever the macro is expanded.
// RUN: rm -f %t.db && %cc -fxref=%t.db -DFROM_FLAG=1 -fsyntax-only %s
// RUN: %python %S/Inputs/expect.py %tenon %t.db %s
// RUN: %tenon xref --db %t.db refs TWICE | grep 'in main()'
// RUN: %tenon xref --db %t.db callers step | grep 'in get_width()'
// clang-format off
#define _GNU_SOURCE
#include <assert.h>
#include <stddef.h>

int step(int);
#define STEP(x) step(x)                      // defs STEP, refs step
#define TWICE(x) STEP(STEP(x))               // refs STEP
#define GETTER(name) int get_##name(void) { return step(0); } // refs step
#define IDLE STEP(0)                         // unreferenced, refs STEP
GETTER(width)                                // defs get_width, refs step, callers step

#define X 1
int first = X;                               // refs macros.c:18:9
#undef X                                     // refs macros.c:18:9
#define X 2
int second = X;                              // refs macros.c:21:9

typedef struct { int x, y; } Point;          // defs Point::y
static void release(int *held) { *held = 0; }

int main(void) {
  Point point = {.y = first};                // refs Point::y
  int count __attribute__((cleanup(release))) = offsetof(Point, x); // refs Point::x
  assert(count == second);                   // refs count, refs assert
#if defined(STEP) && FROM_FLAG               // refs STEP, refs FROM_FLAG
  count = TWICE(point.y);                    // refs count, refs step, callers step, refs Point::y
#else
  count = step(1);
#endif
  {
    int count = get_width();                 // callers get_width
    if (count)                               // refs count, refs macros.c:37:9
      goto done;                             // refs done
  }
done:                                        // defs done
  return 0;
}
