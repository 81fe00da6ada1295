// An `__asm` block calls a function of another file, in position-independent code too.
// RUN: %check-linux %s -fasm-blocks -mno-red-zone -fPIC
#include "check.h"

int main(void) {
  int result;
  // The stack is aligned, since this function makes other calls.
  __asm {
    mov edi, -7
    call abs
    mov result, eax
  }
  CHECK(result == 7);
}
