// The parts of the C library that Microsoft keeps in headers, and the POSIX names.
// REQUIRES: conda-forge
// RUN: %check-windows -fno-builtin -w -DPATH='"%t.txt"' %s
#include "check.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>

// A program may define one function of a family and use the others.
int vscanf(const char *format, va_list args) {
  return 77;
}

static void checkFormatting(void) {
  char text[8];
  CHECK(snprintf(text, sizeof text, "%zu-%s", (size_t)12, "abcdefg") == 10);
  CHECK(!strcmp(text, "12-abcd") && _snprintf(text, 2, "abc") == -1);
  CHECK(sprintf(text, "%.0e", 1e5) == 5 && !strcmp(text, "1e+05"));
  long double real;
  CHECK(sscanf("2.5", "%Lf", &real) == 1 && real == 2.5 && sscanf("", "%Lf", &real) == EOF);
  CHECK(vscanf("", NULL) == 77);

  wchar_t wide[8];
  CHECK(swprintf(wide, 8, L"%d%ls", 4, L"xy") == 3 && !wmemcmp(wide, L"4xy", 4));
  CHECK(wmemchr(wmemmove(wide + 1, wide, 3), L'y', 3) == wide + 3 && *wmemset(wide, 7, 1) == 7);
  char16_t unit;
  CHECK(mbrtoc16(&unit, "\xc3\xa9", 2, &(mbstate_t){0}) == 2 && unit == 0xe9);
}

static void checkOldNames(void) {
  int file = open(PATH, O_CREAT | O_TRUNC | O_WRONLY, 0600);
  struct stat status;
  CHECK(write(file, "abc", 3) == 3 && fstat(file, &status) == 0 && status.st_size == 3);
  CHECK(close(file) == 0 && stat(PATH, &status) == 0 && status.st_size == 3);
  CHECK(unlink(PATH) == 0 && access(PATH, 0) == -1);
  CHECK(!stricmp(strdup("Ab"), "aB") && strnlen("abc", 2) == 2);
  putenv("TZ=EST5");
  tzset();
  CHECK(_timezone == 5 * 3600 && !strcmp(_tzname[0], "EST"));
}

static void leave(int signal) {
  _exit(signal != SIGSEGV);
}

int main(void) {
  checkFormatting();
  checkOldNames();
  signal(SIGSEGV, leave);
  *(volatile int *)NULL = 0;
  return 1;
}
