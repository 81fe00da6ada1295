// -shared writes an import library, which links directly or with delayed loading.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc-win -DDLL -shared %s -o counter.dll
// RUN: %cc-win %s -L. -lcounter -o direct.exe && %run direct.exe
// RUN: %cc-win -DDELAYED %s counter.lib -Wl,/delayload:counter.dll -ldelayimp -o delayed.exe
// RUN: %run delayed.exe
#include "check.h"

#ifdef DLL

__declspec(dllexport) int total;
__declspec(dllexport) int add(int amount) {
  return total += amount;
}

#else

#include <windows.h>

__declspec(dllimport) extern int total;
__declspec(dllimport) int add(int amount);

int main(void) {
#ifdef DELAYED
  CHECK(!GetModuleHandleA("counter.dll"));
  CHECK(add(2) == 2 && add(3) == 5 && GetModuleHandleA("counter.dll"));
#else
  CHECK(add(2) == 2 && add(3) == 5 && total == 5);
#endif
}

#endif
