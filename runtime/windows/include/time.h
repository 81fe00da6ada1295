// Dates and clocks.
#pragma once
#define _INC_TIME

#include <corecrt_wtime.h>

#define CLOCKS_PER_SEC ((clock_t)1000)
#define TIME_UTC 1

_CRT_BEGIN_C_HEADER
typedef long clock_t;

struct _timespec32 {
  __time32_t tv_sec;
  long tv_nsec;
};
struct _timespec64 {
  __time64_t tv_sec;
  long tv_nsec;
};
#ifndef _CRT_NO_TIME_T
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};
#endif

// The present
clock_t __cdecl clock(void);
time_t __cdecl time(time_t *) __CRT_TIME32(_time32);
__time32_t __cdecl _time32(__time32_t *);
__time64_t __cdecl _time64(__time64_t *);
int __cdecl timespec_get(struct timespec *, int) __CRT_TIME32(_timespec32_get);
int __cdecl _timespec32_get(struct _timespec32 *, int);
int __cdecl _timespec64_get(struct _timespec64 *, int);
unsigned __cdecl _getsystime(struct tm *);
unsigned __cdecl _setsystime(struct tm *, unsigned);

// Between times and dates
double __cdecl difftime(time_t, time_t) __CRT_TIME32(_difftime32);
double __cdecl _difftime32(__time32_t, __time32_t);
double __cdecl _difftime64(__time64_t, __time64_t);
struct tm *__cdecl gmtime(const time_t *) __CRT_TIME32(_gmtime32);
struct tm *__cdecl localtime(const time_t *) __CRT_TIME32(_localtime32);
struct tm *__cdecl _gmtime32(const __time32_t *);
struct tm *__cdecl _localtime32(const __time32_t *);
struct tm *__cdecl _gmtime64(const __time64_t *);
struct tm *__cdecl _localtime64(const __time64_t *);
errno_t __cdecl gmtime_s(struct tm *, const time_t *) __CRT_TIME32(_gmtime32_s);
errno_t __cdecl localtime_s(struct tm *, const time_t *) __CRT_TIME32(_localtime32_s);
errno_t __cdecl _gmtime32_s(struct tm *, const __time32_t *);
errno_t __cdecl _localtime32_s(struct tm *, const __time32_t *);
errno_t __cdecl _gmtime64_s(struct tm *, const __time64_t *);
errno_t __cdecl _localtime64_s(struct tm *, const __time64_t *);
time_t __cdecl mktime(struct tm *) __CRT_TIME32(_mktime32);
time_t __cdecl _mkgmtime(struct tm *) __CRT_TIME32(_mkgmtime32);
__time32_t __cdecl _mktime32(struct tm *);
__time32_t __cdecl _mkgmtime32(struct tm *);
__time64_t __cdecl _mktime64(struct tm *);
__time64_t __cdecl _mkgmtime64(struct tm *);

// As text
size_t __cdecl strftime(char *, size_t, const char *, const struct tm *);
size_t __cdecl _strftime_l(char *, size_t, const char *, const struct tm *, _locale_t);
char *__cdecl asctime(const struct tm *);
errno_t __cdecl asctime_s(char *, size_t, const struct tm *);
__CRT_ARRAY_FORM(errno_t, asctime_s, (char (&_Out)[_Size], const struct tm *_Arg1),
                 (_Out, _Size, _Arg1))
char *__cdecl ctime(const time_t *) __CRT_TIME32(_ctime32);
char *__cdecl _ctime32(const __time32_t *);
char *__cdecl _ctime64(const __time64_t *);
errno_t __cdecl ctime_s(char *, size_t, const time_t *) __CRT_TIME32(_ctime32_s);
__CRT_ARRAY_FORM(errno_t, ctime_s, (char (&_Out)[_Size], const time_t *_Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl _ctime32_s(char *, size_t, const __time32_t *);
__CRT_ARRAY_FORM(errno_t, _ctime32_s, (char (&_Out)[_Size], const __time32_t *_Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _ctime64_s(char *, size_t, const __time64_t *);
__CRT_ARRAY_FORM(errno_t, _ctime64_s, (char (&_Out)[_Size], const __time64_t *_Arg1),
                 (_Out, _Size, _Arg1))
char *__cdecl _strdate(char *);
char *__cdecl _strtime(char *);
errno_t __cdecl _strdate_s(char *, size_t);
__CRT_ARRAY_FORM(errno_t, _strdate_s, (char (&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _strtime_s(char *, size_t);
__CRT_ARRAY_FORM(errno_t, _strtime_s, (char (&_Out)[_Size]), (_Out, _Size))

// The time zone
void __cdecl _tzset(void);
int *__cdecl __daylight(void);
long *__cdecl __dstbias(void);
long *__cdecl __timezone(void);
char **__cdecl __tzname(void);
errno_t __cdecl _get_daylight(int *);
errno_t __cdecl _get_dstbias(long *);
errno_t __cdecl _get_timezone(long *);
errno_t __cdecl _get_tzname(size_t *, char *, size_t, int);
#define _daylight (*__daylight())
#define _dstbias (*__dstbias())
#define _timezone (*__timezone())
#define _tzname (__tzname())

#if _CRT_INTERNAL_NONSTDC_NAMES
#define CLK_TCK CLOCKS_PER_SEC
void __cdecl tzset(void);
#endif
_CRT_END_C_HEADER
