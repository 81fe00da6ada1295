// Microsoft's __cpuid keeps EBX with 32-bit instructions.
// RUN: %check-win32 %s
#include "check.h"

void __cpuid(int[4], int);
void __cpuidex(int[4], int, int);

int main(void) {
  int plain[4], extended[4];
  __cpuid(plain, 0);
  __cpuidex(extended, 0, 0);
  CHECK(plain[0] >= 1 && plain[1] != 0 && plain[1] == extended[1]);
}
