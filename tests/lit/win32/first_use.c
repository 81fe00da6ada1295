// The private Wine makes a new prefix, and has a desktop and fonts without a word of complaint.
// RUN: rm -rf %t && mkdir %t && cd %t && export XDG_CACHE_HOME=%t/cache
// RUN: %run --target=i686-pc-windows-msvc %s -luser32 > output 2>&1; status=$?; \
// RUN:   env WINEPREFIX=%t/cache/tenon/wine32 wineserver -k -w; rm -rf cache; test $status = 0
// RUN: test ! -s output
#include <windows.h>

int main(void) {
  return GetDesktopWindow() == NULL;
}
