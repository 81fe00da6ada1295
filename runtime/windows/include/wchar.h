// All that the C library has for wide characters.
#pragma once
#define _INC_WCHAR

#include <corecrt_memcpy_s.h>
#include <corecrt_wconio.h>
#include <corecrt_wctype.h>
#include <corecrt_wdirect.h>
#include <corecrt_wio.h>
#include <corecrt_wprocess.h>
#include <corecrt_wstdio.h>
#include <corecrt_wstdlib.h>
#include <corecrt_wstring.h>
#include <corecrt_wtime.h>
#include <sys/stat.h>

#define WCHAR_MIN 0x0000
#define WCHAR_MAX 0xffff

_CRT_BEGIN_C_HEADER
typedef wchar_t _Wint_t;

wchar_t *__cdecl _wsetlocale(int, const wchar_t *);
_locale_t __cdecl _wcreate_locale(int, const wchar_t *);
int __cdecl fwide(FILE *, int);

// Conversions that keep a state
wint_t __cdecl btowc(int);
int __cdecl wctob(wint_t);
int __cdecl mbsinit(const mbstate_t *);
size_t __cdecl mbrlen(const char *, size_t, mbstate_t *);
size_t __cdecl mbrtowc(wchar_t *, const char *, size_t, mbstate_t *);
size_t __cdecl mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *);
errno_t __cdecl mbsrtowcs_s(size_t *, wchar_t *, size_t, const char **, size_t, mbstate_t *);
__CRT_ARRAY_FORM(errno_t, mbsrtowcs_s,
                 (size_t *_Arg1, wchar_t (&_Out)[_Size], const char **_Arg2, size_t _Arg3,
                  mbstate_t *_Arg4),
                 (_Arg1, _Out, _Size, _Arg2, _Arg3, _Arg4))
size_t __cdecl wcrtomb(char *, wchar_t, mbstate_t *);
errno_t __cdecl wcrtomb_s(size_t *, char *, size_t, wchar_t, mbstate_t *);
__CRT_ARRAY_FORM(errno_t, wcrtomb_s,
                 (size_t *_Arg1, char (&_Out)[_Size], wchar_t _Arg2, mbstate_t *_Arg3),
                 (_Arg1, _Out, _Size, _Arg2, _Arg3))
size_t __cdecl wcsrtombs(char *, const wchar_t **, size_t, mbstate_t *);
errno_t __cdecl wcsrtombs_s(size_t *, char *, size_t, const wchar_t **, size_t, mbstate_t *);
__CRT_ARRAY_FORM(errno_t, wcsrtombs_s,
                 (size_t *_Arg1, char (&_Out)[_Size], const wchar_t **_Arg2, size_t _Arg3,
                  mbstate_t *_Arg4),
                 (_Arg1, _Out, _Size, _Arg2, _Arg3, _Arg4))

// Blocks of wide characters
_CONST_RETURN wchar_t *__cdecl wmemchr(const wchar_t *, wchar_t, size_t);
int __cdecl wmemcmp(const wchar_t *, const wchar_t *, size_t);
wchar_t *__cdecl wmemcpy(wchar_t *, const wchar_t *, size_t);
wchar_t *__cdecl wmemmove(wchar_t *, const wchar_t *, size_t);
errno_t __cdecl wmemcpy_s(wchar_t *, rsize_t, const wchar_t *, rsize_t);
errno_t __cdecl wmemmove_s(wchar_t *, rsize_t, const wchar_t *, rsize_t);
wchar_t *__cdecl wmemset(wchar_t *, wchar_t, size_t);
_CRT_END_C_HEADER

#ifdef __cplusplus
extern "C++" inline wchar_t *__cdecl wmemchr(wchar_t *_Block, wchar_t _Wanted,
                                             size_t _Count) _CRT_NOEXCEPT {
  return const_cast<wchar_t *>(wmemchr(const_cast<const wchar_t *>(_Block), _Wanted, _Count));
}
#endif
