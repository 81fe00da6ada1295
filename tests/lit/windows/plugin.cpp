// LoadLibrary, RTTI and exceptions across modules, TLS in a thread older than the DLL, unloading.
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %cxx-win -O0 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-windows %s
// RUN: %cxx-win -O2 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-windows %s
// RUN: %clangxx-win -O2 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-windows %s
// RUN: %cxx-win32 -O2 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-win32 %s
// RUN: %clangxx-win32 -O2 -shared %S/Inputs/plugin.cpp -o plugin.dll
// RUN: %check-win32 %s
#include "check.h"
#include "Inputs/plugin.h"
#include <windows.h>

Plugin *plugin;
HANDLE go, ready;
DWORD WINAPI runOldThread(void *) {
  SetEvent(ready);
  WaitForSingleObject(go, INFINITE);
  CHECK(plugin->run(1) == 15);
  return 0;
}

int main() {
  Counts counts{};
  go = CreateEventA(0, 0, 0, 0);
  ready = CreateEventA(0, 0, 0, 0);
  HANDLE thread = CreateThread(0, 0, runOldThread, 0, 0, 0);
  WaitForSingleObject(ready, INFINITE);
  HMODULE module = LoadLibraryA("plugin.dll");
  if (!module)
    return 100;
  plugin = ((Plugin * (*)(Counts *)) GetProcAddress(module, "create"))(&counts);
  CHECK(plugin->run(1) == 15 && dynamic_cast<Extra *>(plugin)->more() == 3);
  try {
    plugin->run(-4);
    CHECK(!"reached");
  } catch (Error &error) {
    CHECK(error.code == -4);
  }
  SetEvent(go);
  WaitForSingleObject(thread, INFINITE);
  CHECK(counts.localsDestroyed == 1);
  delete plugin;
  FreeLibrary(module);
  CHECK(counts.staticsDestroyed == 1 && counts.localsDestroyed == 2);
}
