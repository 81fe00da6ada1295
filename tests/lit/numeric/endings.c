// Findings are reported however the program ends.
// RUN: %cc -fsanitize=numerical %s -o %t
// RUN: %t abort 2>%t.err; test $? = 134 && FileCheck %s <%t.err
// RUN: %t _exit 2>%t.err; test $? = 66 && FileCheck %s <%t.err
// RUN: %t quick_exit 2>%t.err; test $? = 5 && FileCheck %s <%t.err
// RUN: %t vfork 2>%t.err; test $? = 66 && FileCheck %s <%t.err
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

volatile double big = 1e8, small = 1e-8;

int main(int count, char **arguments) {
  // CHECK: rounding decided a branch
  // CHECK: lost at {{.*}}endings.c:[[#@LINE+1]]:
  if ((big + small) - big < 1.2e-8)
    return 1;
  if (strcmp(arguments[1], "abort") == 0)
    abort();
  if (strcmp(arguments[1], "_exit") == 0)
    _exit(0);
  if (strcmp(arguments[1], "quick_exit") == 0)
    quick_exit(5);
  // The findings are not the child's.
  if (vfork() == 0)
    _exit(0);
  int status = 1;
  wait(&status);
  return status != 0;
}
