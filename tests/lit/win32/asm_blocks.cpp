// What an `__asm` block leaves in EAX and EDX is the function's result.
// RUN: %check-win32 %s
#include "check.h"

// clang-format off
int add(int left, int right) {
  __asm {
    mov eax, left
    add eax, right
    add eax, 100
  }
}

long long join(int low, int high) {
  __asm mov eax, low
  __asm mov edx, high
}

int overruled(int value) {
  int doubled;
  __asm {
    mov eax, value
    shl eax, 1
    mov doubled, eax
    xor eax, eax
  }
  return doubled;
}

__declspec(naked) int __stdcall negate(int) {
  __asm {
    mov eax, [esp + 4]
    neg eax
    ret 4
  }
}
// clang-format on

int main() {
  CHECK(add(1, 2) == 103 && join(1, 2) == 0x200000001 && overruled(4) == 8 && negate(5) == -5);
}
