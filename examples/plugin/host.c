// Links with plugin.lib, the import library of plugin.c's DLL.
#include <stdio.h>

__declspec(dllimport) const char *greeting(void);

int main(void) {
  puts(greeting());
}
