// <tchar.h> under each of its three settings, in C and C++.
// RUN: %check-microsoft -O0 -Werror %s
// RUN: %check-windows -O0 -Werror -D_MBCS %s
// RUN: %check-windows -O0 -Werror -D_MBCS -xc++ %s
// RUN: %check-microsoft -O0 -Werror -D_UNICODE -xc++ %s
#include "check.h"

#include <mbctype.h>
#include <tchar.h>

int _tmain(int count, _TCHAR **arguments) {
  TCHAR text[16], *number;
  CHECK(count == 1 && _tcsstr(arguments[0], _T(".exe")) &&
        _stprintf(text, _T("%s-%d"), _T("ab"), 12) == 5);
  CHECK((number = _tcsinc(_tcschr(text, _T('-')))) && _ttoi(number) == 12 && _istdigit(*number));
  CHECK(!_tcscmp(_tcstok(_tcsupr(text), _T("-")), _T("AB")) && _tcsdec(text, text) == NULL);
#ifdef _MBCS
  // The second byte of this character is a backslash.
  CHECK(_setmbcp(932) == 0 && !_tcschr("\x83\x5c", '\\') && _tcsclen("\x83\x5c") == 1 &&
        _tclen("\x83\x5c") == 2);
#endif
}
