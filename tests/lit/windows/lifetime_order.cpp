// The order of start-up and shut-down, in a program and in a DLL.
// RUN: %cxx-win %s -o %t.exe && %run %t.exe | FileCheck %s
// RUN: %cxx-win -DDLL -shared %s -o %t.dll
// RUN: %cxx-win -DHOST %s -o %t.host.exe
// RUN: %run %t.host.exe -- %t.dll | FileCheck %s --check-prefixes=CHECK,DLL
// CHECK: XI
// CHECK-NEXT: static
// CHECK-NEXT: local
// CHECK-NEXT: main
// CHECK-NEXT: ~local
// DLL-NEXT: detach
// CHECK-NEXT: atexit
// CHECK-NEXT: ~static
// CHECK-NEXT: XP
// CHECK-NEXT: XT
// DLL-NEXT: unloaded
#include "check.h"

#include <windows.h>

#ifdef HOST

int main(int, char **argv) {
  HMODULE dll = LoadLibraryA(argv[1]);
  CHECK(dll && FreeLibrary(dll));
  puts("unloaded");
}

#else

struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) { puts(name); }
  ~Noisy() { printf("~%s\n", name); }
};

Noisy global("static");
thread_local Noisy local("local");

static int initialize() {
  return puts("XI") < 0;
}
static void preterminate() {
  puts("XP");
}
static void finish() {
  puts("XT");
}

[[gnu::section(".CRT$XIU"), gnu::used]] int (*const early)() = initialize;
[[gnu::section(".CRT$XPU"), gnu::used]] void (*const late)() = preterminate;
[[gnu::section(".CRT$XTU"), gnu::used]] void (*const last)() = finish;

static void enter() {
  puts("main");
  atexit([] { puts("atexit"); });
}

#ifdef DLL
BOOL WINAPI DllMain(HINSTANCE, DWORD reason, void *) {
  if (reason == DLL_PROCESS_ATTACH)
    enter();
  else if (reason == DLL_PROCESS_DETACH)
    puts("detach");
  return TRUE;
}
#else
int main() {
  enter();
}
#endif

#endif
