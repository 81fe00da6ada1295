// The best version of a function that the processor can run is the one that is called.
// RUN: %mix-x86_64 %s
// On 32-bit Windows, Clang's own build fails.
// RUN: %cxx-win32 -O2 -DHALF=1 -c %s -o %t.o && %check-win32 -DHALF=2 %s %t.o
// So it does on 32-bit Linux, where its calls of an ifunc do not link.
// RUN: %cxx-i686 -O2 -DHALF=1 -c %s -o %t.o && %check-i686 -DHALF=2 %s %t.o
#include "check.h"

struct Large {
  long long values[4];
};

__attribute__((target("default"))) int level();
__attribute__((target("sse2"))) int level();
__attribute__((target("sse3,ssse3"))) int level();
__attribute__((target("arch=bonnell"))) int level();
__attribute__((target_clones("avx2", "sse4.2", "default"))) Large scale(Large large, double factor);

#if HALF == 1
__attribute__((target("default"))) int level() {
  return 0;
}
__attribute__((target("sse2"))) int level() {
  return 1;
}
__attribute__((target("sse3,ssse3"))) int level() {
  return 2;
}
__attribute__((target("arch=bonnell"))) int level() {
  return 3;
}

__attribute__((target_clones("avx2", "sse4.2", "default"))) Large scale(Large large,
                                                                        double factor) {
  for (long long &value : large.values)
    value *= factor;
  return large;
}
#else
__attribute__((target_clones("avx", "default"))) static int factorial(int n) {
  return n < 2 ? 1 : n * factorial(n - 1);
}

struct Counter {
  __attribute__((target("default"))) int next() { return count; }
  __attribute__((target("sse2"))) int next() { return ++count; }
  int count = 4;
};

int main() {
  __builtin_cpu_init();
  const int best = __builtin_cpu_is("bonnell") ? 3 : __builtin_cpu_supports("ssse3") ? 2 : 1;
  CHECK(level() == best);
  CHECK(scale({{1, 2, 3, 4}}, 2.5).values[3] == 10);
  int (*pointer)(int) = factorial;
  CHECK(pointer(5) == 120);
  CHECK(Counter().next() == 5);
}
#endif
