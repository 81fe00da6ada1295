// How vcruntime raises a C++ exception, and where it keeps the one that is being handled.
#pragma once

#include <windows.h>

#define CXX_EXCEPTION_CODE 0xE06D7363UL

EXTERN_C EXCEPTION_RECORD **__current_exception(void);
