// The entry point of a program that defines wmain.
#include "runtime.h"

int wmain(int argc, wchar_t **argv, wchar_t **environment);

void wmainCRTStartup(void) {
  __tenon_start_program(_crt_console_app, WideText);
  exit(wmain(__argc, __wargv, _get_initial_wide_environment()));
}
