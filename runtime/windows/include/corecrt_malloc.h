// The heap.
#pragma once

#include <corecrt.h>

_CRT_BEGIN_C_HEADER
void *__cdecl malloc(size_t);
void *__cdecl _malloc_base(size_t);
void *__cdecl calloc(size_t, size_t);
void *__cdecl _calloc_base(size_t, size_t);
void *__cdecl realloc(void *, size_t);
void *__cdecl _realloc_base(void *, size_t);
void *__cdecl _expand(void *, size_t);
void *__cdecl _recalloc(void *, size_t, size_t);
void __cdecl free(void *);
void __cdecl _free_base(void *);
size_t __cdecl _msize(void *);
int __cdecl _callnewh(size_t);

void *__cdecl _aligned_malloc(size_t, size_t);
void *__cdecl _aligned_realloc(void *, size_t, size_t);
void *__cdecl _aligned_recalloc(void *, size_t, size_t, size_t);
void *__cdecl _aligned_offset_malloc(size_t, size_t, size_t);
void *__cdecl _aligned_offset_realloc(void *, size_t, size_t, size_t);
void *__cdecl _aligned_offset_recalloc(void *, size_t, size_t, size_t, size_t);
void __cdecl _aligned_free(void *);
size_t __cdecl _aligned_msize(void *, size_t, size_t);
_CRT_END_C_HEADER
