// Shadows cross into a library that is loaded at run time and shares no symbol with the program,
// so an inaccurate argument is no finding there. In an uninstrumented one it is.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc -fsanitize=numerical -O2 %s -o program
// RUN: %cc -fsanitize=numerical -O2 -DLIBRARY -fPIC -shared %s -o checked.so
// RUN: %cc -DLIBRARY -fPIC -shared %s -o plain.so
// RUN: not --status 66 ./program ./checked.so 2>&1 | FileCheck %s --implicit-check-not='lost at'
// RUN: not --status 66 ./program ./plain.so 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: %cc-win -fsanitize=numerical -O2 %s -o program.exe
// RUN: %cc-win -fsanitize=numerical -O2 -DLIBRARY -shared %s -o checked.dll
// RUN: not --status 66 %run program.exe -- checked.dll 2>&1 | FileCheck %s --implicit-check-not='lost at'
// RUN: %cc-aarch64 -fsanitize=numerical -O2 %s -o program.arm
// RUN: %cc-aarch64 -fsanitize=numerical -O2 -DLIBRARY -fPIC -shared %s -o checked.arm.so
// RUN: not --status 66 %run program.arm -- ./checked.arm.so 2>&1 | FileCheck %s --implicit-check-not='lost at'
#include <stdio.h>

typedef struct {
  double values[4];
} Large;

#ifdef LIBRARY
#ifdef _WIN32
__declspec(dllexport)
#endif
double rest(double sum, double part, double noise, Large large) {
  // CHECK: lost at {{.*}}foreign.c:[[#@LINE+1]]:{{.*}} in rest: cancellation
  return sum - part;
}
#else
#ifdef _WIN32
void *LoadLibraryA(const char *), *GetProcAddress(void *, const char *);
#define FIND(library, name) GetProcAddress(LoadLibraryA(library), name)
#else
#include <dlfcn.h>
#define FIND(library, name) dlsym(dlopen(library, RTLD_NOW), name)
#endif

volatile double big = 1e8, small = 1e-8;

int main(int count, char **arguments) {
  double (*rest)(double, double, double, Large) = FIND(arguments[1], "rest");
  // PLAIN-DAG: lost at {{.*}}foreign.c:[[#@LINE+1]]:
  const double noise = (big + small) - big;
  // PLAIN-DAG: lost at {{.*}}foreign.c:[[#@LINE+1]]:
  const Large large = {{0, (big + small) - big}};
  printf("%g\n", rest(big + small, big, noise, large));
}
#endif
