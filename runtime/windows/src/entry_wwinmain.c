// The entry point of a program that defines wWinMain.
#include "runtime.h"

void wWinMainCRTStartup(void) {
  __tenon_start_program(_crt_gui_app, WideText);
  exit(wWinMain(GetModuleHandleW(NULL), NULL, _get_wide_winmain_command_line(),
                __tenon_show_command()));
}
