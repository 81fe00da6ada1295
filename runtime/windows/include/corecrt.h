// The types and settings that the headers of the Universal C Runtime share.
#pragma once

#include <vcruntime.h>

#define _UCRT
#define _ACRTIMP _CRTIMP
#define _DCRTIMP _CRTIMP
#define _CRT_ALIGN(bytes) __declspec(align(bytes))
#define _CRT_UNUSED(value) (void)value
#define _CRTNOALIAS __declspec(noalias)
#define _CRTRESTRICT __declspec(restrict)
#define _CRT_NONSTDC_DEPRECATE(replacement)
#define _CRT_INT_MAX 2147483647
#define _CRT_SIZE_MAX ((size_t)-1)
#define _ARGMAX 100
#define _TRUNCATE ((size_t)-1)
#define __FILEW__ _CRT_WIDE(__FILE__)
#define __FUNCTIONW__ _CRT_WIDE(__FUNCTION__)

#define __STDC_SECURE_LIB__ 200411L
#ifndef __STDC_WANT_SECURE_LIB__
#define __STDC_WANT_SECURE_LIB__ 1
#endif

// Whether names that ISO C leaves to programs, such as `open` and `O_RDONLY`, are declared.
#ifdef _CRT_DECLARE_NONSTDC_NAMES
#define _CRT_INTERNAL_NONSTDC_NAMES _CRT_DECLARE_NONSTDC_NAMES
#elif defined(__STDC__) && !defined(_MSC_EXTENSIONS)
#define _CRT_INTERNAL_NONSTDC_NAMES 0
#else
#define _CRT_INTERNAL_NONSTDC_NAMES 1
#endif

// In C++, a search of constant text gives constant text, and a second overload takes other text.
#ifdef __cplusplus
#define _CRT_CONST_CORRECT_OVERLOADS
#define _CONST_RETURN const
#define __CRT_MUTABLE_FORM(T, name, Wanted)                                                        \
  extern "C++" inline T *__cdecl name(T *_Text, Wanted _Wanted) _CRT_NOEXCEPT {                    \
    return const_cast<T *>(name(const_cast<const T *>(_Text), _Wanted));                           \
  }
#else
#define _CONST_RETURN
#define __CRT_MUTABLE_FORM(T, name, Wanted)
#endif
#define _WConst_return _CONST_RETURN

// In C++, a function that takes a buffer and its size also takes an array alone.
#ifndef _CRT_SECURE_CPP_OVERLOAD_SECURE_NAMES
#define _CRT_SECURE_CPP_OVERLOAD_SECURE_NAMES 1
#endif
#if defined(__cplusplus) && _CRT_SECURE_CPP_OVERLOAD_SECURE_NAMES
#define __CRT_ARRAY_FORM(Result, name, parameters, arguments)                                      \
  extern "C++" template <size_t _Size> inline Result __cdecl name parameters _CRT_NOEXCEPT {       \
    return name arguments;                                                                         \
  }
#define __CRT_ARRAY_PRINT(name, parameters, last, call)                                            \
  extern "C++" template <size_t _Size> inline int __cdecl name parameters _CRT_NOEXCEPT {          \
    va_list _Rest;                                                                                 \
    __crt_va_start(_Rest, last);                                                                   \
    int _Count = call;                                                                             \
    __crt_va_end(_Rest);                                                                           \
    return _Count;                                                                                 \
  }
#else
#define __CRT_ARRAY_FORM(Result, name, parameters, arguments)
#define __CRT_ARRAY_PRINT(name, parameters, last, call)
#endif

_CRT_BEGIN_C_HEADER
typedef int errno_t;
typedef size_t rsize_t;
typedef unsigned short wint_t;
typedef unsigned short wctype_t;
typedef long __time32_t;
typedef long long __time64_t;

// The import library gives plain names to the functions for 64-bit times. A declaration names its
// 32-bit counterpart with __CRT_TIME32.
#ifndef _USE_32BIT_TIME_T
typedef __time64_t time_t;
#define __CRT_TIME32(name)
#elif !defined(_WIN64)
typedef __time32_t time_t;
#define __CRT_TIME32(name) __CRT_SYMBOL(name)
#else
#error _USE_32BIT_TIME_T is for 32-bit Windows alone
#endif
#define _TIME_T_DEFINED

typedef struct _Mbstatet {
  unsigned long _Wchar;
  unsigned short _Byte, _State;
} _Mbstatet;
typedef _Mbstatet mbstate_t;

typedef struct __crt_locale_pointers {
  struct __crt_locale_data *locinfo;
  struct __crt_multibyte_data *mbcinfo;
} _locale_tstruct, *_locale_t;

void __cdecl _invalid_parameter_noinfo(void);
__declspec(noreturn) void __cdecl _invalid_parameter_noinfo_noreturn(void);
void __cdecl _invalid_parameter(const wchar_t *, const wchar_t *, const wchar_t *, unsigned,
                                uintptr_t);
__declspec(noreturn) void __cdecl _invoke_watson(const wchar_t *, const wchar_t *, const wchar_t *,
                                                 unsigned, uintptr_t);

int *__cdecl _errno(void);
#define errno (*_errno())
_CRT_END_C_HEADER
