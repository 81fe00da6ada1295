// An `__asm` block can call a function by its name, jump to it and take its address.
// RUN: %check-win32 %s
// RUN: %check-win32 -xc++ %s
#include "check.h"

static int three(void) {
  return 3;
}
int __stdcall twice(int value) {
  return 2 * value;
}
static int onlyByOffset(void) {
  return 5;
}
#ifdef __cplusplus
extern "C"
#endif
    __declspec(dllimport) unsigned long __stdcall GetCurrentProcessId(void);

__declspec(naked) static int jumps(void) {
  __asm jmp three
}

int main(void) {
  int result;
  unsigned long process;
  int (*loaded)(void), (*given)(void);
  __asm {
    call three
    push eax
    call twice
    mov result, eax
    call GetCurrentProcessId
    mov process, eax
    lea eax, three
    mov loaded, eax
    mov eax, offset onlyByOffset
    mov given, eax
  }
  CHECK(result == 6 && process == GetCurrentProcessId() && jumps() == 3);
  CHECK(loaded == three && given() == 5);
}
