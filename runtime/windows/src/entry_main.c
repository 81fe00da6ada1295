// The entry point of a program that defines main.
#include "runtime.h"

int main(int argc, char **argv, char **environment);
char **_get_initial_narrow_environment(void);

void mainCRTStartup(void) {
  __tenon_start_program(ConsoleProgram, NarrowText);
  exit(main(__argc, __argv, _get_initial_narrow_environment()));
}
