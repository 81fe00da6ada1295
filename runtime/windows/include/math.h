// Mathematics. It has no guard: a program may define _USE_MATH_DEFINES and include it again.
#include <corecrt_math.h>

#ifdef _USE_MATH_DEFINES
#include <corecrt_math_defines.h>
#endif
