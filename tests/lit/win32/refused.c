// What 32-bit Windows does not have is refused by name.
// RUN: not %cc-win32 -fsanitize=numerical -c %s -o %t.o 2>&1 | grep "fsanitize=numerical' is not supported on 32-bit"
// RUN: not %cc-win32 -DTHISCALL -c %s -o %t.o 2>&1 | grep 'does not fit in ECX'
// RUN: %cc-win32 %s -o %t.exe
// RUN: not env TENON_DATA_DIR=%t.absent %run %t.exe 2>&1 | grep 'needs a 32-bit Wine: run .*/fetch-wine32'

#ifdef THISCALL
void __thiscall wide(long long value) {}
#endif

int main(void) {}
