// With /MT a program imports only what Windows ships. It still shares exceptions with a DLL of /MD.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for bits in 64 32; do for runtime in MT MTd; do \
// RUN:   %tenon cl -m$bits /EHsc /MD /LD /DLIBRARY %s /Fethrower.dll && \
// RUN:   %tenon cl -m$bits /EHsc /$runtime %s thrower.lib /Feapp.exe && %run app.exe && \
// RUN:   llvm-readobj --coff-imports app.exe | grep Name: > dlls && grep -q api-ms-win-crt-private dlls && \
// RUN:   not grep -viE ': (api-ms-win-crt-.*|kernel32|ntdll|thrower).dll' dlls && \
// RUN:   llvm-readobj --coff-imports thrower.dll | grep -q 'Name: vcruntime140.dll' || exit 1; \
// RUN: done; done
#include "check.h"

#include <future>
#include <iostream>
#include <stdexcept>

__declspec(dllexport) void fail();

#ifdef LIBRARY
void fail() {
  throw std::range_error("from the DLL");
}
#else
int main() {
  struct Watcher {
    ~Watcher() { CHECK(std::uncaught_exception()); }
  };
  std::future<void> failed = std::async([] {
    const Watcher watcher;
    fail();
  });
  try {
    failed.get();
  } catch (const std::exception &error) {
    std::cout << typeid(error).name() << '\n';
    return !dynamic_cast<const std::range_error *>(&error) ||
           error.what() != std::string("from the DLL");
  }
  return 1;
}
#endif
