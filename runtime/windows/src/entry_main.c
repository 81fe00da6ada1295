// The entry point of a program that defines main.
#include "runtime.h"

int main(int argc, char **argv, char **environment);

void mainCRTStartup(void) {
  __tenon_start_program(_crt_console_app, NarrowText);
  exit(main(__argc, __argv, _get_initial_narrow_environment()));
}
