// Structured exceptions: faults, filters, __finally and __leave.
// RUN: %check-windows -std=c++20 %s
// RUN: %check-win32 -std=c++20 %s
#include "check.h"

#include <windows.h>

int finallyRan, *volatile null;
volatile int zero;
[[gnu::noinline]] void fault() {
  *null = 1;
}

[[gnu::noinline]] int divide() {
  return 100 / zero;
}

[[gnu::noinline]] void inner() {
  __try {
    fault();
  } __finally {
    finallyRan = AbnormalTermination() ? 2 : 1;
  }
}

[[gnu::noinline]] void throwCxx() {
  throw 1;
}

int main() {
  volatile DWORD code = 0;
  __try {
    inner();
  } __except (code = GetExceptionCode(), EXCEPTION_EXECUTE_HANDLER) {
  }
  CHECK(code == EXCEPTION_ACCESS_VIOLATION && finallyRan == 2);
  __try {
    zero = divide();
  } __except (code = GetExceptionCode(), 1) {
  }
  CHECK(code == EXCEPTION_INT_DIVIDE_BY_ZERO);
  __try {
    RaiseException(0xE0000001, 0, 0, 0);
    code = 5;
  } __except (GetExceptionInformation()->ExceptionRecord->ExceptionCode == 0xE0000001 ? -1 : 0) {
    code = 6;
  }
  CHECK(code == 5);
  __try {
    throwCxx();
  } __except (code = GetExceptionCode(), 1) {
  }
  CHECK(code == 0xE06D7363);
  __try {
    __leave;
  } __finally {
    finallyRan = AbnormalTermination() ? 2 : 1;
  }
  CHECK(finallyRan == 1);
}
