// The objects that change the runtime's defaults when they are linked, and the sysroot's other libraries.
// REQUIRES: conda-forge
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir && touch one.in two.in
// RUN: for processor in x86_64 i686; do \
// RUN:   %tenon cc --target=$processor-pc-windows-msvc %s -o app.exe -lntdll \
// RUN:     -Wl,binmode.obj,invalidcontinue.obj,newmode.obj,SetArgv.obj && %run app.exe -- '*.in' || exit 1; \
// RUN: done
// A 32-bit program has a table of safe handlers, and its C functions are not ntdll's private ones.
// RUN: llvm-readobj --coff-load-config --coff-imports app.exe | FileCheck %s --implicit-check-not=ntdll
// CHECK: SEHandlerCount: 1
// RUN: %check-win32 -O0 -D_USE_32BIT_TIME_T -DOLD_TIMES %s
#include "check.h"

#include <errno.h>
#include <fcntl.h>
#include <new.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef OLD_TIMES
int main(void) {
  struct {
    time_t now;
    int after;
  } guarded = {0, 9};
  struct stat status;
  CHECK(sizeof(time_t) == 4 && time(&guarded.now) > 1000000000 && guarded.after == 9);
  CHECK(gmtime(&guarded.now)->tm_year > 100 && stat(".", &status) == 0 &&
        guarded.now - status.st_mtime < 3600);
}
#else
int main(int count, char **arguments) {
  char text[8];
  __try {
    CHECK(_fmode == _O_BINARY && _query_new_mode() == 1);
#ifdef _WIN64 // Wine's runtime expands no wildcards.
    CHECK(count == 3 && !strcmp(arguments[2], "two.in"));
#endif
    CHECK(strcpy_s(text, 2, "long") == ERANGE && sprintf(text, "%.1f", 1.5) == 3 &&
          atoi(text) == 1);
  } __except (1) {
    return 1;
  }
}
#endif
