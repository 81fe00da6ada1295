// The entry point of a program that defines WinMain.
#include "runtime.h"

char *_get_narrow_winmain_command_line(void);

void WinMainCRTStartup(void) {
  __tenon_start_program(WindowedProgram, NarrowText);
  exit(WinMain(GetModuleHandleW(NULL), NULL, _get_narrow_winmain_command_line(),
               __tenon_show_command()));
}
