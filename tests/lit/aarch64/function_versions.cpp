// The ACLE's versions of functions are chosen by what the processor has, with only Debian's libgcc.
// RUN: for flags in -O0 -O2 '-O2 -static' '-O2 -flto'; do \
// RUN:   %cxx-aarch64 $flags -DHALF=1 -c %s -o %t.o && %cxx-aarch64 $flags -DHALF=2 %s %t.o -o %t && \
// RUN:   for pair in cortex-a53:1 neoverse-n1:2 a64fx:3 max:4; do \
// RUN:     QEMU_CPU=${pair%%:*} %run %t ${pair#*:} || exit; done || exit; done
// RUN: %cxx-aarch64 -fPIC -shared -Wl,-z,now -DHALF=1 %s -o %t.so && %cxx-aarch64 -DHALF=2 %s %t.so -o %t
// RUN: QEMU_CPU=a64fx %run %t 3

// The symbols are Clang's. Its resolvers need compiler-rt, so its half has none.
// RUN: %cxx-aarch64 -DHALF=1 -c %s -o %t.o && %cxx-aarch64 -DHALF=2 -c %s -o %t.main.o
// RUN: %clangxx-aarch64 --rtlib=compiler-rt -Qunused-arguments -DHALF=1 -c %s -o %t.clang.o
// RUN: diff <(llvm-nm -Uj %t.o | grep _Z) <(llvm-nm -Uj %t.clang.o | grep _Z)
// RUN: %clangxx-aarch64 --rtlib=compiler-rt -Qunused-arguments -DHALF=1 -DELSEWHERE -c %s -o %t.clang.o
// RUN: %cxx-aarch64 -DHALF=2 -DELSEWHERE %s %t.clang.o -o %t && QEMU_CPU=neoverse-n1 %run %t 2

// RUN: echo __HAVE_FUNCTION_MULTI_VERSIONING | %cc-aarch64 -E - | grep '^1'
// RUN: echo __HAVE_FUNCTION_MULTI_VERSIONING | %cc-aarch64 -mno-fmv -E - | grep '^__HAVE'
#include "check.h"

#define VERSION(features) __attribute__((target_version(features)))
#define CLONES(...) __attribute__((target_clones(__VA_ARGS__)))

VERSION("default") int level();
VERSION("simd+fp") int level();
VERSION("rdma+dotprod") int level();
VERSION("sve") int level();
VERSION("sve2 + bf16") int level();
CLONES("lse", "sve2", "default") int increment(int *counter);
int preferred();

#if HALF == 1
VERSION("simd+fp") int level() {
  return 1;
}
VERSION("rdma+dotprod") int level() {
  asm volatile("udot v0.4s, v1.16b, v2.16b" ::: "v0");
  return 2;
}
VERSION("sve") int level() {
  return 3;
}
VERSION("sve2 + bf16") int level() {
  return 4;
}
#endif

#if (HALF == 1) != defined ELSEWHERE
VERSION("default") int level() {
  return 0;
}
CLONES("lse", "sve2", "default") int increment(int *counter) {
  return __atomic_add_fetch(counter, 1, __ATOMIC_SEQ_CST);
}
// The default version needs no attribute.
int preferred() {
  return 0;
}
VERSION("sve") int preferred() {
  return 1;
}
VERSION("crc;priority=2") int preferred() {
  return 2;
}
#endif

#if HALF == 2
struct Shape {
  VERSION("default") int lanes() const { return narrow; }
  VERSION("sve") int lanes() const { return wide; }
  int narrow = 4, wide = 16;
};
static CLONES("aes+sha2", "default") int own(int value) {
  return value + 1;
}

// Every name is known, and none is found on a processor that lacks it.
#define ANY_OF(a, b, c, d, e)                                                                      \
  (__builtin_cpu_supports(a) || __builtin_cpu_supports(b) || __builtin_cpu_supports(c) ||          \
   __builtin_cpu_supports(d) || __builtin_cpu_supports(e))
#define IN_QEMU                                                                                    \
  "aes+bf16+bti+crc+dotprod+dpb+dpb2+f32mm+f64mm+fcma+flagm+flagm2+fp+fp16+fp16fml+frintts+i8mm+"  \
  "jscvt+lse+memtag+rcpc+rcpc2+rdm+rng+sb+sha2+sha3+simd+sm4+sme+sme-f64f64+sme-i16i64+sve+sve2+"  \
  "sve2-aes+sve2-bitperm+sve2-sha3+sve2-sm4"

int main(int, char **arguments) {
  const int expected = atoi(arguments[1]);
  int counter = 1;
  int (*volatile pointer)() = level;
  CHECK(level() == expected && pointer() == expected && increment(&counter) == 2);
  CHECK(preferred() == 2 && own(1) == 2 && Shape().lanes() == (expected >= 3 ? 16 : 4));
  CHECK(__builtin_cpu_supports("simd+crc") && __builtin_cpu_supports("lse") == (expected >= 2));
  CHECK(__builtin_cpu_supports("sve") == (expected >= 3));
  CHECK(__builtin_cpu_supports(IN_QEMU) == (expected == 4));
  CHECK(expected == 4 || !ANY_OF("cssc", "mops", "rcpc3", "sme2", "wfxt"));
  CHECK(expected > 1 || !ANY_OF("dit", "ssbs", "sha3", "sm4", "fp16"));
}
#endif
