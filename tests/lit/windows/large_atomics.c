// An object that is too large for an instruction is atomic across the modules of a process.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for processor in x86_64 i686; do \
// RUN:   cc="%tenon cc --target=$processor-pc-windows-msvc -O2 -Wno-atomic-alignment %s" && \
// RUN:   $cc -DLIBRARY -shared -o first.dll && $cc -DLIBRARY -static -shared -o second.dll && \
// RUN:   $cc -o host.exe && %run host.exe || exit 1; \
// RUN: done
#include "check.h"

#include <stdatomic.h>
#include <windows.h>

enum { Rounds = 200000 };
typedef struct {
  int parts[32];
} Large;

__declspec(dllexport) DWORD WINAPI add(void *shared) {
  for (int round = 0; round < Rounds; ++round) {
    Large old = atomic_load((_Atomic Large *)shared), new;
    do {
      for (int index = 0; index < 32; ++index)
        new.parts[index] = old.parts[index] + 1;
    } while (!atomic_compare_exchange_weak((_Atomic Large *)shared, &old, new));
  }
  return 0;
}

#ifndef LIBRARY
int main(void) {
  static _Atomic Large shared;
  // The locks outlive a module that has used them.
  CHECK(FreeLibrary(LoadLibraryA("first.dll")));
  const char *modules[] = {"host.exe", "first.dll", "second.dll"};
  HANDLE threads[3];
  for (int index = 0; index < 3; ++index)
    threads[index] = CreateThread(NULL, 0,
                                  (void *)GetProcAddress(LoadLibraryA(modules[index]),
                                                         sizeof(void *) == 4 ? "_add@4" : "add"),
                                  &shared, 0, NULL);
  CHECK(WaitForMultipleObjects(3, threads, TRUE, INFINITE) == WAIT_OBJECT_0);
  const Large result = shared;
  CHECK(result.parts[0] == 3 * Rounds && result.parts[31] == 3 * Rounds);
}
#endif
