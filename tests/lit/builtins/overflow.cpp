// Checked arithmetic for every mix of types, against exact arithmetic in a far wider integer.
// RUN: %check-64bit %s -Wno-bit-int-extension -Xclang -fexperimental-max-bitint-width=4096
#include "check.h"

using Exact = _BitInt(264);
using U128 = unsigned __int128;

template <typename T> T sample(int index) {
  const T top = T(U128(1) << (sizeof(T) * 8 - 1));
  const T half = T(U128(1) << (sizeof(T) * 4));
  const T all[] = {0, 1, 2, T(-1), T(-2), top, T(~top), half, T(half / 2), T(0 - half)};
  return all[index];
}

template <typename R> void verify(bool overflowed, R result, Exact exact) {
  CHECK(result == R(exact) && overflowed == (Exact(result) != exact));
}

__attribute__((noinline)) Exact product(Exact left, Exact right) {
  return left * right;
}

template <typename A, typename B, typename R> void tryTypes() {
  for (volatile int pair = 0; pair < 100; pair = pair + 1) {
    const A a = sample<A>(pair / 10);
    const B b = sample<B>(pair % 10);
    R result;
    bool overflowed = __builtin_add_overflow(a, b, &result);
    verify(overflowed, result, Exact(a) + Exact(b));
    overflowed = __builtin_sub_overflow(a, b, &result);
    verify(overflowed, result, Exact(a) - Exact(b));
    overflowed = __builtin_mul_overflow(a, b, &result);
    verify(overflowed, result, product(a, b));
  }
}

template <typename A, typename B> void tryResults() {
  tryTypes<A, B, signed char>();
  tryTypes<A, B, long long>();
  tryTypes<A, B, unsigned long long>();
}

int main() {
  tryResults<int, unsigned>();
  tryResults<unsigned char, short>();
  tryResults<long long, unsigned long long>();
  tryResults<long long, long long>();
  tryResults<unsigned long long, unsigned long long>();
  tryTypes<U128, __int128, U128>();
  tryTypes<U128, int, __int128>();

  volatile unsigned all = ~0U;
  unsigned carry;
  CHECK(__builtin_addc(all, 0, 1, &carry) == 0 && carry == 1);
  CHECK(__builtin_addc(all - 1, 0, 1, &carry) == all && carry == 0);
  CHECK(__builtin_subc(0, all, 1, &carry) == 0 && carry == 1);
  int sum;
  CHECK(__builtin_sadd_overflow(all >> 1, 1, &sum) && sum < 0);
}
