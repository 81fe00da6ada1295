// Files that have wide names.
#pragma once

#include <corecrt_share.h>

#define __CRT_FOUND_FILE(tag, Character, Time, Size)                                               \
  struct tag {                                                                                     \
    unsigned attrib;                                                                               \
    Time time_create, time_access, time_write;                                                     \
    Size size;                                                                                     \
    Character name[260];                                                                           \
  }

#ifdef _USE_32BIT_TIME_T
#define _wfinddata_t _wfinddata32_t
#define _wfinddatai64_t _wfinddata32i64_t
#define _wfindfirst _wfindfirst32
#define _wfindfirsti64 _wfindfirst32i64
#define _wfindnext _wfindnext32
#define _wfindnexti64 _wfindnext32i64
#else
#define _wfinddata_t _wfinddata64i32_t
#define _wfinddatai64_t _wfinddata64_t
#define _wfindfirst _wfindfirst64i32
#define _wfindfirsti64 _wfindfirst64
#define _wfindnext _wfindnext64i32
#define _wfindnexti64 _wfindnext64
#endif

_CRT_BEGIN_C_HEADER
int __cdecl _wopen(const wchar_t *, int, ...);
int __cdecl _wsopen(const wchar_t *, int, int, ...);
errno_t __cdecl _wsopen_s(int *, const wchar_t *, int, int, int);
int __cdecl _wcreat(const wchar_t *, int);

int __cdecl _waccess(const wchar_t *, int);
int __cdecl _wchmod(const wchar_t *, int);
errno_t __cdecl _waccess_s(const wchar_t *, int);
int __cdecl _wunlink(const wchar_t *);
int __cdecl _wrename(const wchar_t *, const wchar_t *);
wchar_t *__cdecl _wmktemp(wchar_t *);
errno_t __cdecl _wmktemp_s(wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, _wmktemp_s, (wchar_t(&_Out)[_Size]), (_Out, _Size))

typedef unsigned long _fsize_t;
__CRT_FOUND_FILE(_wfinddata32_t, wchar_t, __time32_t, _fsize_t);
__CRT_FOUND_FILE(_wfinddata32i64_t, wchar_t, __time32_t, long long);
__CRT_FOUND_FILE(_wfinddata64i32_t, wchar_t, __time64_t, _fsize_t);
__CRT_FOUND_FILE(_wfinddata64_t, wchar_t, __time64_t, long long);
intptr_t __cdecl _wfindfirst32(const wchar_t *, struct _wfinddata32_t *);
intptr_t __cdecl _wfindfirst32i64(const wchar_t *, struct _wfinddata32i64_t *);
intptr_t __cdecl _wfindfirst64i32(const wchar_t *, struct _wfinddata64i32_t *);
intptr_t __cdecl _wfindfirst64(const wchar_t *, struct _wfinddata64_t *);
int __cdecl _wfindnext32(intptr_t, struct _wfinddata32_t *);
int __cdecl _wfindnext32i64(intptr_t, struct _wfinddata32i64_t *);
int __cdecl _wfindnext64i32(intptr_t, struct _wfinddata64i32_t *);
int __cdecl _wfindnext64(intptr_t, struct _wfinddata64_t *);
_CRT_END_C_HEADER
