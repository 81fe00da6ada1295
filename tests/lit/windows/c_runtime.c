// C headers, the stack probe and cookie, setjmp, a 64-bit long double, .CRT$XI and atexit.
// RUN: %check-windows -fstack-protector-strong %s
#include "check.h"

#include <intrin.h>
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
#if defined(__GNUC__) || !defined(_MSC_VER)
#error third-party headers must see an MSVC-like compiler
#endif
static volatile int order;
static int early(void) {
  order = 1;
  return 0;
}

__attribute__((section(".CRT$XIU"), used)) static int (*const xi)(void) = early;
__attribute__((constructor)) static void ctor(void) {
  order = order * 10 + 2;
}

__attribute__((noinline)) static int big(int n) {
  volatile char b[300000];
  b[0] = 1;
  b[n] = 2;
  return b[0] + b[n];
}

static jmp_buf jb;
__attribute__((noinline)) static void jump(void) {
  longjmp(jb, 7);
}

static void bye(void) {
  fflush(stdout);
  _exit(0);
}

int main(int argc, char **argv) {
  char s[64];
  double d;
  volatile double two = 2;
  volatile long double neg = -2;
  volatile long long w = 1LL << 40;
  CHECK(order == 12 && argc == 1 && strstr(argv[0], ".exe"));
  CHECK(big(299999) == 3);
  snprintf(s, sizeof s, "%lld %zu %.2f %.1Lf", w / (argc + 1), sizeof(long double), pow(two, 3),
           neg);
  CHECK(!strcmp(s, "549755813888 8 8.00 -2.0"));
  CHECK(sscanf("1.5", "%lf", &d) == 1 && d == 1.5);
  CHECK(isnan(NAN) && isinf(HUGE_VAL) && signbit(neg) && fpclassify(neg) == FP_NORMAL);
  CHECK(sqrtl(neg * neg) == 2 && ldexpf(two, argc) == 4);
  CHECK(GetCurrentProcessId() != 0 && (UINT_PTR)NtCurrentTeb() != 0);
  volatile LONG n = 0;
  CHECK(InterlockedIncrement(&n) == 1);
  int r = setjmp(jb);
  if (!r)
    jump();
  CHECK(r == 7);
  atexit(bye);
  return 99; // bye() replaces this
}
