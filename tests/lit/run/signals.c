// A signal sent to tenon run reaches the program, and the temporary files are still removed.
// RUN: rm -rf %t && mkdir %t && env TMPDIR=%t %run %s
// RUN: test -z "$(ls %t)"
#include <signal.h>
#include <unistd.h>

static void leave(int number) {
  _exit(0);
}

int main(void) {
  signal(SIGTERM, leave);
  kill(getppid(), SIGTERM);
  sleep(60);
  return 1;
}
