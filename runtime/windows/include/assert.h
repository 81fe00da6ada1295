// assert follows NDEBUG anew each time that this header is included.
#include <corecrt.h>

_CRT_BEGIN_C_HEADER
void __cdecl _wassert(const wchar_t *, const wchar_t *, unsigned);
void __cdecl _assert(const char *, const char *, unsigned);
_CRT_END_C_HEADER

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
  ((__VA_ARGS__) ? (void)0 : _wassert(_CRT_WIDE(#__VA_ARGS__), __FILEW__, __LINE__))
#endif

#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L && !defined(static_assert)
#define static_assert _Static_assert
#endif
