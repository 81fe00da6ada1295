// Numbers and text, the environment, paths and the end of a program.
#pragma once
#define _INC_STDLIB

#include <corecrt_malloc.h>
#include <corecrt_search.h>
#include <corecrt_wstdlib.h>
#include <limits.h>

#ifndef _countof
#define _countof __crt_countof
#endif
#define __max(a, b) (((a) > (b)) ? (a) : (b))
#define __min(a, b) (((a) < (b)) ? (a) : (b))

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 0x7fff
#define _WRITE_ABORT_MSG 0x1
#define _CALL_REPORTFAULT 0x2
#define _OUT_TO_DEFAULT 0
#define _OUT_TO_STDERR 1
#define _OUT_TO_MSGBOX 2
#define _REPORT_ERRMODE 3
#define _MAX_PATH 260
#define _MAX_DRIVE 3
#define _MAX_DIR 256
#define _MAX_FNAME 256
#define _MAX_EXT 256
#define _MAX_ENV 32767
#define _CVTBUFSIZE (309 + 40)

_CRT_BEGIN_C_HEADER
// Ending a program
typedef int(__cdecl *_onexit_t)(void);
__declspec(noreturn) void __cdecl abort(void);
__declspec(noreturn) void __cdecl exit(int);
__declspec(noreturn) void __cdecl _exit(int);
__declspec(noreturn) void __cdecl _Exit(int);
__declspec(noreturn) void __cdecl quick_exit(int);
int __cdecl atexit(void(__cdecl *)(void));
int __cdecl at_quick_exit(void(__cdecl *)(void));
_onexit_t __cdecl _onexit(_onexit_t);
unsigned __cdecl _set_abort_behavior(unsigned, unsigned);

// Errors
typedef void(__cdecl *_purecall_handler)(void);
typedef void(__cdecl *_invalid_parameter_handler)(const wchar_t *, const wchar_t *, const wchar_t *,
                                                  unsigned, uintptr_t);
_purecall_handler __cdecl _get_purecall_handler(void);
_purecall_handler __cdecl _set_purecall_handler(_purecall_handler);
_invalid_parameter_handler __cdecl _get_invalid_parameter_handler(void);
_invalid_parameter_handler __cdecl _get_thread_local_invalid_parameter_handler(void);
_invalid_parameter_handler __cdecl _set_invalid_parameter_handler(_invalid_parameter_handler);
_invalid_parameter_handler __cdecl
_set_thread_local_invalid_parameter_handler(_invalid_parameter_handler);
int __cdecl _set_error_mode(int);
unsigned long *__cdecl __doserrno(void);
errno_t __cdecl _get_doserrno(unsigned long *);
errno_t __cdecl _set_doserrno(unsigned long);
char **__cdecl __sys_errlist(void);
int *__cdecl __sys_nerr(void);
void __cdecl perror(const char *);
#define _doserrno (*__doserrno())
#define _sys_errlist (__sys_errlist())
#define _sys_nerr (*__sys_nerr())

// The process's variables
int *__cdecl __p___argc(void);
int *__cdecl __p__fmode(void);
char ***__cdecl __p___argv(void);
char ***__cdecl __p__environ(void);
wchar_t ***__cdecl __p___wargv(void);
wchar_t ***__cdecl __p__wenviron(void);
char **__cdecl __p__pgmptr(void);
wchar_t **__cdecl __p__wpgmptr(void);
errno_t __cdecl _get_pgmptr(char **);
errno_t __cdecl _get_wpgmptr(wchar_t **);
errno_t __cdecl _get_fmode(int *);
errno_t __cdecl _set_fmode(int);
#define __argc (*__p___argc())
#define __argv (*__p___argv())
#define __wargv (*__p___wargv())
#define _environ (*__p__environ())
#define _wenviron (*__p__wenviron())
#define _pgmptr (*__p__pgmptr())
#define _wpgmptr (*__p__wpgmptr())
#define _fmode (*__p__fmode())

