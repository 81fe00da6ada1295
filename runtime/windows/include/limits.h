// The ranges of integers: the compiler's, and those of Microsoft's sized types.
#ifndef _INC_LIMITS
#define _INC_LIMITS

#define MB_LEN_MAX 5
#include_next <limits.h>

// Microsoft's has these in every version of the language.
#ifndef LLONG_MAX
#define LLONG_MAX __LONG_LONG_MAX__
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX (LLONG_MAX * 2ULL + 1)
#endif

#define _I8_MIN (-127 - 1)
#define _I16_MIN (-32767 - 1)
#define _I32_MIN (-2147483647 - 1)
#define _I64_MIN (-9223372036854775807LL - 1)
#define _I8_MAX 127
#define _I16_MAX 32767
#define _I32_MAX 2147483647
#define _I64_MAX 9223372036854775807LL
#define _UI8_MAX 0xff
#define _UI16_MAX 0xffff
#define _UI32_MAX 0xffffffffU
#define _UI64_MAX 0xffffffffffffffffULL

#ifndef SIZE_MAX
#define SIZE_MAX __SIZE_MAX__
#endif
#ifndef RSIZE_MAX
#define RSIZE_MAX (SIZE_MAX >> 1)
#endif
#endif
