// Blocks of memory.
#pragma once

#include <corecrt_memcpy_s.h>

_CRT_BEGIN_C_HEADER
void *__cdecl _memccpy(void *, const void *, int, size_t);
int __cdecl _memicmp(const void *, const void *, size_t);
int __cdecl _memicmp_l(const void *, const void *, size_t, _locale_t);

#if _CRT_INTERNAL_NONSTDC_NAMES
void *__cdecl memccpy(void *, const void *, int, size_t);
int __cdecl memicmp(const void *, const void *, size_t);
#endif
_CRT_END_C_HEADER

#ifdef __cplusplus
extern "C++" inline void *__cdecl memchr(void *_Block, int _Wanted, size_t _Size) _CRT_NOEXCEPT {
  return const_cast<void *>(memchr(const_cast<const void *>(_Block), _Wanted, _Size));
}
#endif
