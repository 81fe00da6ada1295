// Lets GetExceptionInformation() be followed by `->`.
#pragma once

#include_next <excpt.h>

#undef GetExceptionInformation
#undef exception_info
#define GetExceptionInformation() ((struct _EXCEPTION_POINTERS *)_exception_info())
#define exception_info() GetExceptionInformation()
