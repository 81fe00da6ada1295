// A section has the access that `#pragma section` gives it, whatever the types of its variables.
// RUN: %check-microsoft %s
// RUN: %check-microsoft %s -O2 -flto
#include "check.h"

#pragma section(".fixed", read)
#pragma section(".patched", read, write)
#pragma section(".code", read, execute)
#pragma section(".CRT$XCV", read)

__declspec(allocate(".fixed")) int fixed = 1;
__declspec(allocate(".patched")) const int patched = 2;
// mov eax, 7; ret
__declspec(allocate(".code")) const unsigned char code[] = {0xB8, 7, 0, 0, 0, 0xC3};

static int hasStarted;
static void start(void) {
  hasStarted = 1;
}
__attribute__((used)) __declspec(allocate(".CRT$XCV")) void (*startPointer)(void) = start;

static int canWrite(const volatile int *place) {
  __try {
    *(volatile int *)place = 5;
  } __except (1) {
    return 0;
  }
  return *place == 5;
}

int main(void) {
  int (*volatile run)(void) = (int (*)(void))code;
  CHECK(hasStarted && !canWrite(&fixed) && canWrite(&patched) && run() == 7);
}
