// A copy of bin and lib/tenon works elsewhere, and names neither the build nor the sources.
// RUN: rm -rf %t && mkdir -p '%t/new place'/{bin,lib} && cd '%t/new place'
// RUN: cp %tenon bin && cp -a %build/lib/tenon lib
// RUN: not grep -rlF -e %build -e %root lib/tenon --exclude='*.so'
// RUN: find lib/tenon -type l -not -lname '/usr/*' -not -exec test {} -ef bin/tenon ';' -print | count 0
// RUN: for processor in x86_64 i686; do \
// RUN:   bin/tenon c++ --target=$processor-pc-windows-msvc %s -MD -o app.exe -Wl,/verbose 2>log && \
// RUN:   bin/tenon run app.exe && \
// RUN:   not grep -F %build/lib/tenon log app.d || exit 1; \
// RUN: done
#include <Math.h>
#include <Windows.h>
#include <stdexcept>

#pragma comment(lib, "User32")

int main() {
  try {
    throw std::runtime_error("moved");
  } catch (const std::exception &error) {
    return !(IsCharLowerA(error.what()[0]) && sqrt(4.0) == 2);
  }
}
