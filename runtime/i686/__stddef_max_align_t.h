/* Clang's <stddef.h> finds this before its own, whose type has 24 bytes aligned to 8. GCC's has 48
 * aligned to 16, and the system's libraries were built with that. */
#ifndef __CLANG_MAX_ALIGN_T_DEFINED
#define __CLANG_MAX_ALIGN_T_DEFINED

typedef struct {
  long long __integer;
  long double __extended;
  unsigned char __quad[16] __attribute__((__aligned__(16)));
} max_align_t;

#endif
