// Headers and libraries are found in any letter case, as on Windows.
// RUN: %check-windows -O0 -w -lVersion -lm %s
#include "check.h"

#include <WinSock2.h>

#include <MATH.H>
#include <Shlwapi.h>
#include <Windows.h>

#pragma comment(lib, "WS2_32.Lib")
#pragma comment(lib, "ShLwApi")

int main(void) {
  CHECK(htons(0x1234) == 0x3412);
  CHECK(*PathFindExtensionA("a.txt") == '.');
  CHECK(GetFileVersionInfoSizeA("kernel32.dll", NULL) != 0);
  CHECK(FP_NAN == 2);
}
