// What only objects compiled by MSVC refer to.
#include "runtime.h"

// MSVC names this as the exception handler of a function that has a stack cookie. Microsoft's
// checks the cookie as an exception passes; ours leaves that to the function's return.
EXCEPTION_DISPOSITION __GSHandlerCheck(void) {
  return ExceptionContinueSearch;
}

_Noreturn void __report_rangecheckfailure(void) {
  __fastfail(FAST_FAIL_RANGE_CHECK_FAILURE);
}

// Vectorised loops test this level before they use anything newer than SSE2.
enum { BaselineSse2 = 1 };
int __isa_available = BaselineSse2;
