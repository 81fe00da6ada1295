// Under these flags a library function is one like any other: its calls stay, and may do anything.
// RUN: %check-itanium %s -O2 -fno-builtin
// RUN: %check-itanium %s -O2 -ffreestanding
// RUN: %check-itanium %s -O2 -fno-builtin-malloc -fno-builtin-free -fno-builtin-strlen
// RUN: %cc -O2 -fno-builtin -DLIBRARY -c %s -o %t.o
// RUN: %check-linux %s %t.o -O2 -fno-builtin -DOWN_LIBRARY
#include "check.h"

#include <errno.h>

size_t strlen(const char *);
char *strchr(const char *, int);

#ifdef LIBRARY
int lengthsTaken;
size_t strlen(const char *text) {
  return ++lengthsTaken, strchr(text, 0) - text;
}
#else
extern int lengthsTaken;
static volatile size_t huge = (size_t)-16;
static void *volatile kept;

int main(void) {
  errno = 0;
  kept = malloc(huge);
  CHECK(!kept && errno == ENOMEM);
  errno = 0;
  free(malloc(huge));
  CHECK(errno == ENOMEM);
  void *(*const allocate)(size_t) = malloc;
  errno = 0;
  CHECK(!allocate(huge) && errno == ENOMEM);
#ifdef OWN_LIBRARY
  lengthsTaken = 0;
  (void)strlen("unused");
  CHECK(strlen("abc") == 3 && lengthsTaken == 2);
#endif
  return 0;
}
#endif
