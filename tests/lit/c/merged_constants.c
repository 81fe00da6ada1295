// Under -fmerge-all-constants, equal constants may be one object, and a local one is not copied.
// RUN: %check %s -fmerge-all-constants -DMERGES=1
// RUN: %check-linux -xc++ %s -fmerge-all-constants -DMERGES=1
// RUN: %check-linux %s -DMERGES=0
// RUN: %cc -g -fmerge-all-constants -DMERGES=1 %s -o %t
// RUN: gdb -batch -nx -ex 'break same' -ex run -ex up -ex 'print primes' %t | grep '{2, 3, 5, 7}'
// RUN: %cc -O2 -fuse-ld=lld -fmerge-all-constants -DMERGES=1 %s -o %t && llvm-nm %t | grep -E ' (first|second)Table' | cut -d' ' -f1 | uniq | count 1
#include "check.h"

const int firstTable[4] = {11, 13, 17, 19}, secondTable[4] = {11, 13, 17, 19};

static int same(const void *volatile left, const void *volatile right) {
  return left == right;
}

static void nest(int depth, const void *outerPrimes, const void *outerText, const void *outerOwn) {
  const int primes[] __attribute__((aligned(64))) = {2, 3, 5, 7};
  const char text[8] = "text";
  int changing[] = {2, 3, 5, 7};
  const int computed[] = {depth, 3};
  if (depth == 0)
    return nest(1, primes, text, changing);
  CHECK(same(primes, outerPrimes) == MERGES && same(text, outerText) == MERGES);
  CHECK(!same(changing, outerOwn) && ++changing[0] == 3 && computed[0] == 1);
  CHECK(primes[3] == 7 && text[3] == 't' && text[7] == 0 &&
        same((void *)((size_t)primes & -64), primes));
#ifdef __cplusplus
  const struct {
    mutable int count;
  } counter = {1};
  CHECK(++counter.count == 2);
#endif
}

int main(void) {
  nest(0, 0, 0, 0);
}
