// For this ABI _setjmp takes one argument, and the compiler adds the frame.
#pragma once

#define USE_NO_MINGW_SETJMP_TWO_ARGS
#include_next <setjmp.h>
