// The entry point of a program that defines WinMain.
#include "runtime.h"

void WinMainCRTStartup(void) {
  __tenon_start_program(_crt_gui_app, NarrowText);
  exit(WinMain(GetModuleHandleW(NULL), NULL, _get_narrow_winmain_command_line(),
               __tenon_show_command()));
}
