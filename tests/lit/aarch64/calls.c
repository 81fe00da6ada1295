// Each type crosses between the compilers in registers and on the stack, as a named
// argument, through `...` and as a result.
// RUN: %mix-aarch64 -w %s
// RUN: %mix-aarch64 -w -O1 -xc++ %s
#include "Inputs/shapes.h"
#include "check.h"

#include <stdarg.h>

#if HALF == 2
#define DEFINE(name, ...)                                                                          \
  name##Type name(int, name##Type early, SEVEN_OF(long), SEVEN_OF(double), name##Type late,        \
                  int integer, double real) {                                                      \
    CHECK(isFilled(&early, sizeof early) && isFilled(&late, sizeof late));                         \
    CHECK(integer == 5 && real == 6);                                                              \
    return late;                                                                                   \
  }                                                                                                \
  void name##Variadic(int count, ...) {                                                            \
    va_list list;                                                                                  \
    va_start(list, count);                                                                         \
    for (int index = 0; index < count; ++index) {                                                  \
      name##Type value = va_arg(list, name##Type);                                                 \
      CHECK(isFilled(&value, sizeof value));                                                       \
      CHECK(va_arg(list, int) == index && va_arg(list, double) == index);                          \
    }                                                                                              \
    va_end(list);                                                                                  \
  }
TYPES(DEFINE)
#else
#define CALL(name, ...)                                                                            \
  {                                                                                                \
    name##Type v;                                                                                  \
    fill(&v, sizeof v);                                                                            \
    name##Type result = name(0, v, SEVEN_OF(0), SEVEN_OF(0), v, 5, 6);                             \
    CHECK(isFilled(&result, sizeof result));                                                       \
    name##Variadic(6, v, 0, 0., v, 1, 1., v, 2, 2., v, 3, 3., v, 4, 4., v, 5, 5.);                 \
  }
int main(void) {
  TYPES(CALL)
}
#endif
