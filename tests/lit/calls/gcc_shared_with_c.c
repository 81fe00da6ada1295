// gcc and g++ pass these structs differently. Within extern "C", C++ passes them as C does.
// RUN: gcc -DCALLEE -c %s -o %t.o && %check-linux -xc++ %s -xnone %t.o
// RUN: aarch64-linux-gnu-gcc -DCALLEE -c %s -o %t.o && %check-aarch64 -xc++ %s -xnone %t.o
#include "check.h"

#ifdef __cplusplus
extern "C" {
#endif
struct Open {
  long length;
  char text[];
};
struct NoDoubles {
  double value, none[0];
};
long sum(struct Open open, struct NoDoubles closed, long last);
#ifdef __cplusplus
}
#endif

#ifdef CALLEE
long sum(struct Open open, struct NoDoubles closed, long last) {
  return open.length * 100 + closed.value * 10 + last;
}
#else
int main() {
  CHECK(sum({1}, {2}, 3) == 123);
}
#endif
