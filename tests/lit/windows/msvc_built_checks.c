// What MSVC's /RTC calls.
// REQUIRES: conda-forge
// RUN: %check-microsoft -O0 %s
// DEFINE: %{fails} = not --status 9 %run %t.windows-O0.tenon.exe --
// RUN: %{fails} variable 2>&1 | grep "#2 - Stack around the variable 'buffer' was corrupted"
// RUN: %{fails} alloca 2>&1 | grep "#4 - Stack around memory from _alloca"
// RUN: %{fails} cast 2>&1 | grep "#1 - A cast to char"
// RUN: %{fails} unset 2>&1 | grep "#3 - The variable 'count'"
#include "check.h"

#include <windows.h>
#include <rtcapi.h>
#include <string.h>

int main(int argc, char **argv) {
  const char fault = argc > 1 ? *argv[1] : 0;
  _RTC_InitBase();
  char frame[32], block[64];
  memset(frame, 0xCC, sizeof frame);
  _RTC_vardesc buffer = {8, 10, "buffer"};
  _RTC_framedesc layout = {1, &buffer};
  _RTC_ALLOCA_NODE *blocks = NULL;
  _RTC_AllocaHelper((_RTC_ALLOCA_NODE *)block, sizeof block, &blocks);
  CHECK(blocks == (void *)block);
  memset(frame + 8, 0, 10 + (fault == 'v'));
  memset(blocks + 1, 0, sizeof block - sizeof *blocks - 4 + (fault == 'a'));
  _RTC_CheckStackVars2(frame, &layout, blocks);
  CHECK(_RTC_Check_4_to_1(fault == 'c' ? 256 : 255) == -1 && _RTC_Check_8_to_4(-2) == -2);
  if (fault == 'u')
    _RTC_UninitUse("count");
  _RTC_Shutdown();
}
