// The entry point of a program that defines wWinMain.
#include "runtime.h"

wchar_t *_get_wide_winmain_command_line(void);

void wWinMainCRTStartup(void) {
  __tenon_start_program(WindowedProgram, WideText);
  exit(wWinMain(GetModuleHandleW(NULL), NULL, _get_wide_winmain_command_line(),
                __tenon_show_command()));
}
