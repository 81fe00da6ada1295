// LoadLibrary, RTTI and exceptions across modules, TLS in a thread older than the DLL, unloading.
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %cxx-win -O0 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-windows %s
// RUN: %cxx-win -O2 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-windows %s
// RUN: %clangxx-win -O2 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-windows %s
#include "check.h"
#include "Inputs/plugin.h"
#include <windows.h>

Plugin *p;
HANDLE go, ready;
DWORD WINAPI old_thread(void *) {
  SetEvent(ready);
  WaitForSingleObject(go, INFINITE);
  CHECK(p->run(1) == 15);
  return 0;
}

int main() {
  Counts c{};
  go = CreateEventA(0, 0, 0, 0);
  ready = CreateEventA(0, 0, 0, 0);
  HANDLE t = CreateThread(0, 0, old_thread, 0, 0, 0);
  WaitForSingleObject(ready, INFINITE);
  HMODULE m = LoadLibraryA("plugin.dll");
  if (!m)
    return 100;
  p = ((Plugin * (*)(Counts *)) GetProcAddress(m, "create"))(&c);
  CHECK(p->run(1) == 15 && dynamic_cast<Extra *>(p)->more() == 3);
  try {
    p->run(-4);
    CHECK(!"reached");
  } catch (Error &e) {
    CHECK(e.code == -4);
  }
  SetEvent(go);
  WaitForSingleObject(t, INFINITE);
  CHECK(c.locals_gone == 1);
  delete p;
  FreeLibrary(m);
  CHECK(c.statics_gone == 1 && c.locals_gone == 2);
}
