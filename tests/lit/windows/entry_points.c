// Each kind of main function gets its arguments, after the initialisers have run.
// RUN: %cc-win -DENTRY=1 %s -o %t.exe && %run %t.exe -- 'a b' | FileCheck %s
// RUN: %cc-win -DENTRY=2 %s -o %t.exe && %run %t.exe -- 'a b' | FileCheck %s
// RUN: %cc-win -DENTRY=3 %s -o %t.exe && %run %t.exe -- 'a b' | FileCheck %s
// RUN: %cc-win -DENTRY=4 %s -o %t.exe && %run %t.exe -- 'a b' | FileCheck %s
// RUN: llvm-readobj --file-headers %t.exe | grep IMAGE_SUBSYSTEM_WINDOWS_GUI
// CHECK: constructed
// CHECK-NEXT: entered
#include "check.h"

#include <string.h>
#include <windows.h>

__attribute__((constructor)) static void construct(void) {
  puts("constructed");
}

#if ENTRY == 1
int main(int argc, char **argv, char **environment) {
  CHECK(argc == 2 && !strcmp(argv[1], "a b") && !argv[2] && strchr(environment[0], '='));
#elif ENTRY == 2
int wmain(int argc, wchar_t **argv, wchar_t **environment) {
  CHECK(argc == 2 && !wcscmp(argv[1], L"a b") && !argv[2] && wcschr(environment[0], L'='));
#elif ENTRY == 3
int WINAPI WinMain(HINSTANCE module, HINSTANCE previous, char *line, int show) {
  CHECK(module == GetModuleHandleA(NULL) && !previous && !strcmp(line, "\"a b\"") && __argc == 2);
#else
int WINAPI wWinMain(HINSTANCE module, HINSTANCE previous, wchar_t *line, int show) {
  CHECK(module == GetModuleHandleA(NULL) && !previous && !wcscmp(line, L"\"a b\"") && __wargv[1]);
#endif
  puts("entered");
  return 0;
}
