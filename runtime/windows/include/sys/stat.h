// The status of a file.
#pragma once

#include <sys/types.h>

#define _S_IFMT 0xF000
#define _S_IFIFO 0x1000
#define _S_IFCHR 0x2000
#define _S_IFDIR 0x4000
#define _S_IFREG 0x8000
#define _S_IREAD 0x0100
#define _S_IWRITE 0x0080
#define _S_IEXEC 0x0040

#define __CRT_FILE_STATUS(name, Time, Size)                                                        \
  struct name {                                                                                    \
    _dev_t st_dev;                                                                                 \
    _ino_t st_ino;                                                                                 \
    unsigned short st_mode;                                                                        \
    short st_nlink, st_uid, st_gid;                                                                \
    _dev_t st_rdev;                                                                                \
    Size st_size;                                                                                  \
    Time st_atime, st_mtime, st_ctime;                                                             \
  }

// A name's first number is the width of its times, and the one after `i` that of its size.
#define __stat64 _stat64
#ifdef _USE_32BIT_TIME_T
#define _fstat _fstat32
#define _fstati64 _fstat32i64
#define _stat _stat32
#define _stati64 _stat32i64
#define _wstat _wstat32
#define _wstati64 _wstat32i64
#else
#define _fstat _fstat64i32
#define _fstati64 _fstat64
#define _stat _stat64i32
#define _stati64 _stat64
#define _wstat _wstat64i32
#define _wstati64 _wstat64
#endif

_CRT_BEGIN_C_HEADER
__CRT_FILE_STATUS(_stat32, __time32_t, _off_t);
__CRT_FILE_STATUS(_stat32i64, __time32_t, long long);
__CRT_FILE_STATUS(_stat64i32, __time64_t, _off_t);
__CRT_FILE_STATUS(_stat64, __time64_t, long long);

int __cdecl _fstat32(int, struct _stat32 *);
int __cdecl _fstat32i64(int, struct _stat32i64 *);
int __cdecl _fstat64i32(int, struct _stat64i32 *);
int __cdecl _fstat64(int, struct _stat64 *);
int __cdecl _stat32(const char *, struct _stat32 *);
int __cdecl _stat32i64(const char *, struct _stat32i64 *);
int __cdecl _stat64i32(const char *, struct _stat64i32 *);
int __cdecl _stat64(const char *, struct _stat64 *);
int __cdecl _wstat32(const wchar_t *, struct _stat32 *);
int __cdecl _wstat32i64(const wchar_t *, struct _stat32i64 *);
int __cdecl _wstat64i32(const wchar_t *, struct _stat64i32 *);
int __cdecl _wstat64(const wchar_t *, struct _stat64 *);

#if _CRT_INTERNAL_NONSTDC_NAMES
#define S_IFMT _S_IFMT
#define S_IFCHR _S_IFCHR
#define S_IFDIR _S_IFDIR
#define S_IFREG _S_IFREG
#define S_IREAD _S_IREAD
#define S_IWRITE _S_IWRITE
#define S_IEXEC _S_IEXEC
__CRT_FILE_STATUS(stat, time_t, _off_t);
int __cdecl fstat(int, struct stat *) __CRT_TIME32(_fstat32);
int __cdecl stat(const char *, struct stat *) __CRT_TIME32(_stat32);
#endif
_CRT_END_C_HEADER
