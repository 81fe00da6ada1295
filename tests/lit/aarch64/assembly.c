// Inline assembly, and the builtins of <arm_acle.h>.
// RUN: %check-aarch64 -march=armv8.3-a+crc %s
#include "check.h"

#include <arm_acle.h>
#include <sys/syscall.h>
#include <unistd.h>

static long processNumber(void) {
  register long number __asm__("x8") = SYS_getpid;
  register long result __asm__("x0");
  __asm__ volatile("svc #0" : "=r"(result) : "r"(number) : "memory");
  return result;
}

static int isZero(long value) {
  __asm__ goto("cbz %0, %l1" : : "r"(value) : : zero);
  return 0;
zero:
  return 1;
}

static void checkOperands(void) {
  int sum = 1, isLess;
  __asm__("add %w0, %w0, %1" : "+r"(sum) : "I"(41));
  __asm__("cmp %w1, %w2" : "=@cclt"(isLess) : "r"(sum), "rZ"(50));
  CHECK(sum == 42 && isLess);
  double root;
  __asm__("fsqrt %d0, %d1" : "=w"(root) : "w"(9.0));
  CHECK(root == 3);
  int __attribute__((vector_size(16))) lanes = {1, 2, 3, 4};
  __asm__("add %0.4s, %0.4s, %0.4s" : "+w"(lanes));
  CHECK(lanes[3] == 8);
  long cell = 5, loaded;
  __asm__("ldar %0, %1" : "=r"(loaded) : "Q"(cell) : "x9", "v8", "cc");
  CHECK(loaded == 5);
}

__attribute__((target("+lse"))) static long swap(long *place, long value) {
  __asm__("swp %0, %0, %1" : "+r"(value), "+Q"(*place));
  return value;
}

static void checkBuiltins(void) {
  volatile unsigned one = 1, zero = 0;
  CHECK(__rbit(one) == 0x80000000 && __rbitll(one) == 1ULL << 63);
  CHECK(__clz(zero) == 32 && __clzll(one) == 63 && __cls(one) == 30 && __clsll(one) == 62);
  CHECK(~__crc32b(__crc32d(~zero, 0x3837363534333231), '9') == 0xCBF43926);
  CHECK(~__crc32cb(__crc32cw(__crc32ch(__crc32ch(~zero, 0x3231), 0x3433), 0x38373635), '9') ==
        0xE3069283);
  CHECK(__jcvt(4294967298.0 * one) == 2);
  CHECK(__arm_rsrp("tpidr_el0") == __builtin_thread_pointer());
  const unsigned long towardZero = 3UL << 22;
  __arm_wsr64("fpcr", towardZero);
  CHECK(__arm_rsr64("fpcr") == towardZero);
  __arm_wsr("fpcr", 0);
  __yield(), __nop(), __sevl(), __dmb(11), __dsb(15), __isb(15), __pld((const void *)&one);
}

int main(void) {
  CHECK(processNumber() == getpid());
  CHECK(isZero(0) && !isZero(1));
  checkOperands();
  long place = 1;
  CHECK(swap(&place, 2) == 1 && place == 2);
  checkBuiltins();
}
