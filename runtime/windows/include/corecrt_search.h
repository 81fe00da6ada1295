// Sorting and searching.
#pragma once

#include <corecrt.h>
#include <stddef.h>

_CRT_BEGIN_C_HEADER
typedef int(__cdecl *_CoreCrtNonSecureSearchSortCompareFunction)(const void *, const void *);
typedef int(__cdecl *_CoreCrtSecureSearchSortCompareFunction)(void *, const void *, const void *);

void __cdecl qsort(void *, size_t, size_t, _CoreCrtNonSecureSearchSortCompareFunction);
void __cdecl qsort_s(void *, size_t, size_t, _CoreCrtSecureSearchSortCompareFunction, void *);
void *__cdecl bsearch(const void *, const void *, size_t, size_t,
                      _CoreCrtNonSecureSearchSortCompareFunction);
void *__cdecl bsearch_s(const void *, const void *, size_t, size_t,
                        _CoreCrtSecureSearchSortCompareFunction, void *);
void *__cdecl _lfind(const void *, const void *, unsigned *, unsigned,
                     _CoreCrtNonSecureSearchSortCompareFunction);
void *__cdecl _lfind_s(const void *, const void *, unsigned *, size_t,
                       _CoreCrtSecureSearchSortCompareFunction, void *);
void *__cdecl _lsearch(const void *, void *, unsigned *, unsigned,
                       _CoreCrtNonSecureSearchSortCompareFunction);
void *__cdecl _lsearch_s(const void *, void *, unsigned *, size_t,
                         _CoreCrtSecureSearchSortCompareFunction, void *);

#if _CRT_INTERNAL_NONSTDC_NAMES
void *__cdecl lfind(const void *, const void *, unsigned *, unsigned,
                    _CoreCrtNonSecureSearchSortCompareFunction);
void *__cdecl lsearch(const void *, void *, unsigned *, unsigned,
                      _CoreCrtNonSecureSearchSortCompareFunction);
#endif
_CRT_END_C_HEADER
