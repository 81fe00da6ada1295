// Every family of atomic operation, on the sizes that instructions handle.
// RUN: %check-x86_64 %s -mcx16
// RUN: %check-aarch64 %s
#include "check.h"

#include <stdatomic.h>
#include <string.h>

struct Three {
  char bytes[3];
};

static void checkC11(void) {
  _Atomic int number;
  atomic_init(&number, 5);
  CHECK(atomic_fetch_add(&number, 2) == 5 && atomic_exchange(&number, 1) == 7);
  CHECK((number *= 6) == 6 && number++ == 6 && --number == 6 && (number /= 4.0) == 1);
  int expected = 9;
  CHECK(!atomic_compare_exchange_strong(&number, &expected, 3) && expected == 1);
  CHECK(atomic_compare_exchange_strong(&number, &expected, 3) && number == 3);

  long long array[4];
  _Atomic(long long *) pointer = array;
  CHECK(atomic_fetch_add(&pointer, 3) == array && --pointer == array + 2);
  _Atomic double real = 1;
  CHECK(__c11_atomic_fetch_add(&real, 0.5, memory_order_relaxed) == 1 && (real *= 2) == 3);
  _Atomic _Bool truth = 0;
  CHECK((truth += 2) == 1 && atomic_exchange(&truth, 0));
  _Atomic _Complex float z = 2;
  z = z * z;
  CHECK((_Complex float)z == 4);
  _Atomic __int128 wide = 1;
  CHECK((wide <<= 100) == (__int128)1 << 100);

  atomic_flag flag = ATOMIC_FLAG_INIT;
  CHECK(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
  CHECK(atomic_is_lock_free(&number));
}

// On Windows the atomic type has a fourth byte, which must neither spoil a comparison nor be
// written out.
static void checkPadding(void) {
  struct {
    struct Three value;
    char guard;
  } expected = {{"abc"}, '!'};
  _Atomic struct Three padded;
  memset(&padded, 0xFF, sizeof padded);
  atomic_init(&padded, expected.value);
  CHECK(atomic_compare_exchange_strong(&padded, &expected.value, (struct Three){"xyz"}));
  CHECK(!atomic_compare_exchange_strong(&padded, &expected.value, (struct Three){"123"}));
  CHECK(!memcmp(&expected, "xyz!", 4));
  padded = (struct Three){"uvw"};
  expected.value = padded;
  CHECK(!memcmp(&expected, "uvw!", 4));
}

static void checkGnu(void) {
  signed char small = -1;
  CHECK(__atomic_max_fetch(&small, 3, __ATOMIC_RELAXED) == 3);
  CHECK(__atomic_nand_fetch(&small, 6, __ATOMIC_ACQ_REL) == ~2);
  unsigned big = -1;
  CHECK(__atomic_fetch_min(&big, 3, __ATOMIC_SEQ_CST) == -1U && big == 3);
  int array[4], *pointer = array;
  CHECK(__atomic_add_fetch(&pointer, sizeof(int), __ATOMIC_SEQ_CST) == array + 1);

  float real = 1, wanted = 2, found;
  __atomic_exchange(&real, &wanted, &found, __ATOMIC_SEQ_CST);
  CHECK(real == 2 && found == 1);
  CHECK(!__atomic_compare_exchange(&real, &found, &found, 0, 5, 5) && found == 2);
  char flag = 0;
  CHECK(!__atomic_test_and_set(&flag, __ATOMIC_ACQUIRE) && flag == 1);
  __atomic_clear(&flag, __ATOMIC_RELEASE);
  CHECK(flag == 0);

  for (volatile int order = 0; order <= __ATOMIC_SEQ_CST; ++order) {
    __atomic_thread_fence(order);
    __atomic_signal_fence(order);
    unsigned before = __atomic_fetch_add(&big, 1, order) + 1;
    while (!__atomic_compare_exchange_n(&big, &before, order, order % 2, order, order % 3))
      ;
    CHECK(__atomic_load_n(&big, order % 3) == order);
    __atomic_store_n(&big, 77, order < 3 ? __ATOMIC_RELAXED : __ATOMIC_RELEASE);
    CHECK(big == 77);
  }
}

static void checkSync(void) {
  short number = 12;
  CHECK(__sync_fetch_and_sub(&number, 2) == 12 && __sync_xor_and_fetch(&number, 3) == 9);
  CHECK(__sync_nand_and_fetch(&number, 1) == ~1 && __sync_lock_test_and_set(&number, 4) == ~1);
  CHECK(__sync_val_compare_and_swap(&number, 5, 6) == 4 &&
        __sync_bool_compare_and_swap(&number, 4, 6));
  __sync_synchronize();
  __sync_lock_release(&number);
  short *pointer = NULL;
  CHECK(__sync_bool_compare_and_swap(&pointer, NULL, &number) && *pointer == 0);
  CHECK(__sync_swap(&pointer, NULL) == &number);
}

int main(void) {
  checkC11();
  checkPadding();
  checkGnu();
  checkSync();
}
