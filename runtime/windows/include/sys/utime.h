// Setting the times of a file.
#pragma once

#include <corecrt.h>

_CRT_BEGIN_C_HEADER
struct _utimbuf {
  time_t actime, modtime;
};
struct __utimbuf32 {
  __time32_t actime, modtime;
};
struct __utimbuf64 {
  __time64_t actime, modtime;
};

int __cdecl _utime(const char *, struct _utimbuf *) __CRT_TIME32(_utime32);
int __cdecl _utime32(const char *, struct __utimbuf32 *);
int __cdecl _utime64(const char *, struct __utimbuf64 *);
int __cdecl _wutime(const wchar_t *, struct _utimbuf *) __CRT_TIME32(_wutime32);
int __cdecl _wutime32(const wchar_t *, struct __utimbuf32 *);
int __cdecl _wutime64(const wchar_t *, struct __utimbuf64 *);
int __cdecl _futime(int, struct _utimbuf *) __CRT_TIME32(_futime32);
int __cdecl _futime32(int, struct __utimbuf32 *);
int __cdecl _futime64(int, struct __utimbuf64 *);

#if _CRT_INTERNAL_NONSTDC_NAMES
struct utimbuf {
  time_t actime, modtime;
};
int __cdecl utime(const char *, struct utimbuf *) __CRT_TIME32(_utime32);
#endif
_CRT_END_C_HEADER
