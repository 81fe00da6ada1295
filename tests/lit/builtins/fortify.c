// glibc's fortified functions work within bounds, and stop the program beyond them.
// RUN: %cc -O2 -D_FORTIFY_SOURCE=2 %s -o %t.2 && %t.2 && not --crash %t.2 far 2>&1 | FileCheck %s
// RUN: %cc -O2 -D_FORTIFY_SOURCE=3 %s -o %t.3 && %t.3 && not --crash %t.3 far 2>&1 | FileCheck %s
// CHECK: buffer overflow detected
#include "check.h"

#include <string.h>

int main(int count, char **arguments) {
  char text[8];
  snprintf(text, sizeof text, "%d", count);
  strcat(text, "!");
  CHECK(strlen(text) == 2);
  memcpy(text, "0123456789abcdef", 6 * count);
  CHECK(memchr(text, '5', 6 * count) == text + 5);
}
