// How objects compiled by MSVC end the process when a check of /GS fails.
#include "runtime.h"

_Noreturn void __report_rangecheckfailure(void) {
  __fastfail(FAST_FAIL_RANGE_CHECK_FAILURE);
}

_Noreturn void __report_securityfailure(ULONG code) {
  __fastfail(code);
}
