// The builtins of <arm_acle.h> that reach memory or the system, as far as qemu has them.
// RUN: %check-aarch64 -march=armv8.5-a+memtag+rng %s
#include "check.h"

#include <arm_acle.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

// Code that is not optimised may store between the two accesses, so the store need not succeed.
#define EXCHANGES(type, first, second)                                                             \
  do {                                                                                             \
    type object = first;                                                                           \
    CHECK(__builtin_arm_ldrex(&object) == first);                                                  \
    __builtin_arm_clrex();                                                                         \
    CHECK(__builtin_arm_strex(second, &object) == 1 && object == first);                           \
    const type seen = __builtin_arm_ldaex(&object);                                                \
    const int hasFailed = __builtin_arm_stlex(second, &object);                                    \
    CHECK(seen == first && object == (hasFailed ? first : second));                                \
    stores += !hasFailed;                                                                          \
  } while (0)

static void exclusives(void) {
  int stores = 0;
  EXCHANGES(_Bool, 1, 0);
  EXCHANGES(signed char, -3, 4);
  EXCHANGES(short, -300, 400);
  EXCHANGES(float, 1.5F, -2);
  EXCHANGES(double, 0.1, 7);
  EXCHANGES(int *, &stores, (int *)0);
  EXCHANGES(__int128, ((__int128)5 << 64 | 6), ((__int128)7 << 64 | 8));
  EXCHANGES(long double, 0.1L, 0.3L);
  CHECK(stores > 0);
}

static unsigned tagOf(const void *pointer) {
  return (uintptr_t)pointer >> 56 & 15;
}

static void tags(void) {
  const unsigned long everyTag = 0xffffUL << PR_MTE_TAG_SHIFT;
  CHECK(prctl(PR_SET_TAGGED_ADDR_CTRL, PR_TAGGED_ADDR_ENABLE | everyTag, 0, 0, 0) == 0);
  char *page = mmap(0, 4096, PROT_READ | PROT_WRITE | PROT_MTE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(page != MAP_FAILED);
  char *five = __arm_mte_create_random_tag(page, 0xffff & ~(1 << 5));
  char *eight = __arm_mte_increment_tag(five, 3);
  CHECK(tagOf(five) == 5 && tagOf(eight) == 8);
  CHECK(__arm_mte_exclude_tag(eight, 1) == 0x101 && __arm_mte_ptrdiff(eight + 40, five) == 40);
  __arm_mte_set_tag(eight);
  CHECK(__arm_mte_get_tag(page) == eight && tagOf(__arm_mte_get_tag(page + 16)) == 0);
}

static void leave(int signal) {
  _exit(signal == SIGTRAP ? 0 : 1);
}

int main(void) {
  exclusives();
  tags();

  uint64_t first = 0, second = 0;
  CHECK(__rndr(&first) == 0 && __rndrrs(&second) == 0 && first != second);
  volatile double large = 3e9;
  CHECK(__rint32z(large) == -0x1p31 && __rint64xf(large) == 3e9F && __rint32zf(-2.5F) == -2);
  CHECK(__chkfeat(_CHKFEAT_GCS) == 0);
  CHECK((char *)__builtin_sponentry() > (char *)&first);

  signal(SIGTRAP, leave);
  __builtin_arm_trap(7);
}
