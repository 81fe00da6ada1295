// C headers, the stack probe and cookie, setjmp, a 64-bit long double, .CRT$XI and atexit.
// RUN: %check-windows -fstack-protector-strong %s
// RUN: %check-win32 -fstack-protector-strong %s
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

__attribute__((section(".CRT$XIU"), used)) static int (*const initializer)(void) = early;
__attribute__((constructor)) static void construct(void) {
  order = order * 10 + 2;
}

__attribute__((noinline)) static int useLargeFrame(int n) {
  volatile char b[300000];
  b[0] = 1;
  b[n] = 2;
  return b[0] + b[n];
}

static jmp_buf target;
__attribute__((noinline)) static void jump(void) {
  longjmp(target, 7);
}

static void exitWithSuccess(void) {
  fflush(stdout);
  _exit(0);
}

int main(int argc, char **argv) {
  char s[64];
  double d;
  volatile double two = 2;
  volatile long double negative = -2;
  volatile long long large = 1LL << 40;
  CHECK(order == 12 && argc == 1 && strstr(argv[0], ".exe"));
  CHECK(useLargeFrame(299999) == 3);
  snprintf(s, sizeof s, "%lld %zu %.2f %.1Lf", large / (argc + 1), sizeof(long double), pow(two, 3),
           negative);
  CHECK(!strcmp(s, "549755813888 8 8.00 -2.0"));
  CHECK(sscanf("1.5", "%lf", &d) == 1 && d == 1.5);
  CHECK(isnan(NAN) && isinf(HUGE_VAL) && signbit(negative) && fpclassify(negative) == FP_NORMAL);
  CHECK(sqrtl(negative * negative) == 2 && ldexpf(two, argc) == 4);
  CHECK(GetCurrentProcessId() != 0 && (UINT_PTR)NtCurrentTeb() != 0);
  volatile LONG n = 0;
  CHECK(InterlockedIncrement(&n) == 1);
  int jumped = setjmp(target);
  if (!jumped)
    jump();
  CHECK(jumped == 7);
  atexit(exitWithSuccess);
  return 99; // exitWithSuccess() replaces this
}
