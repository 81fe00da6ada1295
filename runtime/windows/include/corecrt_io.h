// Files by descriptor and by name.
#pragma once

#include <corecrt_wio.h>

#define _A_NORMAL 0x00
#define _A_RDONLY 0x01
#define _A_HIDDEN 0x02
#define _A_SYSTEM 0x04
#define _A_SUBDIR 0x10
#define _A_ARCH 0x20

#ifdef _USE_32BIT_TIME_T
#define _finddata_t _finddata32_t
#define _finddatai64_t _finddata32i64_t
#define _findfirst _findfirst32
#define _findfirsti64 _findfirst32i64
#define _findnext _findnext32
#define _findnexti64 _findnext32i64
#else
#define _finddata_t _finddata64i32_t
#define _finddatai64_t __finddata64_t
#define _findfirst _findfirst64i32
#define _findfirsti64 _findfirst64
#define _findnext _findnext64i32
#define _findnexti64 _findnext64
#endif

_CRT_BEGIN_C_HEADER
// Opening
int __cdecl _open(const char *, int, ...);
int __cdecl _sopen(const char *, int, int, ...);
errno_t __cdecl _sopen_s(int *, const char *, int, int, int);
int __cdecl _creat(const char *, int);

// By name
int __cdecl _access(const char *, int);
int __cdecl _chmod(const char *, int);
errno_t __cdecl _access_s(const char *, int);
int __cdecl remove(const char *);
int __cdecl _unlink(const char *);
int __cdecl rename(const char *, const char *);
char *__cdecl _mktemp(char *);
errno_t __cdecl _mktemp_s(char *, size_t);
__CRT_ARRAY_FORM(errno_t, _mktemp_s, (char (&_Out)[_Size]), (_Out, _Size))
int __cdecl _umask(int);
errno_t __cdecl _umask_s(int, int *);

// By descriptor
int __cdecl _close(int);
int __cdecl _commit(int);
int __cdecl _dup(int);
int __cdecl _eof(int);
int __cdecl _isatty(int);
int __cdecl _dup2(int, int);
int __cdecl _setmode(int, int);
int __cdecl _pipe(int *, unsigned, int);
int __cdecl _read(int, void *, unsigned);
int __cdecl _write(int, const void *, unsigned);
int __cdecl _chsize(int, long);
errno_t __cdecl _chsize_s(int, long long);
long __cdecl _filelength(int);
long __cdecl _tell(int);
long long __cdecl _filelengthi64(int);
long long __cdecl _telli64(int);
long __cdecl _lseek(int, long, int);
long long __cdecl _lseeki64(int, long long, int);
int __cdecl _locking(int, int, long);
intptr_t __cdecl _get_osfhandle(int);
int __cdecl _open_osfhandle(intptr_t, int);

// Listing a directory
__CRT_FOUND_FILE(_finddata32_t, char, __time32_t, _fsize_t);
__CRT_FOUND_FILE(_finddata32i64_t, char, __time32_t, long long);
__CRT_FOUND_FILE(_finddata64i32_t, char, __time64_t, _fsize_t);
__CRT_FOUND_FILE(__finddata64_t, char, __time64_t, long long);
intptr_t __cdecl _findfirst32(const char *, struct _finddata32_t *);
intptr_t __cdecl _findfirst32i64(const char *, struct _finddata32i64_t *);
intptr_t __cdecl _findfirst64i32(const char *, struct _finddata64i32_t *);
intptr_t __cdecl _findfirst64(const char *, struct __finddata64_t *);
int __cdecl _findnext32(intptr_t, struct _finddata32_t *);
int __cdecl _findnext32i64(intptr_t, struct _finddata32i64_t *);
int __cdecl _findnext64i32(intptr_t, struct _finddata64i32_t *);
int __cdecl _findnext64(intptr_t, struct __finddata64_t *);
int __cdecl _findclose(intptr_t);

#if _CRT_INTERNAL_NONSTDC_NAMES
int __cdecl access(const char *, int);
int __cdecl chmod(const char *, int);
int __cdecl chsize(int, long);
int __cdecl close(int);
int __cdecl creat(const char *, int);
int __cdecl dup(int);
int __cdecl dup2(int, int);
int __cdecl eof(int);
long __cdecl filelength(int);
int __cdecl isatty(int);
int __cdecl locking(int, int, long);
long __cdecl lseek(int, long, int);
char *__cdecl mktemp(char *);
int __cdecl open(const char *, int, ...);
int __cdecl read(int, void *, unsigned);
int __cdecl setmode(int, int);
int __cdecl sopen(const char *, int, int, ...);
long __cdecl tell(int);
int __cdecl umask(int);
int __cdecl unlink(const char *);
int __cdecl write(int, const void *, unsigned);
#endif
_CRT_END_C_HEADER
