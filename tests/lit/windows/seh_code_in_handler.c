// GetExceptionCode() in the body of a handler. Wine's own runtime gets it wrong.
// REQUIRES: conda-forge
// RUN: %check-windows %s
// RUN: %check-win32 %s
#include <stdio.h>
#include <windows.h>

int main(void) {
  __try {
    RaiseException(0xE0000001, 0, 0, 0);
  } __except (EXCEPTION_EXECUTE_HANDLER) {
    printf("%lx\n", GetExceptionCode());
    return GetExceptionCode() != 0xE0000001;
  }
  return 2;
}