// The environment
char *__cdecl getenv(const char *);
errno_t __cdecl getenv_s(size_t *, char *, size_t, const char *);
__CRT_ARRAY_FORM(errno_t, getenv_s, (size_t *_Arg1, char (&_Out)[_Size], const char *_Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _dupenv_s(char **, size_t *, const char *);
int __cdecl _putenv(const char *);
errno_t __cdecl _putenv_s(const char *, const char *);
void __cdecl _searchenv(const char *, const char *, char *);
errno_t __cdecl _searchenv_s(const char *, const char *, char *, size_t);
__CRT_ARRAY_FORM(errno_t, _searchenv_s, (const char *_Arg1, const char *_Arg2, char (&_Out)[_Size]),
                 (_Arg1, _Arg2, _Out, _Size))
int __cdecl system(const char *);
void __cdecl _beep(unsigned, unsigned);
void __cdecl _seterrormode(int);
void __cdecl _sleep(unsigned long);

// Paths
char *__cdecl _fullpath(char *, const char *, size_t);
void __cdecl _makepath(char *, const char *, const char *, const char *, const char *);
errno_t __cdecl _makepath_s(char *, size_t, const char *, const char *, const char *, const char *);
__CRT_ARRAY_FORM(errno_t, _makepath_s,
                 (char (&_Out)[_Size], const char *_Arg1, const char *_Arg2, const char *_Arg3,
                  const char *_Arg4),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3, _Arg4))
void __cdecl _splitpath(const char *, char *, char *, char *, char *);
errno_t __cdecl _splitpath_s(const char *, char *, size_t, char *, size_t, char *, size_t, char *,
                             size_t);
__CRT_SPLIT_INTO_ARRAYS(char, _splitpath_s)

// Arithmetic
typedef struct _div_t {
  int quot, rem;
} div_t;
typedef struct _ldiv_t {
  long quot, rem;
} ldiv_t;
typedef struct _lldiv_t {
  long long quot, rem;
} lldiv_t;
int __cdecl abs(int);
long __cdecl labs(long);
long long __cdecl llabs(long long);
long long __cdecl _abs64(long long);
div_t __cdecl div(int, int);
ldiv_t __cdecl ldiv(long, long);
lldiv_t __cdecl lldiv(long long, long long);
unsigned __cdecl _rotl(unsigned, int);
unsigned __cdecl _rotr(unsigned, int);
unsigned long __cdecl _lrotl(unsigned long, int);
unsigned long __cdecl _lrotr(unsigned long, int);
unsigned long long __cdecl _rotl64(unsigned long long, int);
unsigned long long __cdecl _rotr64(unsigned long long, int);
unsigned short __cdecl _byteswap_ushort(unsigned short);
unsigned long __cdecl _byteswap_ulong(unsigned long);
unsigned long long __cdecl _byteswap_uint64(unsigned long long);
void __cdecl _swab(char *, char *, int);
int __cdecl rand(void);
errno_t __cdecl rand_s(unsigned *);
void __cdecl srand(unsigned);

// From text to numbers
typedef struct {
  float f;
} _CRT_FLOAT;
typedef struct {
  double x;
} _CRT_DOUBLE;
typedef struct {
  unsigned char ld[10];
} _LDOUBLE;
double __cdecl atof(const char *);
double __cdecl _atof_l(const char *, _locale_t);
int __cdecl atoi(const char *);
int __cdecl _atoi_l(const char *, _locale_t);
long __cdecl atol(const char *);
long __cdecl _atol_l(const char *, _locale_t);
long long __cdecl atoll(const char *);
long long __cdecl _atoll_l(const char *, _locale_t);
long long __cdecl _atoi64(const char *);
long long __cdecl _atoi64_l(const char *, _locale_t);
int __cdecl _atoflt(_CRT_FLOAT *, const char *);
int __cdecl _atoflt_l(_CRT_FLOAT *, const char *, _locale_t);
int __cdecl _atodbl(_CRT_DOUBLE *, char *);
int __cdecl _atodbl_l(_CRT_DOUBLE *, char *, _locale_t);
int __cdecl _atoldbl(_LDOUBLE *, char *);
int __cdecl _atoldbl_l(_LDOUBLE *, char *, _locale_t);
float __cdecl strtof(const char *, char **);
float __cdecl _strtof_l(const char *, char **, _locale_t);
double __cdecl strtod(const char *, char **);
double __cdecl _strtod_l(const char *, char **, _locale_t);
long double __cdecl strtold(const char *, char **);
long double __cdecl _strtold_l(const char *, char **, _locale_t);
long __cdecl strtol(const char *, char **, int);
long __cdecl _strtol_l(const char *, char **, int, _locale_t);
unsigned long __cdecl strtoul(const char *, char **, int);
unsigned long __cdecl _strtoul_l(const char *, char **, int, _locale_t);
long long __cdecl strtoll(const char *, char **, int);
long long __cdecl _strtoll_l(const char *, char **, int, _locale_t);
long long __cdecl _strtoi64(const char *, char **, int);
long long __cdecl _strtoi64_l(const char *, char **, int, _locale_t);
unsigned long long __cdecl strtoull(const char *, char **, int);
unsigned long long __cdecl _strtoull_l(const char *, char **, int, _locale_t);
unsigned long long __cdecl _strtoui64(const char *, char **, int);
unsigned long long __cdecl _strtoui64_l(const char *, char **, int, _locale_t);

// From numbers to text
char *__cdecl _itoa(int, char *, int);
char *__cdecl _ltoa(long, char *, int);
char *__cdecl _ultoa(unsigned long, char *, int);
char *__cdecl _i64toa(long long, char *, int);
char *__cdecl _ui64toa(unsigned long long, char *, int);
errno_t __cdecl _itoa_s(int, char *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _itoa_s, (int _Arg1, char (&_Out)[_Size], int _Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _ltoa_s(long, char *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _ltoa_s, (long _Arg1, char (&_Out)[_Size], int _Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _ultoa_s(unsigned long, char *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _ultoa_s, (unsigned long _Arg1, char (&_Out)[_Size], int _Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _i64toa_s(long long, char *, size_t, int);
errno_t __cdecl _ui64toa_s(unsigned long long, char *, size_t, int);
char *__cdecl _ecvt(double, int, int *, int *);
char *__cdecl _fcvt(double, int, int *, int *);
char *__cdecl _gcvt(double, int, char *);
errno_t __cdecl _ecvt_s(char *, size_t, double, int, int *, int *);
__CRT_ARRAY_FORM(errno_t, _ecvt_s,
                 (char (&_Out)[_Size], double _Arg1, int _Arg2, int *_Arg3, int *_Arg4),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3, _Arg4))
errno_t __cdecl _fcvt_s(char *, size_t, double, int, int *, int *);
__CRT_ARRAY_FORM(errno_t, _fcvt_s,
                 (char (&_Out)[_Size], double _Arg1, int _Arg2, int *_Arg3, int *_Arg4),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3, _Arg4))
errno_t __cdecl _gcvt_s(char *, size_t, double, int);
__CRT_ARRAY_FORM(errno_t, _gcvt_s, (char (&_Out)[_Size], double _Arg1, int _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))

// Multibyte text
int __cdecl ___mb_cur_max_func(void);
int __cdecl ___mb_cur_max_l_func(_locale_t);
#define MB_CUR_MAX ___mb_cur_max_func()
#define __mb_cur_max (___mb_cur_max_func())
int __cdecl mblen(const char *, size_t);
int __cdecl _mblen_l(const char *, size_t, _locale_t);
size_t __cdecl _mbstrlen(const char *);
size_t __cdecl _mbstrlen_l(const char *, _locale_t);
size_t __cdecl _mbstrnlen(const char *, size_t);
size_t __cdecl _mbstrnlen_l(const char *, size_t, _locale_t);
int __cdecl mbtowc(wchar_t *, const char *, size_t);
int __cdecl _mbtowc_l(wchar_t *, const char *, size_t, _locale_t);
size_t __cdecl mbstowcs(wchar_t *, const char *, size_t);
size_t __cdecl _mbstowcs_l(wchar_t *, const char *, size_t, _locale_t);
errno_t __cdecl mbstowcs_s(size_t *, wchar_t *, size_t, const char *, size_t);
__CRT_ARRAY_FORM(errno_t, mbstowcs_s,
                 (size_t *_Arg1, wchar_t (&_Out)[_Size], const char *_Arg2, size_t _Arg3),
                 (_Arg1, _Out, _Size, _Arg2, _Arg3))
errno_t __cdecl _mbstowcs_s_l(size_t *, wchar_t *, size_t, const char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbstowcs_s_l,
                 (size_t *_Arg1, wchar_t (&_Out)[_Size], const char *_Arg2, size_t _Arg3,
                  _locale_t _Arg4),
                 (_Arg1, _Out, _Size, _Arg2, _Arg3, _Arg4))
int __cdecl wctomb(char *, wchar_t);
int __cdecl _wctomb_l(char *, wchar_t, _locale_t);
errno_t __cdecl wctomb_s(int *, char *, size_t, wchar_t);
errno_t __cdecl _wctomb_s_l(int *, char *, size_t, wchar_t, _locale_t);
size_t __cdecl wcstombs(char *, const wchar_t *, size_t);
size_t __cdecl _wcstombs_l(char *, const wchar_t *, size_t, _locale_t);
errno_t __cdecl wcstombs_s(size_t *, char *, size_t, const wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, wcstombs_s,
                 (size_t *_Arg1, char (&_Out)[_Size], const wchar_t *_Arg2, size_t _Arg3),
                 (_Arg1, _Out, _Size, _Arg2, _Arg3))
errno_t __cdecl _wcstombs_s_l(size_t *, char *, size_t, const wchar_t *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _wcstombs_s_l,
                 (size_t *_Arg1, char (&_Out)[_Size], const wchar_t *_Arg2, size_t _Arg3,
                  _locale_t _Arg4),
                 (_Arg1, _Out, _Size, _Arg2, _Arg3, _Arg4))

#if _CRT_INTERNAL_NONSTDC_NAMES
#ifndef __cplusplus
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define min(a, b) (((a) < (b)) ? (a) : (b))
#endif
#define environ _environ
#define onexit_t _onexit_t
#define sys_errlist _sys_errlist
#define sys_nerr _sys_nerr
char *__cdecl ecvt(double, int, int *, int *);
char *__cdecl fcvt(double, int, int *, int *);
char *__cdecl gcvt(double, int, char *);
char *__cdecl itoa(int, char *, int);
char *__cdecl ltoa(long, char *, int);
_onexit_t __cdecl onexit(_onexit_t);
int __cdecl putenv(const char *);
void __cdecl swab(char *, char *, int);
char *__cdecl ultoa(unsigned long, char *, int);
#endif
_CRT_END_C_HEADER

#ifdef __cplusplus
extern "C++" {
inline long abs(long _Value) _CRT_NOEXCEPT {
  return labs(_Value);
}
inline long long abs(long long _Value) _CRT_NOEXCEPT {
  return llabs(_Value);
}
inline ldiv_t div(long _Left, long _Right) _CRT_NOEXCEPT {
  return ldiv(_Left, _Right);
}
inline lldiv_t div(long long _Left, long long _Right) _CRT_NOEXCEPT {
  return lldiv(_Left, _Right);
}
}
#endif
