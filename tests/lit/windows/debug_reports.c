// The assertions and reports of <crtdbg.h>.
// RUN: %check-microsoft -O0 -Werror -D_DEBUG %s
// RUN: %check-windows -O0 -Werror %s
// RUN: %cc-win -D_DEBUG %s -o %t.exe
// RUN: not --status %if conda-forge %{ 9 %} %else %{ 3 %} %run %t.exe -- unhandled 2> %t.log
// RUN: FileCheck %s < %t.log
// CHECK: debug_reports.c({{[0-9]+}}) : to the file 7
// CHECK: Assertion failed: count == 1
#include "check.h"

#include <crtdbg.h>
#include <string.h>

static char lastReport[512];

int remember(int kind, char *message, int *result) {
  strcpy(lastReport, message);
  *result = 0;
  return kind == _CRT_ASSERT;
}

int main(int count, char **arguments) {
  int evaluated = 0;
  _CrtSetReportHook2(_CRT_RPTHOOK_INSTALL, remember);
  _ASSERTE(++evaluated == 2);
#ifdef _DEBUG
  CHECK(evaluated == 1 && strstr(lastReport, ") : Assertion failed: ++evaluated == 2\n"));
  CHECK(_CrtSetReportHook2(_CRT_RPTHOOK_REMOVE, remember) == 0 && _CrtCheckMemory());
  CHECK(_CrtSetReportHook2(_CRT_RPTHOOK_REMOVE, remember) == -1);
  CHECK(_CrtSetReportMode(_CRT_WARN, _CRTDBG_MODE_FILE) == _CRTDBG_MODE_DEBUG);
  _CrtSetReportFile(_CRT_WARN, _CRTDBG_FILE_STDERR);
  _RPTF1(_CRT_WARN, "to the file %d\n", 7);
#else
  CHECK(evaluated == 0 && !*lastReport);
#endif
  _ASSERTE(count == 1);
}
