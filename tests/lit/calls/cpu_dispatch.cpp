// Intel's form of versions: `cpu_dispatch` chooses among those that `cpu_specific` defines.
// RUN: %mix-x86_64 %s
// RUN: %cxx-win32 -O2 -DHALF=1 -c %s -o %t.o && %check-win32 -DHALF=2 %s %t.o
// RUN: %cxx-i686 -DHALF=1 -c %s -o %t.o && %check-i686 -DHALF=2 %s %t.o
// RUN: %cxx -DHALF=1 -c %s -o %t.o && %cxx -DHALF=2 %s %t.o -o %t
// RUN: for pair in core2duo:1 SandyBridge:2 IvyBridge:3 Haswell:4; do \
// RUN:   qemu-x86_64 -cpu ${pair%%:*} %t | grep "level ${pair#*:}" || exit; done
#include "check.h"

#include <immintrin.h>

#define SPECIFIC(...) __attribute__((cpu_specific(__VA_ARGS__)))
#define DISPATCH(...) __attribute__((cpu_dispatch(__VA_ARGS__)))

#if HALF == 1
SPECIFIC(generic, pentium_4) int level() {
  return 1;
}
SPECIFIC(ivybridge) int level() {
  return 3;
}
SPECIFIC(haswell) int level() {
  volatile unsigned bits = 0x40;
  return _pext_u32(bits, 0xf0);
}

DISPATCH(generic, pentium_4) int plain(int) {}
SPECIFIC(generic, pentium_4) int plain(int value) {
  return value + 1;
}
#else
SPECIFIC(core_2nd_gen_avx) int level() {
  return 2;
}
DISPATCH(generic, core_2nd_gen_avx, haswell, ivybridge, pentium_4) int level() {}

int plain(int value);

static SPECIFIC(generic) int own() {
  return 6;
}
static DISPATCH(generic) int own() {}

int main() {
  __builtin_cpu_init();
  CHECK((level() == 4) == (__builtin_cpu_supports("avx2") != 0));
  CHECK(plain(1) == 2 && own() == 6);
  printf("level %d\n", level());
}
#endif
